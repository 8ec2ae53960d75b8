package random

import "math/bits"

// Distinct fills dst with different values from [lo, hi]; every choice and order is as
// likely as any other. It panics if the range holds too few.
func (s *Source) Distinct(dst []int64, lo, hi int64) {
	if len(dst) == 0 {
		return
	}
	last, n := uint64(hi-lo), uint64(len(dst))
	switch {
	case lo > hi || last < n-1:
		panic("random: Distinct of too small a range")
	case last < 3*n:
		s.distinctDense(dst, lo, last+1)
	default:
		s.distinctSparse(dst, lo, last+1)
	}
}

// distinctDense runs the first steps of a shuffle of the whole range.
func (s *Source) distinctDense(dst []int64, lo int64, width uint64) {
	pool := dst
	if width > uint64(len(dst)) {
		pool = make([]int64, width)
	}
	for i := range pool {
		pool[i] = lo + int64(i)
	}
	for i := range dst {
		j := uint64(i) + s.below(width-uint64(i))
		pool[i], pool[j] = pool[j], pool[i]
	}
	copy(dst, pool)
}

// distinctSparse redraws repeats. At most a third of the range is ever taken, so a value
// needs 1.5 draws on average. The table holds positions in dst, plus one.
func (s *Source) distinctSparse(dst []int64, lo int64, width uint64) {
	order := bits.Len(uint(len(dst)) * 3 / 2)
	table := make([]uint32, 1<<order)
	for i := 0; i < len(dst); {
		value := lo + int64(s.below(width))
		slot := uint64(value) * golden >> (64 - order)
		for table[slot] != 0 && dst[table[slot]-1] != value {
			slot = (slot + 1) & uint64(len(table)-1)
		}
		if table[slot] == 0 {
			dst[i] = value
			i++
			table[slot] = uint32(i)
		}
	}
}
