package suite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

// Options steer a build. All of them may be left out.
type Options struct {
	// Dir is the problem's output folder, which gets tests/ and manifest.json. Without it
	// the tests are temporary.
	Dir   string
	Pool  *pool.Pool
	Cache *cache.Cache
	// Jury runs the spec's programs. Without it, the build starts and closes its own.
	Jury *jury.Jury

	// Approve may refuse the finished suite before it replaces the earlier one.
	Approve func(*Suite) error
	// Progress is called on any goroutine as tests are finished.
	Progress func(done, total int)
	// Waiting is called if another run holds Dir, before waiting for it.
	Waiting func()
}

// builder holds what the tests of one build share.
type builder struct {
	Options
	spec *spec.Spec
	out  *output
	// fingerprint stands for the jury's programs in cache keys.
	fingerprint string

	// dropped has, for each group, the shapes that its default tests lack.
	dropped         [][]string
	defaultWarnings []diag.Diagnostic

	mu           sync.Mutex
	readers      map[*spec.Test]*reader.Reader
	juryWarnings []diag.Diagnostic
}

// Build makes, validates and solves a problem's tests. Unless it succeeds, what an earlier
// build left in the output folder stays as it was. The caller must close the suite.
func Build(ctx context.Context, s *spec.Spec, options Options) (*Suite, error) {
	return assemble(ctx, s, options, func(b *builder) (*Suite, error) {
		tasks, err := b.plan(ctx)
		if err != nil {
			return nil, err
		}
		if err := b.open(ctx); err != nil {
			return nil, err
		}
		if tasks, err = b.withDefaults(ctx, tasks); err != nil {
			return nil, err
		}
		return b.build(ctx, tasks)
	})
}

// assemble sets up a builder for work, and clears up after it.
func assemble(ctx context.Context, s *spec.Spec, options Options, work func(*builder) (*Suite, error)) (*Suite, error) {
	b := &builder{Options: options, spec: s, readers: map[*spec.Test]*reader.Reader{}}
	if b.Pool == nil {
		b.Pool = pool.New(0)
	}
	if b.Jury == nil {
		b.Jury = jury.New(s, jury.Options{Cache: b.Cache, Warn: func(d diag.Diagnostic) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.juryWarnings = append(b.juryWarnings, d)
		}})
		defer func() { _ = b.Jury.Close() }() // it only removes scratch files
	}
	suite, err := work(b)
	if err != nil {
		if b.out != nil {
			err = b.saveInput(ctx, err)
			_ = b.out.close() // the build's own error is the one to report
		}
		return nil, err
	}
	suite.release, suite.Warnings = b.out.close, append(b.juryWarnings, suite.Warnings...)
	return suite, nil
}

// open takes the output folder.
func (b *builder) open(ctx context.Context) (err error) {
	if b.Cache != nil {
		if b.fingerprint, err = b.Jury.Fingerprint(ctx); err != nil {
			return err
		}
	}
	b.out, err = openOutput(ctx, b.Dir, b.Waiting)
	return err
}

// each does something for n tests on the pool, and reports the progress.
func (b *builder) each(ctx context.Context, n int, do func(i int) error) error {
	var done atomic.Int64
	advance := func(by int64) {
		if b.Progress != nil {
			b.Progress(int(done.Add(by)), n)
		}
	}
	advance(0)
	return b.Pool.Each(ctx, n, func(i int) error {
		defer advance(1)
		return do(i)
	})
}

