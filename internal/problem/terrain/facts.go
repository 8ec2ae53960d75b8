package terrain

import "slices"

// Route is a way from a start to a goal.
type Route struct {
	// Cost is -1 if there is none.
	Cost int64
	// Cells are its start and where each move lands, and Times what it has cost by then.
	Cells []Cell
	Times []int64
	// Used counts how often each step is taken, if none has a limit.
	Used []int64
}

// Route finds a cheapest route.
func (b *Board) Route() (Route, error) { return b.cheapest(true) }

// Cost gives the price of a cheapest route, or -1.
func (b *Board) Cost() (int64, error) {
	route, err := b.cheapest(false)
	return route.Cost, err
}

// Distance gives the fewest moves in a route, or -1.
func (b *Board) Distance() (int64, error) { return b.Under(b.Counted()).Cost() }

func (b *Board) cheapest(traces bool) (Route, error) {
	t := &task{traces: traces}
	err := b.run(t)
	return t.route, err
}

// Passed gives the cells that a move between two others passes, if a step that repeats can make it over no wall.
func (b *Board) Passed(from, to Cell) []Cell {
	gap := Minus(to, from)
	for _, step := range b.Steps {
		for k := 0; step.Repeat != 1 && k < len(step.Offsets); k++ {
			offset := step.Offsets[k]
			count := Span(gap) / Span(offset)
			if count < 2 || gap != (Cell{Row: count * offset.Row, Col: count * offset.Col}) || step.Repeat != Slide && int64(count) > step.Repeat {
				continue
			}
			var passed []Cell
			for at := Plus(from, offset); at != to && b.Tile(b.Index(at)).Role != Wall; at = Plus(at, offset) {
				passed = append(passed, at)
			}
			if len(passed) == count-1 {
				return passed
			}
		}
	}
	return nil
}

// Survey is what routes can come to, wherever the goals are.
type Survey struct {
	// Reach counts the cells that they touch, and Farthest is the cost of the dearest that they land on.
	Reach, Farthest int64
}

// Explore tells visit, which may be nil, of each cell that routes can land on, cheapest first.
func (b *Board) Explore(visit func(index int, cost int64)) (Survey, error) {
	t := &task{visit: visit, isWhole: true}
	err := b.run(t)
	return t.survey, err
}

// Reach counts the cells that routes can touch.
func (b *Board) Reach() (int64, error) {
	// Unless a hazard runs a clock, prices do not matter, and sparing the limits settles far fewer states twice.
	if !b.Has(Hazard) && slices.ContainsFunc(b.Steps, func(s Step) bool { return s.Limit != NoLimit }) {
		b = b.Under(b.Thrifty())
	} else if !b.Has(Hazard) {
		b = b.Under(b.Counted())
	}
	survey, err := b.Explore(nil)
	return survey.Reach, err
}

// Regions counts the groups into which steps and portals join the cells that are no walls. It takes
// no notice of which way a move goes, nor of doors, gates, limits or the hazard.
func (b *Board) Regions() (int64, error) {
	rule := b.repriced(func(s *Step) { s.Limit = NoLimit })
	for k, t := range rule.Tiles {
		if t.Role == Door || t.Role == Gate || t.Role == Hazard {
			rule.Tiles[k].Role = Floor
		}
		rule.Tiles[k].Forced = false
	}
	s, err := newStates(b.Under(rule))
	if err != nil {
		return 0, err
	}
	groups := make(forest, s.size)
	var regions int64
	var firstPortal [256]int32
	for v := range s.size {
		kind := s.kinds[v]
		if s.needs[kind] != 0 {
			continue
		}
		regions++
		if s.Tiles[kind].Role == Portal && firstPortal[kind] == 0 {
			firstPortal[kind] = v
		} else if s.Tiles[kind].Role == Portal {
			regions -= groups.join(firstPortal[kind], v)
		}
		for k := range s.movesFrom[kind] {
			regions -= s.joinAlong(groups, &s.movesFrom[kind][k], v)
		}
	}
	return regions, nil
}

// joinAlong joins the cells of a move's line, and counts the groups that it merges. It stops at a cell that
// can make the same move, which then joins the rest; an arrow that points another way cannot.
func (s *states) joinAlong(groups forest, m *move, at int32) (merged int64) {
	for gone := int64(0); gone != m.Repeat && !m.Through; gone++ {
		to := at + m.offset
		if s.needs[s.kinds[to]] != 0 || !s.passesWall(m, at) || !s.passesIf(m.Step, at, to) {
			break
		}
		merged += groups.join(at, to)
		if t := &s.Tiles[s.kinds[to]]; t.Role != Arrow || t.Way == Direction(Minus(s.cell(to), s.cell(at))) {
			break
		}
		at = to
	}
	return merged
}

// forest holds the parent of each vertex, or 0 for a root. Vertex 0 is never on the board.
type forest []int32

func (f forest) root(v int32) int32 {
	for f[v] != 0 {
		if above := f[f[v]]; above != 0 {
			f[v] = above
		}
		v = f[v]
	}
	return v
}

// join gives 1 if the two vertices were apart, and otherwise 0.
func (f forest) join(a, b int32) int64 {
	if a, b = f.root(a), f.root(b); a == b {
		return 0
	}
	f[max(a, b)] = min(a, b)
	return 1
}
