package pack

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/setter/setter/internal/exchange/pack/zipfile"
	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

// gathering is a contest's package while it is laid out. Its bundle's problem stands for the contest.
type gathering struct {
	*bundle
	contest *spec.Contest
	parts   []Package
	opened  []io.Closer
}

// HasContests reports whether the judge has one package for a whole contest.
func (j Judge) HasContests() bool { return j.gather != nil }

// Contest writes DIR/JUDGE/NAME.zip from the packages of all a contest's problems, in order.
func Contest(ctx context.Context, workers *pool.Pool, round *contest.Round, judge Judge, parts []Package, dir string) (Package, error) {
	whole := *round.File
	whole.Name = round.Name
	g := &gathering{bundle: &bundle{problem: &problem{Spec: &whole}, judge: judge}, contest: round.Contest, parts: parts}
	defer func() {
		for _, file := range g.opened {
			_ = file.Close() // It was only read.
		}
	}()
	for i, part := range parts {
		if at := slices.IndexFunc(parts[:i], func(other Package) bool { return other.id == part.id }); at >= 0 {
			g.refuse(diag.Pos{}, "%s and %s would both be called %s", parts[at].name, part.name, part.id).Hint = "let their names differ in a letter or a digit"
		}
	}
	judge.gather(g)
	result := Package{Judge: judge.Name, Beside: []string{}, Findings: []diag.Diagnostic{}, Steps: []string{}}
	if g.err != nil {
		return result, g.err
	}
	dir = filepath.Join(dir, judge.Name)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return result, atomicfile.Failed(dir, err)
	}
	store, path := zipfile.NewStore(dir), filepath.Join(dir, g.zipName())
	defer store.Close()
	sizes, err := store.Write(ctx, workers, path, g.entries)
	if err == nil {
		result.Path, result.Bytes, result.Steps, result.Findings = path, sizes.Zipped, g.steps, append(result.Findings, g.findings...)
	}
	return result, err
}

// open gives the files of a problem's package.
func (g *gathering) open(part Package) *zip.Reader {
	archive, err := zip.OpenReader(part.Path)
	if g.fail(err); err != nil {
		return &zip.Reader{}
	}
	g.opened = append(g.opened, archive)
	return &archive.Reader
}

func (g *gathering) copy(name string, file *zip.File) {
	entry := zipfile.Entry{Name: name, Executable: file.Mode()&0o100 != 0}
	if !file.Mode().IsDir() {
		entry.Content = &zipfile.Content{Weight: int64(file.UncompressedSize64), Fill: func(w io.Writer) error {
			r, err := file.Open()
			if err != nil {
				return err
			}
			_, err = io.Copy(w, r)
			return errors.Join(err, r.Close())
		}}
	}
	g.entries = append(g.entries, entry)
}

// times gives the contest's start and length, with stand-ins for those that its file does not state.
func (g *gathering) times() (time.Time, time.Duration) {
	c := g.contest
	if !c.HasHour || c.Duration == 0 {
		g.step("Set the contest's start and length, since %s does not state both a date with an hour and a duration.", g.Path)
	}
	return cmp.Or(c.Start, time.Date(2037, 1, 1, 0, 0, 0, 0, time.UTC)), cmp.Or(c.Duration, 5*time.Hour)
}

