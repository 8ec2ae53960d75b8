// Package contest finds the problems that SPEC arguments name, and splits them into shards.
package contest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/specs"
)

// Entry is a problem that has been found but not loaded, so that thousands cost little.
type Entry struct {
	// Name is set only if there are several problems.
	Name string
	// Path is the spec file, or the name of a shipped problem.
	Path string
	// Findings name the other specs in the problem's folder, which are left out.
	Findings []diag.Diagnostic

	loader  spec.Loader
	shipped bool
	// inFolder says that the problem's folder was named or found, and not its file.
	inFolder bool
	// err is why the problem cannot be loaded, if that is already known.
	err error
}

// Load loads the problem.
func (e Entry) Load() (*spec.Spec, error) {
	switch {
	case e.err != nil:
		return nil, e.err
	case e.shipped:
		return e.loader.LoadFS(specs.Files(), e.Path)
	}
	return e.loader.Load(e.Path)
}

// FindOne resolves a SPEC argument that must name one problem: a YAML file, a folder that
// holds a spec, or a shipped problem.
func FindOne(loader spec.Loader, arg string) (Entry, error) {
	entries, _ := find(loader, arg)
	if len(entries) > 1 {
		return Entry{}, diag.Fail(diag.Request, "several-problems", diag.Pos{File: arg}, "this folder holds %d problems, and the command takes one", len(entries)).
			Hint("name one, such as %s", entries[0].Path)
	}
	return entries[0], entries[0].err
}

// Find resolves SPEC arguments, which may also be folders of problems. Several reports that
// the arguments are more than one problem's name, even if they hold only one. An argument
// that names nothing is an entry that fails to load, so that it stops no other.
func Find(loader spec.Loader, args []string) (entries []Entry, several bool, err error) {
	for _, arg := range args {
		found, folder := find(loader, arg)
		entries, several = append(entries, found...), several || folder || len(args) > 1
	}
	if entries, err = nameEntries(entries); err == nil {
		reportLeftOut(entries, several)
	}
	return entries, several, err
}

// find gives at least one entry, and whether arg is a folder of problems.
func find(loader spec.Loader, arg string) (entries []Entry, folder bool) {
	if round, err := Stated(loader, arg); err != nil {
		return []Entry{{Path: arg, err: err}}, false
	} else if round != nil {
		return round.Entries, true
	}
	info, err := os.Stat(arg)
	if err == nil && !info.IsDir() {
		return []Entry{{Path: arg, loader: loader}}, false
	}
	if err == nil {
		if path, ok := spec.FileIn(arg); ok {
			return []Entry{{Path: path, loader: loader, inFolder: true}}, false
		}
		if entries = search(loader, arg, info, nil); len(entries) > 0 {
			return entries, true
		}
	}
	if slices.Contains(specs.Names(), arg) {
		return []Entry{{Path: arg, loader: loader, shipped: true}}, false
	}
	return []Entry{{Path: arg, err: notFound(arg, err)}}, false
}

func notFound(arg string, err error) error {
	at := diag.Pos{File: arg}
	switch {
	case err == nil:
		return diag.Fail(diag.Request, "no-spec", at, "this folder holds no %s and no problems", spec.FileName).
			Hint("start one with: setter new DIR")
	case !errors.Is(err, fs.ErrNotExist):
		return diag.CannotRead(at, err)
	}
	failure := diag.Fail(diag.Request, "no-spec", at, "no such file, folder or shipped problem")
	if _, err := os.Stat(arg + ".yaml"); err == nil {
		return failure.Hint("did you mean %q?", arg+".yaml")
	}
	if near := diag.Nearest(filepath.Base(arg), specs.Names()); near != "" {
		return failure.Hint("did you mean %q?", near)
	}
	return failure.Hint("the shipped problems are %s", strings.Join(specs.Names(), ", "))
}

// nameEntries names the entries and drops a problem that is given twice. Two problems of
// one name would share an output folder, also if the names differ only in letter case.
func nameEntries(entries []Entry) ([]Entry, error) {
	clashes := &diag.Failure{Blame: diag.Request}
	seen := map[string]Entry{}
	var kept []Entry
	for _, e := range entries {
		e.Name = e.name()
		first, taken := seen[strings.ToLower(e.Name)]
		switch {
		case e.err != nil:
			kept = append(kept, e)
		case !taken:
			seen[strings.ToLower(e.Name)], kept = e, append(kept, e)
		case !first.same(e):
			clash := diag.Fail(diag.Request, "duplicate-problem", diag.Pos{File: e.Path}, "the problem name %q is also that of %s", e.Name, first.Path).
				Hint("both would write to one output folder; give one of them another name: in its spec")
			clashes.Diagnostics = append(clashes.Diagnostics, clash.Diagnostics...)
		}
	}
	if len(clashes.Diagnostics) > 0 {
		return nil, clashes
	}
	return kept, nil
}

func (e Entry) name() string {
	if e.shipped || e.err != nil {
		return e.Path
	}
	return e.loader.NameOf(e.Path)
}

func (e Entry) same(other Entry) bool {
	if e.shipped || other.shipped {
		return e.shipped == other.shipped
	}
	a, errA := os.Stat(e.Path)
	b, errB := os.Stat(other.Path)
	return errA == nil && errB == nil && os.SameFile(a, b)
}
