package solve

import "github.com/setter/setter/gen/board"

// chessSPFA is queue-based relaxation over states (cell, colour stood on, whether the cell
// is a spell's). A state is queued whenever its cost falls, so once the queue is empty no
// move improves any state. Costs are whole and never negative, so they fall finitely often.
func chessSPFA(b *board.Board, trace bool) board.Route {
	if b.At(b.Start) == board.Blank {
		return board.Route{Cost: -1}
	}
	stateOf := func(c board.Cell, colour int) int {
		if b.At(c) == board.Blank {
			return 4*index(b, c) + 2 + colour
		}
		return 4*index(b, c) + colour
	}
	// paid is one more than a state's cost, and 0 until it is reached.
	paid, from := make([]int32, 4*len(b.Cells)), make([]int32, 4*len(b.Cells))
	queued := make([]bool, len(paid))
	first := stateOf(b.Start, side(b.At(b.Start)))
	paid[first] = 1
	for queue := []int32{int32(first)}; len(queue) > 0; queue = queue[1:] {
		state := int(queue[0])
		queued[state] = false
		for _, by := range steps {
			to := step(cell(b, state/4), by)
			colour, price, ok := enter(b, to, state&1, state&2 == 0)
			if !ok {
				continue
			}
			if next := stateOf(to, colour); paid[next] == 0 || paid[state]+price < paid[next] {
				paid[next], from[next] = paid[state]+price, int32(state)
				if !queued[next] {
					queued[next], queue = true, append(queue, int32(next))
				}
			}
		}
	}
	best := 4 * index(b, b.Goal)
	for state, last := best, best+3; state <= last; state++ {
		if paid[state] != 0 && (paid[best] == 0 || paid[state] < paid[best]) {
			best = state
		}
	}
	route := board.Route{Cost: int64(paid[best] - 1)}
	if trace && route.Cost >= 0 {
		route.Cells = retrace(first, best,
			func(s int) int { return int(from[s]) }, func(s int) board.Cell { return cell(b, s/4) })
	}
	return route
}
