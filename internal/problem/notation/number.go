package notation

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/setter/setter/gen/number"
	"github.com/setter/setter/internal/support/lazy"
)

// Number is an exact rational. One that fits an int64 allocates nothing. The zero value is 0.
type Number struct {
	small int64
	large *big.Rat // nil when small is the value; never changed once set
}

// maxBits bounds every result, so that 9^9^9 is an overflow and not a hang. It leaves
// room for integers of two million digits.
const maxBits = 1 << 23

// Int makes a Number of an int64.
func Int(x int64) Number { return Number{small: x} }

// fromRat makes a Number of a rational, which must not be changed afterwards.
func fromRat(r *big.Rat) Number {
	if r.IsInt() && r.Num().IsInt64() {
		return Int(r.Num().Int64())
	}
	return Number{large: r}
}

// FromBig makes a Number of an integer of any size.
func FromBig(x *big.Int) Number { return fromRat(new(big.Rat).SetInt(x)) }

// Scaled gives units / 10^decimals.
func Scaled(units int64, decimals int) Number {
	if decimals == 0 {
		return Int(units)
	}
	return fromRat(new(big.Rat).SetFrac(big.NewInt(units), Pow10(decimals).Rat().Num()))
}

// Pow10 gives 10^n for n >= 0.
func Pow10(n int) Number {
	if n <= 18 {
		return Int(int64(powersOfTen[n]))
	}
	return FromBig(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil))
}

var numberSyntax = lazy.Regexp(`^[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]{1,6})?$`)

// ParseNumber reads a decimal such as 12, -0.5 or 2e5.
func ParseNumber(text string) (Number, bool) {
	if x, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(x), true
	}
	if !numberSyntax().MatchString(text) {
		return Number{}, false
	}
	r, ok := new(big.Rat).SetString(text)
	if !ok {
		return Number{}, false
	}
	return fromRat(r), true
}

// Int64 gives the value if it is an integer that fits.
func (x Number) Int64() (int64, bool) { return x.small, x.large == nil }

// Clamp gives the value rounded down, or the nearest int64 to that.
func (x Number) Clamp() int64 {
	if x.large == nil {
		return x.small
	}
	if v, ok := x.Floor().Int64(); ok {
		return v
	}
	if x.Sign() < 0 {
		return math.MinInt64
	}
	return math.MaxInt64
}

// Rat gives the value as a rational, which must not be changed.
func (x Number) Rat() *big.Rat {
	if x.large != nil {
		return x.large
	}
	return new(big.Rat).SetInt64(x.small)
}

// IsInt reports whether the value is whole.
func (x Number) IsInt() bool { return x.large == nil || x.large.IsInt() }

// IsPrime is exact for an int64. Beyond that it is the Baillie-PSW test, to which no
// counterexample is known.
func (x Number) IsPrime() bool {
	if x.large != nil {
		return x.IsInt() && x.Sign() > 0 && x.large.Num().ProbablyPrime(0)
	}
	return number.IsPrime(x.small)
}

// Sign is -1, 0 or 1.
func (x Number) Sign() int {
	if x.large == nil {
		return cmp.Compare(x.small, 0)
	}
	return x.large.Sign()
}

// Cmp is -1, 0 or 1 as x is less than, equal to or greater than y.
func (x Number) Cmp(y Number) int {
	if x.large == nil && y.large == nil {
		return cmp.Compare(x.small, y.small)
	}
	return x.cmpLarge(y)
}

func (x Number) cmpLarge(y Number) int {
	switch {
	case x.infinite() != 0 || y.infinite() != 0:
		return cmp.Compare(x.infinite(), y.infinite())
	case x.large == nil && y.large.IsInt():
		return -y.Sign()
	case y.large == nil && x.large.IsInt():
		return x.Sign()
	case x.IsInt() && y.IsInt():
		return x.large.Num().Cmp(y.large.Num())
	}
	return x.Rat().Cmp(y.Rat())
}

// Add gives x + y.
func (x Number) Add(y Number) Number {
	if s := x.small + y.small; x.large == nil && y.large == nil && (s > x.small) == (y.small > 0) {
		return Int(s)
	}
	if x.IsInt() && y.IsInt() {
		return FromBig(new(big.Int).Add(x.Rat().Num(), y.Rat().Num()))
	}
	return fromRat(new(big.Rat).Add(x.Rat(), y.Rat()))
}

// Neg gives -x.
func (x Number) Neg() Number {
	if x.large == nil && x.small != math.MinInt64 {
		return Int(-x.small)
	}
	return fromRat(new(big.Rat).Neg(x.Rat()))
}

