package pack

import (
	"maps"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
)

// runIn runs a shell line among a package's files, and gives what it prints.
func (p packed) runIn(t *testing.T, line string) string {
	t.Helper()
	if p.err != nil {
		t.Fatal(p.err)
	}
	cmd := exec.Command("sh", "-c", line)
	files := maps.Clone(p.files)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasSuffix(name, "/") })
	cmd.Dir = testenv.Folder(t, files)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

func TestASourceCompilesFromThePackageAlone(t *testing.T) {
	testenv.Need(t, "g++")
	tests := built(t, oneTest("checker: jury/c.cpp\nlanguages: {cpp: {flags: -Iinc -iquote more -DSTEP=4 -D TWICE -include first.h -Wall}}", "1\n"), map[string]string{
		"jury/c.cpp": `#ifdef NEVER
#include "once.h"
#endif
/*
#include "broken.h"
*/
#include <lib/angle.h> // a comment
#include "once.h"
#include "quoted.h"
#if !__has_include("quoted.h") || !defined(ONLINE_JUDGE) || !TWICE
#error
#endif
constexpr int total = first + once + angle + quoted + STEP
#include "term.inc"
#include "term.inc"
;
static_assert(total == 1 + 2 + 3 + 5 + 4 + 200, "");
int main() {}
`,
		"first.h": "constexpr int first = 1;", "inc/once.h": "#pragma once\nconstexpr int once = 2;", "inc/broken.h": "*/ error",
		"inc/lib/angle.h": "#ifndef A\n#define A\n#include \"../once.h\"\n#include \"angle.h\"\nconstexpr int angle = 3;\n#endif\n",
		"more/quoted.h":   "constexpr int quoted = 5;", "jury/term.inc": "+ 100",
	})
	p := packFor(t, tests, "hydro")
	if p.runIn(t, "g++ -fsyntax-only -Werror checker.cc"); p.said() != "" {
		t.Errorf("it says %s", p.said())
	}
}

func TestPythonProgramsKeepTheirModulesAndArguments(t *testing.T) {
	testenv.Need(t, "python3")
	tests := built(t, oneTest("checker: c.py\nprotocol: kattis\nchecker_args: ['a \"b', é]\nsolutions: {a b.py: AC}", "1\n"), map[string]string{
		"c.py":        "from __future__ import annotations\nimport sys\nfrom lib import same\nsys.exit(42 if same.holds() and sys.argv[4:] == ['a \"b', 'é'] else 43)",
		"lib/same.py": "from . import one\ndef holds(): return one.value == input()", "lib/one.py": "value = '1'",
		"a b.py": "from lib.one import value\nprint(value)",
	})
	if got := packFor(t, tests, "hydro").runIn(t, "python3 checker.py.py3 1.in 1.out 1.out"); !strings.HasPrefix(got, "ok") {
		t.Errorf("the checker says %q", got)
	}
	p := packFor(t, tests, "kattis")
	const line = `python3 p/submissions/accepted/a-b/main.py | python3 p/output_validator/validator.py - - - 'a "b' é; echo $?`
	if got := p.runIn(t, line); got != "42\n" || !strings.Contains(p.files["p/data/secret/test_group.yaml"], `[a "b, é]`) {
		t.Errorf("got %q and %v", got, p.files)
	}
	if said := packFor(t, tests, "domjudge").said(); !strings.Contains(said, "would change checker_args") {
		t.Errorf("DOMjudge gets: %s", said)
	}
}

