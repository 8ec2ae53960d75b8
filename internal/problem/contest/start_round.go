package contest

import (
	"embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
)

// starters has a contest's file in each language, and Chinese statements for the templates that it starts with.
//
//go:embed starters
var starters embed.FS

// roundTemplates are the shipped problems that a new contest starts with.
func roundTemplates() []string { return []string{"array", "string", "tree", "graph"} }

// listedOnly stands in for defaultSet, since a class's every program runs on every test.
const listedOnly = `#
# "defaults: 20" would add that many tests, which the reference's answers choose.
format: 2

`

// StartRound writes a contest's file in the language "en" or "zh". It lists the problems that dir
// holds, and a new one for each template; with neither, it starts the usual ones. It gives the files that it wrote.
func StartRound(loader spec.Loader, dir, language string, templates []string) (files []string, err error) {
	text, err := starters.ReadFile("starters/contest." + language + ".yaml")
	if err != nil {
		return nil, diag.Fail(diag.Request, "usage", diag.Pos{}, "a contest cannot be started in the language %q", language).Hint("choose en or zh, and change it in the file")
	}
	if _, isProblem := spec.FileIn(dir); isProblem {
		return nil, diag.Fail(diag.Request, "in-the-way", diag.Pos{File: dir}, "this folder is a problem, and a contest is a folder of problems").Hint("choose the folder above it, or a new one")
	}
	listed := problemsIn(loader, dir)
	if listed == nil && templates == nil {
		templates = roundTemplates()
	}
	if err := checkRoom(dir, templates); err != nil {
		return nil, err
	}
	for _, template := range templates {
		written, err := copyTemplate(filepath.Join(dir, template), template, func(name string, content []byte) []byte {
			return forRound(template, language, name, content)
		})
		if err != nil {
			return nil, err
		}
		for _, name := range written {
			files = append(files, path.Join(template, name))
		}
	}
	listed = append(listed, templates...)
	for i, name := range listed {
		if !regexp.MustCompile(`^[\pL\pN][\pL\pN_./-]*$`).MatchString(name) {
			listed[i] = strconv.Quote(name)
		}
	}
	return append(files, spec.ContestFileName), atomicfile.WriteFile(filepath.Join(dir, spec.ContestFileName), fmt.Appendf(nil, string(text), strings.Join(listed, ", ")))
}

// problemsIn gives the paths, from dir, of the problems that it holds.
func problemsIn(loader spec.Loader, dir string) (paths []string) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil
	}
	for _, e := range search(loader, dir, info, nil) {
		if e.inFolder {
			e.Path = filepath.Dir(e.Path)
		}
		if rel, err := filepath.Rel(dir, e.Path); err == nil && e.err == nil {
			paths = append(paths, filepath.ToSlash(rel))
		}
	}
	return paths
}

func checkRoom(dir string, templates []string) error {
	for i, template := range templates {
		if err := checkTemplate(template); err != nil {
			return err
		}
		if slices.Contains(templates[:i], template) {
			return diag.Fail(diag.Request, "usage", diag.Pos{}, "the template %s is named twice", template).Hint("add the second afterwards, with setter new DIR/NAME --from %s", template)
		}
		if err := inTheWay(filepath.Join(dir, template)); err != nil {
			return err
		}
	}
	return inTheWay(filepath.Join(dir, spec.ContestFileName))
}

// forRound gives a template's file as a contest has it: with a large sample. In Chinese the usual
// templates also read and write files, as olympiads there do.
func forRound(template, language, name string, content []byte) []byte {
	if translated, err := starters.ReadFile("starters/" + template + "." + language + ".md"); err == nil && name == "statement.md" {
		return translated
	}
	hasFiles := language == "zh" && slices.Contains(roundTemplates(), template)
	if hasFiles && path.Ext(name) == ".cpp" {
		opens := fmt.Sprintf("int main() {\n    freopen(%q, \"r\", stdin);\n    freopen(%q, \"w\", stdout);\n", template+".in", template+".out")
		text := strings.Replace(string(content), "int main() {\n", opens, 1)
		if !strings.Contains(text, "<cstdio>") {
			text = strings.Replace(text, "#include", "#include <cstdio>\n#include", 1)
		}
		return []byte(text)
	}
	if name != spec.FileName {
		return content
	}
	text := string(personalise(content, listedOnly))
	if regexp.MustCompile(`(?m)^(kind|interactor|passes):`).MatchString(text) { // An input and its answer would tell a contestant nothing.
		return []byte(text)
	}
	if hasFiles {
		text = strings.Replace(text, "\nlimits:", "\nfiles: "+template+"\nlimits:", 1)
	}
	return []byte(strings.Replace(text, "\ntests:\n", "\ntests:\n  - {name: large-sample, handout: true}  # given as files, and worth nothing\n", 1))
}
