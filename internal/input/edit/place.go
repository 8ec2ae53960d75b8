package edit

import (
	"slices"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/role"
)

// Place is one value of an input.
type Place struct {
	*Column
	Row int
}

// CountsRows reports whether the name is a size, so that rows come and go with its value.
func (c *Column) CountsRows() bool { return c.Axis != nil && c.Axis.HasRows() }

// With gives the input with one value changed and the rest repaired, if that is valid.
func (e *Editor) With(in Input, at Place, value int64) (Input, bool) {
	const mostNewRows = 1 << 12
	if at.CountsRows() && value-at.Get(in.Data, at.Row) > mostNewRows {
		return Input{}, false
	}
	d := in.Data.Clone()
	// A repair adds only so many rows at once.
	for size := at.Get(d, at.Row)*2 + 1; at.CountsRows() && 0 < size && size < value && d != nil; size *= 2 {
		at.Set(d, at.Row, size)
		d = e.Repair(d)
	}
	if d == nil {
		return Input{}, false
	}
	at.Set(d, at.Row, value)
	return e.Accept(e.Repair(d))
}

// Pump enlarges an input by repeating one run of each axis, until it has about so many bytes or
// the rules allow no more. The same source of chance picks the same runs.
func (e *Editor) Pump(r *random.Source, in Input, bytes int) Input {
	type pumping struct {
		*role.Axis
		home int
		run  Run
	}
	var open []*pumping
	for _, a := range e.Axes {
		if homes := in.Data.Rows(a.Home); homes > 0 && a.HasRows() {
			home := r.Int(homes)
			if length := a.Length(in.Data, home); length > 0 {
				count := random.Pick(r, []int64{length, length, 1, LogUniform(r, 1, length)})
				from := r.Between(0, length-count)
				open = append(open, &pumping{a, home, Run{from, from + count}})
			}
		}
	}
	for len(open) > 0 {
		open = slices.DeleteFunc(open, func(p *pumping) bool {
			if len(in.Text) >= bytes || p.home >= in.Data.Rows(p.Home) {
				return true
			}
			extra := min(p.run.To-p.run.From, e.mostPositions(p.Axis)-p.Length(in.Data, p.home))
			if extra <= 0 {
				return true
			}
			larger, valid := e.Accept(e.duplicate(in.Data, p.Axis, p.home, Run{p.run.To - extra, p.run.To}))
			if valid {
				in, p.run.To = larger, p.run.To+extra
			}
			return !valid
		})
	}
	return in
}

func (e *Editor) mostPositions(a *role.Axis) int64 {
	if a.Size != nil {
		return e.Columns[a.Size.ID].Hi
	}
	return a.Scopes[0].Owner.Length.Hi.Clamp()
}