// Sub gives x - y.
func (x Number) Sub(y Number) Number { return x.Add(y.Neg()) }

// Abs gives |x|.
func (x Number) Abs() Number {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// Mul gives x * y.
func (x Number) Mul(y Number) Number {
	if x.large == nil && y.large == nil {
		if high, low := bits.Mul64(magnitude(x.small), magnitude(y.small)); high == 0 && low <= math.MaxInt64 {
			return Int(x.small * y.small)
		}
	}
	if x.IsInt() && y.IsInt() {
		return FromBig(new(big.Int).Mul(x.Rat().Num(), y.Rat().Num()))
	}
	return fromRat(new(big.Rat).Mul(x.Rat(), y.Rat()))
}

func magnitude(x int64) uint64 {
	if x < 0 {
		return -uint64(x)
	}
	return uint64(x)
}

// Div gives x / y rounded down. y must not be zero.
func (x Number) Div(y Number) Number {
	if x.large == nil && y.large == nil && y.small != -1 {
		q := x.small / y.small
		if x.small%y.small != 0 && (x.small < 0) != (y.small < 0) {
			q--
		}
		return Int(q)
	}
	a, b := x.Rat(), y.Rat()
	num, den := new(big.Int).Mul(a.Num(), b.Denom()), new(big.Int).Mul(a.Denom(), b.Num())
	if den.Sign() < 0 {
		num.Neg(num)
		den.Neg(den)
	}
	return FromBig(num.Div(num, den))
}

// Mod gives x - y*(x/y). y must not be zero.
func (x Number) Mod(y Number) Number { return x.Sub(y.Mul(x.Div(y))) }

// Floor gives the greatest integer that is at most x.
func (x Number) Floor() Number {
	if x.IsInt() {
		return x
	}
	return x.Div(Int(1))
}

// Ceil gives the least integer that is at least x.
func (x Number) Ceil() Number { return x.Neg().Floor().Neg() }

// Pow gives x^y. It fails if y is not whole, the result is too large, or 0 is inverted.
func (x Number) Pow(y Number) (Number, bool) {
	n, ok := y.Int64()
	switch {
	case !ok || x.Sign() == 0 && n < 0:
		return Number{}, false
	case x.large == nil && magnitude(x.small) <= 1 && n != 0:
		n = 2 - n&1
	case magnitude(n) > maxBits || magnitude(n)*uint64(x.bitLen()-1) > maxBits:
		return Number{}, false
	}
	result, base := Int(1), x
	for e := magnitude(n); e > 0; e >>= 1 {
		if e&1 == 1 {
			result = result.Mul(base)
		}
		if e > 1 {
			base = base.Mul(base)
		}
	}
	if n < 0 {
		result = fromRat(new(big.Rat).Inv(result.Rat()))
	}
	return result, true
}

func (x Number) bitLen() int {
	if x.large == nil {
		return max(bits.Len64(magnitude(x.small)), 1)
	}
	return max(x.large.Num().BitLen(), x.large.Denom().BitLen())
}

// Digits counts the digits of the whole part.
func (x Number) Digits() int {
	if x.large == nil {
		return len(strconv.FormatUint(magnitude(x.small), 10))
	}
	whole := x.Abs().Floor()
	// 0.30102 is just under log10(2), so this starts at or below the answer.
	n := max(int(int64(whole.bitLen()-1)*30102/100000), 1)
	for power := Pow10(n); power.Cmp(whole) <= 0; power = power.Mul(Int(10)) {
		n++
	}
	return n
}

// String gives the value in decimal, or as a fraction if it has no finite decimal.
func (x Number) String() string {
	if x.large == nil {
		return strconv.FormatInt(x.small, 10)
	}
	if x.infinite() != 0 {
		return strings.TrimSuffix(strconv.FormatInt(x.small, 10), "1") + "infinity"
	}
	if decimals, exact := x.large.FloatPrec(); exact {
		return x.large.FloatString(decimals)
	}
	return x.large.String()
}

// Brief is String with round numbers written as powers of ten, such as 2*10^5.
func (x Number) Brief() string {
	text := x.String()
	lead := strings.TrimRight(text, "0")
	zeros := len(text) - len(lead)
	if !x.IsInt() || zeros < 5 || len(strings.TrimPrefix(lead, "-")) > 2 {
		return text
	}
	if strings.TrimPrefix(lead, "-") == "1" {
		return lead + "0^" + strconv.Itoa(zeros)
	}
	return lead + "*10^" + strconv.Itoa(zeros)
}

var powersOfTen = func() (powers [20]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = powers[i-1] * 10
	}
	return powers
}()
