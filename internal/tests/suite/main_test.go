package suite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"

	"github.com/setter/setter/internal/dev/testenv/shell"
)

func TestMain(m *testing.M) {
	run.ServeIfSupervisor()
	os.Exit(shell.RunTests(m))
}

const (
	oneNumber = "input: n\nconstraints: 1 <= n <= 100\n"
	board     = `input: |
  H W
  repeat H: S
constraints: |
  1 <= H, W <= 12
  2 <= H*W
  S in [.#]
  len(S) = W
board: {cells: S, moves: different}
reference: builtin:board
`
	// inShell lets a test's programs be scripts that start at once.
	inShell = "languages: {sh: {extensions: [.sh], run: \"sh {source}\"}}\n"
)

// problem is a spec's folder with its output folder.
type problem struct {
	t   *testing.T
	dir string
	Options
}

// newProblem writes a spec, and further files given as name and content in turn.
func newProblem(t *testing.T, text string, files ...string) *problem {
	t.Helper()
	if strings.Contains(text, inShell) {
		testenv.Need(t, "sh")
	}
	p := &problem{t: t, dir: t.TempDir()}
	p.Dir = filepath.Join(p.dir, "out")
	p.write(append(files, "spec.yaml", text+"\nname: p\n")...)
	return p
}

func (p *problem) write(files ...string) {
	p.t.Helper()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(p.dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(files[i+1]), 0o666)); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p *problem) read(name string) string {
	p.t.Helper()
	content, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.t.Fatal(err)
	}
	return string(content)
}

func (p *problem) edit(name, old, replacement string) {
	p.t.Helper()
	if !strings.Contains(p.read(name), old) {
		p.t.Fatalf("%s does not hold %q", name, old)
	}
	p.write(name, strings.Replace(p.read(name), old, replacement, 1))
}

func (p *problem) spec() *spec.Spec {
	p.t.Helper()
	s, err := spec.Load(p.dir)
	if err != nil {
		p.t.Fatal(err)
	}
	return s
}

func (p *problem) build() (*Suite, error) {
	p.t.Helper()
	s, err := Build(p.t.Context(), p.spec(), p.Options)
	if err == nil {
		err = s.Close()
	}
	return s, err
}

func (p *problem) mustBuild() *Suite {
	p.t.Helper()
	s, err := p.build()
	if err != nil {
		p.t.Fatal(err)
	}
	return s
}

// mustFail demands a failure with that blame whose text holds all the words.
func (p *problem) mustFail(blame diag.Blame, words ...string) {
	p.t.Helper()
	_, err := p.build()
	if err == nil {
		p.t.Fatal("the build succeeded")
	}
	failure := diag.From(err)
	text := filepath.ToSlash(failure.Error() + failure.Diagnostics[0].Detail)
	for _, word := range words {
		if failure.Blame != blame || !strings.Contains(text, word) {
			p.t.Fatalf("want blame %d and %q, got %d: %s", blame, word, failure.Blame, text)
		}
	}
}

// output gives the content of every file in the output folder but the lock.
func (p *problem) output() map[string]string {
	p.t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != lockName {
			var content []byte
			content, err = os.ReadFile(filepath.Join(p.Dir, name))
			files[name] = string(content)
		}
		return err
	})
	if err != nil {
		p.t.Fatal(err)
	}
	return files
}

func codes(list []diag.Diagnostic) string {
	var names []string
	for _, d := range list {
		names = append(names, d.Code)
	}
	return strings.Join(names, " ")
}

func hashes(s *Suite) map[string]string {
	byName := map[string]string{}
	for _, t := range s.Tests {
		byName[t.Name] = t.Input.SHA256
	}
	return byName
}
