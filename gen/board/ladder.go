package board

import (
	"cmp"
	"errors"
)

// LadderKind is the search that a ladder is aimed at. The two differ only where moves can jump.
type LadderKind uint8

// The kinds of ladder.
const (
	// Steps defeats a search that takes a jump as two steps, through the blank cell.
	Steps LadderKind = iota
	// Jumps defeats a search that takes a jump as one edge. Its wave is a zigzag.
	Jumps
)

// Ladder defeats queue-based relaxation. The first part of its route, which has the given
// share of the cells, is a square wave: each bend is a cheap detour round a dear short
// cut. Routes with fewer moves thus cost more and arrive first, and the long tail behind
// is relaxed again for every bend. It needs a rule under which moves differ in cost.
func Ladder(kind LadderKind, share float64) Shape {
	err := cmp.Or(oneOf("kind of ladder", kind, Jumps), fraction("share", share))
	return Shape{err: err, draw: func(d *drawing) error {
		l, err := d.newLadder(kind, share)
		if err != nil {
			return err
		}
		l.build()
		if l.bends == 0 {
			return tooSmall("a %d by %d board has no room for a ladder", d.Rows, d.Cols)
		}
		if err := d.paint(l.mask); err != nil {
			return err
		}
		l.colour(d)
		return nil
	}}
}

type ladder struct {
	*mask
	share float64
	// span is the number of steps in a short cut. If jumps is set that is a jump, and
	// otherwise a row of cells whose colours make each step dear.
	span  int
	jumps bool
	// corners means that the short cuts are jumps round the route's own corners.
	corners bool

	bends int
	// cuts holds the cells inside the coloured short cuts, every second one.
	cuts []Cell
}

// maxSpan bounds the length of a short cut, which grows as the two prices near each other.
const maxSpan = 64

func (d *drawing) newLadder(kind LadderKind, share float64) (*ladder, error) {
	l := &ladder{mask: d.newMask(), share: share, span: 2}
	price := d.Rule.prices()
	if d.Rule.Jump && !d.Rule.byColour() && price.Jump > 3*price.Same {
		l.jumps, l.corners = true, kind == Jumps
		return l, nil
	}
	// A detour is two steps longer than its short cut, and must be cheaper.
	cheap, dear := min(price.Same, price.Different), max(price.Same, price.Different)
	for int64(l.span)*dear <= int64(l.span+2)*cheap && l.span <= maxSpan {
		l.span += 2
	}
	if !d.pricesColours() || l.span > maxSpan {
		return nil, errors.New("it needs a rule under which a detour can cost less than a short cut")
	}
	return l, nil
}

// build lays the ladder along a snake with room between its rows or, where every corner
// is a short cut already, along a staircase.
func (l *ladder) build() {
	if l.corners {
		l.stairs(0, 0)
	} else {
		l.sweep(l.reach + 2)
	}
	l.lay(l.shorten(l.route(1), 1, l.lay))
	if l.bends == 0 {
		// A narrow board may still have room along its sides.
		corner := Cell{l.goal.Row, l.start.Col}
		l.lay(append(straight(l.start, corner), straight(corner, l.goal)[1:]...))
	}
}

// lay makes the first part of a route a wave and the rest a tail, and counts the cells.
// Where moves can jump the tail is stepping stones, which go twice as far.
func (l *ladder) lay(route []Cell) int {
	l.only(route)
	l.bends, l.cuts = 0, nil
	stride := 1 + int(bit(l.jumps))
	k, wave := 0, 0
	for k+l.span < len(route) && (l.bends == 0 || float64(wave) < l.share*float64(wave+(len(route)-k)/stride)) {
		stretch := route[k : k+l.span+1]
		if gained, ok := l.bend(stretch); ok {
			l.bends++
			k, wave = k+l.span, wave+l.span+gained
		} else {
			k, wave = k+1, wave+1
		}
	}
	for k++; l.jumps && k+1 < len(route); k += 2 {
		l.fill(route[k])
	}
	return l.count()
}

// bend makes a stretch of the route into a detour and a short cut, if it can, and counts
// the cells gained.
func (l *ladder) bend(stretch []Cell) (gained int, ok bool) {
	first, last := stretch[0], stretch[l.span]
	if turns := first.Row != last.Row && first.Col != last.Col; turns || l.corners {
		return 0, turns && l.corners
	}
	along := stretch[1].minus(first)
	side := Cell{abs(along.Col), abs(along.Row)}
	if !l.hasRoom(stretch, side) {
		if side = (Cell{}).minus(side); !l.hasRoom(stretch, side) {
			return 0, false
		}
	}
	l.line(first.plus(side), last.plus(side))
	if l.jumps {
		l.fill(stretch[1])
		return 2, true
	}
	for k := 1; k < l.span; k += 2 {
		l.cuts = append(l.cuts, stretch[k])
	}
	return l.span + 1, true
}

// hasRoom reports whether a detour on one side would touch no other passage, and be within
// a jump of none but those in line with the stretch or with itself.
func (l *ladder) hasRoom(stretch []Cell, side Cell) bool {
	for _, c := range stretch {
		detour := c.plus(side)
		if !l.has(detour) || l.isOpen(detour) {
			return false
		}
		for k, offset := range within(l.reach) {
			outward := offset.Row*side.Row + offset.Col*side.Col
			inLine := outward == -1 || outward == 0 && k >= 4
			if !inLine && l.isOpen(detour.plus(offset)) {
				return false
			}
		}
	}
	return true
}

// colour makes every step cheap but those of the short cuts.
func (l *ladder) colour(d *drawing) {
	price := d.Rule.prices()
	pair := [2]Colour{d.floor()}
	pair[1] = pair[0]
	if !l.jumps {
		pair[1] = d.otherColour(pair[0])
	}
	alternate := int(bit(!l.jumps && price.Different < price.Same))
	for i, colour := range d.Cells {
		if c := d.cell(i); colour != Blank {
			d.Cells[i] = pair[(c.Row+c.Col)&alternate]
		}
	}
	for _, c := range l.cuts {
		c = d.mirror(c)
		d.set(c, pair[(c.Row+c.Col)&alternate^1])
	}
}
