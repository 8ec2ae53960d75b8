// Package verify says whether a test set is fit to upload: every input against the spec,
// every answer against the reference, and the set as a whole.
package verify

import (
	"context"
	"fmt"
	"hash/maphash"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
	"github.com/setter/setter/internal/tests/testfiles"
)

// Options say how to check a set.
type Options struct {
	Jury *jury.Jury
	Pool *pool.Pool
	// Lenient makes formatting faults warnings.
	Lenient bool
	// Built marks the spec's own tests, whose answers are spaced, or absent, as the spec has them.
	Built bool
	// MaxFindings and MaxToken are the reader's.
	MaxFindings, MaxToken int
	// Fix, if set, receives a cleaned copy of the set.
	Fix *Fixer
}

// File is what was found in one file.
type File struct {
	Path string
	// Valid is about the file's own bytes. Findings may also hold faults of the set, such as no answer.
	Valid    bool
	Findings []diag.Diagnostic
}

// Test is what was found in one test.
type Test struct {
	Name  string
	Input File
	Sizes []reader.Size
	// Subtasks names those that the input belongs to, if its content is valid.
	Subtasks []string
	Answers  []File
	// Compared says that the answers were compared with the reference's.
	Compared bool

	// identity is a hash of the cleaned input, and zero if unknown.
	identity uint64
}

// Findings gives those of the input, then those of the answers.
func (t *Test) Findings() []diag.Diagnostic {
	all := slices.Clip(t.Input.Findings)
	for _, answer := range t.Answers {
		all = append(all, answer.Findings...)
	}
	return all
}

// checker checks one set.
type checker struct {
	Options
	spec   *spec.Spec
	set    *testfiles.Set
	reader *reader.Reader
	// seed makes the identities of inputs comparable, and ofSize counts the inputs of each size.
	seed   maphash.Seed
	ofSize map[int64]int
}

// Check reads the tests in parallel, and hands them to each in order, one at a time. It gives
// the findings that belong to no test. A bad test is no error.
func Check(ctx context.Context, s *spec.Spec, set *testfiles.Set, options Options, each func(*Test)) ([]diag.Diagnostic, error) {
	c := &checker{Options: options, spec: s, set: set, seed: maphash.MakeSeed(), ofSize: map[int64]int{}}
	for _, t := range set.Tests {
		c.ofSize[t.Input.Size]++
	}
	if s.Format != nil {
		groups := make([][]*notation.Rule, len(s.Subtasks))
		for k, subtask := range s.Subtasks {
			groups[k] = subtask.Rules
		}
		c.reader = reader.New(s.Format, groups...)
	}
	byInput, rest := c.splitFindings()
	var (
		mu     sync.Mutex
		done   = make([]*Test, len(set.Tests))
		handed int
		first  = map[uint64]*testfiles.Test{}
	)
	err := options.Pool.Each(ctx, len(set.Tests), func(i int) error {
		t, err := c.checkTest(ctx, set.Tests[i])
		if err != nil {
			return err
		}
		if err := c.giveUp(t); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		for done[i] = t; handed < len(done) && done[handed] != nil; handed++ {
			t, source := done[handed], set.Tests[handed]
			done[handed] = nil
			t.Input.Findings = append(t.Input.Findings, byInput[t.Input.Path]...)
			if original := first[t.identity]; original != nil {
				c.reportDuplicate(t, source, original)
			} else if t.identity != 0 {
				first[t.identity] = source
			}
			each(t)
		}
		return nil
	})
	if err == nil {
		err = options.Fix.copyOthers(set)
	}
	return rest, err
}

// Caveats says what a spec leaves unchecked in any set.
func Caveats(s *spec.Spec) []diag.Diagnostic {
	if s.Format != nil || s.Validator != nil {
		return nil
	}
	return []diag.Diagnostic{{Level: diag.Note, Code: "no-input", Pos: diag.Pos{File: s.Path}, Message: "the spec does not describe the input, so only its formatting is checked"}}
}

