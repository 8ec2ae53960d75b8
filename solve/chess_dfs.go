package solve

import "github.com/setter/setter/gen/board"

// chessDFS is depth-first search that carries the cell, the coins spent, the colour stood
// on and whether a spell may be cast. It gives up on reaching the best answer so far, or a
// cell with no fewer coins than before. That loses nothing, though it ignores the colour:
// only a change of colour costs an odd number, so an arrival in the other colour that is
// dearer is so by at least the one coin that it could save. Each visit lowers a cell's
// record, so the search ends. The stack is explicit, since a route can be as long as a board.
func chessDFS(b *board.Board, trace bool) board.Route {
	best := board.Route{Cost: -1}
	if b.At(b.Start) == board.Blank {
		return best
	}
	type visit struct {
		at            board.Cell
		coins         int32
		colour, tried int
	}
	// fewest is one more than the fewest coins seen at a cell, and 0 until it is reached.
	fewest := make([]int32, len(b.Cells))
	fewest[index(b, b.Start)] = 1
	for stack := []visit{{at: b.Start, colour: side(b.At(b.Start))}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.at == b.Goal {
			best.Cost, best.Cells, top.tried = int64(top.coins), best.Cells[:0], len(steps)
			for k := 0; trace && k < len(stack); k++ {
				best.Cells = append(best.Cells, stack[k].at)
			}
		}
		if top.tried == len(steps) {
			stack = stack[:len(stack)-1]
			continue
		}
		to := step(top.at, steps[top.tried])
		top.tried++
		colour, price, ok := enter(b, to, top.colour, b.At(top.at) != board.Blank)
		coins := top.coins + price
		if !ok || best.Cost >= 0 && int64(coins) >= best.Cost {
			continue
		}
		if record := &fewest[index(b, to)]; *record == 0 || coins+1 < *record {
			*record = coins + 1
			stack = append(stack, visit{at: to, coins: coins, colour: colour})
		}
	}
	return best
}
