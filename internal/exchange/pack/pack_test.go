package pack

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

var update = flag.Bool("update", false, "rewrite the expected layouts")

const (
	format = "name: p\ninput: n\nconstraints: 1 <= n <= 100\n"
	// mixed has both kinds of subtask, a dependency on each, and a score that does not divide.
	mixed = format + `title: Doubling
limits: {time: 1500ms, memory: 128MB}
files: twice
subtasks:
  - {name: tiny, score: 25, scoring: sum, where: n <= 3}
  - {name: small, score: 30, where: n <= 10}
  - {name: full, score: 45}
tests:
  - {name: a, sample: true, input: "1\n", output: "2\n"}
  - {name: b, input: "2\n", output: "4\n"}
  - {name: c, input: "50\n", output: "100\n"}
  - {name: d, input: "3\n", output: "6\n"}
  - {name: e, input: "10\n", output: "20\n"}
solutions: {right.py: AC, slow.py: {passes: [tiny]}, wrong.py: WA}
`
)

// oneTest is a spec with some keys, and one test with that answer.
func oneTest(keys, answer string) string {
	return fmt.Sprintf("%s%s\ntests: [{name: a, input: \"1\\n\", output: %q}]\n", format, keys, answer)
}

// built gives the suite of a spec whose tests are all written out, so that it runs no program.
func built(t *testing.T, text string, files map[string]string) *suite.Suite {
	t.Helper()
	all := map[string]string{"spec.yaml": text, "statement.md": "Double $n$.\n\n## Input\n\n{{input}}\n", "right.py": "", "slow.py": "", "wrong.py": ""}
	maps.Copy(all, files)
	s, err := spec.Load(testenv.Folder(t, all))
	if err != nil {
		t.Fatal(err)
	}
	// The jury would compile these, and only their text matters here.
	plain := *s
	plain.Checker, plain.Interactor, plain.Validator = spec.Checker{Builtin: "tokens"}, nil, nil
	if plain.Passes = 1; plain.Kind == spec.Interactive {
		plain.Kind = spec.Batch
	}
	tests, err := suite.Build(t.Context(), &plain, suite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tests.Close() })
	tests.Spec = s
	return tests
}

// packed is a package, with the files of its zip.
type packed struct {
	Package
	names []string
	files map[string]string
	err   error
}

func packFor(t *testing.T, tests *suite.Suite, judge string) packed {
	t.Helper()
	judges, err := Choose([]string{judge})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	packer := New(tests, dir, pool.New(0))
	defer packer.Close()
	var p packed
	if p.Package, p.err = packer.Pack(t.Context(), judges[0]); p.err == nil {
		p.names, p.files = unzip(t, p.Path)
	} else if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("a refusal leaves %v", left)
	}
	return p
}

func unzip(t *testing.T, file string) (names []string, files map[string]string) {
	t.Helper()
	r, err := zip.OpenReader(file)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = r.Close() }()
	files = map[string]string{}
	for _, f := range r.File {
		in, _ := f.Open()
		text, err := io.ReadAll(in)
		if _, repeated := files[f.Name]; err != nil || repeated {
			t.Fatalf("%s is repeated or unreadable: %v", f.Name, err)
		}
		names, files[f.Name] = append(names, f.Name), string(text)
	}
	return names, files
}

// said gives the refusal, or the code and message of each finding.
func (p packed) said() string {
	if p.err != nil {
		return fmt.Sprintf("refused with %d: %v", diag.From(p.err).Blame, p.err)
	}
	var text strings.Builder
	for _, d := range p.Findings {
		fmt.Fprintf(&text, "%s %s: %s\n", d.Level, d.Code, d.Message)
	}
	return text.String()
}

