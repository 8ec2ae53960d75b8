// Package handout says which files contestants get, and keeps all else from them.
package handout

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

// File is a file for contestants. Its name has no folder in it.
type File struct {
	Name string
	Data []byte
	// Extra says that it is a large sample or an attachment, which a judge would not give by itself.
	Extra bool
}

// Tests gives a problem's samples, and the inputs of an output-only one. It learns the problem's secrets.
func (secrets *Secrets) Tests(tests *suite.Suite) ([]File, error) {
	if err := secrets.add(tests); err != nil {
		return nil, err
	}
	s := tests.Spec
	var files []File
	for _, t := range tests.Given() {
		input, answer, err := t.Shown()
		if err != nil {
			return nil, err
		}
		if what := secrets.inputs[hash(input)]; what != "" && t.IsHandout() {
			return nil, diag.Fail(diag.Request, "secret", t.Entry.Pos, "the large sample %q would give away %s", t.Name, what).
				Hint("give one of the two room to differ, or another size")
		}
		files = append(files, File{t.FileStem + ".in", input, t.IsHandout()})
		// Beside an interactor or several passes, the answer file is the jury's own.
		if t.Output != nil && s.ChecksOutput() || t.Entry.Shown.Output != nil {
			files = append(files, File{t.FileStem + ".ans", answer, t.IsHandout()})
		}
	}
	for i, t := range tests.Secret() {
		if !s.Kind.TakesOutputs() {
			break
		}
		input, err := t.Input.Bytes()
		if err != nil {
			return nil, err
		}
		files = append(files, File{Name: fmt.Sprint(s.Name, i+1, ".in"), Data: input})
	}
	return files, nil
}

// Attach adds the attachments of a problem or a contest to some files. The secrets of all
// the contest's problems must be known by then.
func (secrets *Secrets) Attach(files []File, s *spec.Spec) ([]File, error) {
	for _, listed := range s.Attachments {
		fail := func(code, format string, args ...any) *diag.Failure {
			return diag.Fail(diag.Request, code, listed.Pos, format, args...)
		}
		matches := s.Glob(listed.Path)
		if matches == nil {
			matches = s.Glob(listed.Path + "/*")
		}
		if matches == nil {
			return nil, fail("no-attachment", "there is no file %s to attach", listed.Path).Hint("name a file, a folder that has files, or a glob, from the folder of %s", s.Path)
		}
		for _, match := range matches {
			data, err := s.ReadFile(match)
			if err != nil {
				return nil, err
			}
			name, sum := path.Base(match), hash(data)
			switch at := slices.IndexFunc(files, func(f File) bool { return strings.EqualFold(f.Name, name) }); {
			case secrets.never(sum) != "":
				return nil, fail("secret", "the attachment %s would give away %s", match, secrets.never(sum)).Hint("keep what contestants get in a folder of its own, and list that")
			case secrets.programs[sum] != "" && match != listed.Path:
				return nil, fail("secret", "%s takes in %s, which is %s", listed.Path, match, secrets.programs[sum]).Hint("if contestants are to have it, list it by its own name, and not by a folder or a glob")
			case at < 0:
				files = append(files, File{name, data, true})
			case hash(files[at].Data) != sum:
				return nil, fail("repeated-name", "contestants would get two files named %s", name).Hint("attachments lose their folders, so rename %s", match)
			}
		}
	}
	return files, nil
}
