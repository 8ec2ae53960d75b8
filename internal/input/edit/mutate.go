package edit

import (
	"bytes"
	"math/bits"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/problem/boardio"
	"github.com/setter/setter/internal/problem/notation"
)

// Mutator changes inputs at random. It is safe for concurrent use.
type Mutator struct {
	*Editor
	// Board, if set, adds moves that know which cells are neighbours.
	Board *boardio.Binding
	// Repertoire is the moves to choose from; nil means those that suit a search.
	Repertoire *Repertoire
	// Constants are positive values that are worth trying, such as those in a solution's source.
	Constants []int64
	// Words are texts that are worth planting in strings.
	Words [][]byte
}

// Neighbour gives a valid input that differs from in by a move or a few. It gives up after
// some invalid ones; the same source of chance gives the same result.
func (m *Mutator) Neighbour(r *random.Source, in Input) (Input, bool) {
	repertoire := m.Repertoire
	if repertoire == nil {
		repertoire = m.SearchRepertoire(false)
	}
	for range max(4, min(30, 1<<20/(len(in.Text)+1))) {
		c := &change{m, r, in.Data.Clone(), repertoire}
		for more := true; more && c.d != nil; more = r.Chance(repertoire.Again) {
			c.move()
		}
		if next, ok := m.Accept(c.d); ok && !bytes.Equal(next.Text, in.Text) {
			return next, true
		}
	}
	return Input{}, false
}

// change is a copy of an input that moves are made on. d is nil once one has failed.
type change struct {
	*Mutator
	r          *random.Source
	d          *notation.Data
	repertoire *Repertoire
}

func (c *change) move() {
	if random.Pick(c.r, c.repertoire.Moves)(c); c.d != nil {
		c.d = c.Repair(c.d)
	}
}

// LogUniform gives a number from least, which is positive, up to most, each order of magnitude
// about as often.
func LogUniform(r *random.Source, least, most int64) int64 {
	if most <= least {
		return least
	}
	limit := int64(uint64(1)<<r.Between(int64(bits.Len64(uint64(least))), int64(bits.Len64(uint64(most)))) - 1)
	return r.Between(max(limit/2+1, least), min(limit, most))
}

func (c *change) upTo(most int64) int64 { return LogUniform(c.r, 1, most) }

// runAt gives a run of rows with the same parent as row: all of them, or some around it.
func (c *change) runAt(s *notation.Scope, row int) (from, to int) {
	from, to = Siblings(c.d, s, row)
	if c.r.Chance(0.2) {
		return from, to
	}
	length := min(1+int(c.upTo(int64(to-from))), to-from)
	from = min(max(from, row-c.r.Int(length)), to-length)
	return from, from + length
}

func (c *change) resize() {
	if len(c.Axes) == 0 {
		return
	}
	a := random.Pick(c.r, c.Axes)
	if c.d.Rows(a.Home) == 0 {
		return
	}
	home := c.r.Int(c.d.Rows(a.Home))
	length := a.Length(c.d, home)
	if length <= 0 {
		c.d = c.duplicate(c.d, a, home, Run{To: 1})
		return
	}
	count := c.upTo(c.upTo(length))
	from := c.r.Between(0, length-count)
	run := Run{From: from, To: from + count}
	if c.r.Chance(0.5) {
		c.d = c.Remove(c.d, Cut{Axis: a, Row: home, Run: run, Orphans: Orphans(c.r.Int(3))})
	} else if c.d = c.duplicate(c.d, a, home, run); c.d != nil && c.Board != nil && c.Board.Encoding == boardio.List {
		// A cell that is listed twice is seldom valid, so the copy moves away.
		first, last := c.d.Span(c.Board.CellScope, a.Home, home)
		for row := first + int(run.To); a.HasRows() && row < min(last, first+int(run.To+count)); row++ {
			c.moveCell(row)
		}
	}
}

func (c *change) reorderRows() {
	s := random.Pick(c.r, c.Format.Scopes)
	if c.d.Rows(s) < 2 {
		return
	}
	from, to := c.runAt(s, c.r.Int(c.d.Rows(s)))
	order := make([]int, to-from)
	pattern, turn := c.r.Int(4), int(c.upTo(int64(len(order))))
	for k := range order {
		order[k] = from + [...]int{len(order) - 1 - k, (k + turn) % len(order), k % turn, k}[pattern]
	}
	if pattern == 3 {
		random.Shuffle(c.r, order)
	}
	Reorder(c.d, s, from, order)
}

// retag gives a run of lines another alternative, and values for the names that it adds.
func (c *change) retag() {
	line := random.Pick(c.r, c.Format.Lines)
	if len(line.Branches) < 2 || c.d.Rows(line.Scope) == 0 {
		return
	}
	from := c.r.Int(c.d.Rows(line.Scope))
	to, branch := from+1, random.Pick(c.r, line.Branches)
	if line.Scope.Parent != nil && c.r.Chance(0.3) {
		from, to = c.runAt(line.Scope, from)
	}
	for row := from; row < to; row++ {
		for _, item := range branch.Items {
			if v := item.Var; v != nil && !c.d.Present(v, row) && c.Columns[v.ID].Scope == line.Scope && !v.IsSize {
				column := c.Columns[v.ID]
				column.Set(c.d, row, c.r.Between(column.Lo, column.Hi))
			}
		}
		c.d.Tags[line.ID][row] = uint8(branch.Index)
	}
}