func (b *builder) build(ctx context.Context, tasks []*task) (*Suite, error) {
	suite := &Suite{Spec: b.spec, Default: b.spec.Defaults.Wanted}
	if b.spec.Kind.TakesOutputs() {
		// The files to hand in are then numbered from 1, as judges number them.
		first := max(slices.IndexFunc(tasks, func(t *task) bool { return !t.Sample }), 0)
		tasks = slices.Concat(tasks[first:], tasks[:first])
	}
	for i, t := range tasks {
		t.number(i, len(tasks))
	}
	err := b.each(ctx, len(tasks), func(i int) error {
		t := tasks[i]
		made, err := b.make(ctx, t)
		if t.Default && isUnmakeable(err) {
			t.dropped = err
			return nil
		}
		if err != nil {
			return err
		}
		if t.Entry.Run != nil && len(bytes.TrimSpace(made.input)) == 0 && b.spec.Format == nil {
			t.warnf("empty-input", t.Entry.Pos, "a generator prints its test on standard output; files that it writes are thrown away",
				"%s printed nothing for test %q", t.Entry.Run[0], t.Name)
		}
		return b.store(t.Test, made)
	})
	if err == nil && suite.Default && !ChoosesByAnswers(b.spec) {
		tasks, err = b.dropUseless(tasks)
	}
	if err == nil {
		err = b.repeatGenerators(ctx, tasks)
	}
	if err != nil {
		return nil, err
	}
	for _, t := range tasks {
		suite.Tests, suite.Warnings = append(suite.Tests, t.Test), append(suite.Warnings, t.warnings...)
	}
	suite.Group()
	if err := suite.checkListings(); err != nil {
		return nil, err
	}
	suite.Warnings = slices.Concat(suite.Warnings, suite.doubtGroups(), suite.doubtTests(), suite.doubtReals(), b.doubtDefaults(suite))
	if b.Approve != nil {
		if err := b.Approve(suite); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return suite, b.out.commit(suite)
}

// number gives the test its place, i from 0, among that many.
func (t *Test) number(i, tests int) {
	t.Number = i + 1
	t.Stem = fmt.Sprintf("%0*d", max(2, len(fmt.Sprint(tests))), t.Number)
}

// store writes a finished test into the staging folder, and notes its facts.
func (b *builder) store(t *Test, made *candidate) error {
	t.Sizes, t.Input = made.Sizes, made.file
	for i, subtask := range b.spec.Subtasks {
		if made.Satisfies[i] {
			t.Satisfies = append(t.Satisfies, subtask)
		}
	}
	if err := b.out.write(t.Input, t.Stem+".in", made.input); err != nil || !made.Answered {
		return err
	}
	t.Answer, t.Output = brief(made.answer), newFile(made.answer)
	return b.out.write(t.Output, t.Stem+".out", made.answer)
}

// inputError is a failure that the setter will want to reproduce on the input.
type inputError struct {
	*diag.Failure
	name  string
	input []byte
	// path is where the input is on disk already, if anywhere.
	path string
}

func (e *inputError) Unwrap() error { return e.Failure }

// onInput ties a program's failure to the test. A program that does not compile, or a machine
// that fails, has nothing to do with the input.
func (t *task) onInput(c *candidate, err error) error {
	failure, ok := errors.AsType[*diag.Failure](err)
	if !ok || failure.Blame != diag.Data || failure.Diagnostics[0].Code == "compile-error" {
		return err
	}
	return &inputError{failure, t.Name, c.input, t.inputPath}
}

// saveInput adds to a failure on some input the path of that input, saving it if need be.
func (b *builder) saveInput(ctx context.Context, err error) error {
	e, ok := errors.AsType[*inputError](err)
	if !ok || ctx.Err() != nil {
		return err
	}
	note := diag.Diagnostic{Level: diag.Note, Code: "failed-input", Message: fmt.Sprintf("the input of test %q is in %s", e.name, e.path)}
	if e.path == "" {
		path, err := b.failedInputPath()
		if err == nil {
			err = atomicfile.WriteFile(path, e.input)
		}
		if note.Message += path; err != nil {
			note.Message = fmt.Sprintf("the input of test %q could not be saved: %v", e.name, err)
		}
	}
	return &diag.Failure{Blame: e.Blame, Diagnostics: append(slices.Clone(e.Diagnostics), note)}
}

func (b *builder) failedInputPath() (string, error) {
	if b.Dir != "" {
		return filepath.Join(b.Dir, "failed.in"), nil
	}
	dir, err := os.MkdirTemp("", "setter-")
	return filepath.Join(dir, "failed.in"), err
}
