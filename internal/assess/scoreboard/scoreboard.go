// Package scoreboard runs solutions on a problem's tests, and compares the verdicts with the spec's
// expectations.
package scoreboard

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

// Matrix is the result of every solution on every test.
type Matrix struct {
	Suite *suite.Suite
	Rows  []*Row
	// Advice is nil if no solution is known to be right, or if some test was not judged.
	Advice *Advice
}

// Row is how one solution did.
type Row struct {
	Entrant
	// CompileError is the compiler's complaint, if the verdict is CE.
	CompileError string
	// Cells has one cell for each of the suite's tests.
	Cells []Cell
	// Verdict is that of FirstFailure, or AC. It is empty if none has failed and
	// some are not judged.
	Verdict jury.Verdict
	// Score counts a test that is not judged as failed. Unjudged is their number.
	Score    float64
	Unjudged int
	// Limit is the time limit in the solution's language.
	Limit time.Duration
	// Subtasks has one result for each of the suite's groups.
	Subtasks []Subtask
	// CPU and Memory are the most that any test took.
	CPU    time.Duration
	Memory int64
	// Surprise is set if the result is not the expected one.
	Surprise *diag.Diagnostic
	// Inspection is nil unless Sanitize has checked the solution.
	Inspection *Inspection

	solution *jury.Solution
}

// Cell is how one solution did on one test.
type Cell struct {
	Verdict jury.Verdict
	// Share is the part of the test's points that is earned.
	Share     float64
	CPU, Wall time.Duration
	Memory    int64
	// Message is the reason for the verdict. Stderr is an excerpt, kept for a failure only.
	Message, Stderr string
	// Stopped says that the solution was still computing at CPU, and would have taken longer.
	Stopped bool
	// Reruns counts the further runs, made alone, of which the fastest stands.
	Reruns int
	// Waiting marks a TLE of a program that was not computing.
	Waiting bool
}

// Judged reports whether the solution was run on the test.
func (c Cell) Judged() bool { return c.Verdict != "" }

// Failed reports whether the solution was run on the test, and did not pass.
func (c Cell) Failed() bool { return c.Judged() && c.Verdict != jury.AC }

// Subtask is how one solution did on one group of tests.
type Subtask struct {
	Passed bool
	Score  float64
}

// Options steer one call of Run.
type Options struct {
	// Pool runs the work. It is required.
	Pool *pool.Pool
	// FailFast skips the tests that come after a solution has failed, and the solutions that come
	// after a surprise.
	FailFast bool
	// Progress, if set, is told each verdict as it is given or changed, from any goroutine.
	Progress func(row, test int, verdict jury.Verdict)
}

// session is the state of one call of Run.
type session struct {
	*Matrix
	Options
	jury  *jury.Jury
	limit time.Duration
}

