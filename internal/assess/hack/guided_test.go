package hack

import (
	"bytes"
	"testing"
	"time"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
)

func problemOf(t *testing.T, files map[string]string) *Hacker {
	t.Helper()
	testenv.Slow(t, "runs programs some thousand times")
	s, err := spec.Load(testenv.Folder(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return hackerOf(t, s, nil)
}

// No blind draw has a chance at these, and no number or word in a source gives them away.
func TestGuidanceFindsWhatChanceCannot(t *testing.T) {
	testenv.Need(t, "python3")
	const head = "#include <iostream>\nint main() { long long a, b; std::string s; std::cin >> a >> b >> s; std::cout << "
	h := problemOf(t, map[string]string{
		"spec.yaml": "input: a b S\nconstraints: |\n  1 <= a, b <= 1e12\n  S in [a-z]\n  1 <= len(S) <= 12\nreference: right.cpp",
		"right.cpp": head + "0; }",
		"sum.cpp":   head + "(7 * a + 3 * b == 86421357913LL && a > 99999 && b > 99999); }",
		"word.cpp":  "#include <algorithm>\n" + head + `(s == [] { std::string w = "sesame"; for (char &c : w) c++; return w; }()); }`,
		"sum.py":    "a, b, s = input().split()\nprint(int(int(a) * 1000 - int(b) == 86421357913 and int(b) > 5000))",
	})
	for _, path := range []string{"sum.cpp", "word.cpp", "sum.py"} {
		if result, err := h.hackFile(t.Context(), t, path, Options{Budget: ample}); err != nil || result.Hack == nil || result.Hack.Verdict != jury.WA {
			t.Errorf("%s: got %+v, %v", path, result, err)
		}
	}
}

func TestAHackWithinASubtaskMeetsItsRules(t *testing.T) {
	h := echo(t, "subtasks: [{name: high, score: 50, where: n >= 20}, {score: 50}]", map[string]string{"reference": "", "wrong": "if (n > 3) n++"})
	result, err := h.Within(h.spec.Subtasks[0]).hackFile(t.Context(), t, "wrong.cpp", Options{Budget: ample})
	if err != nil || string(result.Hack.Text) != "20\n" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestASurveyPassesOverTheReferencesFaults(t *testing.T) {
	h := echo(t, "", map[string]string{"reference": "if (n == 7) abort()"})
	faults := make(chan []byte, 1000)
	result, err := h.Survey(t.Context(), Options{Budget: ample, Faulted: func(f *Fault) { faults <- f.Input }})
	if err != nil || !result.Exhausted || len(result.Witnesses) == 0 || len(result.Tiny) != 29 || len(faults) == 0 || string(<-faults) != "7\n" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestShrinkingStallsOnlyWithoutProgress(t *testing.T) {
	of := func(size int) *Trial { return &Trial{Input: edit.Input{Text: bytes.Repeat([]byte("1"), size)}} }
	p := &progress{mark: of(100_000).Input, since: time.Now().Add(-2 * patience)}
	for size := 99_999; size > 99_990; size-- {
		p.note(of(size), true)
	}
	if !p.hasStalled() {
		t.Error("a few bytes less count as progress")
	}
	if p.note(of(50_000), true); p.hasStalled() {
		t.Error("half the size counts as no progress")
	}
}
