package notation

import (
	"bytes"
	"errors"
	"math/big"
)

// A rule does not apply where evaluating it gives ErrAbsent or ErrNoElement. Any other
// error, such as a division by zero, breaks it.
var (
	ErrAbsent    = errors.New("a name is absent")
	ErrNoElement = errors.New("an index is out of range")

	errZero     = errors.New("division by zero")
	errOverflow = errors.New("the result is too large, or no number")
	errAnswer   = errors.New("the answer is not a number")
)

// Inapplicable reports whether an error of evaluation means that a rule does not apply.
func Inapplicable(err error) bool { return errors.Is(err, ErrAbsent) || errors.Is(err, ErrNoElement) }

// Number evaluates a numeric expression at the cursor.
func (c *Cursor) Number(e *Expr) (Number, error) { return table[e.Op].value(c, e) }

func (c *Cursor) name(e *Expr) (Number, error) {
	if c.absent(e.Var) {
		return Number{}, ErrAbsent
	}
	return c.Data.Number(e.Var, c.Row(e.Var.Scope)), nil
}

func (c *Cursor) element(e *Expr) (Number, error) {
	row, err := c.Locate(e)
	if err != nil {
		return Number{}, err
	}
	return c.Data.Number(e.Var, row), nil
}

func (c *Cursor) index(e *Expr) (Number, error) {
	first, err := c.first(e.Over)
	return first.Add(Int(int64(c.Row(e.Over) - c.Data.Starts[e.Over.ID][c.Row(e.Over.Parent)]))), err
}

func (c *Cursor) answerNumber(*Expr) (Number, error) {
	if value, ok := ParseNumber(c.answer); ok {
		return value, nil
	}
	return Number{}, errAnswer
}

func (c *Cursor) measureBoard(e *Expr) (Number, error) {
	if measure := c.Data.Format.Measure; measure != nil {
		value, err := measure(c, e.Op)
		return Int(value), err
	}
	return Number{}, ErrAbsent
}

// Number gives a numeric name's exact value in a row of its scope.
func (d *Data) Number(v *Var, row int) Number {
	if v.Kind != Big {
		return Scaled(d.Int(v, row), v.MaxDecimals)
	}
	value, ok := new(big.Int).SetString(string(d.Text(v, row)), 10)
	if !ok {
		return Number{}
	}
	return FromBig(value)
}

func (c *Cursor) absent(v *Var) bool {
	return v.Optional() && !c.Data.Present(v, c.Row(v.Line.Scope))
}

func (c *Cursor) first(s *Scope) (Number, error) {
	if s.First == nil {
		return Int(1), nil
	}
	return c.Number(s.First)
}

// Locate gives the row of e.Over that an Element points at.
func (c *Cursor) Locate(e *Expr) (int, error) {
	indices := make([]Number, 0, 4)
	for _, arg := range e.Args {
		index, err := c.Number(arg)
		if err != nil {
			return 0, err
		}
		indices = append(indices, index)
	}
	return c.descend(e.Var, e.Over, indices)
}

// descend finds the row of s that the last index picks, under the row that the others pick.
func (c *Cursor) descend(v *Var, s *Scope, indices []Number) (int, error) {
	last := len(indices) - 1
	parent := c.Row(s.Parent)
	if last > 0 {
		defer c.SetRow(s.Parent, parent)
		var err error
		if parent, err = c.descend(v, s.Parent, indices[:last]); err != nil {
			return 0, err
		}
		c.SetRow(s.Parent, parent)
	}
	first, err := c.first(s)
	if err != nil {
		return 0, err
	}
	starts := c.Data.Starts[s.ID]
	offset, ok := indices[last].Sub(first).Int64()
	// A repetition that is still being read has no end yet.
	if !ok || offset < 0 || parent+1 < len(starts) && offset >= int64(starts[parent+1]-starts[parent]) {
		return 0, ErrNoElement
	}
	row := starts[parent] + int(offset)
	if v.Line != nil && s == v.Line.Scope && !c.Data.Present(v, row) {
		return 0, ErrAbsent
	}
	return row, nil
}

func (c *Cursor) length(e *Expr) (Number, error) {
	s := e.Over
	if s == nil && e.Args[0].Op != Name {
		text, err := c.Text(e.Args[0])
		return Int(int64(len(text))), err
	} else if s == nil {
		s = e.Args[0].Var.Chars
	}
	if c.absent(s.Owner) {
		return Number{}, ErrAbsent
	}
	from, to := c.Span(s, s.Parent)
	return Int(int64(to - from)), nil
}

