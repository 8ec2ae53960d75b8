package importer

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/support/diag"
)

func imported(t *testing.T, set files) *Result {
	t.Helper()
	result, err := importFrom(t, testenv.Folder(t, set), filepath.Join(t.TempDir(), "new"), Options{})
	must(t, err)
	return result
}

// told gives the findings at one level, a line each.
func (r *Result) told(level diag.Level) (text string) {
	for _, d := range r.Findings {
		if d.Level == level {
			text += d.Message + "\n"
		}
	}
	return text
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func kattis(all files) files { return withTests(all, "data/sample/1.in data/secret/1.in", ".ans") }

func statementOf(t *testing.T, r *Result) string {
	t.Helper()
	samples, err := statement.Samples(build(t, r.Spec).Tests)
	must(t, err)
	st, err := statement.In(r.Spec, "")
	must(t, err)
	d, err := st.Fill(statement.Options{Samples: samples})
	must(t, err)
	return d.Markdown("")
}

func smallPolygon(tests, assets string, all files) files {
	all["problem.xml"] = `<problem><judging><testset name="tests"><tests>` + tests + `</tests></testset></judging><assets>` + assets + `</assets></problem>`
	return withTests(all, "tests/01 tests/02", ".a")
}

func TestSamplesAreShownAsInThePackage(t *testing.T) {
	const tests = `<test sample="true"/><test/>`
	for name, c := range map[string]struct {
		set           files
		input, output string
	}{
		"Kattis .out":       {kattis(files{"problem.yaml": "", "data/sample/1.out": "any\n"}), "1\n", "any\n"},
		"Kattis .statement": {kattis(files{"problem.yaml": "", "data/sample/1.in.statement": "  é: #\n\nx", "data/sample/1.ans.statement": "a\n b \n"}), "  é: #\n\nx\n", "a\n b \n"},
		"Polygon examples":  {smallPolygon(tests, "", files{"statements/english/example.01": "1\r\n", "statements/english/example.01.a": "zero\r\n"}), "1\n", "zero\n"},
		"Polygon properties": {smallPolygon(tests, "", files{"statements/english/problem-properties.json": `{"sampleTests": [{"input": "one\r\n", "output": "0"}]}`}),
			"one\n", "0\n"},
		"Hydro": {withTests(files{
			"problem.yaml": "", "problem.md": "```input1\n1\n```\n\n```output1\nnone\n```\n",
			"testdata/config.yaml": "subtasks: [{score: 0, cases: [{input: 1.in, output: 1.out}]}, {score: 100, cases: [{input: 2.in, output: 2.out}]}]",
		}, "testdata/1.in testdata/2.in", ".out"), "1\n", "none\n"},
	} {
		t.Run(name, func(t *testing.T) {
			r := imported(t, c.set)
			if text := statementOf(t, r); strings.Count(text, "```\n") != 4 {
				t.Errorf("the sample is not shown once:\n%s", text)
			} else {
				wantAll(t, text, "```\n"+c.input+"```", "```\n"+c.output+"```")
			}
			built := build(t, r.Spec)
			if _, answer, _ := built.Tests[0].Contents(); string(answer) != "0\n" {
				t.Errorf("the sample is judged against %q", answer)
			}
			again, err := importFrom(t, packFor(t, built, "kattis"), t.TempDir(), Options{})
			must(t, err)
			wantAll(t, statementOf(t, again), "```\n"+c.input+"```", "```\n"+c.output+"```")
		})
	}
}

func TestConstantsAndSamplePlaces(t *testing.T) {
	r := imported(t, kattis(files{
		"problem.yaml":              "constants: {most: 0100, k: {value: 5, tex: five}}",
		"statement/problem.en.md":   "Up to {{most}}, {{k.tex}} or {{k.value}}.\n\n{{nextsample}}\n\nAfter.\n\n{{remainingsamples}}\n",
		"submissions/accepted/a.py": "print({{k}}, f'{{other}}')",
	}))
	text := statementOf(t, r)
	if wantAll(t, text, "Up to 0100, five or 5."); !strings.HasSuffix(text, "After.\n") {
		t.Errorf("the sample has moved:\n%s", text)
	}
	if source, _ := r.Spec.ReadFile("submissions/accepted/a.py"); string(source) != "print(5, f'{{other}}')" {
		t.Errorf("the solution is %s", source)
	}
}

func TestValidatorsKeepTheirArguments(t *testing.T) {
	const validator = `<validators><validator><source path="files/v.py"/></validator></validators>`
	for name, c := range map[string]struct {
		set  files
		want string
	}{
		"Polygon groups":           {smallPolygon(`<test group="a b" points="40"/><test group="2" points="60"/>`, validator, files{"files/v.py": ""}), `[["--group" "a b"]] [["--group" "2"]]`},
		"Polygon, without points":  {smallPolygon(`<test group="0"/><test/>`, validator, files{"files/v.py": "testset"}), `[["--group" "0" "--testset" "tests"]] [["--testset" "tests"]]`},
		"Kattis, for every test":   {kattis(files{"problem.yaml": "constants: {n: 7}", "input_validators/v.py": "", "data/testdata.yaml": "input_validator_flags: 'n={{n}} x'"}), `[["n=7" "x"]] [["n=7" "x"]]`},
		"Kattis, by name and test": {kattis(files{"problem.yaml": "", "input_validators/v/a.py": "", "data/secret/1.yaml": "input_validator_args: {v: [a], w: [b]}"}), `[[]] [["a"]]`},
	} {
		s := imported(t, c.set).Spec
		plain := *s
		plain.Validator = nil
		var got []string
		for _, test := range build(t, &plain).Tests {
			got = append(got, fmt.Sprintf("%q", s.ValidatorCalls(test.Entry, test.Subtasks)))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestKattisCheckers(t *testing.T) {
	for flags, want := range map[string]string{
		"": "caseless 0 false", "case_sensitive": "tokens 0 false", "case_sensitive space_change_sensitive": "exact 0 false",
		"float_tolerance 1e-3": "float 0.001 true", "float_absolute_tolerance 0.5 case_sensitive float_relative_tolerance 0.5": "float 0.5 false",
	} {
		r := imported(t, files{"problem.yaml": "{limits: {time_limit: 1}, validator_flags: '" + flags + "'}", "data/secret/1.in": "1\n", "data/secret/1.ans": "Area 0.5\n"})
		if c := r.Spec.Checker; fmt.Sprint(c.Builtin, " ", c.Tolerance, c.Caseless) != want || r.told(diag.Warning) != "" {
			t.Errorf("%q gives %+v and %v, want %s", flags, c, r.Findings, want)
		}
	}
	r := imported(t, kattis(files{"problem.yaml": "{validation: custom, validator_flags: eps 3}", "output_validators/c.py": ""}))
	if fmt.Sprint(r.Spec.CheckerArgs) != "[eps 3]" {
		t.Errorf("the checker gets %q", r.Spec.CheckerArgs)
	}
}

func TestGroupScoresUnderKeysOfEveryAge(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"scoring: {score: 30, aggregation: min}", "scoring: {score: 70, require_pass: secret/a}", "a=30[1] b=70[2 3] after[a]"},
		{"scoring: {score: 20, aggregation: sum}", "scoring: {score: 40, aggregation: sum}", "a=20sum[1] b=80sum[2 3]"},
		{"scoring: {score: 20, aggregation: sum}", "scoring: {score: 80, aggregation: sum}", "a=20sum[1] b=80sum[2 3]"},
		{"scoring: {score: 1, max_score: 10}", "max_score: '{{rest}}'", "a=10[1] b=90[2 3]"},
		{"{accept_score: 30, grader_flags: min}", "{accept_score: 70, grader_flags: min}", "a=30[1] b=70[2 3]"},
	} {
		r := imported(t, withTests(files{
			"problem.yaml":                "{problem_format_version: 2025-09, type: scoring, constants: {rest: 90}}",
			"data/secret/a/testdata.yaml": c.a, "data/secret/b/testdata.yaml": c.b,
		}, "data/secret/a/1.in data/secret/b/2.in data/secret/b/3.in", ".ans"))
		if got := summary(r.Spec); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s and %s give %s, want %s", c.a, c.b, got, c.want)
		}
	}
	// Folders without settings are no groups, so each test has an equal share.
	r := imported(t, withTests(files{"problem.yaml": "{problem_format_version: 2025-09, type: scoring}"}, "data/secret/a/1.in data/secret/b/2.in data/secret/b/3.in", ".ans"))
	if len(r.Spec.Subtasks) != 0 {
		t.Errorf("got %s", summary(r.Spec))
	}
}

func TestSubmissions(t *testing.T) {
	set := kattis(files{"problem.yaml": "", "include/python3/given.py": ""})
	for name, text := range (files{
		"submissions.yaml":    "{'mixed/{x,y}.py': {permitted: [AC, TLE]}, accepted/named: {entrypoint: b.py}, accepted/stated.py: {language: python2}}",
		"accepted/mod/run.py": "import lib.io", "accepted/mod/lib/io.py": "", "accepted/mod/lib/__init__.py": "",
		"accepted/named/a.py": "", "accepted/named/b.py": "", "accepted/vague/a.py": "", "accepted/vague/b.py": "",
		"accepted/java/Run.java": "class Run { Io io; void main() {} }", "accepted/java/Io.java": "class Io {}",
		"accepted/header/a.cpp": `#include "b.cpp"`, "accepted/header/b.cpp": "", "accepted/linked/a.cpp": "int main() {}", "accepted/linked/b.cpp": "",
		"accepted/reads/a.py": "open('table.txt')", "accepted/reads/table.txt": "", "accepted/stated.py": "", "accepted/uses.py": "import given",
		"mixed/x.py": "", "mixed/z.py": "# @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR\n",
	}) {
		set["submissions/"+name] = text
	}
	r := imported(t, set)
	var got []string
	for _, s := range r.Spec.Solutions {
		got = append(got, fmt.Sprint(strings.TrimPrefix(s.Path, "submissions/"), s.Verdicts))
	}
	const want = "accepted/header/a.cpp[AC] accepted/java/Run.java[AC] accepted/mod/run.py[AC] accepted/named/b.py[AC] accepted/uses.py[AC] mixed/x.py[AC TLE] mixed/z.py[WA RE MLE]"
	if strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
	wantAll(t, r.told(diag.Warning), "or imports: submissions/accepted/linked\n", "starts: submissions/accepted/vague\n",
		"data file to read: submissions/accepted/reads\n", "Python 2 is not a built-in language: submissions/accepted/stated.py\n")
	for _, name := range []string{"mod/lib/io.py", "java/Io.java", "linked/b.cpp", "given.py"} {
		if !r.Spec.Exists("submissions/accepted/" + name) {
			t.Errorf("%s was not copied", name)
		}
	}
}

func TestPython2IsToldFromPython3(t *testing.T) {
	for text, want := range map[string]bool{
		"#!/usr/bin/env python2\nprint(1)": true, "#!/usr/bin/pypy2.7\n": true, "print 1": true, "if a: print 'x', b": true, "print >>f, 1": true,
		"n = raw_input()": true, "try: f()\nexcept E, e: pass": true,
		"#!/usr/bin/python\nprint (1)": false, "'" + "''\nprint this\n''" + "'": false, "# python2: print x\nprint('a b')": false, "xrange = range\nxrange(3)": false,
		"print = write\n": false, "f = print  # c\n": false, "print  # c\n": false, "#!/usr/bin/python3\nif old: xrange(1)": false, "(\n  print if a else g)(1)": false,
	} {
		if got := isPython2(text, ""); got != want {
			t.Errorf("%q gives %v", text, got)
		}
	}
	r := imported(t, smallPolygon("<test/><test/>", `<solutions><solution tag="main"><source path="a.py" type="python.pypy2"/></solution></solutions>`, files{"a.py": ""}))
	if wantAll(t, r.told(diag.Warning), "Python 2"); len(r.Spec.Solutions) > 0 {
		t.Errorf("got %s", summary(r.Spec))
	}
}

func TestWhateverIsNotReadIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		set             files
		warnings, notes []string
	}{
		"Kattis": {kattis(files{
			"problem.yaml": "{languages: [c], limits: {code: 1}, credits: {authors: [{name: A}]}}", "data/secret/test_group.yaml": "args: [x]", "data/secret/1.yaml": "hint: h",
			"data/secret/1.files/a.txt": "", "data/sample/1.in.download": "other", "data/invalid_input/1.in": "", "odd/thing.bin": "", "README.md": "",
			"submissions/submissions.yaml": "accepted/*: {odd: 3}",
		}), []string{"may only be in c", "read: limits.code", "test_group.yaml has settings that import does not read: args", "hint", "1.files/a.txt", "1.in.download", "invalid_input/", "odd/thing.bin", "read: odd"},
			[]string{"behind: credits\n", "README.md"}},
		"DOMjudge": {kattis(files{"domjudge-problem.ini": "special_run = x\ncolor = red"}), []string{"special_run"}, []string{"color"}},
		"Polygon":  {smallPolygon(`<test weight="2"/><test/>`, "<scorer>x</scorer>", files{"files/gen.cpp": ""}), []string{"assets.scorer, judging.testset.tests.test.weight", "files/gen.cpp"}, nil},
		"Hydro":    {withTests(files{"config.yaml": "subtasks: [{odd: 1, cases: [{input: 1.in, output: 1.out}]}]", "lib.h": ""}, "1.in", ".out"), []string{"subtasks.odd", "lib.h"}, nil},
		"Luogu":    {withTests(files{"config.yml": "1.in: {score: 100, odd: 1}"}, "1.in", ".out"), []string{"1.in.odd"}, nil},
		"UOJ":      {files{"problem.conf": "n_tests 1 token abc", "input1.txt": "1\n", "output1.txt": "1\n", "Makefile": ""}, []string{"read: token", "Makefile"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := imported(t, c.set)
			wantAll(t, r.told(diag.Warning), c.warnings...)
			wantAll(t, r.told(diag.Note), c.notes...)
		})
	}
}
