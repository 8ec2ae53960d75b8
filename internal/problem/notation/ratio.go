package notation

import (
	"math/big"
	"slices"
)

// The notation's / rounds down, and a statement's fraction does not. A comparison with one is
// rewritten into one that means the same: for a whole m, m < n/2 is m < ceil(n/2).

// quotient resolves a fraction that no comparison has taken care of, or a rounding.
func (r *resolver) quotient(e *Expr) *Expr {
	switch {
	case e.isCall(slash):
		return r.resolve(&Expr{Op: Div, Args: e.Args, offset: e.offset})
	case e.isCall(ratio):
		if value, exact := r.decimalValue(e); exact {
			return r.format.Constant(value)
		}
	case len(e.Args) != 1:
		r.fail(e.offset, "", "%s takes one argument", e.Text)
	default:
		if rounded := r.rounded(e.Args[0], e.isCall("ceil"), true); rounded != nil {
			return r.resolve(rounded)
		}
	}
	r.fail(e.offset, "multiply both sides by the divisor, or round down with /", "the notation cannot work with this fraction exactly")
	return nil
}

// decimalValue gives a fraction of two constants, if it has a finite decimal.
func (r *resolver) decimalValue(e *Expr) (Number, bool) {
	if e.Has(isCondition) {
		return Number{}, false
	}
	top, bottom := r.numeric(r.resolve(e.Args[0])), r.numeric(r.resolve(e.Args[1]))
	if top.Op != Const || bottom.Op != Const || bottom.Number.Sign() == 0 || bottom.Number.bitLen() > 256 {
		return Number{}, false
	}
	value := new(big.Rat).Quo(top.Number.Rat(), bottom.Number.Rat())
	_, exact := value.FloatPrec()
	return fromRat(value), exact
}

func isCondition(e *Expr) bool { return e.Op.IsCondition() }

func isFraction(e *Expr) bool { return e.isCall(ratio) || e.isCall(slash) }

// hasFraction reports whether an expression has a fraction that nothing in it rounds.
func hasFraction(e *Expr) (found bool) {
	e.Walk(func(x *Expr) bool {
		found = found || isFraction(x)
		return !x.isCall("floor") && !x.isCall("ceil")
	})
	return found
}

// isWholeNumber reports whether a parsed expression is sure to be an integer.
func (r *resolver) isWholeNumber(e *Expr) bool {
	return !hasFraction(e) && !e.Has(func(x *Expr) bool {
		v := r.format.Var(x.Text)
		return !x.Number.IsInt() || (x.Op == Name || x.Op == Element) && (v != nil && v.Kind == Decimal || !r.format.Constants[x.Text].IsInt() || r.answer && x.is("answer"))
	})
}

// rounded gives a parsed expression rounded up or down, or nil if the notation cannot say that.
// explicit is set under floor or ceil, where a plain / is exact too.
func (r *resolver) rounded(e *Expr, up, explicit bool) *Expr {
	node := func(op Op, args ...*Expr) *Expr { return &Expr{Op: op, Args: args, Text: bracketed, offset: e.offset} }
	divides := func(x *Expr) bool { return isFraction(x) || explicit && x.Op == Div }
	switch {
	case divides(e) && slices.ContainsFunc(e.Args, hasFraction):
		return nil
	case divides(e) && !up:
		return node(Div, e.Args...)
	case divides(e):
		if bottom := e.Args[1]; bottom.Op == Const && bottom.Number.Sign() > 0 && bottom.Number.IsInt() && r.isWholeNumber(e.Args[0]) {
			return node(Div, node(Add, e.Args[0], &Expr{Op: Const, Number: bottom.Number.Sub(Int(1))}), bottom)
		}
		return node(Neg, node(Div, node(Neg, e.Args[0]), e.Args[1]))
	case !e.Has(divides) || !hasFraction(e) && !explicit || e.isCall("floor") || e.isCall("ceil"):
		if r.isWholeNumber(e) {
			return e
		}
		return r.rounded(pseudo(ratio, e, &Expr{Op: Const, Number: Int(1)}), up, false)
	}
	// Rounding passes through min and max, and through a sum with whole numbers.
	isExtreme := (e.isCall("min") || e.isCall("max")) && len(e.Args) > 1
	if !isExtreme && e.Op != Add && e.Op != Sub && e.Op != Neg {
		return nil
	}
	x, inexact := e.mapped(func(arg *Expr) *Expr { return arg }), 0
	for k, arg := range e.Args {
		if arg.Has(divides) || !r.isWholeNumber(arg) {
			inexact++
		}
		if x.Args[k] = r.rounded(arg, up != (e.Op == Neg || e.Op == Sub && k == 1), explicit); x.Args[k] == nil || inexact > 1 && !isExtreme {
			return nil
		}
	}
	return x
}

// withoutRatios rewrites a parsed comparison so that no fraction is left in it, where it can.
func (r *resolver) withoutRatios(e *Expr) *Expr {
	r.doubtDivision(e)
	x := e.mapped(func(arg *Expr) *Expr { return arg })
	for side, arg := range e.Args {
		other := x.Args[1-side]
		if !hasFraction(arg) {
			continue
		}
		if (e.Op == Less || e.Op == LessEq) && r.isWholeNumber(other) {
			if rounded := r.rounded(arg, (e.Op == Less) == (side == 1), false); rounded != nil {
				x.Args[side] = rounded
				continue
			}
		}
		// Resolving a condition here as well as later would double the work at each level.
		if !isFraction(arg) || hasFraction(arg.Args[0]) || hasFraction(arg.Args[1]) || arg.Args[1].Has(isCondition) {
			continue
		}
		if value, exact := r.decimalValue(arg); exact {
			x.Args[side] = &Expr{Op: Const, Number: value, offset: arg.offset}
		} else if bottom := r.resolve(arg.Args[1]); bottom.Op == Const && bottom.Number.Sign() > 0 && !hasFraction(other) {
			x.Args[side], x.Args[1-side] = arg.Args[0], &Expr{Op: Mul, Args: []*Expr{arg.Args[1], other}, offset: other.offset}
		}
	}
	return x
}

// doubtDivision warns of a / whose rounding down cannot have been meant: one that makes
// nothing of a number, or that bounds a decimal.
func (r *resolver) doubtDivision(comparison *Expr) {
	whole := r.isWholeNumber(comparison)
	comparison.Walk(func(e *Expr) bool {
		if e.Op != Div || e.Text == bracketed || e.Has(isCondition) {
			return !e.isCall("floor") && !e.isCall("ceil") && (e == comparison || !e.Op.IsCondition())
		}
		top, bottom := r.resolve(e.Args[0]), r.resolve(e.Args[1])
		fixed := top.Op == Const && bottom.Op == Const && bottom.Number.Sign() != 0
		switch written := (&Expr{Op: Div, Args: []*Expr{top, bottom}}).String(); {
		case fixed && top.Number.Mod(bottom.Number).Sign() == 0:
		case fixed && (!whole || top.Number.Div(bottom.Number).Sign() == 0):
			r.warn(e.offset, "rounded-down", "write it as a decimal, or multiply both sides by the divisor", "%s is %s, because / rounds down", written, top.Number.Div(bottom.Number))
		case !whole && !comparison.Has(func(x *Expr) bool { return r.answer && x.is("answer") }) && !hasFraction(comparison):
			r.warn(e.offset, "rounded-down", "multiply both sides by the divisor, or write floor("+written+") if that is meant", "%s is rounded down to a whole number, though it is compared with a decimal", written)
		}
		return false
	})
}
