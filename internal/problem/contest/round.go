package contest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
)

// Round is problems that are set together: a contest, or whatever stands in for one.
type Round struct {
	*spec.Contest
	// Name is that of its output folder.
	Name    string
	Entries []Entry
	// Single says that it is one problem, which was named itself.
	Single bool
}

// Open resolves an argument that names a contest, a folder of problems with no contest.yaml, or one problem.
func Open(loader spec.Loader, arg string) (*Round, error) {
	if path := fileIn(arg); path != "" && !loader.LooksLikeSpec(path) {
		return load(loader, path)
	}
	entries, several, err := Find(loader, []string{arg})
	if err != nil {
		return nil, err
	}
	r := &Round{Name: entries[0].Name, Entries: entries, Single: !several}
	if several {
		r.Name = folderName(arg)
	}
	r.Contest = &spec.Contest{File: &spec.Spec{Path: arg, Title: r.Name}}
	return r, r.checkName()
}

// Stated gives the contest that an argument names by its contest.yaml, or nil.
func Stated(loader spec.Loader, arg string) (*Round, error) {
	if path := fileIn(arg); path != "" && loader.LooksLikeContest(path) {
		return load(loader, path)
	}
	return nil, nil
}

// fileIn gives the contest.yaml that an argument is or holds, or "". A problem's folder is never a contest.
func fileIn(arg string) string {
	isOurs := func(name string) bool {
		return slices.Contains([]string{spec.ContestFileName, "contest.yml"}, strings.ToLower(name))
	}
	if info, err := os.Stat(arg); err == nil && !info.IsDir() && isOurs(info.Name()) {
		return arg
	}
	if _, isProblem := spec.FileIn(arg); isProblem {
		return ""
	}
	children, _ := os.ReadDir(arg) // whoever goes on to read the folder reports it
	for _, child := range children {
		if isOurs(child.Name()) && !child.IsDir() {
			return filepath.Join(arg, child.Name())
		}
	}
	return ""
}

func folderName(dir string) string {
	whole, _ := filepath.Abs(dir) // It fails only if the working folder is gone.
	return spec.PortableName(filepath.Base(whole))
}

func load(loader spec.Loader, path string) (*Round, error) {
	c, err := loader.LoadContest(path)
	if err != nil {
		return nil, err
	}
	r := &Round{Contest: c, Name: folderName(c.File.Dir)}
	var present []Entry
	if info, err := os.Stat(c.File.Dir); err == nil {
		present = search(loader, c.File.Dir, info, nil)
	}
	for _, listed := range c.Problems {
		e, err := r.entry(loader, listed, present)
		if err != nil {
			failure := diag.From(err)
			c.File.Quote(failure.Diagnostics)
			return nil, failure
		}
		r.Entries = append(r.Entries, e)
	}
	if r.Entries, err = nameEntries(r.Entries); err != nil {
		return nil, err
	}
	first := &r.Entries[0]
	first.Findings = slices.Clone(c.File.Warnings)
	for _, e := range present {
		if e.err == nil && !slices.ContainsFunc(r.Entries, e.same) {
			first.Findings = append(first.Findings, diag.Diagnostic{
				Level: diag.Note, Code: "not-in-contest", Pos: diag.Pos{File: e.Path}, Message: "this problem is left out, since " + path + " does not list it",
			})
		}
	}
	return r, r.checkName()
}

func (r *Round) entry(loader spec.Loader, listed spec.Mention, present []Entry) (Entry, error) {
	for _, path := range []string{r.File.Locate(listed.Path), r.File.Locate(listed.Path + ".yaml")} {
		e := Entry{loader: loader}
		if e.Path, e.inFolder = spec.FileIn(path); !e.inFolder {
			e.Path = path
		}
		switch info, err := os.Stat(e.Path); {
		case err != nil || info.IsDir():
		case slices.ContainsFunc(r.Entries, e.same):
			return e, diag.Fail(diag.Request, "duplicate-problem", listed.Pos, "%s is listed twice", listed.Path).Hint("keep one of the two")
		default:
			return e, nil
		}
	}
	failure := diag.Fail(diag.Request, "no-spec", listed.Pos, "there is no problem %s beside this file", listed.Path)
	var names []string
	for _, e := range present {
		names = append(names, e.name())
	}
	if names == nil {
		return Entry{}, failure.Hint("start it with: setter new %s", r.File.Locate(listed.Path))
	}
	return Entry{}, failure.Hint("%s", diag.Suggest(listed.Path, names))
}

// checkName keeps the contest's output apart from each problem's.
func (r *Round) checkName() error {
	if at := slices.IndexFunc(r.Entries, func(e Entry) bool { return strings.EqualFold(e.Name, r.Name) }); at >= 0 && !r.Single {
		return diag.Fail(diag.Request, "duplicate-problem", diag.Pos{File: r.Entries[at].Path}, "the problem name %q is also that of the contest's folder", r.Name).
			Hint("both would write to one output folder; rename one of them")
	}
	return nil
}

// Label gives the letters of the problem at an index: A to Z, then AA.
func Label(index int) string {
	if index < 26 {
		return string(rune('A' + index))
	}
	return Label(index/26-1) + Label(index%26)
}
