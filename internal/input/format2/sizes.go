package format2

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/problem/boardio"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/shape"
)

// spans are the least and the most rows at each scale below the large, for one dimension and for two.
var spans = [2][large][2]int64{
	{tiny: {2, 7}, small: {7, 30}, medium: {50, 1000}},
	{tiny: {2, 4}, small: {4, 10}, medium: {12, 40}},
}

// sizeRange gives the values of a size, or the lengths of a string.
func sizeRange(c *edit.Column) (lo, hi int64) {
	if c.Var.Chars != nil {
		return c.Var.Length.Units(0)
	}
	return c.Lo, c.Hi
}

func hasRows(c *edit.Column) bool { return c.Var.Chars != nil || c.CountsRows() }

func (o *order) steerSize(c *edit.Column, w generator.Window) {
	if c.Var.Chars != nil {
		o.request.Steering.Lengths[c.Var] = w
	} else {
		o.request.Steering.Values[c.Var] = w
	}
}

// upTo steers a size to about so many. One that differs from row to row may be anything up to that.
func (o *order) upTo(c *edit.Column, rows int64) {
	w := generator.Window{Place: generator.Bottom, At: o.r.Between(rows/2, rows-1), Width: 1}
	if c.Var.Scope.Parent != nil {
		w.At, w.Width = o.r.Between(0, rows/2), rows/2+1
	}
	o.steerSize(c, w)
}

// scaleSizes gives every size the window that the scale means.
func (o *order) scaleSizes() {
	if o.scale < large {
		span := spans[min(o.depth, 2)-1][o.scale]
		o.span = cmp.Or(o.heldSpan, edit.LogUniform(o.r, span[0], span[1]))
	}
	for _, c := range o.sizes {
		_, most := sizeRange(c)
		isWord := c.Var.Kind == notation.String && !c.Var.Scope.IsCase
		switch {
		case o.countsCells(c) && o.scale < large:
			o.upTo(c, o.span*o.span)
		case o.countsCells(c):
		case o.scale == large && isWord && most <= 100:
			o.steerSize(c, generator.Window{Place: generator.Top, Width: o.r.Between(1, most)})
		case o.scale == large && o.share < generator.Whole && o.rivals != nil && c == o.rivals[0]:
			// A share of its own range would leave the others next to nothing.
			o.steerSize(c, generator.Window{Place: generator.Around, At: o.squareSide * wholeRoot(o.share) / generator.Whole, Width: 1})
		case o.scale == large && o.share < generator.Whole && !o.countsCases(c):
			o.shrinkSizes([]*edit.Column{c})
		case o.scale == large && o.hasFewerCases && o.countsCases(c):
			o.upTo(c, edit.LogUniform(o.r, 1, fewerCases))
		case o.scale == large:
		case o.countsCases(c):
			o.upTo(c, [...]int64{tiny: 6, small: 4, medium: 2}[o.scale])
		case o.scale == medium:
			// Small limits mean a slow reference, so only the large scale goes to them.
			o.upTo(c, max(min(o.span, most*2/3), 1))
		default:
			o.upTo(c, o.span)
		}
	}
}

// countsCells reports whether a size is the length of a board's list of cells, which its shape sets.
func (sp *space) countsCells(c *edit.Column) bool {
	board := sp.spec.Board
	return board != nil && board.Encoding == boardio.List && board.CellScope.Count.Mentions(c.Var)
}

// sizeFactors set one size apart from the others, as in a dense graph or a thin grid.
func (sp *space) sizeFactors() []*factor {
	var factors []*factor
	open := slices.DeleteFunc(slices.Clone(sp.sizes), func(c *edit.Column) bool {
		lo, hi := sizeRange(c)
		return lo == hi || sp.countsCases(c) || sp.countsCells(c)
	})
	graph, competing := sp.findNetwork(), sp.competing(open)
	proportions := sp.proportions(competing)
	if sp.findRivals(competing); sp.rivals != nil {
		proportions.fills = []*notation.Var{competing[0].Var}
		// Large inputs inherit the settings of small ones. Without a proportion a board is square, but elsewhere the first size takes all.
		if sp.spec.Board == nil {
			proportions.chance[0] = proportions.chance[1]
		} else {
			proportions.levels = append(proportions.levels, &level{label: "tall", weight: essential, shape: "tall", onlyLarge: true, apply: func(o *order) {
				o.steerSize(competing[0], generator.Window{Place: generator.Inside, At: o.share, Width: 1})
			}})
		}
	}
	for _, c := range open {
		f := &factor{chance: [2]float64{0.3, 0.2}, movesSizes: true}
		place := slices.Index(sp.rivals, c)
		if place >= 0 {
			f.fills = proportions.fills
		}
		add := func(label string, weight int, steer func(*order)) {
			apply := func(o *order) {
				if place >= 0 && o.scale == large {
					o.shrinkSizes(o.rivals)
				}
				if steer(o); place > 0 && o.scale == large {
					o.addShape("", shape.Call{Name: "wide"}) // It serves the later sizes first.
				}
			}
			f.levels = append(f.levels, &level{
				label: label + "-" + c.Var.Name, weight: weight, apply: apply, flattens: slices.Contains([]string{"least", "few", "fewer"}, label),
				onlyLarge: label == "nearly-most", onlySmaller: label == "many" || label == "most",
			})
		}
		window := func(w generator.Window) func(*order) { return func(o *order) { o.steerSize(c, w) } }
		add("nearly-most", minor, func(o *order) {
			if o.share == generator.Whole {
				o.steerSize(c, generator.Window{Place: generator.Top, At: o.r.Between(1, 3), Width: 1})
			}
		})
		if len(open) > 1 || !hasRows(c) {
			add("least", usual, window(generator.Window{Place: generator.Bottom, Width: 1}))
			add("few", usual, window(generator.Window{Place: generator.Bottom, At: 1, Width: 3}))
			add("fewer", usual, func(o *order) {
				if _, most := sizeRange(c); o.scale == large {
					o.upTo(c, edit.LogUniform(o.r, 4, max(most/8, 4)))
				} else {
					o.upTo(c, max(o.span/2, 1))
				}
			})
			add("many", essential, func(o *order) { o.upTo(c, o.span*o.r.Between(2, max(2, min(o.span, 8)))) })
		}
		// The shapes of boards and graphs would grow the other sizes to match.
		if !hasRows(c) && sp.spec.Board == nil && (graph == nil || graph.axis != c.Axis) {
			add("most", usual, window(generator.Window{Place: generator.Top, Width: 1}))
			add("middling", usual, func(o *order) { o.steerSize(c, o.magnitude()) })
		}
		factors = append(factors, f)
	}
	return append(factors, proportions, sp.caseSplits())
}

