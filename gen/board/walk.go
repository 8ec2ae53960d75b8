package board

// Walk is one corridor without branches that winds at random from the start to the goal.
// Each step heads for the goal with probability pull, which is raised as far as a list's
// budget needs.
func Walk(pull float64) Shape {
	return passages(fraction("pull", pull), func(m *mask) { m.walk(pull) })
}

func (m *mask) walk(pull float64) {
	for extra := 1.0 / 64; pull < 1; pull, extra = pull+extra, 2*extra {
		clear(m.open)
		m.wander(pull)
		if m.keepCorridor(); m.count() <= m.budget {
			return
		}
	}
	m.only(straight(m.start, m.goal))
}

// keepCorridor keeps the shortest route alone. Where a jump would cross a wall between two
// parts of it, the wall is opened instead; that shortens the route, so the loop ends.
func (m *mask) keepCorridor() {
	for opened := true; opened; {
		route := m.route(1)
		m.only(route)
		opened = false
		for _, c := range route {
			for _, offset := range within(m.reach)[4:] {
				if one, other := between(c, c.plus(offset)); m.isOpen(c.plus(offset)) && !m.isOpen(one) && !m.isOpen(other) {
					m.carve(one)
					opened = true
				}
			}
		}
	}
}

// wander grows a tree depth first from the start, never within reach of itself, until it
// nears the goal or fills the board. It then joins the goal to the nearest cell grown.
// Every turn carves a cell or gives one up for good, so it ends.
func (m *mask) wander(pull float64) {
	m.carve(m.start)
	nearest := m.start
	for stack := []Cell{m.start}; len(stack) > 0 && apart(nearest, m.goal) > m.reach; {
		at := stack[len(stack)-1]
		ways, closer := make([]Cell, 0, 4), make([]Cell, 0, 4)
		for _, step := range within(1) {
			if next := at.plus(step); m.canGrow(at, next) {
				ways = append(ways, next)
				if apart(next, m.goal) < apart(at, m.goal) {
					closer = append(closer, next)
				}
			}
		}
		if len(ways) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		if len(closer) > 0 && m.r.Chance(pull) {
			ways = closer
		}
		next := ways[m.r.Int(len(ways))]
		m.carve(next)
		stack = append(stack, next)
		if apart(next, m.goal) < apart(nearest, m.goal) {
			nearest = next
		}
	}
	for _, c := range straight(nearest, m.goal) {
		m.carve(c)
	}
}

// canGrow reports whether a corridor can go on from one cell to the next without coming
// within reach of any passage but that cell and its neighbours.
func (m *mask) canGrow(from, next Cell) bool {
	if !m.has(next) || m.isOpen(next) {
		return false
	}
	for _, offset := range within(m.reach) {
		if c := next.plus(offset); m.isOpen(c) && apart(c, from) >= m.reach {
			return false
		}
	}
	return true
}

// Caves starts with rock in each cell with that probability, and then smooths it in
// rounds, each of which gives a cell the majority of the nine around it. Tunnels join the
// start and the goal to the largest cave; smaller caves stay as they are.
func Caves(rock float64, rounds int) Shape {
	err := fraction("rock", rock)
	if err == nil {
		err = atLeast("rounds", rounds, 0)
	}
	return passages(err, func(m *mask) {
		for i := range m.open {
			m.open[i] = bit(!m.r.Chance(rock))
		}
		for range rounds {
			m.smooth()
		}
		cave := m.largestCave()
		for _, end := range []Cell{m.start, m.goal} {
			nearest := cave[0]
			for _, c := range cave {
				if apart(c, end) < apart(nearest, end) {
					nearest = c
				}
			}
			for _, c := range straight(end, nearest) {
				m.carve(c)
			}
		}
	})
}

// smooth repeats the rim beyond the edges, so that a thin board does not silt up.
func (m *mask) smooth() {
	next, sums := make([]uint8, len(m.open)), make([]uint8, m.cols+2)
	for row := range m.rows {
		above, below := m.open[max(row-1, 0)*m.cols:], m.open[min(row+1, m.rows-1)*m.cols:]
		for col, is := range m.open[row*m.cols:][:m.cols] {
			sums[col+1] = above[col] + is + below[col]
		}
		sums[0], sums[m.cols+1] = sums[1], sums[m.cols]
		for col := range m.cols {
			next[row*m.cols+col] = bit(sums[col]+sums[col+1]+sums[col+2] >= 5)
		}
	}
	m.open = next
}

// largestCave gives the start alone if all is rock.
func (m *mask) largestCave() []Cell {
	g := m.graph(1)
	largest := []Cell{m.start}
	for v, colour := range g.cells {
		if colour == Blank || g.level[v] != 0 {
			continue
		}
		if cave := g.flood(int32(v), -1); len(cave) > len(largest) {
			largest = make([]Cell, len(cave))
			for k, v := range cave {
				largest[k] = g.cell(v)
			}
		}
	}
	return largest
}
