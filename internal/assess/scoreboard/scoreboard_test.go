package scoreboard

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	os.Exit(m.Run())
}

const twoSubtasks = `name: p
input: n
constraints: 1 <= n <= 9
subtasks:
  - {name: small, score: 40, where: n <= 2}
  - {name: full, score: 60}
tests:
  - {name: one, input: "1\n", output: 1}
  - {name: two, input: "2\n", output: 2}
  - {name: nine, input: "9\n", output: 9}
`

func build(t *testing.T, dir string, store *cache.Cache) (*suite.Suite, *jury.Jury) {
	t.Helper()
	s, err := spec.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	j := jury.New(s, jury.Options{Cache: store})
	t.Cleanup(func() {
		if err := j.Close(); err != nil {
			t.Error(err)
		}
	})
	tests, err := suite.Build(t.Context(), s, suite.Options{Jury: j, Cache: store})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := tests.Close(); err != nil {
			t.Error(err)
		}
	})
	return tests, j
}

func TestSurprises(t *testing.T) {
	tests, _ := build(t, testenv.Folder(t, map[string]string{"spec.yaml": twoSubtasks}), nil)
	verdicts := func(list string) *spec.Solution { return &spec.Solution{Verdicts: strings.Fields(list)} }
	passes := func(list string) *spec.Solution {
		return &spec.Solution{Passes: append([]string{}, strings.Fields(list)...)}
	}
	for _, c := range []struct {
		got      string
		expected *spec.Solution
		score    float64
		surprise string
	}{
		{"AC AC AC", verdicts("AC"), 100, ""},
		{"AC AC WA", nil, 40, ""},
		{"AC AC WA", verdicts("AC"), 40, "s gets WA on test 3 (nine), want AC"},
		{"AC AC AC", verdicts("WA"), 100, "s passes every test, want WA"},
		{"AC MLE TLE", verdicts("TLE MLE"), 0, ""},
		{"WA AC TLE", verdicts("WA"), 0, "s gets TLE on test 3 (nine), want WA"},
		{"AC AC AC", verdicts("AC TLE"), 100, ""},
		{"CE CE CE", verdicts("CE"), 0, ""},
		{"CE CE CE", verdicts("WA"), 0, "s does not compile"},
		{"CE CE CE", passes(""), 0, "s does not compile"},
		{"WA AC AC", passes(""), 0, ""},
		{"AC AC RE", passes("small"), 40, ""},
		{"AC AC AC", passes("small"), 100, "s passes subtask full, want it to fail"},
		{"AC WA WA", passes("small"), 0, "s gets WA on test 2 (two), want it to pass subtask small"},
	} {
		row := &Row{Entrant: Entrant{Path: "s", Expected: c.expected}}
		for verdict := range strings.FieldsSeq(c.got) {
			row.Cells = append(row.Cells, Cell{Verdict: jury.Verdict(verdict), Share: map[string]float64{"AC": 1}[verdict]})
		}
		row.total(tests)
		got := row.surprise(tests)
		if row.Score != c.score || (got == nil) != (c.surprise == "") || got != nil && !strings.HasPrefix(got.Message, c.surprise) {
			t.Errorf("%s, expected %q: got %g points and %v", c.got, row.Expectation(), row.Score, got)
		}
	}
}

func TestSuggestedLimit(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		right, slow time.Duration
		summary     string
	}{
		{3, 0, "1 s, as in the spec"},
		{700, 0, "2 s (the spec has 1 s)"},
		{400, 1250, "1 s, as in the spec"},
		{700, 2000, "1.5 s (the spec has 1 s)"},
		{20, 300, "100 ms (the spec has 1 s)"},
		{500, 900, "680 ms, with little room"},
		{800, 900, "no time limit separates them"},
		{900, 300, "no time limit separates them"},
		{1, 9, "no time limit separates them"},
	} {
		a := Advice{Right: &Timing{CPU: c.right * ms}}
		if c.slow > 0 {
			a.TooSlow = &Timing{CPU: c.slow * ms}
		}
		if a.suggest(); !strings.Contains(a.Summary(time.Second), c.summary) {
			t.Errorf("%d and %d ms: got %q, want %q", c.right, c.slow, a.Summary(time.Second), c.summary)
		}
	}
}

// burner echoes its input, after using that much CPU time on the largest test.
func burner(milliseconds int) string {
	return fmt.Sprintf(`#include <stdio.h>
#include <time.h>
int main(void) {
	int n = getchar();
	while (n == '9' && clock() < %d * (CLOCKS_PER_SEC / 1000));
	putchar(n);
}`, milliseconds)
}

func TestBorderlineRunsAreRepeatedAndSlowOnesMeasured(t *testing.T) {
	testenv.Need(t, "gcc")
	tests, j := build(t, testenv.Folder(t, map[string]string{
		"spec.yaml": twoSubtasks + "limits: {time: 400ms}\nsolutions: {quick.c: AC, near.c: AC, over.c: [AC, TLE], slow.c: {passes: [small]}}",
		"quick.c":   burner(0), "near.c": burner(310), "over.c": burner(410), "slow.c": burner(1000),
	}), nil)
	entrants, err := Listed(tests.Spec)
	if err != nil {
		t.Fatal(err)
	}
	m, err := Run(t.Context(), tests, j, entrants, Options{Pool: pool.New(2)})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []struct {
		verdict jury.Verdict
		rerun   bool
	}{{jury.AC, false}, {jury.AC, true}, {jury.TLE, true}, {jury.TLE, true}} {
		row := m.Rows[i]
		if cell := row.Cells[2]; row.Surprise != nil || cell.Verdict != want.verdict || (cell.Reruns > 0) != want.rerun || cell.Stopped || row.Cells[0].Reruns > 0 {
			t.Errorf("%s: got %+v and the surprise %v", row.Path, cell, row.Surprise)
		}
	}
	if a := m.Advice; a.Right.Path != "near.c" || a.TooSlow.Path != "slow.c" || a.TooSlow.CPU < time.Second || a.Limit < 620*time.Millisecond || a.Limit > 800*time.Millisecond {
		t.Errorf("got %v, %v and a limit of %v", a.Right, a.TooSlow, a.Limit)
	}
}
