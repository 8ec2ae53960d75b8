package importer

import (
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/exchange/pack"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

func build(t *testing.T, s *spec.Spec) *suite.Suite {
	t.Helper()
	built, err := suite.Build(t.Context(), s, suite.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, built.Close()) })
	return built
}

func packFor(t *testing.T, built *suite.Suite, name string) string {
	t.Helper()
	judges, err := pack.Choose([]string{name})
	must(t, err)
	packer := pack.New(built, t.TempDir(), pool.New(1))
	defer packer.Close()
	packed, err := packer.Pack(t.Context(), judges[0])
	must(t, err)
	return packed.Path
}

const roundTripTests = 8

// behaviour is what a suite means to a contestant: its tests, and the score of every set of
// passed tests. Test k has the input k, and test 0 is the sample.
func behaviour(t *testing.T, built *suite.Suite) (tests files, scores []float64) {
	t.Helper()
	tests, number := files{}, map[*suite.Test]int{}
	for _, test := range built.Tests {
		input, err := test.Input.Bytes()
		must(t, err)
		answer, err := test.Output.Bytes()
		must(t, err)
		tests[string(input)] = fmt.Sprintf("%q sample=%v", answer, test.Sample)
		number[test], err = strconv.Atoi(strings.TrimSpace(string(input)))
		must(t, err)
	}
	for passed := range 1 << roundTripTests {
		scores = append(scores, built.Earned(func(test *suite.Test) float64 { return float64(passed >> number[test] & 1) }))
	}
	return tests, scores
}

func TestPackThenImportKeepsTestsLimitsAndScores(t *testing.T) {
	const everyJudge = "luogu hydro uoj kattis kattis-legacy domjudge polygon"
	for name, c := range map[string]struct{ subtasks, checker, judges string }{
		"no subtasks": {"[]", "tokens", everyJudge},
		"one subtask": {"[{name: all, score: 100}]", "float(1e-4)", everyJudge},
		"by test":     {"[{name: a, score: 31, scoring: sum, where: n <= 3}, {name: b, score: 69, scoring: sum}]", "yesno", everyJudge},
		"apart": {"[{name: a, score: 15, where: n <= 2}, {name: b, score: 25, scoring: sum, where: 3 <= n <= 5}, {name: c, score: 60, where: n >= 6}]",
			"tokens", everyJudge},
		"the sample counts in one": {"[{name: a, score: 40, tests: [t0, t1, t2]}, {name: b, score: 60, tests: ['t[1-7]']}]", "caseless", "hydro kattis kattis-legacy"},
		// Luogu and DOMjudge have no dependencies to keep.
		"nested":                                 {"[{name: a, score: 10, where: n <= 2}, {name: b, score: 30, where: n <= 5}, {name: c, score: 60}]", "lines", "hydro uoj kattis kattis-legacy polygon"},
		"the sample counts through a dependency": {"[{name: a, score: 40, scoring: sum, where: n <= 2}, {name: b, score: 60, where: n > 2, depends: a}]", "tokens", "hydro kattis kattis-legacy"},
	} {
		text := fmt.Sprintf("limits: {time: 3s, memory: 300MB}\ninput: n\nconstraints: 0 <= n <= 9\nchecker: %s\nsubtasks: %s\ntests:\n", c.checker, c.subtasks)
		for k := range roundTripTests {
			text += fmt.Sprintf("  - {name: t%d, sample: %v, input: '%[1]d', output: '%[1]d %[1]d '}\n", k, k == 0)
		}
		original, err := spec.Load(filepath.Join(testenv.Folder(t, files{"spec.yaml": text}), "spec.yaml"))
		must(t, err)
		built := build(t, original)
		wantTests, wantScores := behaviour(t, built)
		for judge := range strings.FieldsSeq(c.judges) {
			t.Run(name+"/"+judge, func(t *testing.T) {
				result, err := importFrom(t, packFor(t, built, judge), t.TempDir(), Options{})
				must(t, err)
				s := result.Spec
				if said := result.told(diag.Warning); strings.Contains(said, "left behind") || strings.Contains(said, "does not read") {
					t.Errorf("not all of our own package is understood:\n%s", said)
				}
				tests, scores := behaviour(t, build(t, s))
				if !maps.Equal(tests, wantTests) || len(s.Tests) != roundTripTests {
					t.Errorf("got the tests %q, want %q", tests, wantTests)
				}
				if s.Limits != original.Limits || s.Validator != nil || s.Checker.Path != "" || s.Checker.Tolerance != original.Checker.Tolerance {
					t.Errorf("got %s, want %s", summary(s), summary(original))
				}
				if fmt.Sprint(scores) != fmt.Sprint(wantScores) {
					t.Errorf("%s scores\n%v, want\n%v", summary(s), scores, wantScores)
				}
			})
		}
	}
}

