package board

import (
	"errors"
	"slices"

	"github.com/setter/setter/gen/random"
)

// mask marks the cells that are passages. It is mirrored so that the start is neither
// below nor to the right of the goal, which spares each shape three cases in four.
type mask struct {
	rows, cols  int
	start, goal Cell
	// reach is how far a move goes, and so how thick a wall must be to hold.
	reach int
	// budget is the most passages that there should be.
	budget int
	r      *random.Source
	// open holds 1 for a passage and 0 for a wall, row after row.
	open []uint8
}

// passages makes a shape of a function that carves a mask.
func passages(err error, carve func(m *mask)) Shape {
	return Shape{err: err, draw: func(d *drawing) error {
		m := d.newMask()
		carve(m)
		return d.paint(m)
	}}
}

func (d *drawing) newMask() *mask {
	m := &mask{
		rows: d.Rows, cols: d.Cols, start: d.mirror(d.Start), goal: d.mirror(d.Goal),
		reach: d.Rule.reach(), budget: len(d.Cells), r: d.r, open: make([]uint8, len(d.Cells)),
	}
	if d.listsPassages() {
		m.budget = d.budget
	}
	return m
}

// mirror takes a cell of the board to the mask, or back.
func (d *drawing) mirror(c Cell) Cell {
	if d.Start.Row > d.Goal.Row {
		c.Row = d.Rows - 1 - c.Row
	}
	if d.Start.Col > d.Goal.Col {
		c.Col = d.Cols - 1 - c.Col
	}
	return c
}

// paint colours the board so that neighbouring passages connect, and no passage connects
// to a wall.
func (d *drawing) paint(m *mask) error {
	// inks is indexed by the parity of a cell, and then by whether it is open.
	var inks [2][2]Colour
	switch {
	case !d.Rule.byColour():
		inks = [2][2]Colour{{Blank, 1}, {Blank, 1}}
	case d.colours == 1 && (d.Rule.Moves == Different || !d.hasBlanks()):
		return errors.New("passages need two colours under this move rule, and the board has one")
	default:
		a := d.anyColour()
		b := a
		if d.colours > 1 {
			b = d.otherColour(a)
		}
		inks = [2][2]Colour{{b, a}, {b, a}}
		if d.Rule.Moves == Different {
			inks[1] = [2]Colour{a, b}
		}
		if d.hasBlanks() {
			inks[0][0], inks[1][0] = Blank, Blank
		}
	}
	for row := range d.Rows {
		from := d.mirror(Cell{row, 0})
		open, cells := m.open[from.Row*m.cols:][:m.cols], d.Cells[row*d.Cols:][:d.Cols]
		for col, is := range open {
			cells[col] = inks[(row+col)&1][is&1]
		}
		if from.Col > 0 {
			slices.Reverse(cells)
		}
	}
	if !d.Rule.byColour() && d.colours > 1 {
		for i, colour := range d.Cells {
			if colour != Blank {
				d.Cells[i] = d.floor()
			}
		}
	}
	return nil
}

func (m *mask) has(c Cell) bool { return uint(c.Row) < uint(m.rows) && uint(c.Col) < uint(m.cols) }

func (m *mask) isOpen(c Cell) bool { return m.has(c) && m.open[c.Row*m.cols+c.Col] == 1 }

func (m *mask) carve(c Cell) { m.open[c.Row*m.cols+c.Col] = 1 }

func (m *mask) fill(c Cell) { m.open[c.Row*m.cols+c.Col] = 0 }

// line carves from one cell to another in the same row or column.
func (m *mask) line(from, to Cell) {
	step := sign(to.Row-from.Row)*m.cols + sign(to.Col-from.Col)
	at, last := from.Row*m.cols+from.Col, to.Row*m.cols+to.Col
	for m.open[last] = 1; at != last; at += step {
		m.open[at] = 1
	}
}

func (m *mask) count() int {
	n := 0
	for _, is := range m.open {
		n += int(is)
	}
	return n
}

// only makes the given cells the passages.
func (m *mask) only(cells []Cell) {
	clear(m.open)
	for _, c := range cells {
		m.carve(c)
	}
}

// graph joins the passages that are within reach of each other.
func (m *mask) graph(reach int) *graph {
	b := &Board{m.rows, m.cols, make([]Colour, len(m.open)), m.start, m.goal, Rule{Jump: reach == 2}}
	for i, is := range m.open {
		b.Cells[i] = Colour(is)
	}
	g := newGraph(b)
	g.anyJump = true
	return g
}

// route finds the fewest moves of that reach from the start to the goal, which must be
// joined. Being shortest, it has no short cut: only consecutive cells are within reach.
func (m *mask) route(reach int) []Cell {
	g := m.graph(reach)
	g.flood(g.start, g.goal)
	return g.path(g.goal)
}

// straight lists the cells of a shortest way between two cells that keeps to the line
// joining them.
func straight(from, to Cell) []Cell {
	span := to.minus(from)
	cells := append(make([]Cell, 0, apart(from, to)+1), from)
	for at := from; at != to; cells = append(cells, at) {
		// Step along whichever axis is further behind.
		done := at.minus(from)
		if (2*abs(done.Row)+1)*abs(span.Col) < (2*abs(done.Col)+1)*abs(span.Row) {
			at.Row += sign(span.Row)
		} else {
			at.Col += sign(span.Col)
		}
	}
	return cells
}

// Diagonal is one corridor of a width along the straight line from the start to the goal.
func Diagonal(width int) Shape {
	return passages(atLeast("width", width, 1), func(m *mask) {
		// Each row of the line is an interval, and so is each row of the corridor.
		first, last := make([]int, m.rows), make([]int, m.rows)
		line := straight(m.start, m.goal)
		for k, c := range line {
			if k == 0 || line[k-1].Row != c.Row {
				first[c.Row] = c.Col
			}
			last[c.Row] = c.Col
		}
		before, after := (width-1)/2, width/2
		for row := max(m.start.Row-before, 0); row <= min(m.goal.Row+after, m.rows-1); row++ {
			left := first[max(row-after, m.start.Row)] - before
			right := last[min(row+before, m.goal.Row)] + after
			m.line(Cell{row, max(left, 0)}, Cell{row, min(right, m.cols-1)})
		}
	})
}
