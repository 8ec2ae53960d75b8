package board_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/setter/setter/gen/board"
	"github.com/setter/setter/gen/random"
)

var (
	open      = board.Rule{Moves: board.Open}
	different = board.Rule{Moves: board.Different}
	same      = board.Rule{Moves: board.Same}
	listed    = board.Rule{Moves: board.Listed}
	jumping   = board.Rule{Moves: board.Listed, Jump: true, Cost: &board.Cost{Same: 0, Different: 1, Jump: 2}}
	rules     = []board.Rule{open, different, same, listed, jumping}
)

var masks = map[string]board.Shape{
	"diagonal": board.Diagonal(1), "band": board.Diagonal(4), "walk": board.Walk(0), "pulled walk": board.Walk(0.5),
	"dfs": board.Maze(board.DepthFirst, 0), "kruskal": board.Maze(board.Kruskal, 0), "wilson": board.Maze(board.Wilson, 0),
	"loops": board.Maze(board.DepthFirst, 0.3), "snake": board.Snake(1), "wide snake": board.Snake(3),
	"spiral": board.Spiral(), "staircase": board.Staircase(), "caves": board.Caves(0.47, 3),
}

var colourings = map[string]board.Shape{
	"mixed": board.Mixed(), "uniform": board.Uniform(0.4), "solid": board.Solid(), "checkerboard": board.Checkerboard(),
	"stripes": board.Stripes(2, board.Vertical), "sparse": board.Sparse(0.3), "lattice": board.Lattice(2, false),
}

// eachFrame visits every size up to 9 by 9 and some larger, thin ones, each with its ends
// in the corners and then anywhere.
func eachFrame(rule board.Rule, visit func(f board.Frame, seed uint64)) {
	r := random.New(1)
	sizes := [][2]int{{1, 40}, {41, 1}, {2, 31}, {30, 3}, {16, 17}, {21, 20}}
	for k := range 81 {
		sizes = append(sizes, [2]int{1 + k/9, 1 + k%9})
	}
	for _, size := range sizes {
		f := board.Corners(size[0], size[1], rule)
		for range 4 {
			f.Colours = 2 + r.Int(3)/2
			visit(f, r.Uint64())
			f.Start = board.Cell{Row: r.Int(f.Rows), Col: r.Int(f.Cols)}
			f.Goal = board.Cell{Row: r.Int(f.Rows), Col: r.Int(f.Cols)}
		}
	}
}

func draw(t testing.TB, seed uint64, f board.Frame, shape board.Shape, modifiers ...board.Modifier) *board.Board {
	t.Helper()
	b, err := board.Make(random.New(seed), f, shape, modifiers...)
	if err != nil {
		t.Fatalf("%+v: %v", f, err)
	}
	if b.Rows != f.Rows || b.Cols != f.Cols || b.Start != f.Start || b.Goal != f.Goal {
		t.Fatalf("asked for %+v, got\n%s", f, picture(b))
	}
	return b
}

// chessFrame is a square list of at most n cells in two colours, with jumps.
func chessFrame(m, n int) board.Frame {
	f := board.Corners(m, m, jumping)
	f.Colours, f.List = 2, &board.List{Min: 1, Max: n}
	return f
}

func rowsOf(b *board.Board) string {
	var text strings.Builder
	for i, colour := range b.Cells {
		if i > 0 && i%b.Cols == 0 {
			text.WriteByte('/')
		}
		text.WriteByte("*#123456789"[min(colour+1, 10)])
	}
	return text.String()
}

func picture(b *board.Board) string {
	return fmt.Sprintf("%v to %v, moves %d, jump %v\n%s", b.Start, b.Goal, b.Rule.Moves, b.Rule.Jump, strings.ReplaceAll(rowsOf(b), "/", "\n"))
}

func cellsOf(b *board.Board) []board.Cell {
	cells := make([]board.Cell, len(b.Cells))
	for i := range cells {
		cells[i] = board.Cell{Row: i / b.Cols, Col: i % b.Cols}
	}
	return cells
}

func apart(a, b board.Cell) int {
	return max(a.Row-b.Row, b.Row-a.Row) + max(a.Col-b.Col, b.Col-a.Col)
}

func neighbours(c board.Cell) []board.Cell {
	return []board.Cell{{Row: c.Row, Col: c.Col + 1}, {Row: c.Row + 1, Col: c.Col}, {Row: c.Row, Col: c.Col - 1}, {Row: c.Row - 1, Col: c.Col}}
}

// joined restates the move rules for two cells.
func joined(b *board.Board, from, to board.Cell) bool {
	x, y := b.At(from), b.At(to)
	switch {
	case x == board.Blank || y == board.Blank:
		return false
	case x == board.Marker || y == board.Marker:
		return true
	}
	return (b.Rule.Moves != board.Same || x == y) && (b.Rule.Moves != board.Different || x != y)
}

// passagesOf gives each cell that steps lead to from the start, with its number of exits.
func passagesOf(b *board.Board) map[board.Cell]int {
	exits := map[board.Cell]int{b.Start: 0}
	for queue := []board.Cell{b.Start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbours(queue[0]) {
			if !joined(b, queue[0], next) {
				continue
			}
			exits[queue[0]]++
			if _, seen := exits[next]; !seen {
				exits[next], queue = 0, append(queue, next)
			}
		}
	}
	return exits
}

func count(b *board.Board, colour board.Colour) int {
	n := 0
	for _, c := range b.Cells {
		if c == colour {
			n++
		}
	}
	return n
}
