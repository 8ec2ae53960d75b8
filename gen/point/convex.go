package point

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/setter/setter/gen/array"
	"github.com/setter/setter/gen/internal/span"
	"github.com/setter/setter/gen/random"
)

type vector struct{ x, y int64 }

// directions lists up to most vectors of different directions with x > 0 and y >= 0,
// shortest first, while the sum of all their coordinates is within side. With their three
// quarter turns, they are the edges of a convex polygon that is that sum wide and high.
func directions(most int, side uint64) (list []vector, sum uint64) {
	for length := int64(1); ; length++ {
		for y := range length {
			if len(list) == most || sum+uint64(length) > side {
				return list, sum
			}
			if coprime(length, y) {
				list, sum = append(list, vector{length - y, y}), sum+uint64(length)
			}
		}
	}
}

func coprime(a, b int64) bool {
	for b != 0 {
		a, b = b, a%b
	}
	return a == 1
}

// MostConvex is a number of points that Convex can always place in a square whose corners
// are side apart: about 3.5 times side^(2/3), which is close to the most possible.
func MostConvex(side uint64) int64 {
	const counted = 1 << 12
	list, _ := directions(counted, min(side, counted))
	most := max(4*int64(len(list)), 1)
	if root := int64(span.Root(side, 3)); side > counted {
		most = max(most, root*root*7/2)
	}
	return most
}

// Convex gives the corners of a strictly convex polygon that spans much of the box, in
// anticlockwise order from a random one. They are always distinct.
func Convex(r *random.Source, x, y []int64, box Box) error {
	n := len(x)
	if n <= 2 {
		return Uniform(r, x, y, box, true)
	}
	if err := box.check(n, true); err != nil {
		return err
	}
	width, height := box.sides()
	side := min(width, height)
	// Twice the corners that are needed leave a choice of polygons.
	edges, sum := directions(n/2+2, side)
	if 4*len(edges) < n {
		return fmt.Errorf("%d points in convex position are needed, and only %d fit in the bounds", n, max(4*len(edges), 2))
	}
	slices.SortFunc(edges, func(a, b vector) int { return cmp.Compare(a.y*b.x, b.y*a.x) })
	var size, run uint64
	for i, scale := 0, side/sum; i < len(edges); i++ {
		stretch := int64(scale - span.Offset(r, scale/4))
		edges[i] = vector{edges[i].x * stretch, edges[i].y * stretch}
		size += uint64(edges[i].x) + uint64(edges[i].y)
		run += uint64(edges[i].y)
	}
	scaleX, scaleY := width/size, height/size
	left := box.MinX + int64(span.Offset(r, width-size*scaleX))
	bottom := box.MinY + int64(span.Offset(r, height-size*scaleY))

	chosen := make([]int64, n)
	r.Distinct(chosen, 0, int64(4*len(edges)-1))
	array.Sort(chosen)
	// The walk starts at the left end of the bottom edge. Sums may wrap, but end in range.
	at, placed, first := vector{int64(run), 0}, 0, r.Int(n)
	for corner := 0; placed < n; corner++ {
		if chosen[placed] == int64(corner) {
			i := (first + placed) % n
			x[i], y[i] = left+at.x*int64(scaleX), bottom+at.y*int64(scaleY)
			placed++
		}
		edge := &edges[corner%len(edges)]
		at = vector{at.x + edge.x, at.y + edge.y}
		*edge = vector{-edge.y, edge.x}
	}
	return nil
}