func (c *Cursor) digits(of *Expr) (Number, error) {
	e := of.Args[0]
	if e.Op == Name && e.Var.Kind == Big && !c.absent(e.Var) {
		return Int(int64(len(bytes.TrimPrefix(c.Data.Text(e.Var, c.Row(e.Var.Scope)), []byte("-"))))), nil
	}
	value, err := c.Number(e)
	return Int(int64(value.Digits())), err
}

// Text evaluates a string or a character at the cursor. The bytes are not a copy.
func (c *Cursor) Text(e *Expr) ([]byte, error) {
	var row int
	switch e.Op {
	case Quoted:
		return []byte(e.Text), nil
	case Answer:
		return []byte(c.answer), nil
	case Name:
		if c.absent(e.Var) {
			return nil, ErrAbsent
		}
		return c.Data.Text(e.Var, c.Row(e.Var.Scope)), nil
	case Only:
		if err := c.counts(e); err != nil {
			return nil, err
		}
		return c.Text(e.Args[1])
	case Char:
		row = c.Row(e.Var.Chars)
	case Element:
		var err error
		if row, err = c.Locate(e); err != nil {
			return nil, err
		}
	default:
		panic("notation: " + e.String() + " is not text")
	}
	column := &c.Data.Columns[e.Var.ID]
	return column.Bytes[row-column.Base:][:1], nil
}

// Holds evaluates a condition at the cursor.
func (c *Cursor) Holds(e *Expr) (bool, error) { return table[e.Op].holds(c, e) }

func (c *Cursor) comparisonHolds(e *Expr) (bool, error) {
	order, err := c.compare(e.Args[0], e.Args[1])
	return e.Op.Accepts(order), err
}

func (c *Cursor) notHolds(e *Expr) (bool, error) {
	holds, err := c.Holds(e.Args[0])
	return !holds, err
}

func (c *Cursor) inHolds(e *Expr) (bool, error) {
	text, err := c.Text(e.Args[0])
	return e.Set.FirstOutside(text) < 0, err
}

// Accepts reports whether a comparison holds for the result of a three-way compare.
func (op Op) Accepts(order int) bool {
	switch op {
	case Less:
		return order < 0
	case LessEq:
		return order <= 0
	case Equal:
		return order == 0
	case NotEqual:
		return order != 0
	}
	panic("notation: Accepts needs a comparison")
}

// FirstOutside gives the offset of the first byte that is not in the set, or -1.
func (s *Charset) FirstOutside(text []byte) int {
	at := 0
	// Eight at a time, since every character of a grid passes through here.
	for has := &s.Has; at+8 <= len(text); at += 8 {
		c := (*[8]byte)(text[at : at+8])
		if !has[c[0]] || !has[c[1]] || !has[c[2]] || !has[c[3]] || !has[c[4]] || !has[c[5]] || !has[c[6]] || !has[c[7]] {
			break
		}
	}
	for ; at < len(text); at++ {
		if !s.Has[text[at]] {
			return at
		}
	}
	return -1
}

func (c *Cursor) compare(a, b *Expr) (int, error) {
	if a.IsText {
		if b.Op == Quoted {
			x, err := c.Text(a)
			return bytes.Compare(x, []byte(b.Text)), err
		}
		x, errX := c.Text(a)
		y, errY := c.Text(b)
		return bytes.Compare(x, y), firstError(errX, errY)
	}
	x, errX := c.Number(a)
	y, errY := c.Number(b)
	return x.Cmp(y), firstError(errX, errY)
}

// firstError prefers absence, since a rule that does not apply cannot be broken.
func firstError(a, b error) error {
	if a == nil || b != nil && errors.Is(b, ErrAbsent) {
		return b
	}
	return a
}

// connectiveHolds lets one deciding side excuse an error on another, as in "b = 0 or a%b = 0".
// An absent name is never excused.
func (c *Cursor) connectiveHolds(e *Expr) (bool, error) {
	deciding, decided := e.Op == Or, false
	var failure error
	for _, arg := range e.Args {
		holds, err := c.Holds(arg)
		decided = decided || err == nil && holds == deciding
		failure = firstError(failure, err)
	}
	if decided && !errors.Is(failure, ErrAbsent) {
		return deciding, nil
	}
	return !deciding, failure
}
