package solve

import "github.com/setter/setter/gen/board"

// carpet is breadth-first search that marks a cell when it is queued. It takes one level
// at a time, so every cell of a level is exactly that many moves from the start, and no
// cell is queued twice.
func carpet(b *board.Board, trace bool) board.Route {
	cells, cols := b.Cells, b.Cols
	start, goal := index(b, b.Start), index(b, b.Goal)
	if cells[start] == board.Blank {
		return board.Route{Cost: -1}
	}
	// entered is one more than the index in steps of the move into a cell, once it is queued.
	entered := make([]uint8, len(cells))
	entered[start] = 1
	type place struct{ index, col int32 }
	level, next := []place{{int32(start), int32(b.Start.Col)}}, []place(nil)
	var moves int64
	for ; entered[goal] == 0; moves++ {
		if len(level) == 0 {
			return board.Route{Cost: -1}
		}
		for _, p := range level {
			at, colour := int(p.index), cells[p.index]
			visit := func(to int, col int32, move uint8) {
				if other := cells[to]; entered[to] == 0 && (other != colour || other == board.Marker) && other != board.Blank {
					entered[to] = move
					next = append(next, place{int32(to), col})
				}
			}
			if int(p.col)+1 < cols {
				visit(at+1, p.col+1, 1)
			}
			if at+cols < len(cells) {
				visit(at+cols, p.col, 2)
			}
			if p.col > 0 {
				visit(at-1, p.col-1, 3)
			}
			if at >= cols {
				visit(at-cols, p.col, 4)
			}
		}
		level, next = next, level[:0]
	}
	route := board.Route{Cost: moves}
	if trace {
		route.Cells = retrace(start, goal,
			func(at int) int { return at - index(b, steps[entered[at]-1]) },
			func(at int) board.Cell { return cell(b, at) })
	}
	return route
}
