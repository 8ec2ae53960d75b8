// Package guide steers a search for small inputs by what programs did on earlier ones. It keeps
// each input that shows something new (novelty.go), and has four ways to go on from those: to
// mutate one, to close the gap of a comparison (gap.go), to bisect a value to where behaviour
// changes (boundary.go), and to climb on a count (climb.go).
//
// It edits values, never bytes, so every input is valid. It runs nothing itself.
package guide

import (
	"strings"
	"sync"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/program/probe"
)

// Program is one of the two programs that run on each input.
type Program int

// The programs.
const (
	Solution Program = iota
	Reference
	Programs
)

// Run is an input on which both programs agreed.
type Run struct {
	edit.Input
	// Origin says how the input was made.
	Origin string
	Answer []byte
	// Traces has nil for a program that was not traced.
	Traces [Programs]*probe.Trace
}

// Try runs the programs on an input. It gives nil if that came to nothing, or if the search is over.
type Try func(in edit.Input, origin string) *Run

// Guide is safe for concurrent use.
type Guide struct {
	mutator *edit.Mutator
	// steady makes moves that keep the sizes.
	steady edit.Mutator

	mu       sync.Mutex
	features map[featureKey]*feature
	byKind   [featureKinds][]*feature
	goals    []*goal
	goalAt   map[featureKey]*goal
	tallies  map[featureKey]*tally
	peaks    map[objective]*Run
	// isOwn says whether a site is in a program's own source, and not in a library.
	isOwn     [Programs]func(probe.Site) bool
	mostSteps [Programs]uint64
}

// New makes a guide that knows no runs.
func New(m *edit.Mutator) *Guide {
	g := &Guide{mutator: m, steady: *m, features: map[featureKey]*feature{}, goalAt: map[featureKey]*goal{}, tallies: map[featureKey]*tally{}, peaks: map[objective]*Run{}}
	g.steady.Repertoire = m.SearchRepertoire(true)
	return g
}

// Prefer says which comparisons of a program deserve most effort.
func (g *Guide) Prefer(p Program, isOwn func(probe.Site) bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.isOwn[p] = isOwn
}

// Mutate tries a neighbour of an input that shows something rare.
func (g *Guide) Mutate(r *random.Source, try Try) {
	parent := g.pickRare(r)
	if parent == nil {
		return
	}
	m := *g.mutator
	// What a program compared a string with is a word that no source need quote.
	if trace := random.Pick(r, parent.Traces[:]); trace != nil && len(trace.Words) > 0 && r.Chance(0.3) {
		m.Words = trace.Words
	}
	if in, ok := m.Neighbour(r, parent.Input); ok {
		try(in, Edited(parent.Origin))
	}
}

// Edited gives the origin of an input that edits made from one of the given origin.
func Edited(origin string) string {
	const prefix = "mutations of "
	return prefix + strings.TrimPrefix(origin, prefix)
}

// anyPlace picks a value that can change: a name evenly, and then often its first or last row.
func (g *Guide) anyPlace(r *random.Source, in edit.Input, suits func(*edit.Column) bool) (edit.Place, bool) {
	for range 4 * len(g.mutator.Columns) {
		c := random.Pick(r, g.mutator.Columns)
		if rows := in.Data.Rows(c.Scope); rows > 0 && c.Lo < c.Hi && suits(c) {
			if row := random.Pick(r, []int{0, rows - 1, r.Int(rows), r.Int(rows), r.Int(rows)}); c.Present(in.Data, row) {
				return edit.Place{Column: c, Row: row}, true
			}
		}
	}
	return edit.Place{}, false
}

// with tries a run's input with one value changed.
func (g *Guide) with(try Try, run *Run, at edit.Place, value int64) *Run {
	if in, valid := g.mutator.With(run.Input, at, value); valid {
		return try(in, Edited(run.Origin))
	}
	return nil
}

// between gives the middle of two values, which may be far apart.
func between(a, b int64) int64 { return a>>1 + b>>1 + a&b&1 }

func areAdjacent(a, b int64) bool { return uint64(max(a, b)-min(a, b)) <= 1 }
