// Package coverage finds which lines and branches of the reference an input reaches.
//
// A branch is one outcome, true or false, of a condition that the setter wrote. The conditions
// are marked in the source and not taken from the compiler's flow graph, so there are none for
// exceptions, destructors or the library, and each can be quoted. Only the reference's own file
// is measured: its headers and modules count as library.
package coverage

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
)

// Kind is what it takes to reach a point.
type Kind string

// A line is reached when it runs, and a branch when its condition has that value.
const (
	Runs  Kind = "run"
	True  Kind = "true"
	False Kind = "false"
)

// Point is a line or a branch.
type Point struct {
	Kind Kind
	// Span is the condition of a branch. For a line, only its Line is set.
	Span
}

// Span is a piece of the source. Lines and columns start at 1, columns count bytes, and
// EndColumn is just past the end.
type Span struct{ Line, Column, EndLine, EndColumn int }

// Reached is a set of points: their indices in Meter.Points, in rising order. Nil is the empty set.
type Reached []int

// Has reports whether a point is in the set.
func (r Reached) Has(point int) bool {
	_, found := slices.BinarySearch(r, point)
	return found
}

// Union gives the points that are in either set.
func (r Reached) Union(other Reached) Reached { return setOf(slices.Concat(r, other)) }

func setOf(points []int) Reached {
	slices.Sort(points)
	return slices.Compact(points)
}

// Meter is the reference, built so that it records where it goes. It is safe for concurrent use.
type Meter struct {
	// Points has a condition's False straight after its True, if it has both.
	Points []Point

	jury     *jury.Jury
	file     compile.OwnFile
	solution *jury.Solution
	env      []string
	// record is the ending of the file that a run leaves, and decode reads that file.
	record string
	decode func(ctx context.Context, record []byte) (Reached, error)
}

// obstacle is why a reference cannot be measured.
type obstacle struct{ reason, detail string }

// New builds the first reference that is a program. It gives nil if there is none. If that one
// cannot be measured it gives nil too, and a note through the jury's Options.Warn.
func New(ctx context.Context, j *jury.Jury) (*Meter, error) {
	source, found, err := j.ReferenceSource()
	if err != nil || !found {
		return nil, err
	}
	toolchain, err := j.Toolchain(ctx, source)
	if err != nil {
		return nil, err
	}
	m := &Meter{jury: j, file: toolchain.Files[0]}
	in := &obstacle{reason: "that is done only for C, C++ and Python"}
	switch toolchain.Language.Name {
	case language.C, language.CPP:
		in, err = m.buildC(ctx, source, toolchain)
	case language.Python:
		if in.reason = "this is a module of the grader"; !toolchain.Imported {
			in, err = m.buildPython(ctx, source)
		}
	}
	if err != nil {
		return nil, err
	}
	if in != nil {
		j.Remark(diag.Diagnostic{
			Level: diag.Note, Code: "no-coverage", Pos: diag.Pos{File: source.Name},
			Message: "the lines that tests reach are not measured, since " + in.reason, Detail: jury.Excerpt([]byte(in.detail)),
		})
		return nil, nil
	}
	return m, nil
}

// Run gives the points that one input reaches. It gives none if the reference did not end well,
// as when it ran out of time. The answer is for an interactor, and may be nil.
func (m *Meter) Run(ctx context.Context, input, answer []byte) (Reached, error) {
	return m.RunWithin(ctx, input, answer, 0)
}

// RunWithin is Run with a limit on CPU time, in place of that of the jury's own programs.
func (m *Meter) RunWithin(ctx context.Context, input, answer []byte, cpu time.Duration) (Reached, error) {
	var record []byte
	collect := func(dir string) (err error) {
		record, err = readByEnding(dir, m.record)
		return err
	}
	_, err := m.jury.RunInstrumented(ctx, m.solution, input, answer, jury.Instruments{Env: m.env, CPU: cpu, Collect: collect})
	if err != nil || record == nil {
		return nil, err
	}
	return m.decode(ctx, record)
}

// readByEnding reads a file whose stem depends on the compiler. It gives nil if there is none.
func readByEnding(dir, ending string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Type().IsRegular() && strings.HasSuffix(entry.Name(), ending) {
			return os.ReadFile(filepath.Join(dir, entry.Name()))
		}
	}
	return nil, err
}
