package ranking

import (
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/testfiles"
)

// handedIn is a file of a contestant's.
type handedIn struct {
	*testfiles.File
	// within is its path in the contestant's folder.
	within string
}

// Open finds the contestants in a folder or an archive. The caller must close the ranking.
func Open(contest *spec.Contest, problems []string, submissions string, limits testfiles.Limits) (*Ranking, error) {
	set, folders, err := testfiles.Tree(submissions, limits)
	if err != nil {
		return nil, err
	}
	r := &Ranking{Contest: contest, Findings: set.Findings, set: set}
	var paths []string
	for _, f := range set.Files {
		paths = append(paths, f.Name)
	}
	for _, folder := range folders {
		paths = append(paths, folder+"/")
	}
	wrapper, people := wrapperOf(paths, problems), map[string]*Contestant{}
	for i, name := range paths {
		rest, isWithin := strings.CutPrefix(name, wrapper)
		person, within, inFolder := strings.Cut(rest, "/")
		if isWithin && inFolder && people[person] == nil {
			people[person] = &Contestant{Name: person}
		}
		switch {
		case i >= len(set.Files):
		case isWithin && inFolder:
			people[person].files = append(people[person].files, handedIn{set.Files[i], within})
		default:
			r.Findings = append(r.Findings, diag.Diagnostic{
				Level: diag.Warning, Code: "no-contestant", Pos: diag.Pos{File: set.Files[i].Path},
				Message: "this file is in no contestant's folder, so it is not judged", Hint: "if it is one contestant's archive, unpack it",
			})
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(people), testfiles.Compare) {
		r.Contestants = append(r.Contestants, people[name])
	}
	// Folders that are all named for problems are one contestant's, or sorted the other way round.
	if !slices.ContainsFunc(r.Contestants, func(c *Contestant) bool { return !slices.Contains(problems, c.Name) }) {
		_ = set.Close() // The error below is the one to tell.
		return nil, diag.Fail(diag.Request, "no-contestant", diag.Pos{File: submissions}, "this holds no contestant's folder").
			Hint("want such as PERSON/%s/%[1]s.cpp or PERSON/%[1]s.cpp; unpack each contestant's own archive first", problems[0])
	}
	return r, nil
}

// wrapperOf gives the folders that hold everything, such as "day1/source/". A folder is no
// wrapper if it is the one contestant's, and so has a problem's file or folder right inside it.
func wrapperOf(paths, problems []string) (wrapper string) {
	for {
		only, isDeep := "", false
		for _, name := range paths {
			rest, isWithin := strings.CutPrefix(name, wrapper)
			parts := strings.Split(rest, "/")
			if !isWithin || len(parts) == 1 {
				continue
			}
			if only != "" && parts[0] != only || slices.ContainsFunc(problems, func(problem string) bool { return isNamedFor(parts[1], problem) }) {
				return wrapper
			}
			only, isDeep = parts[0], isDeep || len(parts) > 2
		}
		if !isDeep {
			return wrapper
		}
		wrapper += only + "/"
	}
}

// isNamedFor reports whether a file or a folder has a problem's name, in any letter case and with any endings.
func isNamedFor(name, problem string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(name))+".", strings.ToLower(problem)+".")
}

// folders gives the places in a contestant's folder where a problem's files count, the preferred one first.
func (r *Ranking) folders(problem string) []string {
	switch r.Contest.Layout {
	case spec.InFolders:
		return []string{problem + "/"}
	case spec.Flat:
		return []string{""}
	}
	return []string{problem + "/", ""}
}

// source finds the file that counts: of several, the one in the contest's first language.
func (r *Ranking) source(c *Contestant, problem string, languages language.Set) (*handedIn, language.Language) {
	for _, l := range languages {
		for _, folder := range r.folders(problem) {
			for _, ending := range l.Endings {
				if at := slices.IndexFunc(c.files, func(f handedIn) bool { return f.within == folder+problem+ending }); at >= 0 {
					return &c.files[at], l
				}
			}
		}
	}
	return nil, language.Language{}
}

// outputs gives the files that may be those of an output-only problem.
func (r *Ranking) outputs(c *Contestant, problem string) (files []*testfiles.File) {
	for _, f := range c.files {
		if folder, name := path.Split(f.within); slices.Contains(r.folders(problem), folder) && (folder != "" || strings.HasPrefix(name, problem)) {
			files = append(files, f.File)
		}
	}
	return files
}

// whyMissing names the file that the contestant most likely meant.
func (r *Ranking) whyMissing(c *Contestant, s *spec.Spec, want string, allowed language.Set) string {
	want = r.folders(s.Name)[0] + want
	best, likeness := "", 0
	for _, f := range c.files {
		folder, name := path.Split(f.within)
		isSource, points := language.Of(name).Known() || language.Of(strings.TrimSuffix(name, ".txt")).Known(), 0
		switch {
		case !isSource && !s.Kind.TakesOutputs():
		case isNamedFor(name, s.Name):
			points = 3
		case isNamedFor(path.Base(folder), s.Name):
			points = 2
		case diag.Nearest(strings.TrimSuffix(name, path.Ext(name)), []string{s.Name}) != "":
			points = 1
		}
		if points > likeness {
			best, likeness = f.within, points
		}
	}
	switch l := language.Of(best); {
	case best == "":
		return r.say("there is no %s", "没有提交 %s", want)
	case l.Known() && !allowed.ByEnding(best).Known():
		return r.say("found %s, and the contest takes no %s", "找到 %s，但本场比赛不接受 %s", best, l.Title())
	}
	return r.say("misnamed: found %s, want %s", "文件名或位置不对：找到 %s，应为 %s", best, want)
}

// largestSource is ten times what olympiads allow.
const largestSource = 1 << 20

// read gives at most one byte more than that.
func (f handedIn) read() ([]byte, error) {
	file, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	return io.ReadAll(io.LimitReader(file, largestSource+1))
}
