package scoreboard

import (
	"context"
	"slices"
	"time"

	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/tests/suite"
)

// Attempt is how one solution did, as plain data that can be stored.
type Attempt struct {
	CompileError string
	Cells        []Cell
	Limit        time.Duration
	// Unsettled says that some times are near the limit or over it, and have yet to be measured alone.
	Unsettled bool
}

// Try judges an entrant on one test after another, so that many entrants can be tried at once.
func Try(ctx context.Context, tests *suite.Suite, j *jury.Jury, entrant Entrant) (Attempt, error) {
	if err := checkAnswers(tests); err != nil {
		return Attempt{}, err
	}
	return alone(ctx, tests, j, &Row{Entrant: entrant, Cells: make([]Cell, len(tests.Tests))}, func(s *session) (err error) {
		for test := 0; test < len(tests.Tests) && err == nil; test++ {
			s.Rows[0].Cells[test], err = s.run(ctx, 0, test, withMargin(s.limit))
		}
		return err
	})
}

// Settle measures an attempt's doubtful times again. Nothing else may be running.
func Settle(ctx context.Context, tests *suite.Suite, j *jury.Jury, entrant Entrant, a Attempt) (Attempt, error) {
	a, err := alone(ctx, tests, j, &Row{Entrant: entrant, Cells: a.Cells}, func(s *session) error { return s.rerunBorderline(ctx, 0) })
	a.Unsettled = false
	return a, err
}

func alone(ctx context.Context, tests *suite.Suite, j *jury.Jury, row *Row, judge func(*session) error) (Attempt, error) {
	s := &session{Matrix: &Matrix{Suite: tests, Rows: []*Row{row}}, jury: j, limit: tests.Spec.Limits.Time}
	row.Limit = s.limit
	if err := s.compile(ctx, row); err != nil {
		return Attempt{}, err
	}
	if row.solution != nil {
		defer row.solution.Discard()
	}
	err := judge(s)
	unsettled := slices.ContainsFunc(row.Cells, func(c Cell) bool { return row.isNear(c) || c.Verdict == jury.TLE })
	return Attempt{row.CompileError, row.Cells, row.Limit, unsettled}, err
}

// Scored gives the attempt's verdict and scores.
func (a Attempt) Scored(tests *suite.Suite) *Row {
	row := &Row{CompileError: a.CompileError, Cells: a.Cells, Limit: a.Limit}
	row.total(tests)
	return row
}
