package notation

import (
	"math"
	"math/big"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestIntegersPrintAsStrconvDoes(t *testing.T) {
	values := []int64{0, math.MinInt64, math.MaxInt64}
	for _, power := range powersOfTen[:19] {
		values = append(values, int64(power), int64(power)-1, -int64(power), int64(power)+1)
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, value := range append(values, rapid.SliceOf(rapid.Int64()).Draw(t, "values")...) {
			if got, want := string(appendInts(nil, []int64{value})), strconv.FormatInt(value, 10)+" "; got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}

func TestDecimalsKeepTheirZeros(t *testing.T) {
	for units, want := range map[int64]string{0: "0.00 ", -5: "-0.05 ", 1230: "12.30 "} {
		if got := string(appendDecimal(nil, units, 2)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestArithmeticNeverWraps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Int64().Draw(t, "a"), rapid.Int64().Draw(t, "b")
		x, y := big.NewInt(a), big.NewInt(b)
		for name, c := range map[string]struct {
			got  Number
			want *big.Int
		}{
			"+": {Int(a).Add(Int(b)), new(big.Int).Add(x, y)},
			"-": {Int(a).Sub(Int(b)), new(big.Int).Sub(x, y)},
			"*": {Int(a).Mul(Int(b)), new(big.Int).Mul(x, y)},
		} {
			if c.got.String() != c.want.String() {
				t.Fatalf("%d %s %d = %s, want %s", a, name, b, c.got, c.want)
			}
		}
		if got := Int(a).IsPrime(); got != x.ProbablyPrime(0) {
			t.Fatalf("prime(%d) = %v", a, got)
		}
	})
}
