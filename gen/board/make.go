package board

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/setter/setter/gen/random"
)

// MaxArea is the most cells that a board may have.
const MaxArea = 1 << 26

// Frame is what is settled before a shape is drawn.
type Frame struct {
	Rows, Cols  int
	Start, Goal Cell
	Rule        Rule
	// Colours is the number of colours. Zero stands for the fewest that the rule can use:
	// two under Same and Different, and otherwise one.
	Colours int
	// MarkStart and MarkGoal put a Marker on those cells.
	MarkStart, MarkGoal bool
	// List is set if the board is to be written as a list of cells.
	List *List
}

// List limits a board that is written as a list of its cells.
type List struct {
	// Background is what the cells left out hold: Blank, or colour 1.
	Background Colour
	// Min and Max bound the number of cells that hold anything else.
	Min, Max int
}

// Corners gives the frame whose start is at the top left and goal at the bottom right.
func Corners(rows, cols int, rule Rule) Frame {
	return Frame{Rows: rows, Cols: cols, Goal: Cell{rows - 1, cols - 1}, Rule: rule}
}

// SizeError says that a shape is impossible at one size, but may be possible at another.
type SizeError struct {
	// TooLarge is set if a smaller board would help, and clear if a larger one would.
	TooLarge bool
	// Reason is in words for the setter.
	Reason string
}

func (e *SizeError) Error() string { return e.Reason }

func tooSmall(format string, args ...any) error {
	return &SizeError{Reason: fmt.Sprintf(format, args...)}
}

// Shape draws a board. The zero Shape is Mixed.
type Shape struct {
	draw func(d *drawing) error
	// literal marks a colouring, to which no cell may be added to lengthen a list.
	literal bool
	err     error
}

// Modifier changes a board once it is drawn.
type Modifier struct {
	apply     func(d *drawing) error
	transpose bool
	err       error
}

// drawing is a board on its way to being made.
type drawing struct {
	*Board
	r       *random.Source
	colours int
	list    *List
	// budget is the most cells that the shape should list, which leaves room for what the
	// modifiers add.
	budget int
}

// fitAttempts bounds the redraws of a board whose modifiers overfill its list.
const fitAttempts = 8

// Make draws a shape and applies the modifiers in order. It never cuts a shape short:
// where the frame has no room for it, the error is a *SizeError.
func Make(r *random.Source, f Frame, shape Shape, modifiers ...Modifier) (*Board, error) {
	err := cmp.Or(shape.err, f.check())
	transposed := false
	for _, m := range modifiers {
		err = cmp.Or(err, m.err)
		transposed = transposed != m.transpose
	}
	if err != nil {
		return nil, err
	}
	if shape.draw == nil {
		shape = Mixed()
	}
	area := f.Rows * f.Cols
	d := &drawing{r: r, colours: f.Colours, list: f.List, budget: math.MaxInt}
	if d.colours == 0 {
		d.colours = 1
		if f.Rule.byColour() {
			d.colours = 2
		}
	}
	if f.List != nil {
		d.budget = min(f.List.Max, area)
	}
	for attempt := 1; ; attempt++ {
		d.Board = &Board{f.Rows, f.Cols, make([]Colour, area), f.Start, f.Goal, f.Rule}
		if transposed {
			d.Rows, d.Cols, d.Start, d.Goal = f.Cols, f.Rows, f.Start.transposed(), f.Goal.transposed()
		}
		drawn, err := d.run(f, shape, modifiers)
		if err != nil {
			return nil, err
		}
		if f.List == nil {
			break
		}
		listed := d.listed()
		if listed < f.List.Min && !shape.literal {
			listed += d.pad(f.List.Min - listed)
		}
		if f.List.Min <= listed && listed <= f.List.Max {
			break
		}
		// Only a shape that kept to its budget will shrink when given a smaller one.
		room := drawn - (listed-f.List.Max)*attempt
		if listed < f.List.Min || drawn > d.budget || shape.literal || room < 1 || attempt == fitAttempts {
			return nil, f.misfit(listed)
		}
		d.budget = room
	}
	if transposed {
		d.transpose()
	}
	return d.Board, nil
}

// run draws once, and returns how many cells the shape itself put on a list.
func (d *drawing) run(f Frame, shape Shape, modifiers []Modifier) (drawn int, err error) {
	if err := shape.draw(d); err != nil {
		return 0, err
	}
	if f.MarkStart {
		d.set(d.Start, Marker)
	}
	if f.MarkGoal {
		d.set(d.Goal, Marker)
	}
	if f.List != nil {
		drawn = d.listed()
	}
	for _, m := range modifiers {
		if m.apply != nil {
			if err := m.apply(d); err != nil {
				return 0, err
			}
		}
	}
	return drawn, nil
}

