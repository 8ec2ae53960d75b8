package board

import "errors"

// Place is where a seal cuts the start off from the goal.
type Place uint8

// The places.
const (
	// AtGoal lets a search cover nearly all of the board in vain.
	AtGoal Place = iota
	// AtStart allows no first move.
	AtStart
	// AtMiddle cuts halfway along the shortest route.
	AtMiddle
)

// Seal makes the goal unreachable, by changing few cells near a place.
func Seal(place Place) Modifier {
	return Modifier{err: oneOf("place", place, AtMiddle), apply: func(d *drawing) error {
		switch {
		case d.Start == d.Goal:
			return tooSmall("the goal is the start, so it cannot be sealed off")
		case !d.hasBlanks() && d.colours == 1:
			if d.Distance() >= 0 {
				return errors.New("a board of one colour cannot be sealed")
			}
			return nil
		}
		switch place {
		case AtGoal:
			d.isolate(d.Goal)
		case AtStart:
			d.isolate(d.Start)
		case AtMiddle:
			d.cut()
		}
		// With no marker, isolating by colour cannot fail, and a large board is spared a search.
		if place != AtMiddle && !d.hasBlanks() && d.At(d.Start) != Marker && d.At(d.Goal) != Marker {
			return nil
		}
		if d.Distance() >= 0 {
			d.fence(place)
		}
		if d.Distance() >= 0 {
			return tooSmall("on a %d by %d board the start is too near the goal to seal it off", d.Rows, d.Cols)
		}
		return nil
	}}
}

// block parts a cell from a neighbour of the given colour. It leaves a marker alone, and
// makes no end blank but the goal of a listed board.
func (d *drawing) block(c Cell, neighbour Colour) {
	switch {
	case d.At(c) == Marker:
	case d.hasBlanks() && c != d.Start && (c != d.Goal || d.Rule.Moves != Open):
		d.set(c, Blank)
	case neighbour == Marker || !d.Rule.byColour():
	case d.Rule.Moves == Different:
		d.set(c, neighbour)
	case d.colours > 1:
		d.set(c, d.otherColour(neighbour))
	}
}

// isolate blocks every cell from which one move leads to an end.
func (d *drawing) isolate(end Cell) {
	colour, reach := d.At(end), d.Rule.reach()
	if colour == Blank {
		reach = 1
	}
	for _, offset := range within(reach) {
		if c := end.plus(offset); d.Rule.connects(d.At(c), colour) || colour == Blank && d.At(c) != Blank {
			d.block(c, colour)
		}
	}
	// The start stays, so a goal within its reach has to go.
	if d.Rule.Moves == Listed && apart(d.Start, d.Goal) <= reach && d.At(d.Goal) > Blank {
		d.set(d.Goal, Blank)
	}
}

// cut blocks all the cells that are half as many moves from the start as the goal is.
// Every route has to stand on one of them.
func (d *drawing) cut() {
	g := newGraph(d.Board)
	g.anyJump = true
	reached := g.flood(g.start, g.goal)
	if g.level[g.goal] == 0 {
		return
	}
	half := max(g.moves(g.goal)/2, 1)
	for _, v := range reached {
		if g.moves(v) == half {
			d.block(g.cell(v), g.cells[v-g.offsets[g.via[v]]])
		}
	}
}

// fence is the last resort, for when a marker or a third colour leads round a smaller
// seal. It paints two rings about an end so that no cell of one connects to the other.
func (d *drawing) fence(place Place) {
	if d.hasBlanks() {
		d.isolate(d.Goal)
		return
	}
	centre, far, radius := d.Start, apart(d.Start, d.Goal), 1
	switch place {
	case AtGoal:
		centre = d.Goal
	case AtMiddle:
		radius = (far - 1) / 2
	}
	// The rings may take in an end that is not a marker.
	other := d.Goal.plus(d.Start).minus(centre)
	radius = max(min(radius, far-1-int(bit(d.At(other) == Marker))), int(bit(d.At(centre) == Marker)))
	inner := d.anyColour()
	outer := d.following(inner, d.Rule.Moves == Same)
	for i, colour := range d.Cells {
		if ring := apart(d.cell(i), centre) - radius; colour != Marker && (ring == 0 || ring == 1) {
			d.Cells[i] = [2]Colour{inner, outer}[ring]
		}
	}
}
