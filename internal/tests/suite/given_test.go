package suite

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/testfiles"
)

const (
	doubling = oneNumber + inShell + "reference: double.sh\n"
	double   = "read n; echo $((n * 2))\n"
)

func TestFilesInNaturalOrderWithTheirAnswers(t *testing.T) {
	p := newProblem(t, "tests:\n  - file: t/*\n  - {name: old, file: \"u/*.in\"}\n  - {file: u/2.in, sample: true}",
		"t/10.in", "ten\n", "t/10.ans", "X\n", "t/2.in", "two\n", "t/2.out", "", "u/2.in", "other\n", "u/2.out", "Y\n", "u/2.ans", "Y\n")
	s := p.mustBuild()
	if got := fmt.Sprint(s.names(), codes(s.Warnings)); got != "[u/2 t/2 10 old-2]" {
		t.Errorf("got %s", got)
	}
	files := p.output()
	if got := fmt.Sprintf("%d %q %q %q", len(files), files["tests/02.out"], files["tests/03.in"], files["tests/03.out"]); got != `9 "" "ten\n" "X\n"` {
		t.Errorf("got %s", got)
	}
}

func TestInlineInputMayEndInAnEmptyArray(t *testing.T) {
	p := newProblem(t, "input: |\n  n\n  a[n]\nconstraints: 0 <= n, a <= 5\ntests:\n  - input: |\n      0\n\n    output: 0")
	if p.mustBuild(); p.read("out/tests/01.in") != "0\n\n" {
		t.Errorf("got %q", p.read("out/tests/01.in"))
	}
}

func TestGivenTestsThatAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		spec  string
		files []string
		blame diag.Blame
		words []string
	}{
		"inline, at its place in the spec": {
			"input: |\n  n\n  a[n]\nconstraints: 1 <= n, a <= 5\ntests:\n  - input: |\n      2\n      1 6", nil,
			diag.Data, []string{"spec.yaml:8:9: ", "= 6", "1 <= n, a <= 5"},
		},
		"CRLF":                {oneNumber + "tests: [{file: a.in}]", []string{"a.in", "1\r\n"}, diag.Data, []string{"a.in:1:2", "CRLF"}},
		"no such program":     {doubling + "tests: [{run: python3 g.py}]", nil, diag.Request, []string{"spec.yaml:4:12: there is no file", "spec.yaml:5:9: ", "without the command"}},
		"no such file":        {oneNumber + "tests: [{file: \"t/*.in\"}]", nil, diag.Request, []string{"spec.yaml:3:9", "no input file"}},
		"outside its subtask": {oneNumber + "subtasks: [{name: low, where: n < 5}]\ntests: [{input: 7, subtask: low}]", nil, diag.Data, []string{"n < 5", `subtask "low"`}},
		"against its where":   {oneNumber + "tests: [{input: 7, where: n = 8}]", nil, diag.Data, []string{"n = 8"}},
		"listed wrongly":      {oneNumber + "subtasks: [{where: n < 5, tests: a}]\ntests: [{name: a, input: 7}]", nil, diag.Data, []string{`lists test "a"`}},
		"listed but absent":   {oneNumber + "subtasks: [{tests: smal}]\ntests: [{name: small, input: 7}]", nil, diag.Request, []string{`did you mean "small"`}},
		"a name made twice":   {oneNumber + "tests:\n  - {name: a-2, input: 1}\n  - {name: a, run: g.sh, count: 2}", nil, diag.Request, []string{`"a-2"`, "line 4"}},
		"two answers":         {"tests: [{file: a.in}]", []string{"a.in", "1\n", "a.out", "1\n", "a.ans", "2\n"}, diag.Data, []string{"a.ans", "a.out"}},
		"UTF-16 answer":       {"tests: [{file: a.in}]", []string{"a.in", "1\n", "a.out", "\xff\xfe3\x00\r\x00\n\x00"}, diag.Data, []string{"a.out", "UTF-16LE"}},
		"wrong output":        {doubling + "tests: [{input: 2, output: 5}]", []string{"double.sh", double}, diag.Data, []string{"spec.yaml:5:28", `"5"`, `"4"`}},
		"fixed want":          {doubling + "tests: [{input: 2, want: answer > 9}]", []string{"double.sh", double}, diag.Request, []string{"answer 4", "answer > 9"}},
		"want, no reference":  {oneNumber + "tests: [{input: 2, want: answer > 9}]", nil, diag.Request, []string{"no reference"}},
		"validator":           {oneNumber + inShell + "validator: v.sh\ntests: [{input: 2}]", []string{"v.sh", "echo too even >&2; exit 3"}, diag.Data, []string{"v.sh refuses", "too even", "out/failed.in"}},
		"reference crashes":   {doubling + "tests: [{file: a.in}]", []string{"a.in", "1\n", "double.sh", "echo oops >&2; exit 1"}, diag.Data, []string{"oops", "/a.in"}},
	} {
		t.Run(name, func(t *testing.T) { newProblem(t, c.spec, c.files...).mustFail(c.blame, c.words...) })
	}
}

