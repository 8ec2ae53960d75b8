package suite

import (
	"context"
	"slices"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/testfiles"
)

// FromSet gives someone else's tests as a suite, in a temporary folder. Inputs stay as they
// are, since that is what a judge would use; one that breaks the spec is kept, with a
// warning. A missing answer comes from the reference. The caller must close the suite.
func FromSet(ctx context.Context, s *spec.Spec, set *testfiles.Set, options Options) (*Suite, error) {
	options.Dir = ""
	return assemble(ctx, s, options, func(b *builder) (_ *Suite, err error) {
		if b.out, err = openOutput(ctx, "", nil); err != nil {
			return nil, err
		}
		tasks := make([]*task, len(set.Tests))
		err = b.each(ctx, len(tasks), func(i int) error {
			theirs := set.Tests[i]
			tasks[i] = &task{Test: &Test{Name: theirs.Name, Sample: theirs.Sample}, inputPath: theirs.Input.Disk}
			tasks[i].number(i, len(tasks))
			return b.adopt(ctx, tasks[i], theirs.Input, theirs.Answer)
		})
		if err != nil {
			return nil, err
		}
		suite := &Suite{Spec: s}
		named := map[string]bool{}
		for _, t := range tasks {
			suite.Tests = append(suite.Tests, t.Test)
			for _, d := range t.warnings {
				// A set that was saved on Windows has the same fault in every file.
				if !named[d.Code] || t.Invalid {
					named[d.Code], suite.Warnings = true, append(suite.Warnings, d)
				}
			}
		}
		suite.Group()
		return suite, nil
	})
}

func (b *builder) adopt(ctx context.Context, t *task, input, answer *testfiles.File) error {
	content, err := input.Read()
	if err != nil {
		return err
	}
	c := newCandidate(content)
	t.warnings = b.read(c, nil, reader.Options{File: input.Path, Lenient: true})
	if i := slices.IndexFunc(t.warnings, func(d diag.Diagnostic) bool { return d.Level == diag.Error }); i >= 0 {
		t.Invalid, t.warnings = true, t.warnings[i:i+1]
		t.warnings[0].Level, t.warnings[0].Hint = diag.Warning, "the test is used as it is; setter validate says more"
		c.Satisfies = nil
		for _, subtask := range b.spec.Subtasks {
			c.Satisfies = append(c.Satisfies, len(subtask.Rules) == 0)
		}
	}
	switch {
	case answer != nil:
		if content, err = answer.Read(); err != nil {
			return err
		}
		cleaned, faults := tidied(&given{content, diag.Pos{File: answer.Path}})
		c.answer, c.Answered, t.warnings = cleaned, true, append(t.warnings, faults...)
		b.placeByAnswer(c)
	case t.Invalid || len(b.spec.References) == 0 && b.spec.ChecksOutput():
		return diag.Fail(diag.Data, "no-answer", diag.Pos{File: input.Path}, "this input has no answer, and none can be worked out").
			Hint("that needs a valid input and a reference in the spec")
	default:
		if err := b.solve(ctx, t, c); err != nil {
			return err
		}
	}
	return b.store(t.Test, c)
}
