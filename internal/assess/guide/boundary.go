package guide

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/edit"
)

// Bisect moves one value until the answer or a program's path changes, and then finds the two
// adjacent values between which it does. It needs no operands, so it also works on programs that
// cannot be traced, and on comparisons that no probe sees, such as those of 128 bits.
func (g *Guide) Bisect(r *random.Source, try Try) {
	const narrow = 8
	start := g.pickRare(r)
	if start == nil {
		return
	}
	at, ok := g.anyPlace(r, start.Input, func(c *edit.Column) bool { return uint64(c.Hi-c.Lo) > narrow && c.Letters == nil && !c.CountsRows() })
	if !ok {
		return
	}
	lo, hi := at.Bounds(start.Data, at.Row)
	near := at.Get(start.Data, at.Row)
	far := random.Pick(r, []int64{lo, hi, r.Between(lo, hi), r.Between(lo, hi)})
	if r.Chance(0.5) {
		// Else it would always find the boundary that is nearest to the start.
		near = r.Between(lo, hi)
		start = g.with(try, start, at, near)
	}
	if start == nil || areAdjacent(near, far) {
		return
	}
	end, next := g.with(try, start, at, far), g.with(try, start, at, near+int64(cmp.Compare(far, near)))
	// What changes with every step has no boundary to find.
	views := slices.DeleteFunc(views(), func(alike view) bool { return end == nil || next == nil || alike(start, end) || !alike(start, next) })
	if len(views) == 0 {
		return
	}
	for alike := random.Pick(r, views); !areAdjacent(near, far); {
		switch middle := g.with(try, start, at, between(near, far)); {
		case middle == nil:
			return
		case alike(start, middle):
			near = between(near, far)
		default:
			far = between(near, far)
		}
	}
}

// view says whether two runs are alike in one respect.
type view func(a, b *Run) bool

func views() []view {
	sameAnswer := func(a, b *Run) bool { return bytes.Equal(a.Answer, b.Answer) }
	list := []view{sameAnswer, sameAnswer}
	for p := range Programs {
		for _, counted := range []bool{false, true} {
			list = append(list, func(a, b *Run) bool {
				return a.Traces[p] == nil || b.Traces[p] == nil || pathOf(a.Traces[p], counted) == pathOf(b.Traces[p], counted)
			})
		}
	}
	return list
}
