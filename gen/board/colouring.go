package board

import (
	"cmp"
	"math"

	"github.com/setter/setter/gen/random"
)

// colouring makes a literal shape, whose one exception is that it leaves the start, and
// the goal of an open board, fit to stand on.
func colouring(err error, draw func(d *drawing)) Shape {
	return Shape{literal: true, err: err, draw: func(d *drawing) error {
		draw(d)
		for _, end := range d.keptEnds() {
			if d.At(end) == Blank {
				d.set(end, d.floor())
			}
		}
		return nil
	}}
}

// keptEnds lists the cells that chance never makes blank.
func (d *drawing) keptEnds() []Cell {
	if d.Rule.Moves == Open && d.Goal != d.Start {
		return []Cell{d.Start, d.Goal}
	}
	return []Cell{d.Start}
}

// contrast is the second of the two things that a pattern is made of; colour 1 is the first.
func (d *drawing) contrast() Colour {
	switch {
	case d.Rule.Moves == Open || d.colours == 1 && d.hasBlanks():
		return Blank
	case d.colours == 1:
		return 1
	}
	return 2
}

// Solid gives every cell colour 1.
func Solid() Shape {
	return colouring(nil, func(d *drawing) { fill(d.Cells, 1) })
}

func fill(cells []Colour, colour Colour) {
	for i := range cells {
		cells[i] = colour
	}
}

// Checkerboard alternates colour 1, which the start has, with colour 2. On an open board,
// or one with a single colour, blanks take the place of colour 2.
func Checkerboard() Shape { return Stripes(1, Slanted) }

// Direction is the way that stripes run.
type Direction uint8

// The directions.
const (
	Horizontal Direction = iota
	Vertical
	Slanted
)

// Stripes alternates bands of a width, in the colours of Checkerboard.
func Stripes(width int, direction Direction) Shape {
	return colouring(cmp.Or(atLeast("width", width, 1), oneOf("direction", direction, Slanted)), func(d *drawing) {
		down, across := 1, 1
		switch direction {
		case Horizontal:
			across = 0
		case Vertical:
			down = 0
		}
		pair, bands := [2]Colour{1, d.contrast()}, make([]Colour, d.Rows+d.Cols)
		for k := range bands {
			bands[k] = pair[(k/width-(d.Start.Row*down+d.Start.Col*across)/width)&1]
		}
		for row := range d.Rows {
			if cells := d.Cells[row*d.Cols:][:d.Cols]; across == 0 {
				fill(cells, bands[row])
			} else {
				copy(cells, bands[row*down:])
			}
		}
	})
}

// Uniform draws each cell on its own. With probability p it is a wall, on an open board or
// one with a single colour, or else one of the colours after the first.
func Uniform(p float64) Shape {
	return colouring(fraction("p", p), func(d *drawing) {
		pair := [2]Colour{1, d.contrast()}
		for i := range d.Cells {
			d.Cells[i] = pair[bit(d.r.Chance(p))]
		}
		if pair[1] == Blank && d.colours == 1 || pair[1] != Blank && d.colours <= 2 {
			return
		}
		for i, colour := range d.Cells {
			if colour == 2 {
				d.Cells[i] = d.otherColour(1)
			} else if colour == 1 && pair[1] == Blank {
				d.Cells[i] = d.floor()
			}
		}
	})
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// Sparse marks a share of the cells, chosen uniformly, and leaves the rest as background.
// A marked cell is listed in a random colour, or is a wall, or has a colour after the first.
func Sparse(density float64) Shape {
	return colouring(fraction("density", density), func(d *drawing) {
		fill(d.Cells, d.background())
		want := int(math.Round(density * float64(len(d.Cells))))
		if d.background() == Blank {
			d.set(d.Start, d.anyColour())
			want--
		}
		free := d.unmarked()
		for _, i := range choose(d.r, free, want) {
			d.Cells[i] = d.mark()
		}
	})
}

// Lattice marks, as Sparse does, the cells whose row plus column is a multiple of step or,
// if square is set, whose row and column both are. They are counted from the start, or
// from just beside it where marks are walls.
func Lattice(step int, square bool) Shape {
	return colouring(atLeast("step", step, 1), func(d *drawing) {
		fill(d.Cells, d.background())
		origin := d.Start
		if d.Rule.Moves == Open {
			origin = origin.plus(Cell{int(bit(square)), 1})
		}
		for i := range d.Cells {
			c := d.cell(i).minus(origin)
			if (c.Row+c.Col)%step == 0 && (!square || c.Row%step == 0) {
				d.Cells[i] = d.mark()
			}
		}
	})
}

// mark gives something other than the background, if the board has anything else.
func (d *drawing) mark() Colour {
	switch {
	case d.background() == Blank:
		return d.anyColour()
	case d.contrast() == 2:
		return d.otherColour(1)
	}
	return d.contrast()
}

// unmarked lists the background cells that may be marked without walling up an end.
func (d *drawing) unmarked() []int32 {
	background, start, goal := d.background(), d.index(d.Start), d.index(d.Goal)
	var free []int32
	for i, colour := range d.Cells {
		if colour == background && (d.Rule.Moves != Open || i != start && i != goal) {
			free = append(free, int32(i))
		}
	}
	return free
}

// choose moves a uniform sample of up to n items to the front, and returns it.
func choose[T any](r *random.Source, items []T, n int) []T {
	n = max(0, min(n, len(items)))
	for i := range n {
		j := i + r.Int(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
	return items[:n]
}