func TestTheReferenceWritesTheAnswerThatIsGiven(t *testing.T) {
	p := newProblem(t, doubling+"tests: [{file: a.in}]", "double.sh", double, "a.in", "2\n", "a.out", "\xef\xbb\xbf4 \r\n")
	if p.mustBuild(); p.read("out/tests/01.out") != "4\n" {
		t.Errorf("got %q", p.read("out/tests/01.out"))
	}
}

func TestReferencesThatDisagreeLeaveTheInput(t *testing.T) {
	p := newProblem(t, oneNumber+inShell+"reference: [double.sh, square.sh]\ntests: [{input: 2}, {input: 3}, {input: 4}]",
		"double.sh", double, "square.sh", "read n; echo $((n * n))\n")
	if p.mustFail(diag.Data, "square.sh disagrees", "out/failed.in"); p.read("out/failed.in") != "3\n" {
		t.Errorf("saved %q, want the first input that fails", p.read("out/failed.in"))
	}
}

func TestDoubts(t *testing.T) {
	s := newProblem(t, oneNumber+"subtasks: [{where: n < 5}, {where: n > 90}]\ntests: [{input: 1}, {input: 1}, {input: 50}]").mustBuild()
	if got := codes(s.Warnings); got != "empty-subtask no-subtask duplicate-test no-answer" {
		t.Errorf("got %s", got)
	}
}

func TestARealWithoutItsPointIsDoubted(t *testing.T) {
	for answers, want := range map[[2]string]string{{"2.5", "45702849"}: "whole-real", {"2.5", "-1"}: "", {"2.5", "30.0"}: "", {"3 0.5", "40 0.5"}: ""} {
		s := newProblem(t, fmt.Sprintf("%schecker: float\ntests: [{input: 1, output: %s}, {input: 2, output: %s}]", oneNumber, answers[0], answers[1])).mustBuild()
		if got := codes(s.Warnings); got != want {
			t.Errorf("%v: got %q", answers, got)
		}
	}
}

func TestFromSet(t *testing.T) {
	p := newProblem(t, doubling+"subtasks: [{name: low, where: n < 5}, {name: all}]", "double.sh", double,
		"set/1.in", "1\r\n", "set/1.out", "2\r\n", "set/2.in", "50\r\n", "set/3.in", "500\n", "set/3.out", "1000\n")
	set, err := testfiles.Open(filepath.Join(p.dir, "set"), testfiles.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := FromSet(t.Context(), p.spec(), set, p.Options)
	if err != nil {
		t.Fatal(err)
	}
	input, _ := s.Tests[0].Input.Bytes()
	got := fmt.Sprintf("%q %s %v %d\n%s", input, s.Tests[1].Answer, s.Tests[2].Invalid, len(s.Warnings), outline(s))
	if want := "\"1\\r\\n\" 100 true 2\nlow [1] [1] [] [] []\nall [1 2 3] [2 3] [low] [] []"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if err := errors.Join(s.Close(), set.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Tests[0].Input.Bytes(); err == nil {
		t.Error("the temporary tests are still there")
	}
}