// competing gives the sizes that a rule multiplies or adds, as in H*W <= 1e6.
func (sp *space) competing(open []*edit.Column) []*edit.Column {
	return slices.DeleteFunc(slices.Clone(open), func(c *edit.Column) bool {
		return !slices.ContainsFunc(sp.editor.Format.Rules, func(rule *notation.Rule) bool {
			return rule.Cond.Has(func(e *notation.Expr) bool {
				return (e.Op == notation.Mul || e.Op == notation.Add) && e.Mentions(c.Var) &&
					slices.ContainsFunc(open, func(other *edit.Column) bool { return other != c && e.Mentions(other.Var) })
			})
		})
	})
}

// findRivals keeps the competing sizes if the first, at its largest, leaves another less than half of its range.
func (sp *space) findRivals(competing []*edit.Column) {
	if len(competing) < 2 {
		return
	}
	open := notation.NewRanges(sp.editor.Format)
	mostOf := func(r *notation.Ranges, c *edit.Column) int64 { return r.Of(sizeOf(c)).Hi.Clamp() }
	// reaching gives the ranges once some sizes are each as near to a value as they can be, or nil.
	reaching := func(value int64, sizes []*edit.Column) *notation.Ranges {
		r := open.Clone()
		if slices.ContainsFunc(sizes, func(c *edit.Column) bool {
			return !r.Narrow(sizeOf(c), notation.AtLeast(notation.Int(min(value, mostOf(open, c)))))
		}) || !r.Tighten() {
			return nil
		}
		return r
	}
	most := min(mostOf(open, competing[0]), math.MaxInt32)
	tall := reaching(mostOf(open, competing[0]), competing[:1])
	if tall != nil && slices.ContainsFunc(competing[1:], func(c *edit.Column) bool { return mostOf(tall, c) < mostOf(open, c)/2 }) {
		sp.rivals = competing
		sp.squareSide = int64(sort.Search(int(most), func(side int) bool { return reaching(int64(side)+1, competing) == nil }))
	}
}

func sizeOf(c *edit.Column) *notation.Expr {
	if c.Var.Chars != nil {
		return c.Var.Chars.Rows()
	}
	return c.Var.Expr()
}

// shrinkSizes gives each size the order's share of its range, unless that is all of it.
func (o *order) shrinkSizes(sizes []*edit.Column) {
	for _, c := range sizes {
		if o.share < generator.Whole {
			o.steerSize(c, generator.Window{Place: generator.Inside, At: o.share, Width: 1})
		}
	}
}

// proportions decide between sizes that compete.
func (sp *space) proportions(competing []*edit.Column) *factor {
	f := &factor{chance: [2]float64{0, 0.85}, movesSizes: true}
	if len(competing) < 2 {
		return f
	}
	// Where the first size takes all that it can, the others get little, so it is held back.
	first := func(share int64) func(*order) {
		return func(o *order) { o.steerSize(competing[0], generator.Window{Place: generator.Magnitude, At: share}) }
	}
	square := func(o *order) {
		if o.share == generator.Whole {
			o.addShape("", shape.Call{Name: "square"})
		} else if o.rivals == nil {
			first(generator.Whole / 2)(o)
		}
	}
	f.levels = []*level{
		{label: "square", weight: 3 * essential, apply: square, shape: "square", onlyLarge: true},
		{label: "wide", weight: essential, apply: first(0), shape: "wide", onlyLarge: true},
		{label: "oblong", weight: usual, apply: first(generator.Whole / 4), onlyLarge: true},
	}
	return f
}

// caseSplits divide a large file into test cases.
func (sp *space) caseSplits() *factor {
	f := &factor{chance: [2]float64{0, 0.95}, movesSizes: true}
	if sp.cases == nil || !sp.cases.IsCase || !slices.ContainsFunc(sp.sizes, func(c *edit.Column) bool { return c.Var.Scope.Within(sp.cases) }) {
		return f
	}
	// Without a bound on their sum, every case can be large, and a split would only lose some.
	if !slices.ContainsFunc(sp.editor.Format.Rules, func(rule *notation.Rule) bool {
		return rule.Cond.Has(func(e *notation.Expr) bool { return e.Op == notation.Sum && e.Home.Parent == nil })
	}) {
		f.chance[1] = 0.3
	}
	for k, calls := range shape.Chains("one-large", "even(3)", "even(100)", "many-tiny") {
		f.levels = append(f.levels, &level{
			label: slug(calls[0].String()), weight: [...]int{4 * essential, usual, usual, usual}[k], shape: calls[0].String(), onlyLarge: true,
			apply: func(o *order) { o.addShape("", calls...) },
		})
	}
	return f
}
