package scoreboard

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

// Inspection is what sanitizers found in one solution.
type Inspection struct {
	// Flaws has one entry for each kind of defect at each place, in the order of their first tests.
	Flaws []*Flaw
	// Unfinished counts the tests that the solution passes, but that its sanitized build did not
	// get through. They are checked only in part.
	Unfinished int
}

// Flaw is a defect, with the tests that bring it out.
type Flaw struct {
	*jury.Defect
	// Tests are indices in the suite. The defect is worded as on the first.
	Tests []int
	// Excused says that the solution is listed as one that may be wrong on all of those.
	Excused bool
}

// Sanitize runs the solutions again with sanitizers, on the tests that they were judged on, and
// sets each Inspection that it can. Verdicts stay as they are. Progress is told of each run.
func (m *Matrix) Sanitize(ctx context.Context, j *jury.Jury, workers *pool.Pool, progress func(done, total int)) error {
	builds := make([]*jury.Sanitized, len(m.Rows))
	err := workers.Each(ctx, len(m.Rows), func(i int) (err error) {
		if row := m.Rows[i]; row.Outputs == nil && row.CompileError == "" && row.Unjudged < len(row.Cells) {
			builds[i], err = j.Sanitize(ctx, row.Source)
		}
		return err
	})
	tests := len(m.Suite.Tests)
	var done atomic.Int64
	for i := 0; i < len(m.Rows) && err == nil; i++ {
		if builds[i] == nil {
			done.Add(int64(tests))
			continue
		}
		err = m.inspect(ctx, m.Rows[i], builds[i], workers, func() { progress(int(done.Add(1)), len(m.Rows)*tests) })
	}
	return err
}

func (m *Matrix) inspect(ctx context.Context, row *Row, build *jury.Sanitized, workers *pool.Pool, step func()) error {
	defects := make([]*jury.Defect, len(row.Cells))
	var unfinished atomic.Int64
	err := workers.Each(ctx, len(row.Cells), func(i int) error {
		defer step()
		cell := row.Cells[i]
		if !cell.Judged() {
			return nil
		}
		input, answer, err := m.Suite.Tests[i].Contents()
		if err != nil {
			return err
		}
		// A defect may be why it never ends, but waiting ten limits for each such test is too long.
		var cpu time.Duration
		if cell.Verdict == jury.TLE {
			cpu = row.Limit
		}
		var finished bool
		if defects[i], finished, err = build.RunWithin(ctx, input, answer, cpu); err != nil {
			return withRunNamed(err, row.Path, m.Suite.Tests[i])
		}
		if defects[i] == nil && !finished && !cell.Failed() {
			unfinished.Add(1)
		}
		return nil
	})
	if err != nil {
		return err
	}
	row.Inspection = &Inspection{Unfinished: int(unfinished.Load())}
	for test, defect := range defects {
		if defect != nil {
			row.Inspection.add(defect, test, m.mayBeWrong(row, test))
		}
	}
	return nil
}

func (in *Inspection) add(defect *jury.Defect, test int, excused bool) {
	at := slices.IndexFunc(in.Flaws, func(f *Flaw) bool { return f.Kind == defect.Kind && f.Pos == defect.Pos })
	if at < 0 {
		at, in.Flaws = len(in.Flaws), append(in.Flaws, &Flaw{Defect: defect, Excused: true})
	}
	flaw := in.Flaws[at]
	flaw.Tests, flaw.Excused = append(flaw.Tests, test), flaw.Excused && excused
}

// mayBeWrong reports whether a solution's expectation lets it go wrong on a test. One that is
// only meant to be slow, or that has no expectation, may not.
func (m *Matrix) mayBeWrong(row *Row, test int) bool {
	if row.Expected == nil || row.Expected.Passes == nil {
		return row.allows(jury.WA) || row.allows(jury.RE) || row.Cells[test].Failed() && row.allows(row.Cells[test].Verdict)
	}
	for _, group := range m.Suite.Groups {
		if slices.Contains(row.Expected.Passes, group.Name) && slices.Contains(group.Members, m.Suite.Tests[test]) {
			return false
		}
	}
	return true
}

// Occasion says on which tests a flaw shows, and whether the solution gets away with it.
func (m *Matrix) Occasion(row *Row, flaw *Flaw) string {
	first := flaw.Tests[0]
	text := "on " + Label(m.Suite.Tests[first])
	if cell := row.Cells[first]; cell.Failed() {
		text += fmt.Sprintf(", where it gets %s", cell.Verdict)
	} else {
		text += ", which it passes"
	}
	if others := len(flaw.Tests) - 1; others > 0 {
		text += ", and on " + diag.Plural(others, "other test")
	}
	return text
}
