package board

import (
	"cmp"
	"slices"
)

// rooms is a lattice of single cells on a mask, spaced so that the wall between any two
// corridors that join them will hold. A tree on the rooms is thus a tree of passages.
// Rooms are numbered row after row.
type rooms struct {
	*mask
	// ys and xs are the rows and columns of the mask on which rooms lie.
	ys, xs []int
}

// spread carves on the finest lattice that keeps to the budget, or else on the coarsest.
func (m *mask) spread(carve func(g rooms)) {
	for pitch := m.reach + 1; ; pitch += 1 + pitch/16 {
		g := m.rooms(pitch)
		last := pitch >= max(m.rows, m.cols)
		// Any tree on the rooms has about a pitch of cells for each.
		if !last && (len(g.ys)*len(g.xs)-1)*(m.reach+1) >= m.budget {
			continue
		}
		clear(m.open)
		g.joinEnds()
		carve(g)
		if last || m.budget == len(m.open) || m.count() <= m.budget {
			return
		}
	}
}

func (m *mask) rooms(pitch int) rooms {
	return rooms{
		m,
		lanes(m.rows, m.start.Row, m.goal.Row, m.start.Row, m.reach+1, pitch),
		lanes(m.cols, m.start.Col, m.goal.Col, m.goal.Col, m.reach+1, pitch),
	}
}

// lanes picks lines among n, about pitch apart and never less than least, that include a
// and b >= a. If those two are too close, only one is kept, and the others stay clear of
// both: the end left out then hangs on a stub that touches nothing else.
func lanes(n, a, b, keep, least, pitch int) []int {
	var lines []int
	// divide adds the lines strictly between two that are at least least apart.
	divide := func(from, to int) {
		parts := (to - from) / pitch
		for k := 1; k < parts; k++ {
			lines = append(lines, from+k*(to-from)/parts)
		}
	}
	if a >= least {
		lines = append(lines, 0)
		divide(0, a)
	}
	if b-a >= least {
		lines = append(lines, a)
		divide(a, b)
		keep = b
	}
	lines = append(lines, keep)
	if n-1-b >= least {
		divide(b, n-1)
		lines = append(lines, n-1)
	}
	return lines
}

// joinEnds carves the start and the goal, each with its stub to the lattice if it has one.
func (g rooms) joinEnds() {
	g.line(g.start, g.at(g.nearest(g.start)))
	g.line(g.goal, g.at(g.nearest(g.goal)))
}

// nearest gives the room of the start or of the goal.
func (g rooms) nearest(end Cell) Cell {
	row, onRow := slices.BinarySearch(g.ys, end.Row)
	col, _ := slices.BinarySearch(g.xs, end.Col)
	if !onRow {
		row--
	}
	return Cell{row, col}
}

func (g rooms) at(room Cell) Cell { return Cell{g.ys[room.Row], g.xs[room.Col]} }

// join carves between two rooms in one row or column, through any that lie between.
func (g rooms) join(a, b Cell) { g.line(g.at(a), g.at(b)) }

// Snake is one corridor that sweeps the rows from side to side, with at least gap rows of
// wall between them. The walls grow as thick as the rule and a list's budget need.
func Snake(gap int) Shape {
	return passages(atLeast("gap", gap, 1), func(m *mask) { m.snake(gap) })
}

func (m *mask) snake(gap int) {
	for pitch := max(gap, m.reach) + 1; ; pitch += 1 + pitch/16 {
		clear(m.open)
		m.sweep(pitch)
		if pitch >= m.rows || m.count() <= m.budget {
			return
		}
	}
}

// sweep carves a snake whose rows are about pitch apart.
func (m *mask) sweep(pitch int) {
	g := m.rooms(pitch)
	first := g.nearest(m.start).Row
	if slices.Contains(g.ys, m.goal.Row) {
		// With no stub to keep clear of, the rows can span even the thinnest board.
		g.xs = []int{0, m.cols - 1}
	} else {
		g.joinEnds()
	}
	sides := [2]int{0, len(g.xs) - 1}
	// The start's row turns down at the side that is farther from it.
	turn := first + int(bit(2*m.start.Col < m.cols))
	for row := range g.ys {
		g.join(Cell{row, sides[0]}, Cell{row, sides[1]})
		if side := sides[(row+turn)&1]; row+1 < len(g.ys) {
			g.join(Cell{row, side}, Cell{row + 1, side})
		}
	}
}

