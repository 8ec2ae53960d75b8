// Package board makes and searches boards: rectangles of coloured cells with a start, a
// goal and a rule for moving.
//
// Make draws a Shape in a Frame and applies Modifiers. A shape is either a colouring,
// which is literal, or a mask of passages, which the move rule paints; so one Maze serves
// a board with walls, a carpet of two colours and a list of cells alike.
package board

// Colour is what a cell holds: Blank, Marker, or a colour counted from 1.
type Colour int32

const (
	// Blank is a wall, or a cell that a list leaves out. No route stands on it.
	Blank Colour = 0
	// Marker is a start or a goal that is written on the board. Under every rule it
	// connects to any cell that is not blank, and it is priced as a colour of its own.
	Marker Colour = -1
)

// Cell is a place on a board, counted from 0 at the top left.
type Cell struct{ Row, Col int }

// Moves says when two neighbours connect. A blank cell connects to nothing.
type Moves uint8

// The move rules. Open and Listed search alike, but are drawn differently: a colouring
// puts walls on an open board, and colours on a listed one.
const (
	// Open connects neighbours if neither is a wall.
	Open Moves = iota
	// Different connects neighbours whose colours differ.
	Different
	// Same connects neighbours whose colours are equal.
	Same
	// Listed connects neighbours if both are listed.
	Listed
)

// Cost prices a move by the colours at its two ends, plus Jump if it crosses a blank.
// No price may be negative.
type Cost struct{ Same, Different, Jump int64 }

// Rule says how one moves on a board.
type Rule struct {
	Moves Moves
	// Jump lets a move cross one blank cell, straight or round a corner, and lets a route
	// end on a blank goal for the price of the jump alone.
	Jump bool
	// Cost is nil if every step costs 1, so that a jump costs 2.
	Cost *Cost
}

func (r Rule) connects(a, b Colour) bool {
	switch {
	case a == Blank || b == Blank:
		return false
	case r.Moves == Different:
		return a != b || a == Marker
	case r.Moves == Same:
		return a == b || a == Marker || b == Marker
	}
	return true
}

// byColour reports whether colours, and not blanks alone, decide what connects.
func (r Rule) byColour() bool { return r.Moves == Different || r.Moves == Same }

// reach is the farthest that one move goes, in steps.
func (r Rule) reach() int {
	if r.Jump {
		return 2
	}
	return 1
}

func (r Rule) prices() Cost {
	if r.Cost == nil {
		return Cost{1, 1, 1}
	}
	return *r.Cost
}

// Board is a rectangle of cells with a start, a goal and a rule.
type Board struct {
	Rows, Cols int
	// Cells holds the rows one after another.
	Cells       []Colour
	Start, Goal Cell
	Rule        Rule
}

// Has reports whether a cell is on the board.
func (b *Board) Has(c Cell) bool {
	return uint(c.Row) < uint(b.Rows) && uint(c.Col) < uint(b.Cols)
}

// At gives what a cell holds. Everything off the board is Blank.
func (b *Board) At(c Cell) Colour {
	if !b.Has(c) {
		return Blank
	}
	return b.Cells[b.index(c)]
}

func (b *Board) index(c Cell) int { return c.Row*b.Cols + c.Col }

func (b *Board) cell(index int) Cell { return Cell{index / b.Cols, index % b.Cols} }

func (b *Board) set(c Cell, colour Colour) { b.Cells[b.index(c)] = colour }

func (c Cell) plus(d Cell) Cell { return Cell{c.Row + d.Row, c.Col + d.Col} }

func (c Cell) minus(d Cell) Cell { return Cell{c.Row - d.Row, c.Col - d.Col} }

func (c Cell) transposed() Cell { return Cell{c.Col, c.Row} }

// apart is the number of steps between two cells on an empty board.
func apart(a, b Cell) int { return abs(a.Row-b.Row) + abs(a.Col-b.Col) }

func abs(x int) int { return max(x, -x) }

func sign(x int) int { return max(-1, min(x, 1)) }

// within lists the offsets of the cells up to reach steps away, for a reach of 1 or 2.
// The four steps come first.
func within(reach int) []Cell {
	if reach == 1 {
		return nearby[:4]
	}
	return nearby[:]
}

var nearby = [12]Cell{
	{0, 1}, {1, 0}, {0, -1}, {-1, 0},
	{0, 2}, {2, 0}, {0, -2}, {-2, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1},
}

// between gives the cells that lie between two cells two steps apart: the two corners of
// a diagonal, or else the middle cell twice.
func between(a, b Cell) (Cell, Cell) {
	if a.Row != b.Row && a.Col != b.Col {
		return Cell{a.Row, b.Col}, Cell{b.Row, a.Col}
	}
	middle := Cell{(a.Row + b.Row) / 2, (a.Col + b.Col) / 2}
	return middle, middle
}