// Run judges every entrant on every test. If the context ends once the sources are compiled, what
// was judged by then is given with the error.
func Run(ctx context.Context, tests *suite.Suite, j *jury.Jury, entrants []Entrant, options Options) (*Matrix, error) {
	s := &session{&Matrix{Suite: tests}, options, j, tests.Spec.Limits.Time}
	if err := checkAnswers(tests); err != nil {
		return nil, err
	}
	for _, entrant := range entrants {
		s.Rows = append(s.Rows, &Row{Entrant: entrant, Limit: s.limit, Cells: make([]Cell, len(tests.Tests))})
	}
	err := s.Pool.Each(ctx, len(s.Rows), func(i int) error {
		return s.compile(ctx, s.Rows[i])
	})
	if err != nil {
		return nil, err
	}
	if s.FailFast {
		err = s.judgeUntilSurprise(ctx)
	} else {
		err = s.judgeAll(ctx)
	}
	if err == nil && !tests.Spec.Kind.TakesOutputs() && !slices.ContainsFunc(s.Rows, func(r *Row) bool { return r.unjudged() > 0 }) {
		s.Advice, err = s.advise(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	for _, row := range s.Rows {
		row.total(tests)
		row.Surprise = row.surprise(tests)
	}
	return s.Matrix, err
}

func (s *session) compile(ctx context.Context, row *Row) (err error) {
	if row.Outputs != nil {
		return nil
	}
	if row.solution, err = s.jury.Compile(ctx, row.Source); err == nil {
		row.CompileError, row.Limit = row.solution.CompileError, row.solution.TimeLimit(s.limit)
	}
	return err
}

func (s *session) judgeAll(ctx context.Context) error {
	tests := len(s.Suite.Tests)
	err := s.Pool.Each(ctx, len(s.Rows)*tests, func(i int) error {
		cell, err := s.run(ctx, i/tests, i%tests, withMargin(s.limit))
		if err == nil {
			s.set(i/tests, i%tests, cell)
		}
		return err
	})
	for row := 0; row < len(s.Rows) && err == nil; row++ {
		err = s.rerunBorderline(ctx, row)
	}
	return err
}

func checkAnswers(tests *suite.Suite) error {
	s := tests.Spec
	if !s.UsesBuiltinChecker() {
		return nil // The setter's own program may need no answer.
	}
	for _, test := range tests.Tests {
		if test.Output == nil {
			return diag.Fail(diag.Request, "no-answer", diag.Pos{File: s.Path}, "test %s has no answer to judge against", test.Name).
				Hint("give the spec a reference, or the test an answer file")
		}
	}
	return nil
}

// run lets a solution go on past the time limit, up to allowed times its language's factor, to
// learn how slow it is. Its verdict is still the one under the limit.
func (s *session) run(ctx context.Context, row, test int, allowed time.Duration) (Cell, error) {
	t := s.Suite.Tests[test]
	input, answer, err := t.Contents()
	if err != nil {
		return Cell{}, err
	}
	limits := s.Suite.Spec.Limits
	limits.Time = allowed
	r, given := s.Rows[row], jury.Test{Input: input, Answer: answer, Worth: s.Suite.Worth(t)}
	var o jury.Outcome
	if r.Outputs != nil {
		o, err = r.Outputs.judge(ctx, s.jury, t, given, limits.Output)
	} else {
		o, err = s.jury.RunTest(ctx, r.solution, given, limits)
	}
	if err != nil {
		return Cell{}, withRunNamed(err, r.Path, t)
	}
	cell := Cell{Verdict: o.Verdict, Share: o.Share, CPU: o.CPU, Wall: o.Wall, Memory: o.Memory, Message: o.Message, Waiting: o.Waiting}
	if o.CPU > r.Limit {
		cell.Verdict, cell.Share, cell.Stopped, cell.Waiting = jury.TLE, 0, o.Verdict == jury.TLE, false
		if cell.Message = fmt.Sprintf("took %s of CPU time", Seconds(o.CPU)); cell.Stopped {
			cell.Message = fmt.Sprintf("was stopped after %s of CPU time", Seconds(o.CPU))
		}
		cell.Message += ", over the limit of " + Seconds(r.Limit)
	}
	if cell.Verdict != jury.AC && cell.Verdict != jury.CE {
		cell.Stderr = jury.Excerpt(o.Stderr)
	}
	return cell, nil
}

// withRunNamed says which run brought out a fault of the jury's programs.
func withRunNamed(err error, solution string, test *suite.Test) error {
	failure := diag.From(err)
	if failure.Blame != diag.Data {
		return err
	}
	placed := &diag.Failure{Blame: failure.Blame, Diagnostics: slices.Clone(failure.Diagnostics)}
	placed.Diagnostics[0].Message += fmt.Sprintf(" (judging %s on %s)", solution, Label(test))
	return placed
}

func (s *session) set(row, test int, cell Cell) {
	s.Rows[row].Cells[test] = cell
	if s.Progress != nil {
		s.Progress(row, test, cell.Verdict)
	}
}

func (r *Row) total(tests *suite.Suite) {
	r.Verdict, r.Unjudged, r.Subtasks = jury.AC, r.unjudged(), nil
	if first := r.FirstFailure(); first >= 0 {
		r.Verdict = r.Cells[first].Verdict
	} else if r.Unjudged > 0 {
		r.Verdict = ""
	}
	shares := map[*suite.Test]float64{}
	for i, cell := range r.Cells {
		shares[tests.Tests[i]] = cell.Share
		r.CPU, r.Memory = max(r.CPU, cell.CPU), max(r.Memory, cell.Memory)
	}
	share := func(t *suite.Test) float64 { return shares[t] }
	for _, group := range tests.Groups {
		r.Subtasks = append(r.Subtasks, Subtask{group.Passed(func(t *suite.Test) bool { return share(t) == 1 }), group.Earned(share)})
	}
	r.Score = tests.Earned(share)
}

func (r *Row) unjudged() (count int) {
	for _, cell := range r.Cells {
		if !cell.Judged() {
			count++
		}
	}
	return count
}

// FirstFailure gives the index of the first test that earns nothing, or else of the first that earns only a share, or -1.
func (r *Row) FirstFailure() int {
	if first := slices.IndexFunc(r.Cells, func(c Cell) bool { return c.Failed() && c.Verdict != jury.PC }); first >= 0 {
		return first
	}
	return slices.IndexFunc(r.Cells, Cell.Failed)
}

// Label names a test by its number and its name.
func Label(t *suite.Test) string { return fmt.Sprintf("test %d (%s)", t.Number, t.Name) }

// Points writes a score with at most two decimals.
func Points(score float64) string { return strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64) }

// Seconds writes a time as setters do: "12 ms", "1.25 s".
func Seconds(d time.Duration) string {
	if d = d.Round(time.Millisecond); d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%g s", float64(d.Round(10*time.Millisecond).Milliseconds())/1000)
}
