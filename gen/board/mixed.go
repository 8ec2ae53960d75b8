package board

// Mixed is the shape to use when none is named. Four times in five it plants a Walk from
// the start to the goal, and it then opens other cells at random, at a density drawn for
// each board. A list gets as many cells as it may have, half of them near earlier ones.
// Where moves can jump, the walk has gaps, and the goal is blank one time in four.
func Mixed() Shape {
	return Shape{draw: func(d *drawing) error {
		m := d.newMask()
		m.carve(m.start)
		planted := d.r.Int(5) > 0 && apart(m.start, m.goal)/m.reach < m.budget-1
		if planted {
			// Half of a list is left for the cells that make the route hard to find.
			m.budget = max(m.budget/2, apart(m.start, m.goal)+1)
			m.walk(float64(d.r.Int(4)) / 8)
		}
		if d.Rule.Moves == Open {
			m.carve(m.goal)
		}
		kept := append([]uint8(nil), m.open...)
		if d.list == nil {
			// Passages join up across a board from a density of about 0.6, or 0.3 with jumps.
			density := float64(15+d.r.Int(60)) / float64(100*m.reach)
			for i := range m.open {
				m.open[i] |= bit(d.r.Chance(density))
			}
		}
		if d.paint(m) != nil {
			// Such a board has only one colouring.
			return Solid().draw(d)
		}
		if d.list != nil && !d.listsPassages() {
			d.fitMarks(func(c Cell) bool { c = d.mirror(c); return kept[c.Row*m.cols+c.Col] == 1 })
			return nil
		}
		d.makeGaps(float64(d.r.Int(5)) / 4)
		if d.list != nil {
			d.fitPassages()
		} else if d.colours > 2 && d.Rule.byColour() {
			d.tint(kept, m)
		}
		if d.Rule.Jump && d.Rule.Moves == Listed && d.Start != d.Goal && d.r.Int(4) == 0 {
			d.moveGoalCell()
		}
		return nil
	}}
}

// tint gives any colour to half of the cells off the planted route.
func (d *drawing) tint(kept []uint8, m *mask) {
	for i := range d.Cells {
		if c := d.mirror(d.cell(i)); kept[c.Row*m.cols+c.Col] == 0 && d.r.Chance(0.5) {
			d.Cells[i] = d.anyColour()
		}
	}
}

// fitPassages lists exactly the budget of cells.
func (d *drawing) fitPassages() {
	if d.listed() > d.budget {
		d.makeGaps(1)
	}
	var listed []Cell
	for i, colour := range d.Cells {
		if colour != Blank && d.cell(i) != d.Start {
			listed = append(listed, d.cell(i))
		}
	}
	for _, c := range choose(d.r, listed, len(listed)+1-d.budget) {
		d.set(c, Blank)
	}
	listed = append(listed, d.Start)
	for range (d.budget - len(listed)) / 2 {
		near := listed[d.r.Int(len(listed))].plus(nearby[d.r.Int(len(nearby))])
		if d.Has(near) && d.At(near) == Blank {
			d.set(near, d.anyColour())
			listed = append(listed, near)
		}
	}
	for _, i := range choose(d.r, d.unmarked(), d.budget-len(listed)) {
		d.Cells[i] = d.anyColour()
	}
}

// fitMarks marks or clears cells at random until the budget of them is listed. It leaves
// the kept cells alone unless the list would otherwise be too short or too long.
func (d *drawing) fitMarks(kept func(Cell) bool) {
	background := d.background()
	for pass, most := range []int{d.budget, d.budget, d.list.Min} {
		surplus := d.listed() - most
		if pass > 0 && d.list.Min <= d.listed() && d.listed() <= d.budget {
			return
		}
		var candidates []int
		for i, colour := range d.Cells {
			c := d.cell(i)
			spared := [...]bool{kept(c), c == d.Start || c == d.Goal, false}[pass]
			if !spared && (colour != background) == (surplus > 0) {
				candidates = append(candidates, i)
			}
		}
		for _, i := range choose(d.r, candidates, abs(surplus)) {
			d.Cells[i] = background
			if surplus < 0 {
				d.Cells[i] = d.mark()
			}
		}
	}
}

// moveGoalCell makes the goal blank without changing the number of cells listed, if the
// board has another blank cell to list in its place.
func (d *drawing) moveGoalCell() {
	before := d.listed()
	spare := choose(d.r, d.unmarked(), 1)
	if len(spare) == 0 {
		return
	}
	d.blankGoal()
	if d.listed() < before {
		d.Cells[spare[0]] = d.anyColour()
	}
}
