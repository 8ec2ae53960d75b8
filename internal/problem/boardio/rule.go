package boardio

import (
	"fmt"
	"slices"

	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/terrain"
)

// Known gives the value of an expression on one board.
type Known func(*notation.Expr) (notation.Number, error)

// mostOffsets is the most that a square may have on one board.
const mostOffsets = 1 << 20

// ruleMaker fills in the numbers of the table of moves for one board.
type ruleMaker struct {
	*Binding
	known Known
	err   error
}

// unpriced gives the binding with every tile and step free, for the facts that do not depend on prices.
func (l *Binding) unpriced() *Binding {
	free, zero := *l, l.format.Constant(notation.Int(0))
	free.tileCosts, free.Steps = slices.Repeat([]*notation.Expr{zero}, len(l.tileCosts)), slices.Clone(l.Steps)
	for k := range free.Steps {
		free.Steps[k].Cost, free.Steps[k].Turn = zero, nil
	}
	return &free
}

// rule gives the table of moves for a board of some size.
func (l *Binding) rule(known Known, rows, cols int) (terrain.Rule, error) {
	m := &ruleMaker{Binding: l, known: known}
	rule := terrain.Rule{Tiles: l.Tiles, Steps: make([]terrain.Step, len(l.Steps))}
	if len(l.tileCosts) > 0 {
		rule.Tiles = slices.Clone(l.Tiles)
		for k, t := range l.Tiles {
			if t.Cost > 0 {
				rule.Tiles[k].Cost = m.price(l.tileCosts[t.Cost-1])
			}
		}
	}
	for k, s := range l.Steps {
		rule.Steps[k] = m.step(s, rows, cols)
	}
	return rule, m.err
}

func (m *ruleMaker) number(e *notation.Expr, otherwise int64) int64 {
	if e == nil {
		return otherwise
	}
	value, err := m.known(e)
	if err != nil {
		m.err = fmt.Errorf("%s has no value: %w", e, err)
	}
	return value.Clamp()
}

func (m *ruleMaker) price(e *notation.Expr) int64 {
	price := m.number(e, 0)
	// A jump of the short forms adds up two prices.
	if price > maxPrice && (!m.Rule.Jump || price > 2*maxPrice) {
		m.err = fmt.Errorf("the price %s is %d, and at most 10^10 is allowed", e, price)
	}
	return max(price, -maxPrice)
}

func (m *ruleMaker) function(e *notation.Expr) notation.Function {
	f, err := m.format.Compile(e, stepWords, m.known)
	if err != nil {
		m.err = fmt.Errorf("%s has no value: %w", e, err)
	}
	return f
}

func (m *ruleMaker) step(s Step, rows, cols int) terrain.Step {
	step := terrain.Step{
		Offsets: s.Offsets, Turn: m.price(s.Turn), Repeat: max(m.number(s.Repeat, 1), 0), Limit: terrain.NoLimit,
		Through: s.Through, OnlyToGoal: s.OnlyToGoal, OverWall: s.OverWall,
	}
	if s.Slides {
		step.Repeat = terrain.Slide
	}
	if s.Limit != nil {
		step.Limit = max(m.number(s.Limit, 0), 0)
	}
	if s.Cost.HasGiven() {
		step.Price, step.NeverNegative = m.function(s.Cost), s.neverNegative
	} else {
		step.Cost = m.price(s.Cost)
	}
	if s.If != nil {
		holds := m.function(s.If)
		step.If = func(from, to int64) bool { return holds(from, to) == 1 }
	}
	radius := m.number(s.Radius, 0)
	down, across := int(min(radius, int64(rows-1))), int(min(radius, int64(cols-1)))
	if radius > 0 && (2*down+1)*(2*across+1) > mostOffsets {
		m.err = fmt.Errorf("%w: a square of radius %d", terrain.ErrTooManyStates, radius)
	} else if radius > 0 {
		step.Offsets = slices.Clip(step.Offsets)
		for row := -down; row <= down; row++ {
			for col := -across; col <= across; col++ {
				if offset := (terrain.Cell{Row: row, Col: col}); offset != (terrain.Cell{}) && !slices.Contains(s.Offsets, offset) {
					step.Offsets = append(step.Offsets, offset)
				}
			}
		}
	}
	return step
}