func TestValidatorsGetTheirArguments(t *testing.T) {
	testenv.Need(t, "g++")
	const text = format + `validator: v.cpp
subtasks: [{name: a, where: n < 5, validator_args: --group 1}, {name: b, validator_args: --group 2}]
tests: [{input: 1, output: 1}, {input: 9, output: 1}]`
	tests := built(t, text, map[string]string{"v.cpp": "int main(int c, char **v) { return c == 3 && v[2][0] == '2' ? 0 : 3; }"})
	p := packFor(t, tests, "kattis")
	if got := p.files["p/data/secret/02-b/02.yaml"]; strings.Join(strings.Fields(got), " ") != `input_validator_args: extra: - --group - "2"` {
		t.Errorf("the test has %q", got)
	}
	legacy := packFor(t, tests, "kattis-legacy")
	if got := legacy.files["p/data/secret/02-b/testdata.yaml"]; !strings.HasSuffix(got, "range: 0 50\ninput_validator_flags: \"--group 2\"\n") {
		t.Errorf("the group has %q", got)
	}
	if testenv.Quick() {
		return
	}
	const line = "for v in p/input_validators/*/*.cpp; do g++ $v; echo 9 | ./a.out --group 2 2>/dev/null; echo $?; done"
	if got := legacy.runIn(t, line); got != "42\n42\n" {
		t.Errorf("the validators exit with %q", got)
	}
}

func TestSubmissionsAreFiledUnderNamesThatCompile(t *testing.T) {
	tests := built(t, oneTest(`solutions: {quick_io.java: AC, m.rs: AC, script: AC, either.py: [AC, TLE], fails.py: [WA, TLE], bad.py: CE, run.sh: WA}`, "1\n"), map[string]string{
		"quick_io.java": "public class Main { Io io; public static void main(String[] a) {} }", "Io.java": "class Io {}", "m.rs": "mod io;", "io.rs": "",
		"script": "#!/usr/bin/env python3\n", "either.py": "", "fails.py": "# @EXPECTED_RESULTS@: CORRECT", "bad.py": "", "run.sh": "#!/bin/sh\n",
	})
	// DOMjudge sees a folder only if the zip has an entry for it.
	const accepted = "accepted/quick-io/ accepted/quick-io/Main.java accepted/quick-io/Io.java accepted/m/ accepted/m/main.rs accepted/m/io.rs accepted/script.py "
	for judge, want := range map[string][]string{
		"kattis":        {accepted + "mixed/either.py rejected/fails.py submissions.yaml", "need not compile, so the package lacks bad.py", "permitted: [AC, TLE]", "entrypoint: Main\n"},
		"domjudge":      {accepted + "mixed/either.py mixed/fails.py mixed/bad.py", "# EXPECTED_RESULTS: CORRECT\n# @EXPECTED_RESULTS@: WRONG-ANSWER, NO-OUTPUT, TIMELIMIT\n"},
		"kattis-legacy": {strings.TrimSpace(accepted), "allows others, so the package lacks either.py, fails.py", "shell script, so the package lacks run.sh"},
	} {
		p := packFor(t, tests, judge)
		var names []string
		all := p.said()
		for _, name := range p.names {
			if _, rest, ok := strings.Cut(name, "submissions/"); ok {
				names, all = append(names, rest), all+p.files[name]
			}
		}
		if strings.Join(names, " ") != want[0] || slices.ContainsFunc(want[1:], func(text string) bool { return !strings.Contains(all, text) }) {
			t.Errorf("%s gets %s and\n%s\nwant %q", judge, names, all, want)
		}
	}
}

func TestAReferenceIsAcceptedUnlessItIsListedOtherwise(t *testing.T) {
	tests := built(t, oneTest("interactor: right.py\nsolutions: {slow.py: TLE}", "1\n"), nil)
	tests.Spec.References = []spec.Program{{Path: "right.py"}, {Path: "slow.py"}}
	names := slices.DeleteFunc(packFor(t, tests, "domjudge").names, func(name string) bool { return !strings.HasPrefix(name, "submissions/") })
	if want := []string{"submissions/accepted/right.py", "submissions/time_limit_exceeded/slow.py"}; !slices.Equal(names, want) {
		t.Errorf("got %v", names)
	}
}

