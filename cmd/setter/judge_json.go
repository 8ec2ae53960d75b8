package main

import (
	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
)

type judgedProblem struct {
	Name        string            `json:"name"`
	Solutions   []judgedSolution  `json:"solutions"`
	TimeLimit   timeAdvice        `json:"time_limit"`
	Findings    []diag.Diagnostic `json:"findings"`
	Interrupted bool              `json:"interrupted,omitempty"`
}

type judgedSolution struct {
	Path         string            `json:"path"`
	Verdict      jury.Verdict      `json:"verdict"`
	Score        float64           `json:"score"`
	Expected     string            `json:"expected,omitempty"`
	Surprise     bool              `json:"surprise"`
	Unjudged     int               `json:"unjudged,omitempty"`
	CompileError string            `json:"compile_error,omitempty"`
	Subtasks     []judgedSubtask   `json:"subtasks"`
	Tests        []judgedTest      `json:"tests"`
	Sanitized    *judgedInspection `json:"sanitized,omitempty"`
}

type judgedSubtask struct {
	Name   string  `json:"name"`
	Passed bool    `json:"passed"`
	Score  float64 `json:"score"`
}

type judgedTest struct {
	Name    string       `json:"name"`
	Verdict jury.Verdict `json:"verdict"`
	CPU     int64        `json:"cpu_ms"`
	Wall    int64        `json:"wall_ms"`
	Memory  int64        `json:"memory_kb"`
	Share   float64      `json:"share"`
	Reruns  int          `json:"reruns,omitempty"`
	Message string       `json:"message,omitempty"`
}

type timeAdvice struct {
	Limit int64 `json:"limit_ms"`
	// Suggested is null where no limit separates the solutions, or none is known to be right.
	Suggested *int64       `json:"suggested_ms"`
	Right     *timedOnTest `json:"slowest_right,omitempty"`
	TooSlow   *timedOnTest `json:"fastest_too_slow,omitempty"`
}

type timedOnTest struct {
	Path    string `json:"path"`
	Test    string `json:"test"`
	CPU     int64  `json:"cpu_ms"`
	AtLeast bool   `json:"at_least"`
}

func judgementJSON(m *scoreboard.Matrix, findings []diag.Diagnostic, interrupted bool) judgedProblem {
	s := m.Suite.Spec
	document := judgedProblem{Name: s.Name, TimeLimit: timeAdvice{Limit: s.Limits.Time.Milliseconds()}, Findings: orEmpty(findings), Interrupted: interrupted}
	for _, row := range m.Rows {
		solution := judgedSolution{
			Path: row.Path, Verdict: row.Verdict, Score: row.Score, Expected: row.Expectation(), Surprise: row.Surprise != nil,
			CompileError: row.CompileError, Subtasks: []judgedSubtask{}, Tests: []judgedTest{}, Unjudged: row.Unjudged,
			Sanitized: inspectionJSON(m, row.Inspection),
		}
		for i, group := range m.Suite.Groups {
			if !group.Implied {
				solution.Subtasks = append(solution.Subtasks, judgedSubtask{group.Name, row.Subtasks[i].Passed, row.Subtasks[i].Score})
			}
		}
		for i, c := range row.Cells {
			if !c.Judged() {
				continue
			}
			solution.Tests = append(solution.Tests, judgedTest{m.Suite.Tests[i].Name, c.Verdict, c.CPU.Milliseconds(), c.Wall.Milliseconds(), c.Memory >> 10, c.Share, c.Reruns, c.Message})
		}
		document.Solutions = append(document.Solutions, solution)
	}
	if a := m.Advice; a != nil {
		document.TimeLimit.Right, document.TimeLimit.TooSlow = timingJSON(a.Right), timingJSON(a.TooSlow)
		if a.Limit > 0 {
			document.TimeLimit.Suggested = new(a.Limit.Milliseconds())
		}
	}
	return document
}

func timingJSON(t *scoreboard.Timing) *timedOnTest {
	if t == nil {
		return nil
	}
	return &timedOnTest{t.Path, t.Test.Name, t.CPU.Milliseconds(), t.AtLeast}
}
