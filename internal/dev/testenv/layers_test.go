package testenv_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
)

const module = "github.com/setter/setter/"

// layers gives each folder its height. A package may import its own folder's packages and
// those of any lower one. Where folders nest, the innermost that is listed counts.
var layers = map[string]int{
	"internal/support": 0,
	"gen/array":        1, "gen/board": 1, "gen/graph": 1, "gen/interval": 1, "gen/number": 1, "gen/point": 1,
	"gen/random": 1, "gen/text": 1, "gen/tree": 1, "gen/internal": 1, "solve": 1,
	"internal/problem": 2, "specs": 2,
	"internal/input": 3,
	"gen":            4, "validate": 4,
	"internal/program": 5,
	"internal/tests":   6,
	"internal/assess":  7, "internal/exchange": 7,
	"cmd":          8,
	"internal/dev": 9,
}

// sideBySide reports whether folders of one height may import each other.
func sideBySide(height int) bool { return height == 1 || height == 2 }

func under(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// layerOf gives the listed folder that holds a package, or "".
func layerOf(pkg string) string {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if _, listed := layers[pkg]; listed {
			return pkg
		}
	}
	return ""
}

// source is a Go file that is not a test, for whichever system.
type source struct {
	name, pkg string
	imports   []string
	syntax    *ast.File
}

func sources(t *testing.T) []source {
	t.Helper()
	var all []source
	err := filepath.WalkDir(testenv.Root(), func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "testdata", "out", "solutions"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		name, _ := filepath.Rel(testenv.Root(), file)
		s := source{name: filepath.ToSlash(name), pkg: filepath.ToSlash(filepath.Dir(name))}
		if s.syntax, err = parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution); err != nil {
			return err
		}
		for _, spec := range s.syntax.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			s.imports = append(s.imports, imported)
		}
		all = append(all, s)
		return nil
	})
	if err != nil || len(all) < 100 {
		t.Fatalf("found %d files: %v", len(all), err)
	}
	return all
}

func TestImportsFollowTheLayers(t *testing.T) {
	for _, s := range sources(t) {
		from := layerOf(s.pkg)
		if from == "" || from == s.pkg && strings.HasPrefix(from, "internal/") {
			t.Errorf("%s is in no package of a layer", s.name)
		}
		for _, imported := range s.imports {
			pkg, ours := strings.CutPrefix(imported, module)
			to := layerOf(pkg)
			if ours && to != from && layers[to] >= layers[from] && (layers[to] > layers[from] || !sideBySide(layers[to])) {
				t.Errorf("%s imports %s, against the layers", s.name, pkg)
			}
		}
	}
}

func TestOnlySomePackagesReachOutside(t *testing.T) {
	owners := map[string][]string{
		// compile and pdf only look programs up, with exec.LookPath.
		"os/exec":                           {"internal/program/run", "internal/program/compile", "internal/exchange/statement/pdf", "internal/dev"},
		"github.com/urfave/cli/v2":          {"cmd"},
		"github.com/schollz/progressbar/v3": {"cmd"},
		"math/rand":                         nil,
		"math/rand/v2":                      nil,
	}
	pure := []string{"gen", "solve", "validate", "internal/input", "internal/problem/notation", "internal/problem/shape", "internal/problem/boardio",
		"internal/problem/grammar", "internal/problem/network", "internal/problem/plane"}
	for _, s := range sources(t) {
		for _, imported := range s.imports {
			if allowed, guarded := owners[imported]; guarded && !under(s.pkg, allowed...) || imported == "os" && under(s.pkg, pure...) {
				t.Errorf("%s imports %s", s.name, imported)
			}
		}
	}
}

func TestOnlyTheCommandPrintsAndOnlyTheRunnerStartsPrograms(t *testing.T) {
	// The runner's supervisor is a process of its own, and exits as one.
	outside := []string{"os.Exit", "os.Stdout", "os.Stderr", "exec.Command", "exec.CommandContext", "os.StartProcess"}
	for _, s := range sources(t) {
		ast.Inspect(s.syntax, func(n ast.Node) bool {
			selector, _ := n.(*ast.SelectorExpr)
			if selector == nil {
				return true
			}
			pkg, _ := selector.X.(*ast.Ident)
			name := pkg.String() + "." + selector.Sel.Name
			starts := strings.Contains(name, "Command") || strings.Contains(name, "Process")
			restricted := slices.Contains(outside, name) || strings.HasPrefix(name, "fmt.Print")
			if restricted && !under(s.pkg, "internal/program/run", "internal/dev") && (starts || !under(s.pkg, "cmd")) {
				t.Errorf("%s uses %s", s.name, name)
			}
			return true
		})
	}
}
