package audit_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/setter/setter/internal/assess/audit"
	"github.com/setter/setter/internal/assess/hack"
	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
	"github.com/setter/setter/internal/tests/testfiles"

	"github.com/setter/setter/internal/dev/testenv/shell"
)

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	os.Exit(shell.RunTests(m))
}

type files = map[string]string

// blank marks the place where the two versions of a problem differ.
const blank = "___"

// script is a program in the shell, which starts faster than any other that needs no compiler.
func script(body string) string { return "#!/bin/sh\n" + body + "\n" }

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// build fills in a problem's blank, and builds its tests or takes those in its folder "set".
func build(t *testing.T, problem files, filling string) (*suite.Suite, audit.Options) {
	t.Helper()
	filled := files{}
	for name, text := range problem {
		filled[name] = strings.ReplaceAll(text, blank, filling)
	}
	dir := testenv.Folder(t, filled)
	s := must(spec.Load(dir))(t)
	options := suite.Options{Pool: pool.New(2), Jury: jury.New(s, jury.Options{})}
	t.Cleanup(func() { _ = options.Jury.Close() })
	var tests *suite.Suite
	if problem["set/1.in"] == "" {
		tests = must(suite.Build(t.Context(), s, options))(t)
	} else {
		set := must(testfiles.Open(filepath.Join(dir, "set"), testfiles.Limits{}))(t)
		t.Cleanup(func() { _ = set.Close() })
		tests = must(suite.FromSet(t.Context(), s, set, options))(t)
	}
	t.Cleanup(func() { _ = tests.Close() })
	return tests, audit.Options{Jury: options.Jury, Pool: options.Pool}
}

// finding is a problem that raises a code with one filling of its blank, and not with another.
type finding struct {
	code          string
	level         diag.Level
	problem       files
	raises, clean string
	// says is a part of the message or of the hint.
	says string
}

func check(t *testing.T, cases []finding, find func(*testing.T, *suite.Suite, audit.Options) []diag.Diagnostic) {
	t.Helper()
	testenv.Need(t, "sh")
	for _, c := range cases {
		t.Run(c.code, func(t *testing.T) {
			with := func(filling string) []diag.Diagnostic {
				tests, options := build(t, c.problem, filling)
				return slices.DeleteFunc(find(t, tests, options), func(d diag.Diagnostic) bool { return d.Code != c.code })
			}
			if got := with(c.raises); len(got) != 1 || got[0].Level != c.level || !strings.Contains(got[0].Message+"; "+got[0].Hint, c.says) {
				t.Errorf("with %q, got %+v, want one %s that says %q", c.raises, got, c.level, c.says)
			}
			if got := with(c.clean); len(got) > 0 {
				t.Errorf("with %q, got %+v, want none", c.clean, got)
			}
		})
	}
}

func audited(t *testing.T, tests *suite.Suite, options audit.Options) []diag.Diagnostic {
	t.Helper()
	return must(audit.Run(t.Context(), tests, options))(t).Findings
}

const (
	digit = "input: n\nconstraints: 1 <= n <= 9\n"
	// ends tests the least and the greatest digit.
	ends   = "tests: [{where: n = 1}, {where: n = 9}]\n"
	solved = "reference: right.sh\n"
	// low is a subtask, and its tests go on with a blank.
	low = "subtasks: [{name: low, where: n <= 5}, {name: all}]\ntests: [{where: n = 1}, {where: n = 9}, {where: ___}]\n"
)

var echo = script("read n; echo $n")