// Each file of testdata/layouts shows all that one judge gets, but for programs and pages.
func TestLayouts(t *testing.T) {
	tests := built(t, mixed, nil)
	for _, judge := range Names() {
		p := packFor(t, tests, judge)
		var got bytes.Buffer
		fmt.Fprint(&got, p.said())
		for _, step := range p.Steps {
			fmt.Fprintln(&got, "step:", step)
		}
		for _, file := range p.Beside {
			fmt.Fprintln(&got, "beside:", filepath.Base(file))
			if path.Ext(file) == ".zip" {
				names, files := unzip(t, file)
				for _, name := range slices.DeleteFunc(names, func(name string) bool {
					return strings.Contains(name, "/testdata/") || strings.Contains(name, "/testcase/")
				}) {
					p.names, p.files["second/"+name] = append(p.names, "second/"+name), files[name]
				}
			} else if text, _ := os.ReadFile(file); path.Ext(file) == ".txt" {
				got.Write(text)
			}
		}
		for _, name := range p.names {
			switch text := p.files[name]; {
			case slices.Contains([]string{".cpp", ".py", ".html", ".tex"}, path.Ext(name)) || text == "":
				fmt.Fprintln(&got, "--", name)
			case len(text) < 5:
				fmt.Fprint(&got, "-- ", name, ": ", text)
			default:
				fmt.Fprint(&got, "-- ", name, "\n", text)
			}
		}
		golden := filepath.Join("testdata", "layouts", judge+".txt")
		if *update {
			if err := os.WriteFile(golden, got.Bytes(), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(golden); !bytes.Equal(got.Bytes(), want) {
			t.Errorf("the package differs from %s:\n%s", golden, &got)
		}
	}
}

func TestNothingIsLostSilently(t *testing.T) {
	programs := map[string]string{
		"c.cpp": "int main() {}", "c.py": "", "c.rs": "fn main() {}", "partial.cpp": "int main() { quitp(0.5); }",
		"reads.cpp": "int main() { ans.readInt(); }", "imports.py": "import c", "words.cpp": `int main() { fopen("words.txt", "r"); }`, "words.txt": "",
	}
	many := format + "limits: {time: 2s}\ntests:\n"
	for n := 1; n <= 50; n++ {
		many += fmt.Sprintf("  - {name: t%d, input: \"%[1]d\\n\", output: \"1\\n\"}\n", n)
	}
	overlapping := format + `subtasks: [{name: odd, score: 50, where: n % 2 = 1}, {name: low, score: 50, where: n < 9}, {name: none, score: 5, where: n = 8}]
tests: [{name: a, input: "1\n", output: "1\n"}, {name: b, input: "2\n", output: "1\n"}, {name: c, input: "99\n", output: "1\n"}]`
	const allAndLeast = format + `checker: partial.cpp
partial: true
subtasks: [{name: all, where: n = 1}, {name: least, scoring: min, where: n = 2}]
tests: [{input: 1, output: 1}, {input: 2, output: 1}]`
	for _, c := range []struct{ spec, judges, want string }{
		{oneTest("checker: float(1e-6)", "0.5\n"), "qduoj", "refused with 2"},
		{oneTest("checker: c.cpp", "1\n"), "qduoj", "never gives a checker the answer"},
		{oneTest("checker: c.cpp", "1\n"), "plain", "warning program-left-out"},
		{oneTest("interactor: c.cpp", "1\n"), "qduoj lemon", "refused with 2"},
		{oneTest("interactor: c.cpp\nchecker: imports.py", "1\n"), "luogu uoj", "a Python checker cannot be made part of a C++ interactor"},
		{oneTest("interactor: c.py\nchecker: c.cpp", "1\n"), "hydro kattis", "a C++ checker cannot be made part of a Python interactor"},
		{oneTest("interactor: reads.cpp", "1\n"), "cms", "reads the answer file"},
		{oneTest("checker: c.py", "1\n"), "luogu uoj", "runs only a C++ checker"},
		{oneTest("checker: c.rs", "1\n"), "kattis cms", "only a C++ or Python checker"},
		{oneTest("checker: imports.py", "1\n"), "hydro", "with c.py written into it"},
		{oneTest("checker: words.cpp", "1\n"), "hydro", "warning file-left-out"},
		{oneTest("checker: partial.cpp", "1\n"), "kattis hustoj dmoj", "warning no-partial-scores"},
		{oneTest("checker: partial.cpp", "1\n"), "luogu hydro lemon cms syzoj", "warning partial-scores"},
		{oneTest("checker: c.rs", "1\n"), "hydro", "warning verdict-words"},
		{oneTest("grader: [c.cpp, c.py]", "1\n"), "luogu uoj lemon dmoj", "the grader for Python is left out"},
		{oneTest("grader: c.rs", "1\n"), "luogu hydro uoj lemon dmoj", "takes a grader only in cpp"},
		{oneTest("languages: {python: {time_factor: 2}}", "1\n"), "plain luogu uoj syzoj qduoj hustoj domjudge kattis kattis-legacy cms polygon", "2 s for Python"},
		{allAndLeast, "luogu hydro syzoj lemon dmoj cms", `so "all" may earn a share too`},
		{allAndLeast, "polygon", "does not say what a share earns in a group"},
		{allAndLeast, "hydro lemon", "rounds each share down"},
		{oneTest("checker: exact", "1 \n2\n"), "uoj", "would reject the reference"},
		{oneTest("", "1 2 \n3\n"), "qduoj", "warning trailing-space"},
		{oneTest("", "1 2\n"), "qduoj", "warning own-comparison"},
		{oneTest("", "\x01\n"), "hustoj", "XML cannot carry"},
		{oneTest("files: p", "1\n"), "luogu uoj dmoj domjudge kattis kattis-legacy", "warning no-file-io"},
		{oneTest("limits: {time: 500ms}", "1\n"), "uoj", "0.5 s is raised to 1 s"},
		{oneTest("limits: {memory: 65000KB}", "1\n"), "hydro cms", "raised to 64 MB"},
		{oneTest("limits: {memory: 1024MB}", "1\n"), "hydro", "above 512 MB"},
		{oneTest("", "1\n"), "kattis kattis-legacy", "warning no-solution"},
		{oneTest("title: 地毯", "1\n"), "kattis cms", "warning no-font"},
		{format + `tests: [{name: a, input: "1\n"}]`, "plain kattis", "there is no answer for a"},
		{many, "hydro", "add up to 100 s, and Hydro judges nothing above 60 s"},
		{many, "hydro", "101 files, and Hydro takes 99"},
		{many, "syzoj", "101 files, and SYZOJ takes 100"},
		{overlapping, "luogu hydro uoj lemon dmoj kattis", `subtask "low" is judged without a`},
		{overlapping, "hustoj domjudge", "warning no-dependencies"},
		{format + `subtasks: [{name: a, scoring: sum, where: n < 3}, {name: b, scoring: sum, depends: a}]
tests: [{name: s, sample: true, input: 1, output: 1}, {input: 2, output: 1}, {input: 3, output: 1}]`, "hydro", "even if the sample s fails"},
		{overlapping, "plain cms", `subtask "none" has no tests`},
	} {
		tests := built(t, c.spec, programs)
		for judge := range strings.FieldsSeq(c.judges) {
			if said := packFor(t, tests, judge).said(); !strings.Contains(said, c.want) {
				t.Errorf("for %s and\n%s\nit says\n%s\nwant %s", judge, c.spec, said, c.want)
			}
		}
	}
}

func TestRareEndingsArePackedAsTheirLanguage(t *testing.T) {
	for file, want := range map[string]string{"c.py3": "checker.py", "c.C": "checker.cpp"} {
		p := packFor(t, built(t, oneTest("checker: "+file, "2\n"), map[string]string{file: "\n"}), "dmoj")
		if !slices.Contains(p.names, want) {
			t.Errorf("%s gives %v and %v, want %s", file, p.names, p.err, want)
		}
	}
}

func TestNamesThatEveryJudgeAccepts(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range []string{"Two-Sum_2", "地毯", "棋盘", "地毯 2", "+"} {
		id := (&problem{Spec: &spec.Spec{Name: name}}).id()
		if seen[id] || !regexp.MustCompile(`^[a-z][a-z0-9]*$`).MatchString(id) {
			t.Errorf("%q becomes %q", name, id)
		}
		seen[id] = true
	}
}

func TestDialoguesBecomeSamples(t *testing.T) {
	text := strings.Replace(mixed, "files: twice", "interactor: c.cpp", 1)
	p := packFor(t, built(t, text, map[string]string{"c.cpp": "", "statement.md": "```interaction\n< 1\n> ? 2\n< <\n```\n"}), "kattis")
	for ending, want := range map[string]string{".interaction": "<1\n>? 2\n<<\n", ".in.download": "1\n<\n", ".ans.download": "? 2\n"} {
		if got := p.files["p/data/sample/01"+ending]; got != want {
			t.Errorf("%s is %q, want %q", ending, got, want)
		}
	}
}

func TestSizeCaps(t *testing.T) {
	b := &bundle{problem: newProblem(built(t, mixed, nil)), judge: Judges()[1]}
	b.judge.layOut(b)
	b.findings = nil
	if b.checkSizes(b.most); len(b.findings) > 0 {
		t.Errorf("a zip at the caps draws %v", b.findings)
	}
	over := b.most
	over.Zipped++
	if b.checkSizes(over); len(b.findings) != 1 || !strings.Contains(b.findings[0].Message, "the zip has 51 MB, and Luogu takes 50 MB") {
		t.Errorf("a zip above the cap draws %v", b.findings)
	}
}

// A judge's own comparison is used only where it means the same on these answers.
func TestBuiltinCheckers(t *testing.T) {
	for _, c := range []struct{ checker, answer, own string }{
		{"tokens", "7\n", "luogu hydro uoj syzoj hustoj lemon dmoj domjudge kattis kattis-legacy cms"},
		{"tokens", "7 8\n", "uoj domjudge kattis kattis-legacy"},
		{"caseless", "7\n", "luogu hydro uoj syzoj hustoj lemon dmoj domjudge kattis kattis-legacy cms"},
		{"caseless", "Seven\n", "domjudge kattis kattis-legacy"},
		{"float(1e-6, caseless)", "Area 0.5\n", "domjudge kattis kattis-legacy"},
		{"lines", "7 8\n", "luogu hydro hustoj"},
		{"exact", "7\n", "dmoj domjudge kattis kattis-legacy"},
		{"yesno", "YES\nno\n", "domjudge kattis kattis-legacy"},
		{"yesno", "YES\nyess\n", ""},
		{"float(1e-6)", "0.5 -1e3\n", "domjudge kattis kattis-legacy"},
		{"float(1e-6)", "0.5 -1000\n", ""},
	} {
		tests := built(t, oneTest("checker: "+c.checker, c.answer), nil)
		var own []string
		for _, judge := range slices.DeleteFunc(Names(), func(name string) bool { return name == "plain" || name == "qduoj" }) {
			p := packFor(t, tests, judge)
			if p.err != nil {
				t.Fatal(p.err)
			}
			if !strings.Contains(strings.Join(slices.Collect(maps.Values(p.files)), ""), "// setter checker: "+c.checker[:5]) {
				own = append(own, judge)
			}
		}
		if got := strings.Join(own, " "); got != c.own {
			t.Errorf("%s on %q is left to %q, want %q", c.checker, c.answer, got, c.own)
		}
	}
}

func TestHeadersGoWithTheChecker(t *testing.T) {
	tests := built(t, oneTest("checker: jury/c.cpp", "1\n"), map[string]string{
		"jury/c.cpp":   "#include \"testlib.h\"\n#include \"lib/a.h\"\n#include \"b.h\"\nint main() {}",
		"jury/lib/a.h": "#pragma once\n#include \"../b.h\"\nint a;", "jury/b.h": "#pragma once\nint b;", "testlib.h": "int header;",
	})
	for _, c := range []struct {
		judge, checker, header string
		inlined                bool
	}{
		{"luogu", "checker.cpp", "", false}, {"syzoj", "checker.cpp", "", true},
		{"kattis", "p/output_validator/validator.cpp", "p/output_validator/testlib.h", false}, {"dmoj", "checker.cpp", "testlib.h", false},
	} {
		p := packFor(t, tests, c.judge)
		text := p.files[c.checker]
		if strings.Count(text, "int b;") != 1 || strings.Index(text, "int b;") > strings.Index(text, "int a;") || strings.Contains(text, "#pragma once") ||
			strings.Contains(text, "int header;") != c.inlined || strings.Contains(text, `"testlib.h"`) == c.inlined {
			t.Errorf("%s gets\n%s%v", c.judge, text, p.err)
		}
		if at := slices.IndexFunc(p.names, func(name string) bool { return path.Base(name) == "testlib.h" }); (at < 0) != (c.header == "") || at >= 0 && p.names[at] != c.header {
			t.Errorf("%s gets the files %v", c.judge, p.names)
		}
	}
}

func TestEachJudgeIsToldOfTheProgram(t *testing.T) {
	program := map[string]string{"c.cpp": "int main() {}"}
	for key, judges := range map[string]map[string][]string{
		"checker": {
			"luogu": {"checker.cpp"}, "hydro": {"checker.cc", "checker_type: testlib\nchecker: checker.cc"}, "uoj": {"chk.cpp"},
			"syzoj": {"checker.cpp", "specialJudge:\n  language: cpp17\n  fileName: checker.cpp"}, "hustoj": {"p.xml", `<spj language="C++">`},
			"lemon": {"p/data/p/checker.cpp", `"comparisonMode": 5`, `"specialJudge": "p/checker"`}, "cms": {"p/check/checker.cpp"},
			"dmoj":   {"checker.cpp", "files: [checker.cpp]\n    lang: CPP17\n    type: testlib\n  name: bridged"},
			"kattis": {"p/output_validator/validator.cpp"}, "domjudge": {"output_validators/checker/checker.cpp", "validation: custom\n"},
		},
		"interactor": {
			"luogu": {"interactive_lib.cpp"}, "hydro": {"interactor.cc", "type: interactive"}, "uoj": {"interactor.cpp", "interaction_mode on"},
			"syzoj": {"interactor.cpp", "interactor:\n  language: cpp17"}, "hustoj": {"p.xml", "<interactor "}, "cms": {"p/check/manager.cpp"},
			"dmoj":   {"interactor.cpp", "interactive:\n  files: [interactor.cpp]"},
			"kattis": {"p/output_validator/validator.cpp", "type: interactive"}, "domjudge": {"output_validators/interactor/interactor.cpp", "validation: custom interactive"},
		},
	} {
		tests := built(t, oneTest(key+": c.cpp", "1\n"), program)
		for judge, want := range judges {
			p := packFor(t, tests, judge)
			all := strings.Join(slices.Collect(maps.Values(p.files)), "")
			if !slices.Contains(p.names, want[0]) || slices.ContainsFunc(want[1:], func(text string) bool { return !strings.Contains(all, text) }) || strings.Contains(all, "use_builtin_checker") {
				t.Errorf("%s gets %v for the %s, want %q: %v", judge, p.names, key, want, p.err)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const title, answer = `no: "a" <b> ]]> & ${HOME}\ #1 地毯`, "<![CDATA[ & ]]>\n"
	tests := built(t, oneTest(fmt.Sprintf("title: %q", title), answer), nil)
	for _, c := range []struct{ judge, file, key string }{
		{"domjudge", "problem.yaml", "name"}, {"kattis-legacy", "p/problem.yaml", "name"}, {"cms", "p/task.yaml", "title"}, {"lemon", "p/p.cdf", "contestTitle"},
	} {
		var values map[string]any
		if err := yaml.Unmarshal([]byte(packFor(t, tests, c.judge).files[c.file]), &values); err != nil || values[c.key] != title {
			t.Errorf("%s has %v: %v", c.judge, values[c.key], err)
		}
	}
	var fps struct {
		Title  string `xml:"item>title"`
		Answer string `xml:"item>test_output"`
	}
	if err := xml.Unmarshal([]byte(packFor(t, tests, "hustoj").files["p.xml"]), &fps); err != nil || fps.Title != title || fps.Answer != answer {
		t.Errorf("the XML has %q: %v", fps, err)
	}
	if ini := packFor(t, tests, "domjudge").files["domjudge-problem.ini"]; ini != "timelimit = 1\n" {
		t.Errorf("the ini is %q", ini)
	}
}
