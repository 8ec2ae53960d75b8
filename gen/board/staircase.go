package board

import (
	"slices"
	"sort"
)

// Staircase is the longest route that this package can build: one corridor that zigzags
// along the diagonals and covers two cells in three. Where moves can jump it is a line of
// stepping stones. Where the rule leaves colours free, each move has the dearer price.
// If a list's budget runs out, the rest of the route heads straight for the goal.
func Staircase() Shape {
	return Shape{draw: func(d *drawing) error {
		m := d.newMask()
		route := m.shorten(m.longest(), m.reach, func(route []Cell) int { return len(route) })
		m.only(route)
		if err := d.paint(m); err != nil {
			return err
		}
		if d.pricesColours() {
			price, colour := d.Rule.prices(), d.anyColour()
			for _, c := range route {
				d.set(d.mirror(c), colour)
				colour = d.following(colour, price.Different > price.Same)
			}
		}
		return nil
	}}
}

// pricesColours reports whether colours can be chosen freely, and change what moves cost.
func (d *drawing) pricesColours() bool {
	price := d.Rule.prices()
	free := !d.Rule.byColour() && d.colours > 1 && (d.list == nil || d.listsPassages())
	return free && price.Same != price.Different
}

// following gives the colour of a route's next cell.
func (d *drawing) following(colour Colour, change bool) Colour {
	if change {
		return d.otherColour(colour)
	}
	return colour
}

// longest tries the diagonals at every phase, and the snakes that beat them on a small
// board or between ends that share a side.
func (m *mask) longest() []Cell {
	var best []Cell
	consider := func(route []Cell) {
		if len(route) > len(best) {
			best = route
		}
	}
	for phase := range m.reach + 2 {
		for side := range 2 {
			m.stairs(phase, side)
			consider(m.route(m.reach))
		}
	}
	clear(m.open)
	m.sweep(m.reach + 1)
	consider(m.route(m.reach))

	turned := &mask{
		rows: m.cols, cols: m.rows, start: m.start.transposed(), goal: m.goal.transposed(),
		reach: m.reach, open: make([]uint8, len(m.open)),
	}
	turned.sweep(m.reach + 1)
	route := turned.route(m.reach)
	for k, c := range route {
		route[k] = c.transposed()
	}
	consider(route)
	return best
}

// stairs opens pairs of diagonals between walls as thick as a move's reach, and lets each
// wall be passed at one end: the other end from the wall before it.
func (m *mask) stairs(phase, side int) {
	period := m.reach + 2
	bands := make([]uint8, m.rows+m.cols)
	for sum := range bands {
		bands[sum] = bit((sum+phase)%period < 2)
	}
	for row := range m.rows {
		copy(m.open[row*m.cols:][:m.cols], bands[row:])
	}
	for sum := range m.rows + m.cols - 1 {
		row := min(sum, m.rows-1)
		if ((sum+phase)/period+side)%2 == 0 {
			row = max(sum-m.cols+1, 0)
		}
		m.carve(Cell{row, sum - row})
	}
	// An end inside a wall digs away from the other end, so as not to skip a band. The
	// corners, having been carved above, stop it.
	for _, dig := range [][2]Cell{{m.start, {}}, {m.goal, {m.rows - 1, m.cols - 1}}} {
		for _, c := range straight(dig[0], dig[1]) {
			if m.isOpen(c) {
				break
			}
			m.carve(c)
		}
	}
}

// shorten keeps as much of a route as the budget allows, and goes straight on from there
// to the goal; size counts the cells that a route will take. If even the straight route is
// too long, it gives that.
func (m *mask) shorten(route []Cell, reach int, size func([]Cell) int) []Cell {
	if size(route) <= m.budget {
		return route
	}
	keeping := func(n int) []Cell {
		m.only(slices.Concat(route[:n], straight(route[n], m.goal)))
		return m.route(reach)
	}
	// The size grows with n, but not steadily, so the search keeps the best that it sees.
	best, most := keeping(0), 0
	sort.Search(len(route), func(n int) bool {
		short := keeping(n)
		cells := size(short)
		if most < cells && cells <= m.budget {
			best, most = short, cells
		}
		return cells > m.budget
	})
	return best
}
