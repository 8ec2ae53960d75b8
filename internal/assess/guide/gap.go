package guide

import (
	"bytes"
	"math"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/program/probe"
)

// descent brings one pair of operands together.
type descent struct {
	*Guide
	r   *random.Source
	try Try
	// operands finds the pair in a run, unless the run never came to it.
	operands func(*Run) (probe.Pair, bool)
	// best is the run with the least gap so far.
	best *Run
	gap  float64
}

// HasGoals reports whether any run has shown a comparison that CloseGap could aim at.
func (g *Guide) HasGoals() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.goals) > 0
}

// HasTraces reports whether any run has shown its steps.
func (g *Guide) HasTraces() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.mostSteps != [Programs]uint64{}
}

// CloseGap picks a comparison whose operands seldom meet. It puts each operand where the other
// stands in the input, and then moves values along the slope of the gap.
func (g *Guide) CloseGap(r *random.Source, try Try) {
	g.mu.Lock()
	if len(g.goals) == 0 {
		g.mu.Unlock()
		return
	}
	aim := cheapest(r, g.goals, 16, (*goal).cost)
	aim.attempts++
	d := &descent{Guide: g, r: r, try: try, best: random.Pick(r, []*Run{aim.nearest, aim.latest})}
	g.mu.Unlock()

	d.operands = aim.follow(d.best)
	start, _ := d.operands(d.best)
	d.gap = start.Gap()
	matches := d.swapOperands(start)
	var held edit.Place
	if d.gap == 0 || r.Chance(0.2) {
		held = d.shake()
	}
	const mostPlaces = 8
	for k := 0; k < mostPlaces && d.gap != 0; k++ {
		at, ok := g.anyPlace(r, d.best.Input, func(c *edit.Column) bool { return !c.CountsRows() })
		if k < len(matches) {
			at = matches[k]
		}
		if ok && at != held && !at.CountsRows() && at.Row < d.best.Data.Rows(at.Scope) {
			d.along(at)
		}
	}
}

// shake gives one value another magnitude, and returns its place. The others must then close the gap anew:
// a slope alone drives the first value to its bound, and what follows the comparison may need it elsewhere.
func (d *descent) shake() edit.Place {
	at, ok := d.anyPlace(d.r, d.best.Input, func(c *edit.Column) bool { return !c.CountsRows() && c.Letters == nil && c.Hi > 1 })
	if !ok {
		return edit.Place{}
	}
	run := d.with(d.try, d.best, at, at.Clamp(edit.LogUniform(d.r, 1, at.Hi)))
	if operands, ok := d.operands(run); ok {
		d.best, d.gap = run, operands.Gap()
	}
	return at
}

// swapOperands finds a few values that are an operand, or next to one, and tries the other operand
// there. It gives their places.
func (d *descent) swapOperands(operands probe.Pair) (places []edit.Place) {
	type match struct {
		edit.Place
		value int64
	}
	var matches []match
	start := d.best
	for _, c := range d.mutator.Columns {
		left, right := inUnits(operands, c)
		for row := range start.Data.Rows(c.Scope) {
			value := c.Get(start.Data, row)
			seen := value
			if c.Letters != nil {
				seen = int64(c.Letters[value])
			}
			for _, pair := range [][2]int64{{left, right}, {right, left}} {
				if areAdjacent(seen, pair[0]) && (seen == pair[0] || c.Letters == nil) && c.Present(start.Data, row) {
					if wanted, ok := valueSeenAs(c, pair[1]+seen-pair[0]); ok {
						matches = append(matches, match{edit.Place{Column: c, Row: row}, wanted})
					}
				}
			}
		}
	}
	random.Shuffle(d.r, matches)
	const mostMatches = 4
	for _, m := range matches[:min(len(matches), mostMatches)] {
		places = append(places, m.Place)
		if _, ok := d.measure(start, m.Place, m.value); ok && m.Letters == nil {
			d.beside(start, m.Place, m.value)
		}
	}
	return places
}

// inUnits gives operands as a column would store them.
func inUnits(operands probe.Pair, c *edit.Column) (left, right int64) {
	if !operands.IsReal {
		return operands.Left, operands.Right
	}
	a, b := operands.Reals()
	unit := math.Pow10(c.Var.MaxDecimals)
	return saturated(a * unit), saturated(b * unit)
}

