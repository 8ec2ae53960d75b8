// Package amend adds a test to a spec file and leaves every other byte as it was:
// comments, spacing, line endings and encoding.
package amend

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
)

const (
	// An input with more lines or bytes than these goes into a file in folder.
	inlineLines, inlineBytes = 30, 1000
	folder                   = "hacks"
)

// Test is a test to add.
type Test struct {
	// Stem starts the name; a number makes it unique.
	Stem string
	// Name, if set and still free, is used instead.
	Name string
	// Comment says why the test is there.
	Comment string
	Input   []byte
	// Subtask, if set, is the test's home.
	Subtask string
	// Request, if set, is written in place of the input. Its seed comes from Name, so it is not
	// used under another.
	Request *Request
}

// Request asks the generator for a test, in the words of a spec.
type Request struct {
	Size  string   `json:"size"`
	Shape string   `json:"shape,omitempty"`
	Where []string `json:"where,omitempty"`
}

// Saved says where a test is.
type Saved struct {
	Name string `json:"name"`
	// File is the input's path from the spec's folder; it is empty for an inline test.
	File string `json:"file,omitempty"`
	// Added is false if the spec had the same input already.
	Added bool `json:"added"`
	// KeptDefaults says that the spec also gained defaults: true.
	KeptDefaults bool `json:"-"`
}

// Check says why tests cannot be added to a spec, before any work is spent on finding them.
func Check(s *spec.Spec) error {
	if s.Dir == "" {
		return diag.Fail(diag.Request, "cannot-save", diag.Pos{}, "%s is built into setter, so no test can be added to it", s.Name).
			Hint("make a copy of your own: setter new DIR --from %s", s.Name)
	}
	return nil
}

// Add appends a test to the spec's file as it is on disk now. The file is replaced
// atomically, and only once the new text is seen to load as the old one plus the test.
func Add(s *spec.Spec, test Test) (Saved, error) {
	if err := Check(s); err != nil {
		return Saved{}, err
	}
	// The lock keeps two runs from losing each other's test. Windows cannot lock a folder.
	// Where nothing can be locked, each write is still whole.
	for _, lock := range []*flock.Flock{flock.New(s.Dir, flock.SetFlag(os.O_RDONLY)), flock.New(filepath.Join(os.TempDir(), "setter.lock"))} {
		if lock.Lock() == nil {
			defer func() { _ = lock.Unlock() }()
			break
		}
	}
	raw, err := os.ReadFile(s.Path)
	if err != nil {
		return Saved{}, diag.CannotRead(diag.Pos{File: s.Path}, err)
	}
	if s, err = spec.Parse(s.Path, raw); err != nil {
		return Saved{}, err
	}
	for _, t := range s.Tests {
		if bytes.Equal(inputOf(s, t), test.Input) {
			return Saved{Name: t.Name, File: t.File}, nil
		}
	}

	e := entry{name: FreeName(s, test.Stem), comment: diag.Escape(test.Comment), subtask: test.Subtask, input: string(test.Input)}
	if test.Name != "" && isFree(s, test.Name) {
		e.name, e.request = test.Name, test.Request
	}
	if e.request == nil && !FitsInline(e.input) {
		e.file = filePath(e.name)
	}
	edited, err := withEntry(s.Path, raw, e)
	if err != nil {
		return Saved{}, err
	}
	if e.file != "" {
		if err := atomicfile.WriteFile(s.Locate(e.file), test.Input); err != nil {
			return Saved{}, err
		}
	}
	keptDefaults, err := replace(s, edited, e)
	if err != nil && e.file != "" {
		_ = os.Remove(s.Locate(e.file)) // the first error is the one to report
	}
	return Saved{e.name, e.file, true, keptDefaults}, err
}

// replace writes a spec's new text, unless that would lose a test. It asks the loader, since a
// new key hides one that came through a merge. A first listed test would put an end to the
// default set, so the text is then made to ask for that set.
func replace(old *spec.Spec, edited []byte, e entry) (keptDefaults bool, err error) {
	s, err := spec.Parse(old.Path, edited)
	if err != nil {
		return false, err
	}
	if len(s.Tests) != len(old.Tests)+1 {
		return false, cannotSave(old.Path, e)
	}
	if keptDefaults = old.Defaults.Wanted && !s.Defaults.Wanted; keptDefaults {
		edited = withDefaults(edited)
		if s, err = spec.Parse(old.Path, edited); err != nil || s.Defaults != old.Defaults {
			return false, cannotSave(old.Path, e)
		}
	}
	return keptDefaults, atomicfile.WriteFile(old.Path, edited)
}

// inputOf gives the input of an inline test or of a test in one file, else nil.
func inputOf(s *spec.Spec, t *spec.Test) []byte {
	switch {
	case t.Input != nil:
		return []byte(strings.TrimSuffix(t.Input.Text, "\n") + "\n")
	case t.File != "":
		input, _ := s.ReadFile(t.File) // a glob is no file, and matches nothing
		return input
	}
	return nil
}

func filePath(name string) string { return path.Join(folder, name+".in") }

func hasTest(s *spec.Spec, name string) bool {
	return slices.ContainsFunc(s.Tests, func(t *spec.Test) bool { return strings.EqualFold(t.Name, name) })
}

// FreeName gives a name that is none of the others. It avoids the spec's names too,
// the names that a count or a list of shapes makes from them, and files that are there already.
func FreeName(s *spec.Spec, stem string, others ...string) string {
	if hasTest(s, stem) {
		stem += "-saved"
	}
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s-%d", stem, n)
		if isFree(s, name) && !slices.Contains(others, name) {
			return name
		}
	}
}

// isFree takes a file that cannot be looked for as absent, since writing it will fail too.
func isFree(s *spec.Spec, name string) bool {
	_, err := os.Lstat(s.Locate(filePath(name)))
	return err != nil && !hasTest(s, name)
}

// FitsInline reports whether an input is written into the spec itself. That leaves out what an
// editor might trim: empty lines, and spaces at either end of a line.
func FitsInline(input string) bool {
	for line := range strings.Lines(input) {
		if line = strings.TrimSuffix(line, "\n"); line == "" || line != strings.TrimSpace(line) {
			return false
		}
	}
	return input != "" && len(input) <= inlineBytes && strings.Count(input, "\n") <= inlineLines
}