func (f Frame) check() error {
	bounds := Board{Rows: f.Rows, Cols: f.Cols}
	switch price := f.Rule.prices(); {
	case f.Rows < 1 || f.Cols < 1:
		return tooSmall("a %d by %d board has no cells", f.Rows, f.Cols)
	case f.Rows > MaxArea/f.Cols:
		return &SizeError{true, fmt.Sprintf("a %d by %d board has more than the %d cells that can be drawn", f.Rows, f.Cols, MaxArea)}
	case !bounds.Has(f.Start) || !bounds.Has(f.Goal):
		return tooSmall("the start or the goal is off a %d by %d board", f.Rows, f.Cols)
	case f.Start == f.Goal && (f.MarkStart || f.MarkGoal) && f.MarkStart == f.MarkGoal:
		return tooSmall("one cell cannot hold the markers of both the start and the goal")
	case f.Colours < 0 || f.Colours > math.MaxInt32-1:
		return fmt.Errorf("a board cannot have %d colours", f.Colours)
	case f.Rule.Moves > Listed || min(price.Same, price.Different, price.Jump) < 0:
		return errors.New("the rule has an unknown kind of move or a negative price")
	case f.List != nil && (f.List.Min > f.List.Max || f.List.Background != Blank && f.List.Background != 1):
		return errors.New("a list needs Min <= Max, and a background that is blank or colour 1")
	case f.List != nil && f.List.Min > f.Rows*f.Cols:
		return tooSmall("a %d by %d board cannot list %d cells", f.Rows, f.Cols, f.List.Min)
	}
	return nil
}

func (f Frame) misfit(listed int) error {
	size := fmt.Sprintf("on a %d by %d board it lists %d cells", f.Rows, f.Cols, listed)
	if listed > f.List.Max {
		return &SizeError{true, fmt.Sprintf("%s, and at most %d are allowed", size, f.List.Max)}
	}
	return tooSmall("%s, and at least %d are needed", size, f.List.Min)
}

// background is what most of a sparse board holds.
func (d *drawing) background() Colour {
	switch {
	case d.list != nil:
		return d.list.Background
	case d.Rule.Moves == Listed:
		return Blank
	}
	return 1
}

// listed counts the cells that a list must name.
func (d *drawing) listed() int {
	n, background := 0, d.background()
	for _, colour := range d.Cells {
		if colour != background {
			n++
		}
	}
	return n
}

// hasBlanks reports whether the board can hold a blank cell at all.
func (d *drawing) hasBlanks() bool { return !d.Rule.byColour() || d.background() == Blank }

// listsPassages reports whether passages, and not walls, use up a list's budget.
func (d *drawing) listsPassages() bool { return d.list != nil && d.list.Background == Blank }

// anyColour is uniform over the colours.
func (d *drawing) anyColour() Colour {
	if d.colours == 1 {
		return 1
	}
	return Colour(1 + d.r.Int(d.colours))
}

// otherColour is uniform over the colours but one. There must be two at least.
func (d *drawing) otherColour(not Colour) Colour {
	if d.colours == 2 {
		return 1 + not&1
	}
	other := Colour(1 + d.r.Int(d.colours-1))
	if other >= not {
		other++
	}
	return other
}

// floor is a colour for a passage, where the rule leaves it free.
func (d *drawing) floor() Colour {
	if d.list != nil && d.list.Background != Blank {
		return d.list.Background
	}
	return d.anyColour()
}

func (b *Board) transpose() {
	cells := make([]Colour, len(b.Cells))
	for row := range b.Rows {
		for col, colour := range b.Cells[row*b.Cols:][:b.Cols] {
			cells[col*b.Rows+row] = colour
		}
	}
	*b = Board{b.Cols, b.Rows, cells, b.Start.transposed(), b.Goal.transposed(), b.Rule}
}

// fraction checks a parameter that is a probability or a share.
func fraction(name string, x float64) error {
	if 0 <= x && x <= 1 {
		return nil
	}
	return fmt.Errorf("%s = %v, want a number from 0 to 1", name, x)
}

// atLeast checks a parameter that is a whole number.
func atLeast(name string, x, least int) error {
	if x >= least {
		return nil
	}
	return fmt.Errorf("%s = %d, want %d or more", name, x, least)
}

// oneOf checks a parameter that is one of the constants from 0 to last.
func oneOf[T ~uint8](name string, x, last T) error {
	if x <= last {
		return nil
	}
	return fmt.Errorf("unknown %s %d", name, x)
}