// lemonContest is one folder, whose .cdf has every task.
func lemonContest(g *gathering) {
	g.step("Unzip %s, and open %s/%[2]s.cdf in LemonLime.", g.zipName(), g.Name)
	var tasks []map[string]any
	isChecked := false
	for _, part := range g.parts {
		archive := g.open(part)
		for _, file := range archive.File {
			if name, _ := strings.CutPrefix(file.Name, part.id+"/"); strings.HasPrefix(name, "data/") {
				g.copy(name, file)
			}
		}
		var own struct{ Tasks []map[string]any }
		text, err := fs.ReadFile(archive, part.id+"/"+part.id+".cdf")
		if g.fail(cmp.Or(err, json.Unmarshal(text, &own))); g.err != nil {
			return
		}
		own.Tasks[0]["sourceFileName"], own.Tasks[0]["subFolderCheck"] = part.name, g.contest.Layout != spec.Flat
		tasks = append(tasks, own.Tasks[0])
		for _, command := range part.commands {
			g.step("In %s, make the checker of %s: %s", g.Name, part.name, command)
			isChecked = true
		}
	}
	if isChecked {
		g.step("On Windows, choose each checker.exe as its task's special judge. Only LemonLime 0.3.6 and later can call it.")
	}
	g.addText(g.Name+".cdf", g.json(map[string]any{"version": "1.0", "contestTitle": g.Title, "contestants": []any{}, "tasks": tasks}))
	g.add("source/", nil)
	g.entries = under(g.Name, g.entries)
	g.step("Check each task's compiler settings, whose names differ between installations.")
	for _, l := range g.contest.Flags {
		if l.Flags != nil {
			g.step("In the settings of the compiler for %s, put the options %s", l.Name, strings.Join(l.Flags, " "))
		}
	}
	if first := g.parts[0].name; g.contest.Layout == spec.Flat {
		g.step("Put each contestant's files under source, as in source/NAME/%s.cpp.", first)
	} else {
		g.step("Put each contestant's files under source, as in source/NAME/%s/%[1]s.cpp. For no such folders, write layout: flat.", first)
	}
}

// cmsContest is contest.yaml, beside the folder of each task.
func cmsContest(g *gathering) {
	g.step("Unzip %s.", g.zipName())
	var tasks []quotedText
	for _, part := range g.parts {
		archive := g.open(part)
		for _, file := range archive.File {
			g.copy(file.Name, file)
		}
		if _, err := fs.Stat(archive, part.id+"/statement/statement.pdf"); err != nil {
			g.step("Run xelatex statement.tex in %s/%s/statement.", g.id(), part.id)
		}
		for _, command := range part.commands {
			g.step("CMS silently does without a missing program, so in %s/%s run: %s", g.id(), part.id, command)
		}
		tasks = append(tasks, quotedText(part.id))
	}
	start, length := g.times()
	g.addText("contest.yaml", g.yaml(map[string]any{
		"name": quotedText(g.id()), "description": quotedText(g.Title), "token_mode": "disabled", "score_precision": 2,
		"start": start.Unix(), "stop": start.Add(length).Unix(), "tasks": tasks, "users": []any{},
	}))
	g.entries = under(g.id(), g.entries)
	g.step("Run cmsImportContest --import-tasks %s", g.id())
}

// domjudgeContest is the two files that make a contest, and the zip of each problem. A contest has
// scores only if all its problems do.
func domjudgeContest(g *gathering) {
	isScored := !slices.ContainsFunc(g.parts, func(part Package) bool { return !part.isScored })
	var problems []map[string]quotedText
	for i, part := range g.parts {
		path := part.Path
		if part.isScored && !isScored {
			path = part.second
			g.warn("no-subtasks", diag.Pos{}, "%s is packed without its scores, since a contest cannot mix problems with scores and without", part.name)
		}
		info, err := os.Stat(path)
		if g.fail(err); err != nil {
			return
		}
		g.add(part.id+".zip", content(&suite.File{Path: path, Size: info.Size()}))
		problems = append(problems, map[string]quotedText{"id": quotedText(part.id), "label": quotedText(contest.Label(i)), "name": quotedText(part.title)})
	}
	g.step("Unzip %s. Under Import / export, import contest.yaml, and then problems.yaml into that contest.", g.zipName())
	g.step("Import each problem's zip into the contest, under the name that it has.")
	start, length := g.times()
	settings := map[string]quotedText{
		"id": quotedText(g.id()), "name": quotedText(g.Title), "start_time": quotedText(start.Format("2006-01-02T15:04:05-07:00")),
		"duration": quotedText(fmt.Sprintf("%d:%02d:%02d", length/time.Hour, length/time.Minute%60, length/time.Second%60)),
	}
	if isScored {
		settings["scoreboard_type"] = "score"
		g.step("Scores need DOMjudge 10. For an older one, take out scoreboard_type, and import each problem's pass-fail zip.")
	}
	g.addText("contest.yaml", g.yaml(settings))
	g.addText("problems.yaml", g.yaml(problems))
}
