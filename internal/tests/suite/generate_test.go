package suite

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/input/format1"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

const mazes = board + `tests:
  - {name: maze, shape: [maze, uniform, maze], count: 2}
  - {name: open, size: random, want: answer > 3}
`

func TestSeedsBelongToTheirTests(t *testing.T) {
	p := newProblem(t, mazes)
	before := hashes(p.mustBuild())
	distinct := map[string]bool{}
	for _, hash := range before {
		distinct[hash] = true
	}
	if len(distinct) != 7 {
		t.Errorf("%d distinct inputs among %v", len(distinct), before)
	}
	p.edit("spec.yaml", "tests:\n", "tests:\n  - {name: first, sample: true}\n")
	p.edit("spec.yaml", "[maze, uniform,", "[ maze(), uniform,")
	after := hashes(p.mustBuild())
	if delete(after, "first"); !maps.Equal(before, after) {
		t.Errorf("adding a test changed %v to %v", before, after)
	}
	p.edit("spec.yaml", "tests:\n", "seed: 1\ntests:\n")
	for name, hash := range hashes(p.mustBuild()) {
		if before[name] == hash {
			t.Errorf("another seed left %s as it was", name)
		}
	}
}

func TestWorkersChangeNoByte(t *testing.T) {
	one, eight := newProblem(t, mazes), newProblem(t, mazes)
	one.Pool, eight.Pool = pool.New(1), pool.New(8)
	one.mustBuild()
	if eight.mustBuild(); !maps.Equal(one.output(), eight.output()) {
		t.Error("1 and 8 workers differ")
	}
}

func TestWant(t *testing.T) {
	p := newProblem(t, doubling+"tests: [{size: random, count: 3, want: answer > 180}]", "double.sh", double)
	for _, test := range p.mustBuild().Tests {
		if answer, _ := strconv.Atoi(test.Answer); answer <= 180 {
			t.Errorf("%s has the answer %s", test.Name, test.Answer)
		}
	}
	p.edit("spec.yaml", "count: 3", "where: 3 <= n <= 7")
	p.mustFail(diag.Request, "spec.yaml:5:", "answer > 180 was not met in 500 draws", "nearest miss is answer = 14")
}

func TestMaximize(t *testing.T) {
	const entry = "tests: [{name: long, where: 'H, W = 6', shape: checkerboard%s}]"
	plain := newProblem(t, board+fmt.Sprintf(entry, "")).mustBuild().Tests[0]
	first := newProblem(t, board+fmt.Sprintf(entry, ", maximize: answer")).mustBuild().Tests[0]
	second := newProblem(t, board+fmt.Sprintf(entry, ", maximize: answer")).mustBuild().Tests[0]
	if answer, _ := strconv.Atoi(first.Answer); plain.Answer != "10" || answer <= 10 || first.Input.SHA256 != second.Input.SHA256 {
		t.Errorf("answers %s, then %s and %s", plain.Answer, first.Answer, second.Answer)
	}
}

func TestEveryImpossibleRequestIsRefusedBeforeAnyWork(t *testing.T) {
	p := newProblem(t, board+"tests:\n  - where: H > 20\n  - shape: mase\n  - shape: maze(lops=1)\n  - name: fine")
	p.mustFail(diag.Request, "H > 20", `"maze"`, `"loops"`)
	if _, err := os.Stat(p.Dir); err == nil {
		t.Error("the output folder was made")
	}
}

func TestOutsideValidatorSteersGeneratedTests(t *testing.T) {
	p := newProblem(t, doubling+"validator: v.sh\ntests: [{size: random, count: 4}]", "double.sh", double, "v.sh", "read n; exit $((n % 3))")
	for _, test := range p.mustBuild().Tests {
		if answer, _ := strconv.Atoi(test.Answer); answer%6 != 0 {
			t.Errorf("%s has the answer %s", test.Name, test.Answer)
		}
	}
	p.edit("spec.yaml", "count: 4", "where: n <= 2")
	p.mustFail(diag.Data, "v.sh refuses", "in all 500 draws", "failed.in")
}

func TestOutsideGenerator(t *testing.T) {
	t.Parallel()
	p := newProblem(t, doubling+"tests: [{name: g, run: 'g.sh 50 {seed}', count: 3, want: answer > 50}]", "double.sh", double, "g.sh", "echo $(($2 % $1 + 1))")
	s := p.mustBuild()
	for _, test := range s.Tests {
		if answer, _ := strconv.Atoi(test.Answer); answer <= 50 || answer > 100 || strings.Contains(codes(s.Warnings), "reproducible") {
			t.Errorf("%s has the answer %s; %v", test.Name, test.Answer, s.Warnings)
		}
	}
	p.write("g.sh", "echo 101")
	p.mustFail(diag.Data, `g.sh printed an invalid input for test "g-1"`, "n = 101", "failed.in")
}

func TestGeneratorSeededByTheClockIsFlaggedOnEveryBuild(t *testing.T) {
	t.Parallel()
	p := newProblem(t, inShell+"reference: r.sh\ntests: [{run: g.sh}]", "g.sh", "date +%s", "r.sh", "echo 1")
	p.Cache = cache.Open(t.TempDir())
	for range 2 {
		if got := codes(p.mustBuild().Warnings); got != "not-reproducible" {
			t.Errorf("the warnings are %q", got)
		}
	}
}

