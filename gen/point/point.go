// Package point makes sets of integer points in the plane.
//
// Every function fills x and y, which are equally long, with points of the box, without
// repeats if distinct is set, or returns an error if its promise cannot be kept.
package point

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/setter/setter/gen/internal/span"
	"github.com/setter/setter/gen/random"
)

// Box is a rectangle, borders included.
type Box struct{ MinX, MaxX, MinY, MaxY int64 }

// sides gives the greatest offsets from the least corner.
func (b Box) sides() (width, height uint64) {
	return span.Last(b.MinX, b.MaxX), span.Last(b.MinY, b.MaxY)
}

// area is the number of points, if that fits an int64.
func (b Box) area() (int64, bool) {
	width, height := b.sides()
	high, low := bits.Mul64(width+1, height+1)
	return int64(low), high == 0 && low > 0 && low <= math.MaxInt64
}

func (b Box) check(n int, distinct bool) error {
	if n > 0 && (b.MinX > b.MaxX || b.MinY > b.MaxY) {
		return errors.New("the bounds leave no point")
	}
	if area, ok := b.area(); ok && distinct && area < int64(n) {
		return fmt.Errorf("%d distinct points are needed, and the bounds hold only %d", n, area)
	}
	return nil
}

// Uniform makes every list of points as likely as any other.
func Uniform(r *random.Source, x, y []int64, box Box, distinct bool) error {
	if err := box.check(len(x), distinct); err != nil || len(x) == 0 {
		return err
	}
	if area, ok := box.area(); ok && distinct {
		r.Distinct(x, 0, area-1)
		columns := box.MaxX - box.MinX + 1
		for i, cell := range x {
			x[i], y[i] = box.MinX+cell%columns, box.MinY+cell/columns
		}
		return nil
	}
	r.Fill(x, box.MinX, box.MaxX)
	r.Fill(y, box.MinY, box.MaxY)
	if distinct {
		// Among 2^63 points or more, a repeat is all but impossible.
		seen := make(map[[2]int64]bool, len(x))
		for i := range x {
			for seen[[2]int64{x[i], y[i]}] {
				x[i], y[i] = r.Between(box.MinX, box.MaxX), r.Between(box.MinY, box.MaxY)
			}
			seen[[2]int64{x[i], y[i]}] = true
		}
	}
	return nil
}

// Lattice draws from a grid of evenly spaced points that spans the box, is as square as
// the box allows, and has just enough points. They repeat only if the box is too small.
func Lattice(r *random.Source, x, y []int64, box Box, distinct bool) error {
	n := len(x)
	if err := box.check(n, distinct); err != nil || n == 0 {
		return err
	}
	columns := span.Size(box.MinX, box.MaxX, int(span.CeilRoot(uint64(n), 2)))
	rows := span.Size(box.MinY, box.MaxY, (n-1)/columns+1)
	columns = span.Size(box.MinX, box.MaxX, (n-1)/rows+1)
	span.Draw(r, x, 0, int64(rows*columns-1), rows*columns >= n)
	width, height := box.sides()
	stepX, stepY := int64(width/uint64(max(columns-1, 1))), int64(height/uint64(max(rows-1, 1)))
	for i, cell := range x {
		x[i], y[i] = box.MinX+cell%int64(columns)*stepX, box.MinY+cell/int64(columns)*stepY
	}
	return nil
}

// Clusters draws each point from one of k small boxes, placed at random. A small box has
// a hundredth of each side, or more if distinct needs it.
func Clusters(r *random.Source, x, y []int64, box Box, distinct bool, k int) error {
	if err := box.check(len(x), distinct); err != nil || len(x) == 0 {
		return err
	}
	// The clusters are different cells of a grid over the box, so they cannot overlap.
	k = min(max(k, 1), len(x))
	width, height := box.sides()
	for cells := uint64(100); cells*cells >= uint64(k) && cells > 1; cells /= 2 {
		w, h := width/cells, height/cells
		if w == 0 || h == 0 || (Box{1, int64(w), 1, int64(h)}).check((len(x)-1)/k+1, distinct) != nil {
			continue
		}
		places := make([]int64, k)
		r.Distinct(places, 0, int64(cells*cells-1))
		for i, place := range places {
			left, bottom := box.MinX+int64(uint64(place)%cells*w), box.MinY+int64(uint64(place)/cells*h)
			from, to := i*len(x)/k, (i+1)*len(x)/k
			if err := Uniform(r, x[from:to], y[from:to], Box{left, left + int64(w-1), bottom, bottom + int64(h-1)}, distinct); err != nil {
				return err
			}
		}
		for i := len(x) - 1; i > 0; i-- {
			j := r.Int(i + 1)
			x[i], x[j], y[i], y[j] = x[j], x[i], y[j], y[i]
		}
		return nil
	}
	return Uniform(r, x, y, box, distinct)
}

// Direction is the way that a line runs.
type Direction int

// The directions.
const (
	// Any is a random slope, sideways or upright only if no other has room.
	Any Direction = iota
	Horizontal
	Vertical
	Diagonal
)

// Collinear draws uniformly from evenly spaced points on one line across the box.
func Collinear(r *random.Source, x, y []int64, box Box, distinct bool, direction Direction) error {
	if err := box.check(len(x), distinct); err != nil || len(x) == 0 {
		return err
	}
	width, height := box.sides()
	gaps := uint64(max(len(x)-1, 1))
	var stepX, stepY uint64
	switch {
	case direction == Diagonal:
		stepX, stepY = 1, 1
	case direction == Any && min(width, height) >= gaps:
		stepX, stepY = 1+span.Offset(r, min(width/gaps, 1000)-1), 1+span.Offset(r, min(height/gaps, 1000)-1)
	case direction == Horizontal || direction == Any && width >= height:
		stepX = 1
	default:
		stepY = 1
	}
	steps := uint64(math.MaxInt64)
	if stepX > 0 {
		steps = min(steps, width/stepX)
	}
	if stepY > 0 {
		steps = min(steps, height/stepY)
	}
	if distinct && steps < uint64(len(x)-1) {
		return fmt.Errorf("%d distinct points are needed, and such a line holds only %d", len(x), steps+1)
	}
	left := box.MinX + int64(span.Offset(r, width-steps*stepX))
	start, rise := box.MinY+int64(span.Offset(r, height-steps*stepY)), int64(stepY)
	if r.Int(2) == 0 {
		start, rise = start+int64(steps)*rise, -rise
	}
	span.Draw(r, x, 0, int64(steps), distinct)
	for i, step := range x {
		x[i], y[i] = left+step*int64(stepX), start+step*rise
	}
	return nil
}
