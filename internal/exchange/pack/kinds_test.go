package pack

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
)

var kindFiles = map[string]string{
	"c.cpp": "int main() {}\n", "task.h": "int twice(int);\n", "grader.py": "import solution\nprint(solution.twice(int(input())))\n",
	"grader.cpp": "#include <cstdio>\n#include \"task.h\"\nint main() { std::printf(\"%d\\n\", twice(21)); }\n",
}

// kindKeys has the keys of each kind, in the order of the manual's columns.
var kindKeys = []string{
	"interactor: c.cpp", "checker: c.cpp\npartial: true", "grader: [grader.cpp, task.h]", "kind: output-only", "checker: c.cpp\npasses: 2",
}

func TestAJudgeTakesTheKindsThatTheManualSays(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/judges.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "## Kinds of problem")
	for column, keys := range kindKeys {
		tests := built(t, oneTest(keys, "2\n"), kindFiles)
		for _, judge := range Names() {
			_, row, found := strings.Cut(table, "| `"+judge+"` |")
			if !found {
				t.Fatalf("the manual has no row for %s", judge)
			}
			cell := strings.TrimSpace(strings.Split(row, "|")[column])
			if p := packFor(t, tests, judge); (cell == "no") != (p.err != nil) || p.err != nil && !strings.Contains(p.err.Error(), "spec.yaml:") {
				t.Errorf("for %q the manual says %q of %s, which gives %v", keys, cell, judge, p.err)
			}
		}
	}
}

// Each entry lists the files that the judge's own code looks for, and after a bar the settings that it reads.
func TestEachJudgeIsToldOfTheKind(t *testing.T) {
	const least = "checker: c.cpp\npartial: true\nsubtasks: [{name: a, score: 100, scoring: min}]"
	for keys, judges := range map[string]map[string]string{
		"interactor: c.cpp": {"cms": "p/sol/ p/check/manager.cpp|user_io: std_io", "uoj": "interactor17.cpp|fopencookie", "polygon": "files/interactor.cpp|<interactor>"},
		least: {
			"uoj": "chk.cpp|subtask_type_1 min|score_type real-2", "dmoj": "checker.cpp|type: coci", "cms": "p/check/checker.cpp|score_precision",
			"kattis": "|score_aggregation: min|type: scoring", "kattis-legacy": "|validation: custom score|setter_points", "domjudge": "data/secret/01-a/01/01.in|setter_worth=100",
		},
		"grader: [grader.cpp, task.h]": {
			"luogu": "interactive_lib.cpp", "hydro": "compile.sh task.h|user_extra_files: [grader.cpp, task.h, compile.sh]",
			"uoj": "require/implementer.cpp require/task.h|with_implementer on", "syzoj": `grader-cpp.h|extraSourceFiles|dest: "task.h"`, "lemon": `|"taskType": 2|"interactorName": "task.h"`,
			"dmoj": "task.h|signature_grader", "cms": "p/sol/grader.cpp p/sol/task.h", "kattis": "p/include/cpp/grader.cpp p/include/cpp/task.h|languages: [cpp]",
		},
		"kind: output-only": {
			"hydro": "|type: submit_answer|subType: multi", "uoj": "|submit_answer on", "syzoj": "|userOutput", "lemon": `|"taskType": 1`,
			"cms": "|output_only: true", "kattis": "|submit-answer",
		},
		"checker: c.cpp\npasses: 3": {
			"hydro": "|multi_pass: 3|state.txt", "domjudge": "|validation: custom multi-pass|validation_passes: 3", "kattis": "|type: multi-pass|validation_passes: 3",
		},
		"languages: {python: {time_factor: 2.5}}": {"hydro": "|py.py3: 2.5"},
	} {
		tests := built(t, oneTest(keys, "2\n"), kindFiles)
		for judge, want := range judges {
			p, parts := packFor(t, tests, judge), strings.Split(want, "|")
			all := strings.Join(slices.Collect(maps.Values(p.files)), "")
			if slices.ContainsFunc(strings.Fields(parts[0]), func(name string) bool { return !slices.Contains(p.names, name) }) ||
				slices.ContainsFunc(parts[1:], func(text string) bool { return !strings.Contains(all, text) }) {
				t.Errorf("for %q, %s gets %v, want %q: %v", keys, judge, p.names, parts, p.err)
			}
		}
	}
}

func TestGradersBuildAsTheJudgesBuildThem(t *testing.T) {
	testenv.Need(t, "g++", "python3", "bash")
	tests := built(t, oneTest("grader: [grader.cpp, task.h, grader.py]", "2\n"), kindFiles)
	const solution = `printf '#include "task.h"\nint twice(int n) { return 2 * n; }\n' > foo.cc && `
	for _, c := range []struct{ judge, line string }{
		{"hydro", solution + "HYDRO_LANG=cc.cc17o2 bash compile.sh && ./foo"},
		{"hydro", "echo 'def twice(n): return 2 * n' > foo.py && HYDRO_LANG=py.py3 bash compile.sh && echo 21 | python3 foo"},
		{"uoj", "cd require && " + solution + "g++ implementer.cpp foo.cc && ./a.out"},
		{"syzoj", solution + "cp grader-cpp.h task.h && g++ foo.cc && ./a.out"},
		{"luogu", "echo 'int twice(int n) { return 2 * n; }' > foo.cc && g++ interactive_lib.cpp foo.cc && ./a.out"},
	} {
		if got := packFor(t, tests, c.judge).runIn(t, c.line); got != "42\n" {
			t.Errorf("on %s the solution prints %q", c.judge, got)
		}
	}
}

func TestACheckerThatDoesNothingIsDropped(t *testing.T) {
	p := packFor(t, built(t, oneTest("interactor: c.cpp\nchecker: empty.py", "2\n"), map[string]string{"c.cpp": "int main() {}\n", "empty.py": "#\n"}), "uoj")
	if p.err != nil || strings.Contains(p.files["interactor.cpp"], "empty.py") {
		t.Errorf("got %v and\n%s", p.err, p.files["interactor.cpp"])
	}
}