// TestCachedBuildEqualsCleanBuild changes, one at a time, each thing that a test depends on.
func TestCachedBuildEqualsCleanBuild(t *testing.T) {
	testenv.Slow(t, "runs a program a thousand times")
	t.Parallel()
	p := newProblem(t, `constants: {N: 100}
input: |
  n
  a[n]
constraints: |
  1 <= n <= N
  1 <= a <= 50
reference: r.sh
validator: v.sh
subtasks: [{name: low, where: n < 5}, {name: all}]
tests:
  - {name: a, subtask: low}
  - {name: b, size: random, where: n > 1, shape: sorted, want: answer > 20}
  - {name: c, file: c.in}
`+inShell, "r.sh", double, "v.sh", "exit 0", "c.in", "1\n7\n")
	shared := cache.Open(t.TempDir())
	var last map[string]string
	for _, edit := range [][3]string{
		{"spec.yaml", "N: 100", "N: 101"}, {"spec.yaml", "N: 101", "N: 60"}, {"spec.yaml", "a <= 50", "a <= 40"}, {"spec.yaml", "n < 5", "n < 4"},
		{"spec.yaml", "n > 1", "n > 56"}, {"spec.yaml", "n > 56", "n < 56"}, {"spec.yaml", "sorted", "reversed"}, {"spec.yaml", "> 20", "< 12"},
		{"spec.yaml", "name: a,", "name: a, size: min,"}, {"spec.yaml", "tests:", "seed: 5\ntests:"}, {"spec.yaml", "{name: all}", "{name: all, where: n > 1}"},
		{"r.sh", "* 2", "* 3"}, {"v.sh", "exit 0", "read n; read a rest; exit $((a % 7))"}, {"c.in", "7", "14"},
	} {
		p.edit(edit[0], edit[1], edit[2])
		p.Cache = shared
		p.mustBuild()
		cached := p.output()
		p.Cache = nil
		if p.mustBuild(); !maps.Equal(cached, p.output()) || maps.Equal(cached, last) {
			t.Fatalf("after %q the cached build differs from the clean one, or nothing changed", edit)
		}
		last = cached
	}
}

func TestUnchangedRebuildRunsNothing(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux shows what a program reads")
	}
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	note := func(what string) string { return fmt.Sprintf("echo %s >> '%s'; ", what, log) }
	p := newProblem(t, doubling+"validator: v.sh\ntests: [{input: 1}, {size: max}, {run: g.sh}]",
		"double.sh", note("r")+double, "v.sh", note("v"), "g.sh", note("g")+"echo 5")
	p.Cache = cache.Open(t.TempDir())
	runs := func() string {
		p.mustBuild()
		text, _ := os.ReadFile(log)
		_ = os.Remove(log)
		return fmt.Sprint(strings.Count(string(text), "r"), strings.Count(string(text), "v"), strings.Count(string(text), "g"))
	}
	if first, second := runs(), runs(); first != "3 3 2" || second != "0 0 0" {
		t.Errorf("references, validators and generators ran %s times, then %s", first, second)
	}
	p.edit("g.sh", "echo 5", "echo 6")
	if got := runs(); got != "1 1 2" {
		t.Errorf("after a change of generator they ran %s times", got)
	}
}

func TestDefaultSetHasEveryFamily(t *testing.T) {
	for text, wanted := range map[string][]string{
		"input: |\n  T\n  repeat T:\n    n\n    repeat n: x y\nconstraints: 1 <= T, n <= 50 and sum(n) <= 50 and |x|, |y| <= 999": {"convex", "extremes", "many-tiny", "one-large + lattice"},
		"input: |\n  n\n  repeat n-1: u v\n  repeat n: a b\nconstraints: 2 <= n <= 50 and 1 <= u, v, a, b <= n and tree(u, v)":    {"path", "star", "broom", "extremes"},
	} {
		var shapes []string
		for _, test := range newProblem(t, text).mustBuild().Tests {
			shapes = append(shapes, test.Shape)
		}
		for _, want := range wanted {
			if !slices.ContainsFunc(shapes, func(shape string) bool { return strings.HasSuffix(shape, want) }) {
				t.Errorf("no %s among %q", want, shapes)
			}
		}
	}
}

func TestDefaultSet(t *testing.T) {
	p := newProblem(t, board+"subtasks: [{name: row, where: H = 1}, {name: all}]")
	s := p.mustBuild()
	files, shapes, seen := p.output(), map[string]bool{}, map[string]bool{}
	for i, test := range s.Tests {
		name := "tests/" + test.Stem + ".in"
		if test.Number != i+1 || seen[files[name]] || newFile([]byte(files[name])).SHA256 != test.Input.SHA256 {
			t.Errorf("test %d is %+v", i+1, test)
		}
		shapes[test.Shape], seen[files[name]] = true, true
	}
	if len(files) != 2*len(s.Tests)+1 || len(s.Tests) > format1.MostTests || len(shapes) < 12 || len(s.Groups[0].Home) < 4 || s.Warnings != nil {
		t.Errorf("%d files, %d shapes, tests %v, warnings %v", len(files), len(shapes), s.names(), s.Warnings)
	}
	if last := s.Tests[len(s.Tests)-1]; fmt.Sprint(last.Sizes) != "[{H 12} {W 12}]" {
		t.Errorf("the last test has the sizes %v", last.Sizes)
	}
}