func TestPackThenImportKeepsTheKind(t *testing.T) {
	programs := files{
		"c.cpp": "int main() { return 0; }\n", "grader.cpp": "int main() {}\n", "task.h": "int f();\n", "grader.py": "import solution\n",
		"talk.cpp": "int main() { return 1; }\n",
	}
	const least = "\npartial: true\nsubtasks: [{name: a, score: 40, scoring: sum, where: n <= 2}, {name: b, score: 60, scoring: min, where: n > 2}]"
	for keys, judges := range map[string]string{
		"checker: c.cpp" + least:                         "luogu hydro uoj kattis kattis-legacy domjudge polygon",
		"checker: c.cpp\nprotocol: kattis" + least:       "luogu hydro uoj kattis kattis-legacy domjudge polygon",
		"interactor: talk.cpp\nchecker: c.cpp" + least:   "luogu hydro uoj kattis kattis-legacy domjudge polygon",
		"grader: [grader.cpp, task.h]":                   "luogu uoj",
		"grader: [grader.cpp, task.h, grader.py]":        "hydro kattis kattis-legacy polygon",
		"kind: output-only\nchecker: c.cpp" + least:      "hydro uoj kattis",
		"checker: c.cpp\npasses: 3":                      "hydro kattis domjudge",
		"interactor: c.cpp\nprotocol: kattis\npasses: 2": "hydro kattis domjudge",
		"languages: {python: {time_factor: 2.5}}":        "hydro",
	} {
		programs["spec.yaml"] = "input: n\nconstraints: 0 <= n <= 9\n" + keys + "\ntests:\n"
		for k := range 5 {
			programs["spec.yaml"] += fmt.Sprintf("  - {sample: %v, input: %d, output: 1}\n", k == 0, k)
		}
		original, err := spec.Load(testenv.Folder(t, programs))
		must(t, err)
		built := buildUnrun(t, original)
		for judge := range strings.FieldsSeq(judges) {
			result, err := importFrom(t, packFor(t, built, judge), t.TempDir(), Options{})
			must(t, err)
			if got, want := kindOf(t, buildUnrun(t, result.Spec)), kindOf(t, built); got != want {
				t.Errorf("for %q, %s gives back\n%s, want\n%s", keys, judge, got, want)
			}
		}
	}
}

// buildUnrun builds a spec whose tests are all written out, without compiling its programs.
func buildUnrun(t *testing.T, s *spec.Spec) *suite.Suite {
	t.Helper()
	plain := *s
	plain.Checker, plain.Interactor, plain.Validator, plain.References, plain.Passes = spec.Checker{Builtin: "tokens"}, nil, nil, nil, 1
	if plain.Kind == spec.Interactive {
		plain.Kind = spec.Batch
	}
	built := build(t, &plain)
	built.Spec = s
	return built
}

// kindOf describes how a suite runs solutions, and what one earns that gets half of each test in turn.
func kindOf(t *testing.T, built *suite.Suite) string {
	t.Helper()
	s := built.Spec
	languages, err := language.ForSpec(s)
	must(t, err)
	text := fmt.Sprintln(s.Kind, "partial", s.Partial, "passes", s.Passes, "own checker", s.Checker.Path != "", s.Protocol)
	for _, l := range languages.Graded() {
		text += fmt.Sprintln("grader for", l.Name)
	}
	for _, l := range languages.Timed() {
		text += fmt.Sprintln(l.Name, l.TimeFactor)
	}
	for _, halved := range suite.Scored(built.Tests) {
		input, err := halved.Input.Bytes()
		must(t, err)
		if text += string(input); s.Partial {
			text += fmt.Sprintln(built.Earned(func(test *suite.Test) float64 { return map[bool]float64{true: 0.5, false: 1}[test == halved] }))
		}
	}
	return text
}
