package board

import (
	"cmp"
	"slices"

	"github.com/setter/setter/gen/random"
)

// Order is the order of a list of cells.
type Order uint8

// The orders.
const (
	// Shuffled is uniformly random.
	Shuffled Order = iota
	// ByRows goes row by row from the top left.
	ByRows
	// ByColumns goes column by column from the top left.
	ByColumns
	// Reversed is ByRows backwards.
	Reversed
	// NearFirst goes by the number of moves from the start, with the cells out of reach last.
	NearFirst
	// FarFirst is NearFirst backwards.
	FarFirst
)

// List gives the cells that do not hold the background. Only Shuffled draws from r.
func (b *Board) List(r *random.Source, background Colour, order Order) []Cell {
	listed := func(colour Colour) bool { return colour != background }
	var cells []Cell
	if order == NearFirst || order == FarFirst {
		cells = b.outwards(listed)
	} else {
		for i, colour := range b.Cells {
			if listed(colour) {
				cells = append(cells, b.cell(i))
			}
		}
	}
	switch order {
	case Shuffled:
		random.Shuffle(r, cells)
	case ByColumns:
		slices.SortStableFunc(cells, func(a, b Cell) int { return cmp.Compare(a.Col, b.Col) })
	case Reversed, FarFirst:
		slices.Reverse(cells)
	}
	return cells
}

// outwards lists the wanted cells as a search from the start meets them, and then the rest
// by rows.
func (b *Board) outwards(wanted func(Colour) bool) []Cell {
	g := newGraph(b)
	var cells []Cell
	for _, v := range g.flood(g.start, -1) {
		if wanted(g.cells[v]) {
			cells = append(cells, g.cell(v))
		}
	}
	for i, colour := range b.Cells {
		if c := b.cell(i); wanted(colour) && g.level[g.vertex(c)] == 0 {
			cells = append(cells, c)
		}
	}
	return cells
}
