package notation

import "math/bits"

// IsPrime is exact for an int64. Beyond that it is the Baillie-PSW test, to which no
// counterexample is known.
func (x Number) IsPrime() bool {
	if x.large != nil {
		return x.IsInt() && x.Sign() > 0 && x.large.Num().ProbablyPrime(0)
	}
	if x.small < 2 {
		return false
	}
	n := uint64(x.small)
	// As Miller-Rabin bases, these decide every n below 2^64; the first four, below 3*10^9.
	bases := []uint64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}
	for _, p := range bases {
		if n%p == 0 {
			return n == p
		}
	}
	if n < 3e9 {
		bases = bases[:4]
	}
	for _, base := range bases {
		if !passesMillerRabin(n, base) {
			return false
		}
	}
	return true
}

func passesMillerRabin(n, base uint64) bool {
	mul := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		_, remainder := bits.Div64(high, low, n)
		return remainder
	}
	twos, power := bits.TrailingZeros64(n-1), uint64(1)
	for e := (n - 1) >> twos; e > 0; e, base = e>>1, mul(base, base) {
		if e&1 == 1 {
			power = mul(power, base)
		}
	}
	passes := power == 1
	for range twos {
		passes, power = passes || power == n-1, mul(power, power)
	}
	return passes
}
