// Package interval makes lists of ranges, such as the l and r of queries.
//
// Every function fills left and right, which are equally long, with ranges that keep to
// the Bounds, or returns an error if its promise cannot be kept.
package interval

import (
	"fmt"
	"math"

	"github.com/setter/setter/gen/array"
	"github.com/setter/setter/gen/internal/span"
	"github.com/setter/setter/gen/random"
)

// Bounds demands Lo <= left, left+Gap <= right and right <= Hi. Gap is 0 for l <= r and
// 1 for l < r; it is not negative.
type Bounds struct{ Lo, Hi, Gap int64 }

// slack is how much longer the longest range is than the shortest.
func (b Bounds) slack() uint64 { return span.Last(b.Lo, b.Hi) - uint64(b.Gap) }

func (b Bounds) check(n int) error {
	if n > 0 && (b.Lo > b.Hi || b.Gap < 0 || span.Last(b.Lo, b.Hi) < uint64(b.Gap)) {
		return fmt.Errorf("no range with ends at least %d apart fits from %d to %d", b.Gap, b.Lo, b.Hi)
	}
	return nil
}

// fill draws each range as two offsets with from <= to <= slack.
func (b Bounds) fill(left, right []int64, draw func(slack uint64) (from, to uint64)) error {
	if err := b.check(len(left)); err != nil {
		return err
	}
	slack := b.slack()
	for i := range left {
		from, to := draw(slack)
		left[i], right[i] = b.Lo+int64(from), b.Lo+b.Gap+int64(to)
	}
	return nil
}

// Uniform makes every valid range as likely as any other.
func Uniform(r *random.Source, left, right []int64, b Bounds) error {
	return b.fill(left, right, func(slack uint64) (uint64, uint64) {
		// Sorting two draws gives an unequal pair in two ways, so the second draw has one
		// more outcome, which is a second way to an equal pair.
		x, y := span.Offset(r, slack), span.Offset(r, min(slack, math.MaxUint64-1)+1)
		if y > slack {
			y = x
		}
		return min(x, y), max(x, y)
	})
}

// Short draws uniformly one of the shortest lengths, of which there are that many, and
// then a place.
func Short(r *random.Source, left, right []int64, b Bounds, lengths int) error {
	return b.fill(left, right, func(slack uint64) (uint64, uint64) {
		extra := span.Offset(r, min(slack, uint64(max(lengths, 1)-1)))
		from := span.Offset(r, slack-extra)
		return from, from + extra
	})
}

// Long draws each end uniformly from near its bound: within margin, a share of the whole
// from 0 to 0.5. A margin of 0 gives the full range every time.
func Long(r *random.Source, left, right []int64, b Bounds, margin float64) error {
	reach := span.Share(b.slack(), min(margin, 0.5))
	return b.fill(left, right, func(slack uint64) (uint64, uint64) {
		return span.Offset(r, reach), slack - span.Offset(r, reach)
	})
}

// Prefixes start at Lo and end anywhere.
func Prefixes(r *random.Source, left, right []int64, b Bounds) error {
	return b.fill(left, right, func(slack uint64) (uint64, uint64) { return 0, span.Offset(r, slack) })
}

// Suffixes start anywhere and end at Hi.
func Suffixes(r *random.Source, left, right []int64, b Bounds) error {
	return b.fill(left, right, func(slack uint64) (uint64, uint64) { return span.Offset(r, slack), slack })
}

// Nested puts each range inside the one before it: strictly, at both ends, if there is room.
func Nested(r *random.Source, left, right []int64, b Bounds) error {
	n := len(left)
	if err := b.check(n); err != nil || n == 0 {
		return err
	}
	// Strict nesting takes n-1 places at each end.
	step := int64(0)
	if b.slack() >= 2*uint64(n-1) {
		step = 1
	}
	ends := sortedDraws(r, 2*n, b.Lo, b.Hi-b.Gap-2*step*int64(n-1))
	for i := range n {
		left[i] = ends[i] + step*int64(i)
		right[i] = ends[2*n-1-i] + b.Gap + step*int64(2*(n-1)-i)
	}
	return nil
}

// Disjoint makes ranges that share no value, from left to right.
func Disjoint(r *random.Source, left, right []int64, b Bounds) error {
	n := len(left)
	if err := b.check(n); err != nil || n == 0 {
		return err
	}
	stride := uint64(b.Gap) + 1
	if more := b.slack() / stride; more < uint64(n-1) {
		return fmt.Errorf("%d disjoint ranges are needed, and only %d fit from %d to %d", n, more+1, b.Lo, b.Hi)
	}
	ends := sortedDraws(r, 2*n, b.Lo, b.Hi-b.Gap-int64(stride)*int64(n-1))
	for i := range n {
		taken := int64(stride) * int64(i)
		left[i], right[i] = ends[2*i]+taken, ends[2*i+1]+taken+b.Gap
	}
	return nil
}

func sortedDraws(r *random.Source, n int, lo, hi int64) []int64 {
	values := make([]int64, n)
	r.Fill(values, lo, hi)
	array.Sort(values)
	return values
}