func TestWhatAProgramLacksIsNamed(t *testing.T) {
	programs := map[string]string{
		"c.cpp": "int main() {}", "grader.cpp": "", "macro.cpp": "#include HEADER\nint main() {}", "new.cpp": "#include <ranges>\nint main() {}",
		"data.py": "import reads", "reads.py": "open(__file__[:-8] + 'words.txt')", "words.txt": "", "Uses.java": "class Uses { Io io; void main() {} }", "Io.java": "class Io {}",
		"pkg.java": "package a; public class B { void main() {} }", "c.zig": "",
	}
	for _, c := range []struct{ keys, judge, said, file string }{
		{"languages: {cpp: {flags: grader.cpp}}", "plain", "with grader.cpp, which is not packed", ""},
		{"checker: c.cpp\nlanguages: {cpp: {flags: -O3 -lgmp -fwrapv}}", "hydro", "without -lgmp -fwrapv\n", ""},
		{"solutions: {c.cpp: AC}\nlanguages: {cpp: {compile: 'g++ -funsigned-char -o {binary} {source}'}}", "kattis", "without -funsigned-char\n", ""},
		{"checker: c.cpp\nlanguages: {cpp: {flags: -std=c++17}}", "luogu", "as C++17 here, and Luogu may have only C++14", ""},
		{"checker: new.cpp", "syzoj", "as C++20 here", ""},
		{"checker: macro.cpp", "hydro", "a header that a macro names", ""},
		{"checker: data.py", "hydro", "words.txt, which is not packed", ""},
		{"checker: data.py", "kattis", "reads.py written into it", "words.txt"},
		{"checker: Uses.java", "hydro", "needs Io.java", ""},
		{"checker: Uses.java\nprotocol: kattis", "kattis", "", "Io.java"},
		{"solutions: {pkg.java: AC}", "domjudge", "starts in the class a.B", "B.java"},
		{"checker: c.zig\nlanguages: {zig: {extensions: zig, run: 'zig run {source}'}}", "hydro", "not with the spec's commands", "checker.zig"},
	} {
		p := packFor(t, built(t, oneTest(c.keys, "1\n"), programs), c.judge)
		if !strings.Contains(p.said(), c.said) || c.file != "" && !slices.ContainsFunc(p.names, func(name string) bool { return path.Base(name) == c.file }) {
			t.Errorf("for %s and %q it packs %v and says\n%s\nwant %q and %q", c.judge, c.keys, p.names, p.said(), c.file, c.said)
		}
	}
	steps := packFor(t, built(t, oneTest("checker: new.cpp\nlanguages: {cpp: {flags: -lgmp}}", "1\n"), programs), "cms").Steps
	if !strings.Contains(strings.Join(steps, "\n"), "check/checker.cpp -lgmp -std=gnu++20") {
		t.Errorf("the steps are %q", steps)
	}
}

func TestContestantsSeeWhatIsShown(t *testing.T) {
	tests := built(t, format+`tests: [{sample: true, input: 1, output: secret, shown: {output: public}}, {input: 2, output: 2}]`, nil)
	for judge, file := range map[string]string{"kattis": "p/data/sample/01.ans.download", "cms": "p/att/sample1.out", "domjudge": "problem_statement/problem.html"} {
		if got := packFor(t, tests, judge).files[file]; !strings.Contains(got, "public") || strings.Contains(got, "secret") {
			t.Errorf("%s has %q in %s", judge, got, file)
		}
	}
	if fps := packFor(t, tests, "hustoj").files["p.xml"]; !strings.Contains(fps, "public") || strings.Contains(fps, "<sample_output>") {
		t.Errorf("HUSTOJ gets %s", fps)
	}
	for _, judge := range []string{"domjudge", "kattis-legacy"} {
		if said := packFor(t, tests, judge).said(); !strings.Contains(said, "warning sample-not-shown") {
			t.Errorf("%s says %s", judge, said)
		}
	}
}