// MatchManifest gives the tests that were built into dir their names in the spec, and reports
// those that are gone.
func MatchManifest(set *testfiles.Set, manifest *suite.Manifest, dir string) (gone []diag.Diagnostic) {
	byInput := map[string]*testfiles.Test{}
	for _, t := range set.Tests {
		byInput[t.Input.Name] = t
	}
	for _, built := range manifest.Tests {
		if t := byInput[path.Base(built.Input.Path)]; t != nil {
			t.Name = built.Name
		} else {
			at := diag.Pos{File: filepath.Join(dir, built.Input.Path)}
			gone = append(gone, diag.Diagnostic{Level: diag.Error, Code: "missing-file", Pos: at, Message: "was built, and is gone", Hint: "build again"})
		}
	}
	return gone
}

// splitFindings separates the set's findings about one input from the rest.
func (c *checker) splitFindings() (byInput map[string][]diag.Diagnostic, rest []diag.Diagnostic) {
	byInput = map[string][]diag.Diagnostic{}
	for _, found := range c.set.Findings {
		switch {
		case found.Code != testfiles.NoAnswer:
			rest = append(rest, found)
			continue
		case c.Built && len(c.spec.References) == 0:
			found.Level, found.Hint = diag.Warning, "give the spec a reference, and build again"
		case !c.spec.ChecksOutput():
			found.Level, found.Hint = diag.Warning, "an interactive problem may need none, but most judges want an empty file"
		}
		byInput[found.File] = append(byInput[found.File], found)
	}
	return byInput, rest
}

func (c *checker) checkTest(ctx context.Context, source *testfiles.Test) (*Test, error) {
	t := &Test{Name: source.Name, Input: File{Path: source.Input.Path}}
	content, err := c.checkInput(ctx, t, source)
	if err = t.Input.recordFailure(err); err != nil {
		return nil, err
	}
	t.Input.Valid = !diag.HasError(t.Input.Findings)
	return t, c.checkAnswers(ctx, t, source, content)
}

// giveUp makes a fault of the validator or the checker the end of the run, once it looks as if
// every test would have to wait for a limit.
func (c *checker) giveUp(t *Test) error {
	for _, found := range t.Findings() {
		if role, failed := strings.CutSuffix(found.Code, "-failed"); failed && role != "reference" && c.Jury.KeepsOverrunning(role) {
			found.Hint = "this is not the first test on which it does, so the rest are not checked"
			return &diag.Failure{Blame: diag.Data, Diagnostics: []diag.Diagnostic{found}}
		}
	}
	return nil
}

// recordFailure takes a failure that the file is to blame for, such as a damaged entry or a reference
// that crashes on it, as one more finding. Any other would be the same for every file.
func (f *File) recordFailure(err error) error {
	if err == nil {
		return nil
	}
	failure := diag.From(err)
	unreadable := failure.Diagnostics[0].Code == "cannot-read"
	if failure.Blame != diag.Data && !unreadable || failure.Diagnostics[0].Code == "compile-error" {
		return err
	}
	for _, found := range failure.Diagnostics {
		if found.File != f.Path {
			found = diag.Diagnostic{Level: found.Level, Code: found.Code, Pos: diag.Pos{File: f.Path}, Message: found.String(), Hint: found.Hint, Detail: found.Detail}
		}
		f.Findings = append(f.Findings, found)
	}
	return nil
}

func (f *File) report(level diag.Level, code, hint, format string, args ...any) {
	f.Findings = append(f.Findings, diag.Diagnostic{Level: level, Code: code, Pos: diag.Pos{File: f.Path}, Message: fmt.Sprintf(format, args...), Hint: hint})
}

func (c *checker) reportDuplicate(t *Test, source, original *testfiles.Test) {
	// The Kattis format has tests repeated, under one name, to put them in several groups.
	grouped := c.set.Layout == testfiles.Kattis || c.set.Layout == testfiles.DOMjudge
	if !grouped || path.Base(source.Name) != path.Base(original.Name) {
		t.Input.report(diag.Warning, "duplicate-test", "it catches nothing that the other does not", "is a duplicate of %s", original.Input.Name)
	}
	if source.Answer == nil || original.Answer == nil || !c.spec.UsesBuiltinChecker() {
		return
	}
	// An answer that cannot be read has been reported already.
	if difference, _ := testfiles.Difference(c.spec.Checker, source.Answer, original.Answer); difference != "" {
		t.Answers[0].report(diag.Error, "answers-disagree", "no solution can pass both",
			"disagrees with %s, though their inputs are the same: %s", original.Answer.Name, difference)
	}
}
