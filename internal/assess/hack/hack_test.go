package hack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/problem/shape"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/pool"
)

// ample is a budget that no test reaches: each ends when it finds what it looks for.
const ample = 5 * time.Minute

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	os.Exit(m.Run())
}

// shipped loads a shipped problem without its tests and with its first reference only.
func shipped(t *testing.T, name string) *spec.Spec {
	t.Helper()
	s, err := spec.Load(filepath.Join(testenv.Root(), "specs", name))
	if err != nil {
		t.Fatal(err)
	}
	s.Tests, s.References = nil, s.References[:1]
	return s
}

func hackerOf(t *testing.T, s *spec.Spec, store *cache.Cache) *Hacker {
	t.Helper()
	testenv.Need(t, "g++")
	j := jury.New(s, jury.Options{Cache: store})
	t.Cleanup(func() { _ = j.Close() })
	h, err := New(s, j, pool.New(2))
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func (h *Hacker) hackFile(ctx context.Context, t *testing.T, path string, options Options) (*Result, error) {
	t.Helper()
	source, err := h.jury.Source(path)
	if err != nil {
		t.Fatal(err)
	}
	return h.Hack(ctx, source, options)
}

// Only the unguided inputs decide these, so they do not depend on the machine's speed.
func TestFindsShippedMistakes(t *testing.T) {
	testenv.Slow(t, "compiles thirty programs")
	store := cache.Open(t.TempDir())
	for problem, mistakes := range map[string]string{
		"chess":   "goal-after-spell:WA eight-edges:RE memoised:WA overwrites-blank:WA",
		"carpet":  "right-and-down:WA small-infinity:WA",
		"array":   "int-count:WA int-sum:WA stale:WA",
		"tree":    "int-total:WA from-first:WA through-root:WA",
		"graph":   "greedy:WA round-up:WA",
		"queries": "overwrite:WA short-fenwick:WA",
		"string":  "int-total:WA no-cap:WA overflow-hash:WA",
	} {
		t.Run(problem, func(t *testing.T) {
			h := hackerOf(t, shipped(t, problem), store)
			for mistake := range strings.FieldsSeq(mistakes) {
				name, verdict, _ := strings.Cut(mistake, ":")
				ctx, stop := context.WithCancel(t.Context())
				var found *Trial
				_, err := h.hackFile(ctx, t, "solutions/"+name+".cpp", Options{Budget: ample, Found: func(trial *Trial) {
					found = trial
					stop()
				}})
				if stop(); found == nil || string(found.Verdict) != verdict {
					t.Errorf("%s: no %s was found (%v)", name, verdict, err)
				}
			}
		})
	}
}

func TestBreadthFirstMistakeShrinksToNineCells(t *testing.T) {
	testenv.Slow(t, "runs a program some thousand times")
	h := hackerOf(t, shipped(t, "chess"), nil)
	result, err := h.hackFile(t.Context(), t, "solutions/closes-cells.cpp", Options{Budget: ample})
	if err != nil {
		t.Fatal(err)
	}
	if cells := result.Hack.Data.Int(h.spec.Format.Var("n"), 0); cells > 9 || !result.Minimal {
		t.Errorf("minimal: %v\n%s", result.Minimal, result.Hack.Text)
	}
}

// No edit keeps a long path whose edges are shuffled, so it must be drawn again.
func TestADeepPathIsDrawnAgainSmaller(t *testing.T) {
	problem, err := spec.Load(testenv.Folder(t, map[string]string{
		"spec.yaml": "input: |\n  n\n  repeat n-1: u v\nconstraints: 2 <= n <= 1e5 and 1 <= u, v <= n and tree(u, v)",
	}))
	if err != nil {
		t.Fatal(err)
	}
	s := &search{maker: makerOf(problem)}
	path := s.maker.generate(random.New(1), &settings{size: "max", shapes: []shape.Choice{{Calls: []shape.Call{{Name: "path"}}}}})
	runs, vertices := 0, func(in edit.Input) int64 { return in.Data.Int(problem.Format.Var("n"), 0) }
	least, err := s.drawSmaller(t.Context(), &Trial{Input: path.Input, recipe: path.recipe}, func(_ context.Context, in edit.Input) (bool, error) {
		runs++
		return vertices(in) >= 1000, nil
	})
	if n := vertices(least); err != nil || n < 1000 || n > 1250 || runs > 7 {
		t.Errorf("%d vertices after %d runs (%v), want just over 1000 after a handful", n, runs, err)
	}
}

func TestTheKillerOfShortestPathsComesEarlyAndAlone(t *testing.T) {
	s := shipped(t, "graph")
	c, _ := makerOf(s).largest(t.Context(), random.New(1), 3)
	if want := "shape u: anti-spfa; size max"; c.origin != want {
		t.Errorf("the first shaped input is %q, want %q", c.origin, want)
	}
}

func unguided(s *spec.Spec, seed uint64) (inputs []*candidate) {
	maker := makerOf(s)
	for n := range 150 {
		c, _ := maker.ofSize(3, 12)(context.Background(), random.New(random.Derive(seed, fmt.Sprint(n))), n)
		inputs = append(inputs, c)
	}
	return inputs
}

func TestASeedGivesTheSameVariedInputs(t *testing.T) {
	for _, name := range []string{"chess", "carpet", "array", "tree", "graph", "queries", "string"} {
		s := shipped(t, name)
		first, again, other := unguided(s, 1), unguided(s, 1), unguided(s, 2)
		different := map[string]bool{}
		for k, c := range first {
			if c == nil || string(c.Text) != string(again[k].Text) {
				t.Fatalf("%s: input %d is missing, or differs between two runs", name, k)
			}
			different[string(c.Text)], different[string(other[k].Text)] = true, true
		}
		if len(different) < 200 {
			t.Errorf("%s: two seeds give only %d different inputs in 300", name, len(different))
		}
	}
}

// echo is a problem whose programs read n, do what their body says, and print n.
func echo(t *testing.T, extra string, bodies map[string]string) *Hacker {
	t.Helper()
	files := map[string]string{"spec.yaml": "input: n\nconstraints: 1 <= n <= 30\nreference: reference.cpp\n" + extra}
	for name, body := range bodies {
		files[name+".cpp"] = "#include <cstdio>\n#include <ctime>\n#include <cstdlib>\n#include <cstring>\n" +
			`int main() { int n; scanf("%d", &n); ` + body + `; printf("%d\n", n); }`
	}
	s, err := spec.Load(testenv.Folder(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return hackerOf(t, s, nil)
}

func TestEveryVerdictShrinksToItsThreshold(t *testing.T) {
	h := echo(t, "limits: {time: 100ms, memory: 32MB, output: 1MB}", map[string]string{
		"reference": "",
		"WA":        "if (n > 16) n++",
		"RE":        "if (n > 16) abort()",
		"OLE":       `while (n > 16) puts("0123456789012345678901234567890123456789")`,
		"MLE":       "if (n > 16) { volatile char *p = (char *)malloc(48 << 20); for (int i = 0; i < 48 << 20; i += 4096) p[i] = 1; }",
	})
	for _, verdict := range []jury.Verdict{jury.WA, jury.RE, jury.OLE, jury.MLE} {
		result, err := h.hackFile(t.Context(), t, string(verdict)+".cpp", Options{Budget: ample})
		if err != nil || result.Hack == nil || result.Hack.Verdict != verdict || string(result.Hack.Text) != "17\n" {
			t.Errorf("%s: got %+v, %v", verdict, result, err)
		}
	}
}

// The programs spin on their own CPU clock, so a loaded machine changes nothing.
func TestOnlyAClearTimeoutIsAHack(t *testing.T) {
	testenv.Slow(t, "waits for time limits")
	spin := func(ms int) string {
		return fmt.Sprintf("while (n == 30 && clock() < CLOCKS_PER_SEC / 1000 * %d) {}", ms)
	}
	h := echo(t, "limits: {time: 400ms}", map[string]string{"reference": "", "near": spin(410), "over": spin(540), "endless": spin(9000)})
	for name, want := range map[string]bool{"near": false, "over": true, "endless": true} {
		result, err := h.hackFile(t.Context(), t, name+".cpp", Options{Budget: ample})
		if err != nil {
			t.Fatal(err)
		}
		if want && (result.Hack == nil || result.Hack.Verdict != jury.TLE || string(result.Hack.Text) != "30\n") {
			t.Errorf("%s: got %+v, want a timeout on 30", name, result.Hack)
		}
		if !want && (result.Hack != nil || !result.Exhausted || len(result.Findings) != 1 || result.Findings[0].Code != "near-limit") {
			t.Errorf("%s: got %+v, want only a warning", name, result)
		}
	}
}

func TestOutsideValidatorHoldsWhileShrinking(t *testing.T) {
	h := echo(t, "validator: odd.cpp", map[string]string{"reference": "", "odd": "return n % 2 == 0", "wrong": "if (n > 15) n++"})
	result, err := h.hackFile(t.Context(), t, "wrong.cpp", Options{Budget: ample})
	if err != nil || string(result.Hack.Text) != "17\n" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAFailingReferenceIsNoHack(t *testing.T) {
	h := echo(t, "", map[string]string{"reference": "if (n == 7) abort()", "right": ""})
	_, err := h.hackFile(t.Context(), t, "right.cpp", Options{Budget: ample})
	if fault, ok := errors.AsType[*Fault](err); !ok || string(fault.Input) != "7\n" {
		t.Errorf("got %v, want the reference's fault on 7", err)
	}
}

func makerOf(s *spec.Spec) *inputMaker {
	return (&Hacker{spec: s, editor: edit.New(s.Format)}).newInputMaker(compile.Source{})
}
