// Package array fills and orders arrays of integers.
//
// A function that takes lo and hi fills dst from that closed range, without repeats if
// distinct is set, or returns an error if its promise cannot be kept. The others only
// reorder their values.
package array

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/setter/setter/gen/internal/span"
	"github.com/setter/setter/gen/random"
)

// Uniform makes every array as likely as any other.
func Uniform(r *random.Source, dst []int64, lo, hi int64, distinct bool) error {
	if err := span.Check(len(dst), lo, hi, distinct); err != nil {
		return err
	}
	span.Draw(r, dst, lo, hi, distinct)
	return nil
}

// Few picks k different values, or the whole range if it is smaller, and draws every
// element from them.
func Few(r *random.Source, dst []int64, lo, hi int64, distinct bool, k int) error {
	if err := span.Check(len(dst), lo, hi, distinct); err != nil || len(dst) == 0 {
		return err
	}
	k = max(k, 1)
	if distinct && len(dst) > k {
		return fmt.Errorf("%d distinct values are needed, and the shape uses only %d", len(dst), k)
	}
	if distinct {
		r.Distinct(dst, lo, hi)
		return nil
	}
	pool := make([]int64, span.Size(lo, hi, min(k, len(dst))))
	r.Distinct(pool, lo, hi)
	for i := range dst {
		dst[i] = random.Pick(r, pool)
	}
	return nil
}

// Extremes draws uniformly from the values within margin of either bound. The margin
// grows if distinct needs more values.
func Extremes(r *random.Source, dst []int64, lo, hi int64, distinct bool, margin int) error {
	if err := span.Check(len(dst), lo, hi, distinct); err != nil || len(dst) == 0 {
		return err
	}
	side := int64(max(margin, 0)) + 1
	if distinct {
		side = max(side, int64(len(dst)+1)/2)
	}
	if span.Last(lo, hi)/2 < uint64(side) {
		return Uniform(r, dst, lo, hi, distinct)
	}
	span.Draw(r, dst, -side, side-1, distinct)
	for i, offset := range dst {
		dst[i] = lo + offset
		if offset < 0 {
			dst[i] = hi + (offset + 1)
		}
	}
	return nil
}

// Alternating draws from the lower and the upper half of the range in turn, lower first.
// Spread, from 0 to 1, is the share of each half that is used, counted from its bound.
func Alternating(r *random.Source, dst []int64, lo, hi int64, distinct bool, spread float64) error {
	if err := span.Check(len(dst), lo, hi, distinct); err != nil || len(dst) == 0 {
		return err
	}
	if lo == hi {
		return Uniform(r, dst, lo, hi, distinct)
	}
	last := span.Last(lo, hi)
	reach := func(half uint64, count int) int64 {
		if distinct && count > 0 {
			return int64(max(span.Share(half, spread), uint64(count-1)))
		}
		return int64(span.Share(half, spread))
	}
	drawn := make([]int64, len(dst))
	low, high := drawn[:(len(dst)+1)/2], drawn[(len(dst)+1)/2:]
	span.Draw(r, low, lo, lo+reach(last/2, len(low)), distinct)
	span.Draw(r, high, hi-reach((last-1)/2, len(high)), hi, distinct)
	for i, value := range low {
		dst[2*i] = value
	}
	for i, value := range high {
		dst[2*i+1] = value
	}
	return nil
}

// LogUniform draws a sign and a number of binary digits uniformly, then a value of that
// kind, so small values are as common as large ones.
func LogUniform(r *random.Source, dst []int64, lo, hi int64, distinct bool) error {
	if err := span.Check(len(dst), lo, hi, distinct); err != nil || len(dst) == 0 {
		return err
	}
	first := magnitude(lo)
	kinds := magnitude(hi) - first + 1
	bounds := func(kind int) (int64, int64) {
		from, to := magnitudeBounds(first + kind)
		return max(from, lo), min(to, hi)
	}
	if !distinct {
		for i := range dst {
			dst[i] = r.Between(bounds(r.Int(kinds)))
		}
		return nil
	}
	// A full kind is drawn again. Check has shown that some kind still has room.
	var counts [128]int
	for left := len(dst); left > 0; {
		kind := r.Int(kinds)
		if from, to := bounds(kind); uint64(counts[kind]) <= span.Last(from, to) {
			counts[kind]++
			left--
		}
	}
	rest := dst
	for kind, count := range counts[:kinds] {
		from, to := bounds(kind)
		r.Distinct(rest[:count], from, to)
		rest = rest[count:]
	}
	random.Shuffle(r, dst)
	return nil
}

// magnitude is the number of binary digits of a value, with its sign.
func magnitude(value int64) int {
	if value < 0 {
		return -bits.Len64(uint64(-max(value, -math.MaxInt64)))
	}
	return bits.Len64(uint64(value))
}

func magnitudeBounds(digits int) (from, to int64) {
	switch {
	case digits == 0:
		return 0, 0
	case digits == -63:
		return math.MinInt64, -1 << 62
	case digits < 0:
		from, to = magnitudeBounds(-digits)
		return -to, -from
	}
	from = 1 << (digits - 1)
	return from, from - 1 + from
}

// Walk starts at a uniform value and moves by at most step from each element to the
// next, uniformly among the moves that stay in range.
func Walk(r *random.Source, dst []int64, lo, hi int64, step int) error {
	if err := span.Check(len(dst), lo, hi, false); err != nil || len(dst) == 0 {
		return err
	}
	reach := uint64(max(step, 0))
	dst[0] = r.Between(lo, hi)
	for i, at := range dst[:len(dst)-1] {
		dst[i+1] = r.Between(at-int64(min(reach, span.Last(lo, at))), at+int64(min(reach, span.Last(at, hi))))
	}
	return nil
}
