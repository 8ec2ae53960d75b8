package board

import (
	"errors"
	"slices"
)

// Transpose draws the shape with rows and columns exchanged. The size, the start and the
// goal stay as the frame has them.
func Transpose() Modifier { return Modifier{transpose: true} }

// Noise changes each cell with probability p, and so voids the shape's promise. Under
// Same and Different a cell takes another colour; otherwise a blank cell is coloured and
// any other is made blank. Markers, the start, and the goal of an open board are spared.
func Noise(p float64) Modifier {
	return Modifier{err: fraction("p", p), apply: func(d *drawing) error {
		start, goal := d.At(d.Start), d.At(d.Goal)
		if d.hasBlanks() || d.colours != 2 {
			d.disturb(p)
		} else {
			// Two colours can be exchanged without a branch, which chance would make slow.
			r, cells := *d.r, d.Cells
			for i := range cells {
				cells[i] ^= Colour(3 * bit(r.Chance(p)))
			}
			*d.r = r
		}
		d.set(d.Start, start)
		if goal == Marker || d.Rule.Moves == Open {
			d.set(d.Goal, goal)
		}
		return nil
	}}
}

func (d *drawing) disturb(p float64) {
	for i, colour := range d.Cells {
		switch {
		case !d.r.Chance(p):
		case colour == Blank:
			d.Cells[i] = d.floor()
		case d.Rule.byColour() && d.colours > 1:
			d.Cells[i] = d.otherColour(max(colour, 1))
		case d.hasBlanks():
			d.Cells[i] = Blank
		}
	}
}

// Recolouring is a way to colour a board afresh.
type Recolouring uint8

// The recolourings. Under Same and Different, where colours are the passages, Random
// renames the colours at random and only it and Swap have a meaning.
const (
	// Random gives each cell any colour.
	Random Recolouring = iota
	// Swap reverses the order of the colours.
	Swap
	// Alternate changes the colour on every move away from the start.
	Alternate
	// Plain gives every cell the colour of the start.
	Plain
	// Patches keeps the colour on seven in eight moves away from the start.
	Patches
)

// Recolour changes colours, but never which cells connect.
func Recolour(mode Recolouring) Modifier {
	return Modifier{err: oneOf("recolouring", mode, Patches), apply: func(d *drawing) error {
		last := Colour(d.colours)
		switch {
		case mode == Swap:
			d.repaint(func(c Colour) Colour { return last + 1 - c })
		case mode == Random && d.Rule.byColour():
			shift := int64(d.anyColour())
			d.repaint(func(c Colour) Colour { return 1 + Colour((int64(c)+shift)%int64(last)) })
		case d.Rule.byColour():
			return errors.New("colours decide the moves here, so they can only be swapped or renamed at random")
		case mode == Random || d.colours == 1:
			d.repaint(func(Colour) Colour { return d.anyColour() })
		case mode == Plain:
			plain := max(d.At(d.Start), 1)
			d.repaint(func(Colour) Colour { return plain })
		default:
			d.colourOutwards(func() bool { return mode == Alternate || d.r.Int(8) == 0 })
		}
		return nil
	}}
}

// repaint maps every colour, leaving blanks and markers.
func (d *drawing) repaint(to func(Colour) Colour) {
	for i, colour := range d.Cells {
		if colour > Blank {
			d.Cells[i] = to(colour)
		}
	}
}

// colourOutwards colours each region from its first cell, the start's region from the
// start: a cell follows the one from which it is first reached.
func (d *drawing) colourOutwards(change func() bool) {
	g := newGraph(d.Board)
	g.blankGoal = -1
	spread := func(from int32) {
		for _, v := range g.flood(from, -1)[1:] {
			if c := g.cell(v); d.At(c) != Marker {
				previous := g.cell(v - g.offsets[g.via[v]])
				// A jump round a corner follows the corner, so that a corridor alternates cell by cell.
				if apart(previous, c) == 2 {
					if one, other := between(previous, c); d.At(one) != Blank {
						previous = one
					} else if d.At(other) != Blank {
						previous = other
					}
				}
				d.set(c, d.following(max(d.At(previous), 1), change()))
			}
		}
	}
	if d.At(d.Start) != Blank {
		spread(g.start)
	}
	for v, colour := range g.cells {
		if colour != Blank && g.level[v] == 0 {
			spread(int32(v))
		}
	}
}

