package suite

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/problem/shape"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/testfiles"
)

// task is a test that is yet to be made.
type task struct {
	*Test
	seed    uint64
	request *request
	// chosen is the input, if a search has found it already.
	chosen *candidate
	// file is the input's path in the spec, and inputPath its path on disk, if it has them.
	file, inputPath string

	warnings []diag.Diagnostic
	// dropped is why a default test could not be made.
	dropped error
	// ranSeed and ranAt record the run of an outside generator that gave the input.
	ranSeed uint64
	ranAt   time.Time
}

// request is how the generated tests of one entry and one shape are drawn.
type request struct {
	entry  *spec.Test
	shapes shape.Set
	// frozen is as in generator.Request.
	frozen    bool
	generator *generator.Generator
}

func (r *request) prepare(s *spec.Spec) (err error) {
	size := r.entry.Size
	if r.entry.SizeOmitted {
		size = ""
	}
	r.generator, err = generator.New(s, generator.Request{Rules: r.entry.AllRules(), Size: size, Shapes: r.shapes, Frozen: r.frozen, Pos: r.entry.Pos})
	return err
}

// plan lists the spec's own tests in their order. It refuses all that can be known to fail, before any is made.
func (b *builder) plan(ctx context.Context) ([]*task, error) {
	var (
		tasks    []*task
		requests []*request
		errs     = missingPrograms(b.spec)
	)
	for _, entry := range b.spec.Tests {
		more, err := expand(b.spec, entry)
		tasks, errs = append(tasks, more...), append(errs, err, needsReference(b.spec, entry))
		if len(tasks) > spec.MaxTests {
			return nil, tooManyTests(entry)
		}
	}
	for _, t := range tasks {
		if t.request != nil && (len(requests) == 0 || requests[len(requests)-1] != t.request) {
			requests = append(requests, t.request)
		}
	}
	refusals := make([]error, len(requests))
	err := b.Pool.Each(ctx, len(requests), func(i int) error {
		refusals[i] = requests[i].prepare(b.spec)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := together(slices.Concat(errs, refusals, []error{uniqueNames(tasks)})); err != nil {
		return nil, err
	}
	var samples, handouts, secret []*task
	for _, t := range tasks {
		switch {
		case t.IsHandout():
			handouts = append(handouts, t)
		case t.Sample:
			samples = append(samples, t)
		default:
			secret = append(secret, t)
		}
	}
	return slices.Concat(samples, handouts, secret), nil
}

// missingPrograms refuses, at its place in the spec, each program of a build that is not there.
func missingPrograms(s *spec.Spec) []error {
	programs := append([]spec.Program{{Path: s.Checker.Path, Pos: s.Checker.Pos}}, s.References...)
	for _, optional := range []*spec.Program{s.Validator, s.Interactor} {
		if optional != nil {
			programs = append(programs, *optional)
		}
	}
	for _, grader := range s.Graders {
		for _, file := range grader.Files {
			programs = append(programs, spec.Program{Path: file, Pos: grader.Pos})
		}
	}
	for _, entry := range s.Tests {
		if entry.Run != nil {
			programs = append(programs, spec.Program{Path: entry.Run[0], Pos: entry.Pos})
		}
	}
	var errs []error
	for _, p := range programs {
		if p.Path == "" || s.Exists(p.Path) {
			continue
		}
		failure := diag.Fail(diag.Request, "no-file", p.Pos, "there is no file %s", s.Locate(p.Path)).Hint(relativeHint)
		if path.Ext(p.Path) == "" {
			failure = failure.Hint("name a source file, without the command that runs it; a built-in solver is builtin:NAME")
		}
		errs = append(errs, failure)
	}
	return errs
}

const relativeHint = "paths are relative to the spec's folder"

func tooManyTests(entry *spec.Test) error {
	return diag.Fail(diag.Request, "too-many-tests", entry.Pos, "this makes more than %d tests", spec.MaxTests).Hint("lower count")
}

// together makes one failure of the first few errors, or gives nil if there are none.
func together(errs []error) error {
	const most = 20
	all := &diag.Failure{}
	for _, err := range errs {
		if err == nil {
			continue
		}
		failure := diag.From(err)
		all.Blame = max(all.Blame, failure.Blame)
		for _, d := range failure.Diagnostics {
			if len(all.Diagnostics) < most && !slices.Contains(all.Diagnostics, d) {
				all.Diagnostics = append(all.Diagnostics, d)
			}
		}
	}
	if len(all.Diagnostics) == 0 {
		return nil
	}
	return all
}

func needsReference(s *spec.Spec, entry *spec.Test) error {
	if len(s.References) > 0 || !entry.Maximize && (entry.Want == nil || entry.Output != nil || entry.File != "") {
		return nil
	}
	return diag.Fail(diag.Request, "no-reference", entry.Pos, "test %q asks something of its answer, but the spec has no reference", entry.Name).
		Hint("add reference: with a source file")
}

// expand gives the tests of one entry. Where there are several, they are numbered after its name.
func expand(s *spec.Spec, entry *spec.Test) ([]*task, error) {
	if entry.File != "" {
		return expandFiles(s, entry)
	}
	sets := entry.Shapes
	if len(sets) == 0 {
		sets = []shape.Set{nil}
	}
	if len(sets) > spec.MaxTests/entry.Count {
		return nil, tooManyTests(entry)
	}
	var tasks []*task
	// A shape that is listed twice carries on its count, rather than repeating its tests.
	repeats := map[string]int{}
	for _, set := range sets {
		var r *request
		if entry.Generated() {
			r = &request{entry: entry, shapes: set}
		}
		text := set.String()
		for range entry.Count {
			repeats[text]++
			t := &Test{Name: entry.Name, Sample: entry.Sample, Entry: entry, Shape: text}
			if len(sets)*entry.Count > 1 {
				t.Name += "-" + strconv.Itoa(len(tasks)+1)
			}
			tasks = append(tasks, &task{Test: t, request: r, seed: random.Derive(s.Seed, entry.Label, text, strconv.Itoa(repeats[text]))})
		}
	}
	return tasks, nil
}

// expandFiles names each test of a glob after its file.
func expandFiles(s *spec.Spec, entry *spec.Test) ([]*task, error) {
	files := s.Glob(entry.File)
	isGlob := len(files) != 1 || files[0] != entry.File
	if isGlob {
		files = slices.DeleteFunc(files, func(file string) bool { return slices.Contains(answerEndings(), path.Ext(file)) })
	}
	if len(files) == 0 {
		return nil, diag.Fail(diag.Request, "no-file", entry.Pos, "no input file matches %s", s.Locate(entry.File)).Hint(relativeHint)
	}
	slices.SortFunc(files, testfiles.Compare)
	fixed := path.Dir(entry.File[:strings.IndexAny(entry.File+"*", "*?[")]+"_") + "/"
	tasks := make([]*task, len(files))
	for i, file := range files {
		t := &task{Test: &Test{Name: entry.Name, Sample: entry.Sample, Entry: entry}, file: file}
		stem := strings.TrimPrefix(inputStem(file), fixed)
		if entry.Unnamed {
			t.Name = stem
		} else if isGlob {
			t.Name += "-" + stem
		}
		if s.Dir != "" {
			t.inputPath = s.Locate(file)
		}
		tasks[i] = t
	}
	return tasks, nil
}

// uniqueNames refuses two tests of one name. Files that merely share a stem get their paths for names.
func uniqueNames(tasks []*task) error {
	uses := map[string]int{}
	for _, t := range tasks {
		uses[t.Name]++
	}
	named := map[string]*task{}
	for _, t := range tasks {
		if t.file != "" && t.Entry.Unnamed && uses[t.Name] > 1 {
			t.Name = inputStem(t.file)
		}
		if first := named[t.Name]; first != nil {
			return diag.Fail(diag.Request, "repeated-name", t.Entry.Pos, "this makes a test named %q, and so does line %d", t.Name, first.Entry.Pos.Line).
				Hint("the tests of one entry are named NAME-1, NAME-2 and so on; rename one of the two")
		}
		named[t.Name] = t
	}
	return nil
}

func (t *task) warnf(code string, at diag.Pos, hint, format string, args ...any) {
	t.warnings = append(t.warnings, warning(code, at, hint, format, args...))
}

func warning(code string, at diag.Pos, hint, format string, args ...any) diag.Diagnostic {
	return diag.Diagnostic{Level: diag.Warning, Code: code, Pos: at, Message: fmt.Sprintf(format, args...), Hint: hint}
}
