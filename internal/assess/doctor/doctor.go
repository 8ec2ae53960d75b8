// Package doctor tries what the tool needs from a machine, and says what to install.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/setter/setter/internal/assess/coverage"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
)

// State is how much of a thing works.
type State string

// The states. What is broken is installed, and does not work.
const (
	OK      State = "ok"
	Limited State = "limited"
	Missing State = "missing"
	Broken  State = "broken"
)

// Check is what was found of one thing.
type Check struct {
	Name    string `json:"name"`
	State   State  `json:"state"`
	Version string `json:"version,omitempty"`
	// Found is a path, or another name of what was found.
	Found string `json:"found,omitempty"`
	// Problem says what does not work, and Advice what to do about it.
	Problem string `json:"problem,omitempty"`
	Advice  string `json:"advice,omitempty"`
}

// Failed records an error. A thing that was not even found is missing.
func (c Check) Failed(err error) Check {
	d := diag.From(err).Diagnostics[0]
	c.State, c.Advice = Broken, d.Hint
	c.Problem = strings.TrimSpace(strings.TrimPrefix(d.Message, "this program ") + "\n" + d.Detail)
	if c.Found == "" && !strings.Contains(d.Message, "does not work") {
		c.State = Missing
	}
	return c
}

// Languages compiles and runs a program in each built-in language. For C++ it also tries what hack and strengthen add.
func Languages(ctx context.Context, workers *pool.Pool) (_ []Check, err error) {
	var runner run.Runner
	defer func() { err = errors.Join(err, runner.Close()) }()
	languages := language.Compiled()
	checks := make([][]Check, len(languages))
	err = workers.Each(ctx, len(languages), func(i int) error {
		dir, err := runner.Folder()
		if err == nil {
			checks[i], err = tryLanguage(ctx, languages[i], dir)
		}
		return err
	})
	return slices.Concat(checks...), cmp.Or(err, ctx.Err())
}

// trial is a problem whose reference does nothing.
type trial struct {
	*jury.Jury
	source compile.Source
	notes  []diag.Diagnostic
}

func tryLanguage(ctx context.Context, l language.Language, dir string) (_ []Check, err error) {
	name := "Main" + l.Endings[0]
	if err := compile.WriteFiles(dir, []compile.File{{Name: name, Text: []byte(l.Smallest)}}); err != nil {
		return nil, err
	}
	s, err := spec.Parse(filepath.Join(dir, spec.FileName), []byte("{input: n, constraints: n = 1, limits: {time: 20s}, reference: "+name+"}"))
	if err != nil {
		return nil, err
	}
	t := &trial{}
	t.Jury = jury.New(s, jury.Options{Warn: func(d diag.Diagnostic) { t.notes = append(t.notes, d) }})
	defer func() { err = errors.Join(err, t.Close()) }()
	if t.source, err = t.Source(name); err != nil {
		return nil, err
	}
	check := Check{Name: l.Title(), State: OK}
	if err := t.solve(ctx, &check); err != nil {
		check = check.Failed(err)
		check.Advice = adviceOn(l.Name, runtime.GOOS)
	}
	if check.State != OK || l.Name != language.CPP {
		return []Check{check}, nil
	}
	return []Check{
		check,
		t.feature(guidedSearch, func() error { _, err := t.Trace(ctx, t.source); return err }),
		t.feature(sanitizers, func() error { _, err := t.Sanitize(ctx, t.source); return err }),
		t.feature(lineCoverage, func() error { _, err := coverage.New(ctx, t.Jury); return err }),
	}, nil
}

// solve judges the program as a solution, since one that is confined needs more in order to start.
func (t *trial) solve(ctx context.Context, check *Check) error {
	toolchain, err := t.Toolchain(ctx, t.source)
	if err != nil {
		return err
	}
	check.Found, check.Version = toolchain.Compiler, toolchain.Version
	solution, err := t.Compile(ctx, t.source)
	if err != nil {
		return err
	}
	outcome, err := t.Run(ctx, solution, nil, nil)
	if err == nil && outcome.Verdict != jury.AC {
		return diag.Fail(diag.Machine, "no-compiler", diag.Pos{}, "a program that does nothing gets %s: it %s", outcome.Verdict, outcome.Message).Detail(jury.Excerpt(outcome.Stderr))
	}
	return err
}

// feature tries a build that says in a note what it has to do without.
func (t *trial) feature(name string, build func() error) Check {
	t.notes = nil
	check := Check{Name: name, State: OK}
	if err := build(); err != nil {
		check = check.Failed(err)
	} else if len(t.notes) > 0 {
		check.State, check.Problem = Limited, t.notes[0].Message
	}
	if check.State != OK {
		check.Advice = adviceOn(name, runtime.GOOS)
	}
	return check
}

// Confinement says what a solution can still do here.
func Confinement() Check {
	check := Check{Name: "confinement", State: OK, Found: "Landlock and seccomp"}
	if gaps := run.Gaps(); len(gaps) > 0 {
		check = Check{Name: check.Name, State: Limited, Problem: "a solution can " + strings.Join(gaps, ", and ")}
		check.Advice = "run code that you do not trust in a virtual machine, or under an account that has nothing else"
	}
	return check
}
