// Package importer makes a spec folder from a judge's package or a bare test set. It runs
// nothing that the package holds, and reports whatever the spec cannot say.
package importer

import (
	"context"
	"slices"

	"github.com/setter/setter/internal/input/infer"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/testfiles"
)

// Options say how to import.
type Options struct {
	// Verbatim keeps every byte of the tests, formatting faults included.
	Verbatim bool
}

// Result is a finished import.
type Result struct {
	// Spec is the new spec, as loaded from its folder.
	Spec *spec.Spec
	// Findings say what was assumed, changed or not carried over.
	Findings []diag.Diagnostic
}

// Import writes spec.yaml, the tests and the package's programs into dir. It replaces no file,
// and if it fails it leaves dir as it was.
func Import(ctx context.Context, set *testfiles.Set, dir string, options Options) (*Result, error) {
	if set.Layout == testfiles.Loose {
		return nil, diag.Fail(diag.Request, "usage", diag.Pos{File: set.Path}, "is a single file, want a folder or an archive of tests").Hint("name the folder that holds it")
	}
	if err := requireVacant(dir, spec.FileName, testsFolder); err != nil {
		return nil, err
	}
	p, err := read(set)
	if err != nil {
		return nil, err
	}
	l := p.settleLimits()
	p.settleKind()
	p.settleSubtasks()
	p.settleValidatorArgs()
	names := uniqueNames{}
	for _, t := range p.tests {
		t.name = names.take(t.name)
	}
	p.reportLeftovers()

	draft, err := infer.Infer(ctx, p.inputs())
	if err != nil {
		return nil, err
	}
	setAside := p.whySetAside(draft, options)
	switch {
	case draft.Format == nil:
		p.tell(diag.Warning, "not-inferred", "input and constraints could not be inferred: %s; the spec works without them", draft.Why)
	case setAside != "":
		p.tell(diag.Warning, "not-inferred", "the inferred input and constraints are only a comment in the spec: %s", setAside)
	}
	if draft.Misfits != nil {
		p.tell(diag.Warning, "suspect-test", "the number of rows is not as the file states in %s, so the draft reads rows to the end of the file; look at them", testfiles.List(draft.Misfits))
	}
	copier := &testCopier{problem: p, verbatim: options.Verbatim, mended: map[string][]string{}}
	if setAside == "" && draft.Faults != nil {
		copier.format = draft.Format
	}
	s, err := p.write(ctx, dir, copier, p.specText(l, draft, setAside))
	if err != nil {
		return nil, err
	}
	copier.report()
	return &Result{s, p.findings}, nil
}

// read takes in the package's settings, and refuses a set whose tests are in doubt.
func read(set *testfiles.Set) (*problem, error) {
	// A package may make up for the first three, which checkTests then decides.
	if err := set.Err(testfiles.NoAnswer, testfiles.NotBuilt, testfiles.NoTests); err != nil {
		return nil, set.Err()
	}
	p := newProblem(set)
	var err error
	switch set.Layout {
	case testfiles.Luogu:
		err = p.readLuogu()
	case testfiles.Hydro:
		err = p.readHydro()
	case testfiles.UOJ:
		err = p.readUOJ()
	case testfiles.Kattis, testfiles.DOMjudge:
		err = p.readKattis()
	case testfiles.Polygon:
		err = p.readPolygon()
	case testfiles.Bare:
		p.readBare()
	default:
		panic("cannot import a " + set.Layout)
	}
	if err != nil {
		return nil, err
	}
	for _, found := range set.Findings {
		if found.Level == diag.Warning {
			p.findings = append(p.findings, found)
		}
	}
	return p, p.checkTests()
}

func (p *problem) checkTests() error {
	answered := 0
	for _, t := range p.set.Tests {
		if t.Answer != nil {
			answered++
		}
		found, err := t.Disagreement()
		if err != nil {
			return err
		}
		if found != nil {
			return &diag.Failure{Blame: diag.Data, Diagnostics: found}
		}
	}
	switch {
	case len(p.tests) == 0:
		return p.set.Err()
	case answered == len(p.tests) || p.interactor != "" || p.passes > 1:
	case p.needsReference():
		p.noteAssumed("some tests have no answer; %s writes them when the spec is built", p.main)
	case answered == 0:
		p.tell(diag.Warning, testfiles.NoAnswer, "no test has an answer; give the spec a reference to write them")
	default:
		return p.set.Err()
	}
	return nil
}

// needsReference reports whether answers are missing, and a solution can write them.
func (p *problem) needsReference() bool {
	return p.main != "" && slices.ContainsFunc(p.tests, func(t *test) bool { return t.source == nil || t.source.Answer == nil })
}

func (p *problem) settleLimits() limits {
	l := limits{
		time:   p.limit("time", p.times, 1, 3_600_000, showTime),
		memory: p.limit("memory", p.memories, megabyte, 1<<40, diag.ExactSize),
	}
	if p.output != 0 {
		l.output = p.limit("output", []float64{p.output}, 1, 1<<40, diag.ExactSize)
	}
	if p.times == nil && p.set.Layout == testfiles.Bare {
		p.noteAssumed("no limits came with the tests; the spec has the defaults until you set them")
	} else if p.times == nil {
		p.tell(diag.Warning, "assumed", "the package states no time limit, so the spec has the default of 1s; setter judge suggests one")
	}
	return l
}

func (p *problem) inputs() []infer.Input {
	var inputs []infer.Input
	for _, t := range p.tests {
		if t.source != nil {
			inputs = append(inputs, infer.Input{Name: t.source.Input.Name, Size: t.source.Input.Size, Read: t.source.Input.Read})
		}
	}
	return inputs
}

// whySetAside gives the reason, if there is one, why the spec would not build with the draft.
func (p *problem) whySetAside(draft *infer.Draft, options Options) string {
	switch {
	case draft.Format == nil:
	case slices.ContainsFunc(p.tests, func(t *test) bool { return t.source == nil }):
		return "the generated tests could not be seen"
	case options.Verbatim && draft.Faults != nil:
		return "they would refuse the formatting faults that --verbatim keeps"
	case p.validator != "" && slices.ContainsFunc(draft.Faults, func(code string) bool {
		return slices.Contains([]string{"blank-line", "leading-space", "double-space", "trailing-space", "tab"}, code)
	}):
		return "they would refuse blank lines or spaces that the package's validator may demand"
	}
	return ""
}