// Gaps makes cells blank, each with probability p, where a jump can cross the gap. Cells
// that were joined stay joined. It needs a rule with jumps.
func Gaps(p float64) Modifier {
	return Modifier{err: fraction("p", p), apply: func(d *drawing) error {
		if !d.Rule.Jump || d.Rule.byColour() {
			return errors.New("it needs a rule with jumps")
		}
		d.makeGaps(p)
		return nil
	}}
}

// makeGaps removes no two neighbours, and only cells that need no jump of their own. Any
// route through one can thus step in and step out, and a jump replaces those two steps.
func (d *drawing) makeGaps(p float64) {
	if !d.Rule.Jump || d.Rule.byColour() {
		return
	}
	before := *d.Board
	before.Cells = slices.Clone(d.Cells)
	removable := func(c Cell) bool {
		for k, offset := range nearby {
			near := c.plus(offset)
			if k < 4 && (d.At(near) != before.At(near) || near == d.Goal && d.At(near) == Blank) {
				return false
			}
			if one, other := between(c, near); k >= 4 && before.At(near) != Blank && before.At(one) == Blank && before.At(other) == Blank {
				return false
			}
		}
		return slices.ContainsFunc(within(1), func(step Cell) bool { return d.At(c.plus(step)) != Blank })
	}
	// Going outwards from the start, p = 1 leaves exactly every second cell of a corridor.
	for _, c := range before.outwards(func(colour Colour) bool { return colour != Blank }) {
		if c != d.Start && c != d.Goal && removable(c) && d.r.Chance(p) {
			d.set(c, Blank)
		}
	}
}

// BlankGoal makes the goal blank. Where moves can jump, a goal that could be reached
// still can, because a neighbour is coloured if need be; elsewhere it cannot.
func BlankGoal() Modifier {
	return Modifier{apply: func(d *drawing) error {
		switch {
		case !d.hasBlanks():
			return errors.New("this board has no blank cells")
		case d.At(d.Goal) == Marker:
			return errors.New("the goal is a marker, so it cannot be blank")
		case d.Start == d.Goal:
			return tooSmall("the goal is the start, so it cannot be blank")
		}
		d.blankGoal()
		return nil
	}}
}

func (d *drawing) blankGoal() {
	colour, route := d.At(d.Goal), d.Route()
	if colour == Blank {
		return
	}
	d.set(d.Goal, Blank)
	if d.Rule.Jump && route.Cost >= 0 {
		if last := route.Cells[len(route.Cells)-2]; d.At(last) == Blank {
			d.set(last, colour)
		}
	}
}

// pad lengthens a list of passages by up to n cells, and returns how many it added. They
// are dead ends, or islands once there is no room for those, so no route gets shorter.
func (d *drawing) pad(n int) int {
	if !d.listsPassages() {
		return 0
	}
	added := 0
	for _, islands := range []bool{false, true} {
		// Each round may make room for more dead ends; it ends the loop if it adds none.
		for before := -1; before < added && added < n; {
			before = added
			free := d.unmarked()
			for _, i := range choose(d.r, free, len(free)) {
				if added < n && d.sprout(d.cell(int(i)), islands) {
					added++
				}
			}
		}
	}
	return added
}

// sprout colours a blank cell if all the cells within its reach are within reach of each
// other, so that it joins nothing that was not joined.
func (d *drawing) sprout(c Cell, island bool) bool {
	reach := d.Rule.reach()
	if d.At(d.Goal) == Blank && apart(c, d.Goal) < reach {
		return false
	}
	near := make([]Cell, 0, len(nearby))
	for _, offset := range within(reach) {
		next := c.plus(offset)
		if d.At(next) == Blank {
			continue
		}
		if slices.ContainsFunc(near, func(other Cell) bool { return apart(other, next) > reach }) {
			return false
		}
		near = append(near, next)
	}
	if len(near) == 0 {
		if island {
			d.set(c, d.anyColour())
		}
		return island
	}
	// The neighbour's own colour keeps a ladder's prices; only Different needs another.
	d.set(c, d.following(max(d.At(near[0]), 1), d.Rule.Moves == Different && d.colours > 1))
	return true
}