// Spiral is one corridor that winds in to the centre. If the goal is on the rim, as the
// start is, a second arm winds out again.
func Spiral() Shape {
	return passages(nil, func(m *mask) {
		m.spread(func(g rooms) {
			lo, hi := Cell{}, Cell{len(g.ys) - 1, len(g.xs) - 1}
			onRim := func(end Cell) bool {
				room := g.nearest(end)
				return min(room.Row, room.Col, hi.Row-room.Row, hi.Col-room.Col) == 0
			}
			arms := []arm{{at: lo}}
			switch {
			case onRim(m.start) && onRim(m.goal):
				arms = append(arms, arm{at: hi, heading: 2})
			case onRim(m.goal):
				arms = []arm{{at: hi, heading: 2}}
			}
			g.wind(arms, lo, hi)
		})
	})
}

// arm is the inner end of a spiral, and the index in nearby of its next leg's direction.
type arm struct {
	at      Cell
	heading int
}

// wind lets the arms take turns to peel one side off the rectangle of rooms from lo to
// hi. An arm always ends next to the corner at which its next leg begins.
func (g rooms) wind(arms []arm, lo, hi Cell) {
	for turn := 0; lo.Row <= hi.Row && lo.Col <= hi.Col; turn++ {
		a := &arms[turn%len(arms)]
		corners := [4]Cell{lo, {lo.Row, hi.Col}, hi, {hi.Row, lo.Col}}
		if len(arms) == 2 && (lo.Row == hi.Row || lo.Col == hi.Col) {
			// The last line joins the two arms, which wait beside its ends.
			g.join(lo, hi)
			for _, a := range arms {
				g.join(a.at, Cell{max(lo.Row, min(a.at.Row, hi.Row)), max(lo.Col, min(a.at.Col, hi.Col))})
			}
			return
		}
		from, to := corners[a.heading], corners[(a.heading+1)%4]
		g.join(a.at, from)
		g.join(from, to)
		a.at, a.heading = to, (a.heading+1)%4
		// The side just peeled is the one that the new heading leads away from.
		if step := nearby[a.heading]; step.Row+step.Col > 0 {
			lo = lo.plus(step)
		} else {
			hi = hi.plus(step)
		}
	}
}

// MazeKind is the way that a maze is grown.
type MazeKind uint8

// The kinds of maze.
const (
	// DepthFirst has long winding corridors and few branches.
	DepthFirst MazeKind = iota
	// Kruskal has many short dead ends.
	Kruskal
	// Wilson is uniform over all mazes on the same rooms, unless they form a strip over
	// a thousand rooms long and eight times its width.
	Wilson
)

// Maze is a tree of corridors that holds the start and the goal, in which each wall left
// between two rooms is then opened with probability loops. The rooms are set as far apart
// as the rule and a list's budget need.
func Maze(kind MazeKind, loops float64) Shape {
	return passages(cmp.Or(oneOf("kind of maze", kind, Wilson), fraction("loops", loops)), func(m *mask) {
		m.spread(func(g rooms) {
			t := newTree(m.r, len(g.ys), len(g.xs))
			[...]func(){t.depthFirst, t.kruskal, t.wilson}[kind]()
			if loops > 0 {
				t.addLoops(loops)
			}
			g.carveDoors(t)
		})
	})
}

// carveDoors has no branch on a door, which no processor could predict.
func (g rooms) carveDoors(t *tree) {
	for row, y := range g.ys {
		rooms, cells := t.row(row), g.open[y*g.cols:][:g.cols]
		for col, x := range g.xs {
			cells[x] = 1
			for x++; col+1 < len(g.xs) && x < g.xs[col+1]; x++ {
				cells[x] |= rooms[col] & east
			}
		}
		for y++; row+1 < len(g.ys) && y < g.ys[row+1]; y++ {
			cells = g.open[y*g.cols:][:g.cols]
			for col, x := range g.xs {
				cells[x] |= rooms[col] & south / south
			}
		}
	}
}
