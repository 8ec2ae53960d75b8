package number

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/setter/setter/gen/internal/span"
	"github.com/setter/setter/gen/random"
)

// records lists, in order, the numbers with more divisors than any smaller one.
var records = sync.OnceValue(func() []int64 {
	// In such a number the exponents of 2, 3, 5, ... never rise, which leaves few candidates.
	type candidate struct{ n, divisors int64 }
	var candidates []candidate
	var extend func(c candidate, prime, mostTimes int64)
	extend = func(c candidate, prime, mostTimes int64) {
		candidates = append(candidates, c)
		next := prime + 1
		for !IsPrime(next) {
			next++
		}
		for n, times := c.n, int64(1); times <= mostTimes && n <= math.MaxInt64/prime; times++ {
			n *= prime
			extend(candidate{n, c.divisors * (times + 1)}, next, times)
		}
	}
	extend(candidate{1, 1}, 2, 62)
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.n, b.n) })
	var list []int64
	var best int64
	for _, c := range candidates {
		if c.divisors > best {
			list, best = append(list, c.n), c.divisors
		}
	}
	return list
})

// HighlyComposite draws uniformly from the top largest numbers in the range that have more
// divisors than any smaller number. If the range has too few, it draws from the multiples
// of the largest such number that has enough of them there.
func HighlyComposite(r *random.Source, dst []int64, lo, hi int64, distinct bool, top int) error {
	first, needed := max(lo, 1), min(len(dst), 1)
	if distinct {
		needed = len(dst)
	}
	all := records()
	to, found := slices.BinarySearch(all, hi)
	if found {
		to++
	}
	from, _ := slices.BinarySearch(all, first)
	if to-from >= max(needed, 1) {
		pick(r, dst, all[max(from, to-max(top, needed)):to], distinct)
		return nil
	}
	for _, factor := range slices.Backward(all[:to]) {
		if from, to := (first-1)/factor+1, hi/factor; span.Size(from, to, needed) == needed {
			span.Draw(r, dst, from, to, distinct)
			for i := range dst {
				dst[i] *= factor
			}
			return nil
		}
	}
	return enough("positive numbers", span.Size(first, hi, needed), needed, lo, hi)
}