// valueSeenAs gives the value that a program reads as a number or as a character's code.
func valueSeenAs(c *edit.Column, seen int64) (int64, bool) {
	if c.Letters != nil {
		place := bytes.IndexByte(c.Letters, byte(seen))
		return int64(place), place >= 0 && seen == int64(byte(seen))
	}
	return c.Clamp(seen), areAdjacent(c.Clamp(seen), seen)
}

// saturated rounds a real number, and keeps it far enough from the ends of int64 to be added to a value.
func saturated(x float64) int64 {
	const most = 1 << 62
	if math.IsNaN(x) {
		return 0
	}
	return int64(math.Round(min(max(x, -most), most)))
}

// measure gives the gap with one value changed.
func (d *descent) measure(from *Run, at edit.Place, value int64) (float64, bool) {
	run := d.with(d.try, from, at, value)
	operands, ok := d.operands(run)
	if ok && math.Abs(operands.Gap()) < math.Abs(d.gap) {
		d.best, d.gap = run, operands.Gap()
	}
	return operands.Gap(), ok
}

// beside tries both sides of a tie, since a mistake may show on either.
func (d *descent) beside(from *Run, at edit.Place, value int64) {
	d.with(d.try, from, at, at.Clamp(value-1))
	d.with(d.try, from, at, at.Clamp(value+1))
}

type point struct {
	value int64
	gap   float64
}

// root gives where the line through two points has no gap.
func root(a, b point, lo, hi int64) int64 {
	if math.Abs(a.gap) < math.Abs(b.gap) {
		a, b = b, a // the step from the nearer point is the more exact
	}
	return moved(b.value, saturated(-b.gap*probe.Pair{Left: b.value, Right: a.value}.Gap()/(b.gap-a.gap)), lo, hi)
}

// moved adds a step to a value from lo to hi, and keeps the sum between them.
func moved(value, step, lo, hi int64) int64 {
	switch {
	case step > 0 && uint64(step) > uint64(hi-value):
		return hi
	case step < 0 && uint64(-step) > uint64(value-lo):
		return lo
	}
	return value + step
}

// along moves one value by secants until the gap changes sign or stops shrinking.
func (d *descent) along(at edit.Place) {
	from := d.best
	lo, hi := at.Bounds(from.Data, at.Row)
	a := point{at.Get(from.Data, at.Row), d.gap}
	if a.value < lo || a.value > hi {
		return
	}
	// A step of 1 may be lost in rounding or division.
	step := edit.LogUniform(d.r, 1+max(a.value, -a.value)>>20, 1+max(a.value, -a.value)>>3)
	if d.r.Chance(0.3) {
		// And a long one may wrap around a modulus.
		step = edit.LogUniform(d.r, 1, step)
	}
	if a.value == hi || a.value > lo && d.r.Chance(0.5) {
		step = -step
	}
	const mostSecants = 24
	for b, k, setbacks := (point{value: moved(a.value, step, lo, hi)}), 0, 0; k < mostSecants && setbacks < 3 && b.value != a.value; k++ {
		var ok bool
		switch b.gap, ok = d.measure(from, at, b.value); {
		case !ok && k > 0:
			b.value, setbacks = between(a.value, b.value), setbacks+1
			continue
		case !ok || b.gap == a.gap:
			return
		case b.gap == 0 || (a.gap < 0) != (b.gap < 0):
			d.narrow(from, at, a, b)
			return
		}
		next := root(a, b, lo, hi)
		if math.Abs(b.gap) < math.Abs(a.gap) {
			a = b
		} else {
			setbacks++
		}
		b = point{value: next}
	}
}

// narrow closes in between two points whose gaps differ in sign. Secants take turns with halving,
// so that a line takes one step and nothing takes more than twice as many as bisection.
func (d *descent) narrow(from *Run, at edit.Place, a, b point) {
	for k := 0; b.gap != 0 && !areAdjacent(a.value, b.value); k++ {
		c := point{value: between(a.value, b.value)}
		if k%2 == 0 || k == 1 {
			c.value = min(max(root(a, b, min(a.value, b.value), max(a.value, b.value)), min(a.value, b.value)+1), max(a.value, b.value)-1)
		}
		var ok bool
		if c.gap, ok = d.measure(from, at, c.value); !ok {
			return
		}
		if c.gap != 0 && (c.gap < 0) != (b.gap < 0) {
			a = b
		}
		b = c
	}
	d.beside(from, at, b.value)
}
