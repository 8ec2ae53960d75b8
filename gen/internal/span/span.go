// Package span does arithmetic on closed ranges of int64, which may hold 2^64 values.
package span

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/setter/setter/gen/random"
)

// Last is hi - lo, the greatest offset from lo. It never overflows when lo <= hi.
func Last(lo, hi int64) uint64 { return uint64(hi - lo) }

// Size is the number of values in [lo, hi], or limit if there are more.
func Size(lo, hi int64, limit int) int {
	switch {
	case lo > hi:
		return 0
	case Last(lo, hi) >= uint64(limit):
		return limit
	}
	return int(hi-lo) + 1
}

// Check says why n values cannot be drawn from [lo, hi], if they cannot.
func Check(n int, lo, hi int64, distinct bool) error {
	switch {
	case n > 0 && lo > hi:
		return fmt.Errorf("there is no value from %d to %d", lo, hi)
	case distinct && Size(lo, hi, n) < n:
		return fmt.Errorf("%d distinct values are needed, and there are only %d from %d to %d", n, Size(lo, hi, n), lo, hi)
	}
	return nil
}

// Draw fills dst uniformly from a range that passed Check.
func Draw(r *random.Source, dst []int64, lo, hi int64, distinct bool) {
	if distinct {
		r.Distinct(dst, lo, hi)
	} else {
		r.Fill(dst, lo, hi)
	}
}

// Offset is uniform in [0, last].
func Offset(r *random.Source, last uint64) uint64 {
	return uint64(r.Between(math.MinInt64, math.MinInt64+int64(last))) ^ 1<<63
}

// Share is x times a fraction in [0, 1], rounded down. The fraction is taken to nine
// decimals, so that 0.3 of 10 is 3.
func Share(x uint64, fraction float64) uint64 {
	const unit = 1e9
	high, low := bits.Mul64(x, uint64(math.Round(min(max(fraction, 0), 1)*unit)))
	share, _ := bits.Div64(high, low, unit)
	return share
}

// Root is the greatest r with r^exponent <= x.
func Root(x uint64, exponent int) uint64 {
	if exponent == 1 {
		return x
	}
	var root uint64
	for bit := uint64(1) << (bits.Len64(x) / exponent); bit > 0; bit >>= 1 {
		if power, ok := Power(root|bit, exponent); ok && power <= x {
			root |= bit
		}
	}
	return root
}

// Power is base^exponent, if that fits.
func Power(base uint64, exponent int) (power uint64, ok bool) {
	power = 1
	for range exponent {
		var high uint64
		if high, power = bits.Mul64(power, base); high != 0 {
			return 0, false
		}
	}
	return power, true
}

// CeilRoot is the least r with r^exponent >= x.
func CeilRoot(x uint64, exponent int) uint64 {
	if x == 0 {
		return 0
	}
	return Root(x-1, exponent) + 1
}
