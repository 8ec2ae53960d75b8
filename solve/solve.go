// Package solve holds the built-in reference solvers. Each finds the least cost from a
// board's start to its goal, and a route that has it.
package solve

import (
	"slices"

	"github.com/setter/setter/gen/board"
)

// Solver is one algorithm.
type Solver struct {
	// Name is what follows "builtin:" in a spec.
	Name string
	// Rule is the rule that the solver applies, whatever the board's own is. It is nil for
	// a solver that follows the board's.
	Rule *board.Rule
	// Colours is the most colours that the solver knows, or 0 for any number. One that has a
	// limit knows no markers either.
	Colours int

	// search leaves the route's cells out unless trace is set.
	search func(b *board.Board, trace bool) board.Route
}

// Cost gives the least cost, or -1 if the goal cannot be reached.
func (s Solver) Cost(b *board.Board) int64 { return s.search(b, false).Cost }

// Route gives a cheapest route.
func (s Solver) Route(b *board.Board) board.Route { return s.search(b, true) }

func solvers() []Solver {
	spells := &board.Rule{Moves: board.Listed, Jump: true, Cost: &board.Cost{Same: 0, Different: 1, Jump: spellCost}}
	return []Solver{
		{"board", nil, 0, anyBoard},
		{"carpet", &board.Rule{Moves: board.Different}, 2, carpet},
		{"chess", spells, 2, chess},
		{"chess-dfs", spells, 2, chessDFS},
		{"chess-spfa", spells, 2, chessSPFA},
	}
}

// Names lists the solvers in alphabetical order.
func Names() []string {
	var names []string
	for _, s := range solvers() {
		names = append(names, s.Name)
	}
	return names
}

// Lookup finds a solver by its name.
func Lookup(name string) (Solver, bool) {
	for _, s := range solvers() {
		if s.Name == name {
			return s, true
		}
	}
	return Solver{}, false
}

// steps are the four moves.
var steps = [4]board.Cell{{Row: 0, Col: 1}, {Row: 1, Col: 0}, {Row: 0, Col: -1}, {Row: -1, Col: 0}}

func step(c, by board.Cell) board.Cell { return board.Cell{Row: c.Row + by.Row, Col: c.Col + by.Col} }

func index(b *board.Board, c board.Cell) int { return c.Row*b.Cols + c.Col }

func cell(b *board.Board, index int) board.Cell {
	return board.Cell{Row: index / b.Cols, Col: index % b.Cols}
}

// retrace lists the cells of the states that lead from first to last.
func retrace(first, last int, previous func(state int) int, cellOf func(state int) board.Cell) []board.Cell {
	cells := []board.Cell{cellOf(last)}
	for state := last; state != first; {
		state = previous(state)
		cells = append(cells, cellOf(state))
	}
	slices.Reverse(cells)
	return cells
}
