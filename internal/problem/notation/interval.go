package notation

import "math/big"

// Interval is the numbers from Lo to Hi, both included. Either end may be infinite.
type Interval struct{ Lo, Hi Number }

// The infinities are Numbers whose small field gives the sign. Only intervals hold them.
var (
	infinity      = Number{small: 1, large: big.NewRat(1, 1)}
	minusInfinity = Number{small: -1, large: big.NewRat(-1, 1)}
	everything    = Interval{minusInfinity, infinity}
)

// infinite is the sign of an infinity, and zero for a true number.
func (x Number) infinite() int64 {
	if x.large == nil {
		return 0
	}
	return x.small
}

// Point is the interval of one number.
func Point(x Number) Interval { return Interval{x, x} }

// AtLeast is the interval from x up.
func AtLeast(x Number) Interval { return Interval{x, infinity} }

// AtMost is the interval from x down.
func AtMost(x Number) Interval { return Interval{minusInfinity, x} }

// Bounded reports whether both ends are finite.
func (a Interval) Bounded() bool { return a.Lo.infinite() == 0 && a.Hi.infinite() == 0 }

// Empty reports whether the interval holds no number.
func (a Interval) Empty() bool { return a.Lo.Cmp(a.Hi) > 0 }

// IsPoint reports whether the interval holds one number.
func (a Interval) IsPoint() bool { return a.Lo.Cmp(a.Hi) == 0 }

// Contains reports whether x is in the interval.
func (a Interval) Contains(x Number) bool { return a.Lo.Cmp(x) <= 0 && x.Cmp(a.Hi) <= 0 }

// Meet gives what two intervals share.
func (a Interval) Meet(b Interval) Interval {
	return Interval{maxNumber(a.Lo, b.Lo), minNumber(a.Hi, b.Hi)}
}

// Units gives the ends in units of 10^-decimals, rounded inwards and clamped to an int64.
func (a Interval) Units(decimals int) (lo, hi int64) {
	if decimals > 0 || a.Lo.large != nil || a.Hi.large != nil {
		a = a.scaled(decimals).whole()
	}
	return a.Lo.Clamp(), a.Hi.Clamp()
}

// String gives "lo..hi", or the one number.
func (a Interval) String() string {
	if a.IsPoint() {
		return a.Lo.Brief()
	}
	return a.Lo.Brief() + ".." + a.Hi.Brief()
}

func (a Interval) join(b Interval) Interval {
	return Interval{minNumber(a.Lo, b.Lo), maxNumber(a.Hi, b.Hi)}
}

func (a Interval) fitsInt64() bool {
	w := a.whole()
	return w.Lo.large == nil && w.Hi.large == nil
}

func (a Interval) scaled(decimals int) Interval { return a.mul(Point(Pow10(decimals))) }

// whole rounds the ends inwards to integers.
func (a Interval) whole() Interval {
	if !a.Lo.IsInt() {
		a.Lo = a.Lo.Ceil()
	}
	return Interval{a.Lo, a.Hi.Floor()}
}

func minNumber(x, y Number) Number {
	if y.Cmp(x) < 0 {
		return y
	}
	return x
}

func maxNumber(x, y Number) Number {
	if y.Cmp(x) > 0 {
		return y
	}
	return x
}

func signedInfinity(sign int) Number {
	if sign < 0 {
		return minusInfinity
	}
	return infinity
}

func addEnds(x, y Number) Number {
	switch {
	case x.infinite() != 0:
		return x
	case y.infinite() != 0:
		return y
	}
	return x.Add(y)
}

func negEnd(x Number) Number {
	if x.infinite() != 0 {
		return signedInfinity(-x.Sign())
	}
	return x.Neg()
}

// hugeBits is where a product's end is widened, so that long chains of products stay cheap.
const hugeBits = 1 << 20

func mulEnds(x, y Number) Number {
	if x.large == nil && y.large == nil {
		return x.Mul(y)
	}
	switch sign := x.Sign() * y.Sign(); {
	case sign == 0:
		return Number{}
	case x.infinite() != 0 || y.infinite() != 0 || x.bitLen()+y.bitLen() > hugeBits && min(x.bitLen(), y.bitLen()) > 64:
		return signedInfinity(sign)
	}
	return x.Mul(y)
}

// divEnds rounds down, or up if asked, and divides exactly if the quotient may be a fraction.
func divEnds(x, y Number, up, fraction bool) Number {
	switch {
	case x.infinite() != 0:
		return signedInfinity(x.Sign() * y.Sign())
	case y.infinite() != 0 && !up && !fraction && x.Sign()*y.Sign() < 0:
		return Int(-1)
	case y.infinite() != 0:
		return Number{}
	case fraction:
		return fromRat(new(big.Rat).Quo(x.Rat(), y.Rat()))
	case up:
		return x.Neg().Div(y).Neg()
	}
	return x.Div(y)
}

func (a Interval) add(b Interval) Interval { return Interval{addEnds(a.Lo, b.Lo), addEnds(a.Hi, b.Hi)} }

func (a Interval) neg() Interval { return Interval{negEnd(a.Hi), negEnd(a.Lo)} }

func (a Interval) sub(b Interval) Interval { return a.add(b.neg()) }