func TestFindingsOnInputs(t *testing.T) {
	const (
		sizes = "input: \"n m\\na[n]\\nb[m]\"\nconstraints: 1 <= n, m <= 9 and 1 <= a, b <= 2\n"
		tags  = "input: \"n\\nrepeat n: \\\"add\\\" | \\\"ask\\\"\"\nconstraints: 1 <= n <= 2\n"
	)
	only := func(text string) files { return files{"spec.yaml": text} }
	check(t, []finding{
		{"no-format", diag.Note, only(`___tests: [{input: "1\n"}]`), "", digit, "does not describe its input"},
		{"bound-not-reached", diag.Warning, only(digit + "tests: [{where: n = 1}, {where: ___}]"),
			"n = 7", "n = 9", "no test reaches the bound n <= 9; the nearest is"},
		{"bound-not-reached", diag.Warning, only(digit + low), "n = 4", "n = 5", "no test of subtask low reaches the bound n <= 5"},
		{"bound-not-reached", diag.Note, only("input: n k\nconstraints: 1 <= n, k <= 9\nsubtasks: [{name: low, where: n <= 5}, {name: all}]\n" +
			`tests: [{input: "1 1\n"}, {input: "9 9\n"}, {input: "5 ___\n"}]`), "8", "9", "only tests outside subtask low reach k <= 9"},
		{"largest-apart", diag.Warning, only(sizes + "tests: [{where: n = 1 and m = 9}, {where: n = 9 and ___}]"), "m = 1", "m = 9", "n = 9 and m = 9"},
		{"unused-tag", diag.Warning, only(tags + `tests: [{input: "2\nadd\n___\n"}]`), "add", "ask", "shape: mix(ask=5)"},
		{"no-equal-values", diag.Note, only("input: a[300]\nconstraints: 1 <= a <= 1e9\ntests: [{shape: ___}]"), "uniform", "few", "{a: few}"},
		{"duplicate-test", diag.Warning, files{"spec.yaml": digit + solved, "right.sh": echo, "set/1.in": "1\n", "set/2.in": "___\n"}, "1", "2", "has the same input as"},
	}, audited)
}

func TestFindingsOnAnswers(t *testing.T) {
	const array = "input: a[3]\nconstraints: 1 <= a <= 1000\n" + solved
	answers := func(text, reference string) files { return files{"spec.yaml": text, "right.sh": script(reference)} }
	fixed := answers(digit+solved+ends, "read n; echo ___")
	check(t, []finding{
		{"constant-scores", diag.Warning, fixed, "7", "$n", "always printing 7 scores 100 of 100"},
		{"answer-spread", diag.Note, fixed, "$n", "7", "2 tests have 2 different answers, the largest 9"},
		{"one-answer", diag.Warning, answers(digit+solved+low, "read n; echo $((n / 3))"), "n = 2", "n = 3", "every test of subtask low has the answer 0"},
		{"small-answers", diag.Warning, answers(array+`tests: [{input: "___ 1 1\n"}]`, "read a rest; echo $a"), "5", "1000", "the largest answer is 5"},
		{"answer-missing", diag.Warning, answers(array+`tests: [{input: "1 ___ 1\n"}]`, "read a b c; [ $a = $b ] && echo -1 || echo 1"),
			"2", "1", "want: answer = -1"},
		{"reference-fails", diag.Error, answers(array+`tests: [{input: "1 1 1\n"}]`, "read a rest; [ $a -le ___ ] && echo 1"),
			"1", "1000", "on a valid input of the shape"},
	}, audited)
}

func TestFindingsOnSolutions(t *testing.T) {
	testenv.Need(t, "python3")
	const listed = digit + solved + ends + "solutions: {wrong.py: WA}\n"
	check(t, []finding{
		{"wrong-solution-passes", diag.Warning, files{"spec.yaml": listed, "right.sh": echo, "wrong.py": "print(input().replace('___', '0'))"},
			"5", "9", "wrong.py is listed as WA, but passes every test"},
		{"wrong-solution-passes", diag.Warning, files{
			"spec.yaml": digit + solved + low + "solutions: {wrong.sh: {passes: [low]}}", "right.sh": echo, "wrong.sh": script("read n; echo $((n == 7 ? 0 : n))"),
		}, "n = 6", "n = 7", "wrong.sh passes subtask all"},
		{"compile-error", diag.Error, files{"spec.yaml": listed, "right.sh": echo, "wrong.py": "print(0___"}, "", ")", "wrong.py does not compile"},
		{"solution-not-run", diag.Note, files{
			"spec.yaml": digit + solved + ends + "solutions: {wrong.own: WA}\nlanguages: {own: {extensions: own, run: '___ {source}'}}", "right.sh": echo, "wrong.own": "echo 0",
		}, "no-such-interpreter", "sh", "wrong.own was not run"},
	}, audited)
}

