package solve

import (
	"slices"

	"github.com/setter/setter/gen/board"
)

// carpet is breadth-first search that marks a cell when it is queued, so that the queue
// holds each cell once, in order of its distance.
//
// Every move changes both the colour and the parity of row plus column. So a cell can be
// entered, from any side, just when it has the colour that a checkerboard through the
// start would give it, and one byte can say "may be entered and is not yet marked".
func carpet(b *board.Board, trace bool) board.Route {
	first := b.At(b.Start)
	if first == board.Blank {
		return board.Route{Cost: -1}
	}
	// A closed border spares the tests for an edge.
	stride := int32(b.Cols + 1)
	place := func(c board.Cell) int32 { return int32(c.Row+1)*stride + int32(c.Col) }
	free, count := make([]uint8, (b.Rows+2)*int(stride)), 0
	for row := range b.Rows {
		wanted := 1 + board.Colour((int(first-1)+row+b.Start.Row+b.Start.Col)&1)
		line := free[place(board.Cell{Row: row}):][:b.Cols]
		for col, colour := range b.Cells[row*b.Cols:][:b.Cols] {
			var fits uint8
			if colour == wanted {
				fits = 1
			}
			line[col], count, wanted = fits, count+int(fits), 3-wanted
		}
	}
	start, goal := place(b.Start), place(b.Goal)
	if free[goal] == 0 {
		return board.Route{Cost: -1}
	}
	queue, head, tail := make([]int32, count+1), 0, 1
	queue[0], free[start] = start, 0
	// push always writes, and keeps what it wrote only if the cell is free: a branch here
	// would be mispredicted half the time.
	push := func(to int32) {
		queue[tail] = to
		tail += int(free[to])
		free[to] = 0
	}
	var moves int64
	for ; free[goal] == 1; moves++ {
		if head == tail {
			return board.Route{Cost: -1}
		}
		for levelEnd := tail; head < levelEnd; head++ {
			at := queue[head]
			push(at + 1)
			push(at + stride)
			push(at - 1)
			push(at - stride)
		}
	}
	if !trace {
		return board.Route{Cost: moves}
	}
	// A neighbour that was queued earlier is one move nearer the start.
	cells, at := []board.Cell{b.Goal}, goal
	for _, earlier := range slices.Backward(queue[:head]) {
		if gap := max(at-earlier, earlier-at); gap == 1 || gap == stride {
			cells, at = append(cells, board.Cell{Row: int(earlier/stride) - 1, Col: int(earlier % stride)}), earlier
		}
	}
	slices.Reverse(cells)
	return board.Route{Cost: moves, Cells: cells}
}
