package edit

import (
	"slices"

	"github.com/setter/setter/internal/input/role"
	"github.com/setter/setter/internal/problem/notation"
)

// duplicate gives a repaired copy of d in which a run of positions occurs twice, or nil.
// References keep their values, except that the copies in a permutation or a tree point at the
// new positions at the end, so that each copied edge leads to a new leaf.
func (e *Editor) duplicate(d *notation.Data, a *role.Axis, home int, run Run) *notation.Data {
	length, extra := a.Length(d, home), run.To-run.From
	if a.Size != nil && extra > e.Columns[a.Size.ID].Hi-length {
		return nil
	}
	d = d.Clone()
	if a.Size != nil {
		e.Columns[a.Size.ID].Set(d, home, length+extra)
	}
	for _, s := range slices.Backward(a.Scopes) {
		first, last := d.Span(s.Parent, a.Home, home)
		rebuild(d, s, func(rows []int, parent, from, to int) []int {
			if parent < first || parent >= last {
				return appendRun(rows, from, to)
			}
			end := min(from+int(run.To), to)
			return appendRun(appendRun(rows, from, end), max(from, end-int(extra)), to)
		})
	}
	if d = e.Repair(d); d == nil {
		return nil
	}
	for _, ref := range a.References {
		isLeaf := slices.ContainsFunc(e.Roles.Graphs, func(g role.Graph) bool { return g.Tree && g.To == ref.Var })
		if from, to := d.Span(ref.Var.Scope, a.Home, home); (ref.Permutation || isLeaf) && int64(to-from) >= extra {
			first := min(from+int(run.To), to-int(extra))
			for k := range extra {
				e.Columns[ref.Var.ID].Set(d, first+int(k), ref.Base+length+k)
			}
		}
	}
	return d
}
