package main

import (
	"io"
	"slices"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
	"github.com/setter/setter/internal/tests/testfiles"
)

// newJury gives the jury of a problem, which the caller must close.
func (inv *invocation) newJury(s *spec.Spec) *jury.Jury {
	return jury.New(s, jury.Options{Cache: inv.store, Warn: func(d diag.Diagnostic) { inv.report(d) }})
}

// build builds a problem's tests into its output folder, and reports their warnings. The
// options may set Jury. The caller must close the suite.
func (inv *invocation) build(s *spec.Spec, options suite.Options) (*suite.Suite, error) {
	if inv.Bool("locked") {
		lock, err := suite.ReadLock(s)
		if err != nil {
			return nil, err
		}
		options.Approve = lock.Verify
	}
	if inv.String("out") != "" { // A command without that flag leaves no tests behind.
		options.Dir = inv.outDir(s)
	}
	options.Waiting = func() { inv.notef("waiting for another setter to finish with %s", options.Dir) }
	return inv.withProgress(s, options, func(options suite.Options) (*suite.Suite, error) { return suite.Build(inv.ctx, s, options) })
}

// eachWithTests is eachProblem for a command with --tests, which suits only one problem.
func (inv *invocation) eachWithTests(paths []string, do problemFunc) error {
	switch {
	case !inv.IsSet("tests"):
		return inv.eachProblem(paths, 1, do)
	case inv.String("tests") == "":
		return usageError(inv.Context, "--tests needs a path")
	case len(paths) > 1:
		return usageError(inv.Context, "--tests is for one problem")
	}
	return inv.oneProblem(paths[0], do)
}

func (inv *invocation) oneProblem(path string, do problemFunc) error {
	s, err := inv.loadSpec(path)
	if err == nil {
		_, err = do(inv, s)
	}
	return err
}

// testsFor gives the tests that --tests names, or else builds the problem's own. The caller
// must close the suite.
func (inv *invocation) testsFor(s *spec.Spec, j *jury.Jury) (*suite.Suite, error) {
	path := inv.String("tests")
	if path == "" {
		tests, err := inv.build(s, suite.Options{Jury: j})
		if err == nil { // A large sample catches nobody, so it must not make the tests seem stronger.
			tests.Tests = slices.DeleteFunc(tests.Tests, (*suite.Test).IsHandout)
		}
		return tests, err
	}
	limits, err := inv.setLimits()
	if err != nil {
		return nil, err
	}
	set, err := testfiles.Open(path, limits)
	if err != nil {
		return nil, err
	}
	defer release(set)
	if err := set.Err(testfiles.NoAnswer, testfiles.NoInput); err != nil {
		return nil, err
	}
	return inv.withProgress(s, suite.Options{Jury: j}, func(options suite.Options) (*suite.Suite, error) {
		return suite.FromSet(inv.ctx, s, set, options)
	})
}

func (inv *invocation) withProgress(s *spec.Spec, options suite.Options, work func(suite.Options) (*suite.Suite, error)) (*suite.Suite, error) {
	update, stop := inv.showProgress(s.Name)
	options.Pool, options.Cache, options.Progress = inv.pool, inv.store, update
	tests, err := work(options)
	stop()
	if err == nil {
		inv.report(tests.Warnings...)
	}
	return tests, err
}

// release closes a reader or a lock. The error is dropped, since it could change no result.
func release(c io.Closer) { _ = c.Close() }
