// Package random is the source of chance behind every shape. It owns its algorithm
// (SplitMix64) and its sampling, so a seed gives the same values on every machine and
// with every version of Go.
package random

import "math/bits"

// Source is a stream of random values. It is not safe for concurrent use.
type Source struct{ state uint64 }

const golden = 0x9e3779b97f4a7c15

// New starts the stream that belongs to a seed.
func New(seed uint64) *Source { return &Source{state: mix(seed)} }

// Derive makes an unrelated seed from a seed and some labels.
func Derive(seed uint64, labels ...string) uint64 {
	for _, label := range labels {
		// The length keeps ("ab", "c") apart from ("a", "bc").
		seed = mix(seed + golden + uint64(len(label)))
		for i := range len(label) {
			seed = mix(seed + golden + uint64(label[i]))
		}
	}
	return seed
}

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uint64 gives 64 uniform bits.
func (s *Source) Uint64() uint64 {
	s.state += golden
	return mix(s.state)
}

// below is uniform in [0, n), where zero stands for 2^64. It takes the high word of a
// product and redraws the few low words that would bias it; each round ends with
// probability above one half.
func (s *Source) below(n uint64) uint64 {
	if n == 0 {
		return s.Uint64()
	}
	high, low := bits.Mul64(s.Uint64(), n)
	if low < n {
		for reject := -n % n; low < reject; {
			high, low = bits.Mul64(s.Uint64(), n)
		}
	}
	return high
}

// Int is uniform in [0, n). It panics unless n is positive.
func (s *Source) Int(n int) int {
	if n <= 0 {
		panic("random: Int of an empty range")
	}
	return int(s.below(uint64(n)))
}

// Between is uniform in [lo, hi]. It panics if lo > hi.
func (s *Source) Between(lo, hi int64) int64 {
	if lo > hi {
		panic("random: Between of an empty range")
	}
	return lo + int64(s.below(uint64(hi-lo)+1))
}

// Fill sets every element as Between would, only faster.
func (s *Source) Fill(dst []int64, lo, hi int64) {
	n := uint64(hi-lo) + 1
	if lo > hi || n == 0 {
		for i := range dst {
			dst[i] = s.Between(lo, hi)
		}
		return
	}
	state, reject := s.state, -n%n
	for i := 0; i < len(dst); {
		state += golden
		if high, low := bits.Mul64(mix(state), n); low >= reject {
			dst[i] = lo + int64(high)
			i++
		}
	}
	s.state = state
}

// Chance is true with probability p. Scaling by a power of two is exact on every platform.
func (s *Source) Chance(p float64) bool {
	return float64(s.Uint64()>>11) < p*(1<<53)
}

// Shuffle puts the items in a uniformly random order.
func Shuffle[T any](s *Source, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.below(uint64(i) + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Pick gives one of the items, each as likely as the others.
func Pick[T any](s *Source, items []T) T { return items[s.Int(len(items))] }
