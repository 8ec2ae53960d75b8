package number_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/setter/setter/gen/number"
	"github.com/setter/setter/gen/random"
)

func TestIsPrime(t *testing.T) {
	// Strong pseudoprimes to the first few bases, and the ends of the range.
	numbers := []int64{2047, 1373653, 25326001, 3215031751, 4759123141, 2152302898747, 3474749660383,
		341550071728321, 3825123056546413051, math.MaxInt64, math.MaxInt64 - 24, math.MinInt64}
	r := random.New(1)
	for i := range int64(20000) {
		numbers = append(numbers, i-5, 1<<32-10000+i, r.Between(1, math.MaxInt64))
	}
	for _, n := range numbers {
		// ProbablyPrime is exact below 2^64.
		if want := big.NewInt(n).ProbablyPrime(0); number.IsPrime(n) != want {
			t.Errorf("IsPrime(%d) = %v", n, !want)
		}
	}
}
