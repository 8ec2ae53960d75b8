package board

import (
	"container/heap"
	"slices"
)

// Route is a way from the start to the goal.
type Route struct {
	// Cost is -1 if there is no route.
	Cost int64
	// Cells runs from the start to the goal in single steps, so it includes the blank
	// cells that jumps cross.
	Cells []Cell
}

// Route finds a cheapest route.
func (b *Board) Route() Route {
	g := newGraph(b)
	price := b.Rule.prices()
	var cost int64
	if price.Same == price.Different && !b.Rule.Jump {
		g.flood(g.start, g.goal)
		cost = int64(g.moves(g.goal)) * price.Same
	} else {
		cost = g.cheapest(price)
	}
	if g.level[g.goal] == 0 {
		return Route{Cost: -1}
	}
	var cells []Cell
	for _, c := range g.path(g.goal) {
		if n := len(cells); n > 0 && apart(cells[n-1], c) == 2 {
			crossed, other := between(cells[n-1], c)
			if b.At(crossed) != Blank {
				crossed = other
			}
			cells = append(cells, crossed)
		}
		cells = append(cells, c)
	}
	return Route{cost, cells}
}

// Distance is the fewest moves from the start to the goal, or -1. A jump is one move.
func (b *Board) Distance() int {
	g := newGraph(b)
	g.flood(g.start, g.goal)
	return g.moves(g.goal)
}

// Regions counts the groups into which moves join the cells that are not blank.
func (b *Board) Regions() int {
	g := newGraph(b)
	g.blankGoal = -1
	regions := 0
	for v, colour := range g.cells {
		if colour != Blank && g.level[v] == 0 {
			regions++
			g.flood(int32(v), -1)
		}
	}
	return regions
}

// graph is a board inside a blank border as wide as a move, so that no search needs to
// test for an edge. A vertex is an index into it.
type graph struct {
	rule           Rule
	cells          []Colour
	stride, border int
	start, goal    int32
	// blankGoal is the goal if it is blank and may still be entered, and otherwise -1.
	blankGoal int32
	// offsets follow within. A jump needs a blank at one of its two crossed offsets.
	offsets []int32
	crossed [12][2]int32
	// anyJump allows a jump whatever it crosses: such a move would appear if the cell
	// between were made blank.
	anyJump bool
	// level is one more than the moves taken to a vertex, or 0 until it is reached, and
	// via indexes the offset by which it was entered.
	level []int32
	via   []uint8
	queue []int32
}

func newGraph(b *Board) *graph {
	border := b.Rule.reach()
	g := &graph{rule: b.Rule, stride: b.Cols + border, border: border, blankGoal: -1}
	size := (b.Rows+2*border)*g.stride + border
	g.cells, g.level, g.via = make([]Colour, size), make([]int32, size), make([]uint8, size)
	for row := range b.Rows {
		copy(g.cells[g.vertex(Cell{row, 0}):], b.Cells[row*b.Cols:][:b.Cols])
	}
	g.start, g.goal = g.vertex(b.Start), g.vertex(b.Goal)
	if b.Rule.Jump && b.At(b.Goal) == Blank {
		g.blankGoal = g.goal
	}
	origin := g.vertex(Cell{})
	for k, d := range within(border) {
		g.offsets = append(g.offsets, g.vertex(d)-origin)
		one, other := between(Cell{}, d)
		g.crossed[k] = [2]int32{g.vertex(one) - origin, g.vertex(other) - origin}
	}
	return g
}

func (g *graph) vertex(c Cell) int32 { return int32((c.Row+g.border)*g.stride + c.Col + g.border) }

func (g *graph) cell(v int32) Cell {
	at := int(v) - g.border
	return Cell{at/g.stride - g.border, at % g.stride}
}

func (g *graph) moves(v int32) int { return int(g.level[v]) - 1 }

// allows reports whether the move from v by offset k is legal.
func (g *graph) allows(v int32, k int) bool {
	to := v + g.offsets[k]
	if !g.rule.connects(g.cells[v], g.cells[to]) {
		return to == g.blankGoal && k < 4
	}
	return k < 4 || g.anyJump || g.cells[v+g.crossed[k][0]] == Blank || g.cells[v+g.crossed[k][1]] == Blank
}

// flood searches breadth first from a vertex, through those not yet reached, until it
// comes to stop. It returns the vertices that it reached, nearest first; the next flood
// overwrites them.
func (g *graph) flood(from, stop int32) []int32 {
	if g.cells[from] == Blank {
		return nil
	}
	g.queue = append(g.queue[:0], from)
	queue := g.queue
	g.level[from] = 1
	for head := 0; head < len(queue) && queue[head] != stop; head++ {
		v := queue[head]
		if v == g.blankGoal {
			continue
		}
		for k, offset := range g.offsets {
			if to := v + offset; g.level[to] == 0 && g.allows(v, k) {
				g.level[to], g.via[to] = g.level[v]+1, uint8(k)
				queue = append(queue, to)
			}
		}
	}
	g.queue = queue
	return queue
}

// cheapest is Dijkstra's search from the start: prices are never negative, so a vertex
// that leaves the heap at its recorded cost can be reached no more cheaply.
func (g *graph) cheapest(price Cost) int64 {
	if g.cells[g.start] == Blank {
		return -1
	}
	costs := make([]int64, len(g.cells))
	g.level[g.start] = 1
	for open := (frontier{{0, g.start}}); len(open) > 0; {
		v, cost := open[0].vertex, open[0].cost
		open.drop()
		if v == g.goal {
			return cost
		}
		if cost > costs[v] {
			continue
		}
		for k, offset := range g.offsets {
			if !g.allows(v, k) {
				continue
			}
			to := v + offset
			if total := cost + price.of(g.cells[v], g.cells[to], k >= 4); g.level[to] == 0 || total < costs[to] {
				costs[to], g.level[to], g.via[to] = total, g.level[v]+1, uint8(k)
				open = append(open, offer{total, to})
				heap.Fix(&open, len(open)-1)
			}
		}
	}
	return -1
}

func (c Cost) of(from, to Colour, jump bool) int64 {
	price := c.Different
	switch {
	case to == Blank:
		return c.Jump
	case from == to && to != Marker:
		price = c.Same
	}
	if jump {
		price += c.Jump
	}
	return price
}

// path lists the cells stood on from where the search began to a vertex that it reached.
func (g *graph) path(v int32) []Cell {
	cells := make([]Cell, 0, g.level[v])
	for ; g.level[v] > 1; v -= g.offsets[g.via[v]] {
		cells = append(cells, g.cell(v))
	}
	cells = append(cells, g.cell(v))
	slices.Reverse(cells)
	return cells
}

type offer struct {
	cost   int64
	vertex int32
}

// frontier is a heap of offers, cheapest first. It is changed through heap.Fix, because
// heap.Push and heap.Pop allocate for every offer.
type frontier []offer

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)        { *f = append(*f, x.(offer)) }
func (f *frontier) Pop() any          { *f = (*f)[:len(*f)-1]; return nil }

// drop removes the cheapest offer.
func (f *frontier) drop() { heap.Pop(f) }