// corners gives the hull of a monotone function over the four pairs of ends.
func (a Interval) corners(b Interval, f func(x, y Number) Number) Interval {
	p, q, r, s := f(a.Lo, b.Lo), f(a.Lo, b.Hi), f(a.Hi, b.Lo), f(a.Hi, b.Hi)
	hull := Interval{minNumber(minNumber(p, q), minNumber(r, s)), maxNumber(maxNumber(p, q), maxNumber(r, s))}
	// An end that overflowed says nothing about the near side.
	if hull.Lo.infinite() > 0 {
		hull.Lo = Number{}
	}
	if hull.Hi.infinite() < 0 {
		hull.Hi = Number{}
	}
	return hull
}

func (a Interval) mul(b Interval) Interval {
	if a.Lo.Sign() >= 0 && b.Lo.Sign() >= 0 && a.Lo.large == nil && b.Lo.large == nil {
		return Interval{a.Lo.Mul(b.Lo), mulEnds(a.Hi, b.Hi)}
	}
	return a.corners(b, mulEnds)
}

// div rounds down, as the notation's / does.
func (a Interval) div(b Interval) Interval {
	if b.Contains(Number{}) {
		return everything
	}
	return a.corners(b, func(x, y Number) Number { return divEnds(x, y, false, false) })
}

// factor gives the values x for which x*b can be in a.
func (a Interval) factor(b Interval, fraction bool) Interval {
	if b.Contains(Number{}) {
		return everything
	}
	return Interval{
		a.corners(b, func(x, y Number) Number { return divEnds(x, y, true, fraction) }).Lo,
		a.corners(b, func(x, y Number) Number { return divEnds(x, y, false, fraction) }).Hi,
	}
}

func (a Interval) mod(b Interval, fraction bool) Interval {
	if b.Lo.Sign() <= 0 {
		return b.join(Point(Number{}))
	}
	if b.IsPoint() && a.div(b).IsPoint() {
		return Interval{a.Lo.Mod(b.Lo), a.Hi.Mod(b.Lo)}
	}
	if fraction {
		return Interval{Number{}, b.Hi}
	}
	return Interval{Number{}, addEnds(b.Hi, Int(-1))}
}

// withRemainder moves both ends inwards to values whose remainders are in an interval.
func (a Interval) withRemainder(remainder Interval, divisor Number) Interval {
	if a.Lo.infinite() == 0 && !remainder.Contains(a.Lo.Mod(divisor)) {
		a.Lo = a.Lo.Add(remainder.Lo.Sub(a.Lo).Mod(divisor))
	}
	if a.Hi.infinite() == 0 && !remainder.Contains(a.Hi.Mod(divisor)) {
		a.Hi = a.Hi.Sub(a.Hi.Sub(remainder.Hi).Mod(divisor))
	}
	return a
}

func (a Interval) min(b Interval) Interval {
	return Interval{minNumber(a.Lo, b.Lo), minNumber(a.Hi, b.Hi)}
}

func (a Interval) max(b Interval) Interval {
	return Interval{maxNumber(a.Lo, b.Lo), maxNumber(a.Hi, b.Hi)}
}

func (a Interval) abs() Interval {
	if a.Contains(Number{}) {
		return Interval{Number{}, maxNumber(a.Hi, negEnd(a.Lo))}
	}
	if a.Lo.Sign() < 0 {
		return a.neg()
	}
	return a
}

func (a Interval) pow(b Interval) Interval {
	if b.Lo.Sign() < 0 {
		return everything
	}
	power := func(x, y Number) Number {
		if x.infinite() == 0 && y.infinite() == 0 && (x.bitLen() == 1 || mulEnds(y, Int(int64(x.bitLen()))).Cmp(Int(hugeBits)) < 0) {
			if value, ok := x.Pow(y); ok {
				return value
			}
		}
		return infinity
	}
	size := a.abs()
	hull := size.corners(b.whole(), power)
	// A base below 1 shrinks, so a power too high to work out is near zero.
	if size.Lo.Cmp(Int(1)) < 0 && power(size.Lo, b.whole().Hi).infinite() != 0 {
		hull.Lo = Number{}
	}
	switch {
	case a.Lo.Sign() >= 0 || b.IsPoint() && b.Lo.Mod(Int(2)).Sign() == 0:
		return hull
	case a.IsPoint() && b.IsPoint():
		return hull.neg()
	}
	return hull.join(hull.neg())
}

// product is the interval of a product of so many factors. Unlike those of a power, they
// may differ in sign.
func (a Interval) product(factors Interval) Interval {
	hull := a.pow(factors)
	if a.Lo.Sign() < 0 && a.Hi.Sign() > 0 && factors.Hi.Sign() > 0 {
		return hull.join(hull.neg())
	}
	return hull
}

// digits is exact for ends that are cheap to count, and a safe estimate beyond.
func (a Interval) digits() Interval {
	count := func(x Number, slack int64) Number {
		switch {
		case x.infinite() != 0:
			return x
		case x.bitLen() > 256:
			return Int(int64(x.bitLen())*(30102+slack)/100000 + slack - 1)
		}
		return Int(int64(x.Digits()))
	}
	size := a.abs()
	return Interval{count(size.Lo, 0), count(size.Hi, 2)}
}
