package jury

import (
	"os"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"

	"github.com/setter/setter/internal/dev/testenv/shell"
)

// sharedCache lets the tests compile each program once.
var sharedCache *cache.Cache

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	os.Exit(shell.RunTests(withCache{m}))
}

type withCache struct{ *testing.M }

func (m withCache) Run() int {
	dir, err := os.MkdirTemp("", "cache-")
	if err != nil {
		panic(err)
	}
	sharedCache = cache.Open(dir)
	code := m.M.Run()
	if err := os.RemoveAll(dir); err != nil {
		panic(err)
	}
	return code
}

// bench is a jury for a problem in a temporary folder.
type bench struct {
	*Jury
	t        *testing.T
	dir      string
	warnings []diag.Diagnostic
}

func newBench(t *testing.T, yaml string, files map[string]string) *bench {
	t.Helper()
	all := map[string]string{"spec.yaml": "name: p\ninput: n\nconstraints: 0 <= n <= 9\n" + yaml}
	for name, text := range files {
		all[name] = text
	}
	b := &bench{t: t, dir: testenv.Folder(t, all)}
	s, err := spec.Load(b.dir)
	if err != nil {
		t.Fatal(err)
	}
	b.Jury = New(s, Options{Cache: sharedCache, Warn: func(d diag.Diagnostic) { b.warnings = append(b.warnings, d) }})
	t.Cleanup(func() {
		if err := b.Close(); err != nil {
			t.Error(err)
		}
	})
	return b
}

func (b *bench) solution(path string) *Solution {
	b.t.Helper()
	source, err := b.Source(path)
	if err != nil {
		b.t.Fatal(err)
	}
	solution, err := b.Compile(b.t.Context(), source)
	if err != nil {
		b.t.Fatal(err)
	}
	return solution
}

// expect runs a solution, and demands a verdict whose message holds some text.
func (b *bench) expect(path, input, answer string, want Verdict, message string) Outcome {
	b.t.Helper()
	o, err := b.Run(b.t.Context(), b.solution(path), []byte(input), []byte(answer))
	if err != nil {
		b.t.Fatalf("%s on %.40q: %v", path, input, err)
	}
	if o.Verdict != want || !strings.Contains(o.Message, message) {
		b.t.Fatalf("%s on %.40q: got %s (%s), want %s (%s)\n%s", path, input, o.Verdict, o.Message, want, message, Excerpt(o.Stderr))
	}
	return o
}

func (b *bench) warned(code string) bool {
	for _, d := range b.warnings {
		if d.Code == code {
			return true
		}
	}
	return false
}

// wantFailure demands an error with a blame, and with each text in its message, hint or detail.
func wantFailure(t *testing.T, err error, blame diag.Blame, texts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", texts)
	}
	failure := diag.From(err)
	all := failure.Error() + "\n" + failure.Diagnostics[0].Detail
	for _, text := range texts {
		if !strings.Contains(all, text) || failure.Blame != blame {
			t.Errorf("got blame %d and %s\nwant blame %d and %q", failure.Blame, all, blame, text)
		}
	}
}
