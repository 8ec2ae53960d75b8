package contest

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/specs"
)

// DefaultTemplate is the shipped problem that a new one starts from.
const DefaultTemplate = "array"

const guide = `# Change input and constraints first: the validator and the generator both come from them.
#   setter gen . --size small    prints one input
#   setter build .               makes, validates and solves the tests
#   setter judge .               runs the solutions on them
#   setter pack . --judge JUDGE  writes the zip to upload
`

// defaultSet follows the guide, unless the template states its format because it expects scores on its own tests.
const defaultSet = `#
# The reference's answers choose a default set, which follows your input and constraints.
# List under tests only the samples, and whatever else you know that it cannot.
format: 2
defaults: true

`

// Start copies a shipped problem into dir, and gives the files that it wrote. It overwrites
// nothing, and writes the spec last, so that a folder with a spec is whole.
func Start(dir, template string) ([]string, error) {
	return copyTemplate(dir, template, func(name string, content []byte) []byte {
		if name == spec.FileName {
			return personalise(content, defaultSet)
		}
		return content
	})
}

func checkTemplate(template string) error {
	if !slices.Contains(specs.Names(), template) {
		return diag.Fail(diag.Request, "no-template", diag.Pos{}, "there is no template %q", template).Hint("%s", diag.Suggest(template, specs.Names()))
	}
	return nil
}

func inTheWay(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return diag.Fail(diag.Request, "in-the-way", diag.Pos{File: path}, "this file exists already, so nothing was written").Hint("choose a new folder")
	}
	return nil
}

func copyTemplate(dir, template string, edit func(name string, content []byte) []byte) ([]string, error) {
	if err := checkTemplate(template); err != nil {
		return nil, err
	}
	source, err := fs.Sub(specs.Files(), template)
	if err != nil {
		return nil, err
	}
	var files []string
	err = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != spec.FileName {
			files = append(files, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	files = append(files, spec.FileName)
	for _, name := range slices.Backward(files) {
		if err := inTheWay(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	for _, name := range files {
		content, err := fs.ReadFile(source, name)
		if err != nil {
			return nil, err
		}
		if err := atomicfile.WriteFile(filepath.Join(dir, name), edit(name, content)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// personalise drops the template's name, so that the problem is named after its folder.
func personalise(text []byte, defaults string) []byte {
	text = regexp.MustCompile(`(?m)^name:.*$`).ReplaceAll(text, []byte("# The problem is named after its folder, unless you add name: here."))
	if regexp.MustCompile(`(?m)^format:`).Match(text) {
		return append([]byte(guide+"\n"), text...)
	}
	return append([]byte(guide+defaults), text...)
}