func TestFindingsOnTheJurysPrograms(t *testing.T) {
	// The checker's arguments are the input, the output and the answer.
	checker := files{"spec.yaml": digit + solved + ends + "checker: check.sh", "right.sh": echo, "check.sh": script(blank)}
	const fair = `[ "$(cat "$2")" = "$(cat "$3")" ]`
	check(t, []finding{
		{"validator-accepts-damage", diag.Warning, files{"spec.yaml": digit + ends + "validator: valid.sh", "valid.sh": script(blank)},
			"read n; [ $n -ge 1 ]", `case "$(cat; echo .)" in [1-9]"` + "\n" + `.") ;; *) exit 3 ;; esac`, "n = 10"},
		{"checker-accepts-junk", diag.Warning, checker, `read first < "$2"; [ "$first" = "$(cat "$3")" ]`, fair, "accepts junk after a right answer"},
		{"checker-crashes", diag.Error, checker, `[ -s "$2" ] || exit 3; ` + fair, fair, "fails on an empty output"},
		{"checker-rejects-answer", diag.Error, checker, `[ "$(cat "$2"; echo .)" = "$(cat "$3"; echo .)" ]`, fair, "rejects a right answer with no last newline"},
	}, audited)
}

func TestFindingsOnMutants(t *testing.T) {
	testenv.Slow(t, "runs Python some hundred times")
	testenv.Need(t, "python3")
	problem := func(tests, solution string) files {
		return files{"spec.yaml": "input: n\nconstraints: 1 <= n <= 3\nreference: right.py\n" + tests, "right.py": "n = int(input())\n" + solution + "\n"}
	}
	const all = "tests: [{where: n = 1}, {where: n = 2}, {where: n = 3}]"
	check(t, []finding{
		{"mutant-survives", diag.Warning, problem("tests: [{where: n = 1}, {where: n = 3}___]", "print(n > 2)"), "", ", {where: n = 2}", "add the test `2`"},
		{"mutant-equivalent", diag.Note, problem(all, "print(n > ___)"), "3", "2", "possibly equivalent"},
	}, func(t *testing.T, tests *suite.Suite, o audit.Options) []diag.Diagnostic {
		// Each search ends long before its budget, since there are only three inputs.
		options := audit.MutantOptions{Jury: o.Jury, Pool: o.Pool, Hacker: must(hack.New(tests.Spec, o.Jury, o.Pool))(t), Budget: time.Minute}
		mutants := must(audit.Mutants(t.Context(), tests, must(o.Jury.Source("right.py"))(t), options))(t)
		return must(audit.MutantFindings(mutants, nil))(t)
	})
}

func TestTheGravestFindingsComeFirst(t *testing.T) {
	testenv.Need(t, "sh")
	tests, options := build(t, files{
		"spec.yaml": digit + solved + "tests: [{where: n = 1}, {where: n = 2}]\nchecker: check.sh", "right.sh": echo, "check.sh": script(`cmp -s "$2" "$3"`),
	}, "")
	var levels []diag.Level
	for _, d := range audited(t, tests, options) {
		levels = append(levels, d.Level)
	}
	if want := []diag.Level{diag.Error, diag.Warning, diag.Note}; !slices.Equal(slices.Compact(levels), want) {
		t.Errorf("got %v, want %v", levels, want)
	}
}
