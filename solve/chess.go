package solve

import "github.com/setter/setter/gen/board"

// spellCost is the price of colouring a blank cell for as long as one stands on it.
const spellCost = 2

// chess finds the shortest path with a bucket queue, in time linear in the board. A state
// is a cell and the colour stood on, which a spell copies onto a blank cell. Moves cost 0,
// 1 or 2, so three buckets in a ring hold every cost that is pending; they are emptied in
// order of cost, so a state is final when it is taken at its recorded cost.
func chess(b *board.Board, trace bool) board.Route {
	if b.At(b.Start) == board.Blank {
		return board.Route{Cost: -1}
	}
	// paid is one more than a state's cost, and 0 until it is reached.
	paid, from := make([]int32, 2*len(b.Cells)), make([]int32, 2*len(b.Cells))
	first := 2*index(b, b.Start) + side(b.At(b.Start))
	paid[first] = 1
	buckets := [spellCost + 1][]int32{1: {int32(first)}}
	for cost, pending := int32(1), 1; pending > 0; cost++ {
		for bucket := &buckets[cost%3]; len(*bucket) > 0; pending-- {
			state := int((*bucket)[len(*bucket)-1])
			*bucket = (*bucket)[:len(*bucket)-1]
			at := cell(b, state/2)
			if paid[state] != cost {
				continue
			}
			if at == b.Goal {
				route := board.Route{Cost: int64(cost - 1)}
				if trace {
					route.Cells = retrace(first, state,
						func(s int) int { return int(from[s]) }, func(s int) board.Cell { return cell(b, s/2) })
				}
				return route
			}
			for _, by := range steps {
				to := step(at, by)
				colour, price, ok := enter(b, to, state%2, b.At(at) != board.Blank)
				if next := 2*index(b, to) + colour; ok && (paid[next] == 0 || cost+price < paid[next]) {
					paid[next], from[next] = cost+price, int32(state)
					buckets[paid[next]%3] = append(buckets[paid[next]%3], int32(next))
					pending++
				}
			}
		}
	}
	return board.Route{Cost: -1}
}

// side numbers the two colours 0 and 1.
func side(colour board.Colour) int { return int(colour-1) & 1 }

// enter prices a step onto a cell from one of the given colour, and gives the colour then
// stood on. It fails off the board, and on a blank cell unless a spell may be cast.
func enter(b *board.Board, to board.Cell, colour int, mayCast bool) (next int, price int32, ok bool) {
	if target := b.At(to); target != board.Blank {
		return side(target), int32(side(target) ^ colour), true
	}
	return colour, spellCost, mayCast && b.Has(to)
}
