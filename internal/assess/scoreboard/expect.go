package scoreboard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

// Expectation writes the expected result, or "" if there is none.
func (e Entrant) Expectation() string {
	switch {
	case e.Expected == nil:
		return ""
	case e.Expected.Score != nil && e.Expected.Score.Least == e.Expected.Score.Most:
		return Points(e.Expected.Score.Least) + " points"
	case e.Expected.Score != nil:
		return Points(e.Expected.Score.Least) + " to " + Points(e.Expected.Score.Most) + " points"
	case e.Expected.Passes == nil:
		return strings.Join(e.Expected.Verdicts, " or ")
	case len(e.Expected.Passes) == 0:
		return "passes nothing"
	}
	return "passes " + strings.Join(e.Expected.Passes, ", ")
}

// allows reports whether a verdict is among those listed.
func (e Entrant) allows(verdict jury.Verdict) bool {
	return e.Expected != nil && e.Expected.Allows(string(verdict))
}

// Findings gives each surprise, and a note for each source that has no expectation and does not compile.
func (m *Matrix) Findings() []diag.Diagnostic {
	var findings []diag.Diagnostic
	for _, row := range m.Rows {
		if row.Outputs != nil {
			if note := row.Outputs.unused(row.Path, len(row.Cells)); note != nil {
				findings = append(findings, *note)
			}
		}
		if row.Surprise != nil {
			findings = append(findings, *row.Surprise)
		} else if row.Verdict == jury.CE && row.Expected == nil {
			findings = append(findings, diag.Diagnostic{Level: diag.Note, Code: "compile-error", Message: row.Path + " does not compile", Detail: jury.Excerpt([]byte(row.CompileError))})
		}
	}
	return findings
}

// surprise compares a row with its expectation. Of a list of verdicts, every failure must be in
// the list, and there must be a failure unless the list has AC. A test that is not judged
// surprises nobody.
func (r *Row) surprise(tests *suite.Suite) *diag.Diagnostic {
	if r.Expected == nil {
		return nil
	}
	d := &diag.Diagnostic{Level: diag.Error, Code: "unexpected-verdict", Pos: r.Expected.Pos}
	failedOn := func(test int, want string) *diag.Diagnostic {
		cell := r.Cells[test]
		d.Message = fmt.Sprintf("%s gets %s on %s, want %s: %s", r.Path, cell.Verdict, Label(tests.Tests[test]), want, cell.Message)
		d.Detail = cell.Stderr
		return d
	}
	const strengthen = "the tests are too weak, or the solution is right; setter hack looks for an input that breaks it"
	switch {
	case r.Verdict == jury.CE && !r.allows(jury.CE):
		d.Message, d.Detail = r.Path+" does not compile", jury.Excerpt([]byte(r.CompileError))
		return d
	case r.Unjudged == 0 && !inRange(r.Score, r.Expected.Score):
		d.Message = fmt.Sprintf("%s scores %s, want %s", r.Path, Points(r.Score), r.Expectation())
		return d
	case r.Expected.Passes != nil:
		for i, group := range tests.Groups {
			switch wanted, passed := slices.Contains(r.Expected.Passes, group.Name), r.Subtasks[i].Passed; {
			case wanted == passed || len(group.Members) == 0:
			case passed:
				d.Message, d.Hint = fmt.Sprintf("%s passes subtask %s, want it to fail", r.Path, group.Name), strengthen
				return d
			default:
				if first := r.firstFailureIn(tests, group); first >= 0 {
					return failedOn(first, "it to pass subtask "+group.Name)
				}
			}
		}
		return nil
	case r.Verdict == jury.AC && !r.allows(jury.AC):
		d.Message, d.Hint = fmt.Sprintf("%s passes every test, want %s", r.Path, r.Expectation()), strengthen
		return d
	}
	for test, cell := range r.Cells {
		if cell.Failed() && !r.allows(cell.Verdict) {
			if !r.allows(jury.AC) {
				d.Hint = fmt.Sprintf("if that is a fair way for it to fail, expect [%s, %s]", strings.Join(r.Expected.Verdicts, ", "), cell.Verdict)
			}
			return failedOn(test, r.Expectation())
		}
	}
	return nil
}

// inRange allows for the rounding of a score as it is printed.
func inRange(score float64, want *spec.ScoreRange) bool {
	const rounding = 0.005
	return want == nil || want.Least-rounding <= score && score <= want.Most+rounding
}

// firstFailureIn finds why a group was not passed: one of its own tests, or else one of a group
// that it depends on. It gives -1 if the only reason is a test that is not judged.
func (r *Row) firstFailureIn(tests *suite.Suite, group *suite.Group) int {
	for i, test := range tests.Tests {
		if r.Cells[i].Failed() && !group.Passed(func(t *suite.Test) bool { return t != test }) {
			return i
		}
	}
	return -1
}
