package audit

import (
	"context"
	"slices"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

// checkSolutions looks for listed wrong solutions that the tests let through.
func (a *auditor) checkSolutions(ctx context.Context) error {
	entrants, err := scoreboard.Listed(a.spec)
	if err != nil {
		return err
	}
	entrants = slices.DeleteFunc(entrants, func(e scoreboard.Entrant) bool {
		return e.Outputs != nil || e.Expected.Passes == nil && slices.ContainsFunc(e.Expected.Verdicts, func(v string) bool { return v == string(jury.AC) || v == string(jury.CE) })
	})
	findings := make([]*diag.Diagnostic, len(entrants))
	err = a.Pool.Each(ctx, len(entrants), func(k int) (err error) {
		findings[k], err = a.checkSolution(ctx, entrants[k])
		return err
	})
	for _, d := range findings {
		if d != nil {
			a.Findings = append(a.Findings, *d)
		}
	}
	return err
}

// checkSolution runs a solution only until it fails where it should.
func (a *auditor) checkSolution(ctx context.Context, e scoreboard.Entrant) (*diag.Diagnostic, error) {
	finding := &diag.Diagnostic{Level: diag.Warning, Code: "wrong-solution-passes", Pos: e.Expected.Pos}
	r := &solutionRun{auditor: a, ctx: ctx, results: map[*suite.Test]bool{}}
	if err := r.prepare(e); err != nil && diag.From(err).Blame == diag.Machine && ctx.Err() == nil {
		finding.Level, finding.Code = diag.Note, "solution-not-run"
		finding.Message, finding.Hint = e.Path+" was not run: "+diag.From(err).Diagnostics[0].Message, diag.From(err).Diagnostics[0].Hint
		return finding, nil
	} else if err != nil {
		return nil, err
	}
	if r.solution != nil && r.solution.CompileError != "" {
		finding.Level, finding.Code = diag.Error, "compile-error"
		finding.Message, finding.Detail = e.Path+" does not compile", jury.Excerpt([]byte(r.solution.CompileError))
		return finding, nil
	}
	// letThrough words the finding, once some tests have failed to stop the solution.
	letThrough := func(tests []*suite.Test, message string) (*diag.Diagnostic, error) {
		finding.Message, finding.Hint = e.Path+message, "setter hack SPEC "+e.Path+" --save finds a test that it fails, and adds it"
		if at := slices.IndexFunc(tests, a.lacksAnswer); at >= 0 {
			finding.Message += ", leaving aside those with no answer, such as " + tests[at].Name
			finding.Hint = "give the spec a reference, or each test an answer file"
		}
		if !slices.ContainsFunc(tests, func(test *suite.Test) bool { return !a.lacksAnswer(test) }) {
			finding.Level, finding.Code, finding.Message = diag.Note, "solution-not-run", e.Path+" was not run where it should fail: no test there has an answer"
		}
		return finding, r.err
	}
	if e.Expected.Passes == nil && !slices.ContainsFunc(a.tests.Tests, func(test *suite.Test) bool { return !r.passes(test) }) {
		return letThrough(a.tests.Tests, " is listed as "+e.Expectation()+", but passes every test")
	}
	for _, g := range a.subtasks() {
		if e.Expected.Passes != nil && !slices.Contains(e.Expected.Passes, g.Name) && g.Passed(r.passes) {
			return letThrough(g.Members, " passes subtask "+g.Name+", which it is listed to fail")
		}
	}
	return nil, r.err
}

// lacksAnswer reports whether nothing can be judged on a test. The setter's own checker or
// interactor may need no answer.
func (a *auditor) lacksAnswer(test *suite.Test) bool {
	return test.Output == nil && a.spec.UsesBuiltinChecker()
}

// solutionRun runs one solution on tests as they are asked for. After an error, it fails them
// all.
type solutionRun struct {
	*auditor
	ctx      context.Context
	solution *jury.Solution
	results  map[*suite.Test]bool
	err      error
}

// prepare takes the solution's verdicts from the matrix if they are there, and else compiles
// it.
func (r *solutionRun) prepare(e scoreboard.Entrant) (err error) {
	if r.Matrix != nil {
		at := slices.IndexFunc(r.Matrix.Rows, func(row *scoreboard.Row) bool { return row.Path == e.Path })
		if at >= 0 && r.Matrix.Rows[at].Verdict != jury.CE {
			for k, cell := range r.Matrix.Rows[at].Cells {
				r.results[r.tests.Tests[k]] = cell.Verdict == jury.AC
			}
			return nil
		}
	}
	r.solution, err = r.Jury.Compile(r.ctx, e.Source)
	return err
}

// passes reports whether a test lets the solution through, as one with no answer must.
func (r *solutionRun) passes(test *suite.Test) bool {
	if passed, known := r.results[test]; known || r.err != nil {
		return passed
	}
	if r.lacksAnswer(test) {
		return true
	}
	var input, output []byte
	if input, output, r.err = test.Contents(); r.err == nil {
		var outcome jury.Outcome
		outcome, r.err = r.Jury.Run(r.ctx, r.solution, input, output)
		r.results[test] = outcome.Verdict == jury.AC
	}
	return r.results[test]
}
