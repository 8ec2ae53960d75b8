package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

func judgeCommand() *cli.Command {
	return &cli.Command{
		Name:      "judge",
		Usage:     "run solutions on the tests, and compare with what the spec expects",
		ArgsUsage: "SPEC [SOURCE...]",
		Description: "Judges the spec's solutions, or the sources given, and suggests a time limit. It exits with 1\n" +
			"if a result is not the expected one.\n\n" +
			"  setter judge carpet\n" +
			"  setter judge carpet mine.cpp --expect AC\n" +
			"  setter judge carpet mine.cpp --sanitize\n" +
			"  setter judge carpet --tests theirs.zip",
		Flags: append(buildFlags(
			testsFlag(),
			&cli.StringFlag{Name: "expect", Usage: "expect `VERDICTS` of the sources given, such as AC or TLE,MLE"},
			&cli.BoolFlag{Name: "fail-fast", Usage: "stop a solution at its first failed test, and the run at the first surprise", DisableDefaultText: true},
			&cli.BoolFlag{Name: "sanitize", Usage: "also look for memory errors and undefined behaviour in C and C++, even where the output is right", DisableDefaultText: true},
			&cli.BoolFlag{Name: "each", Usage: "list each test's verdict, time and memory, as for a single solution", DisableDefaultText: true},
		), setLimitFlags()...),
		Action: action(1, many, runJudge),
	}
}

func runJudge(inv *invocation) error {
	sources := inv.args[1:]
	switch {
	case inv.IsSet("expect") && len(sources) == 0:
		return usageError(inv.Context, "--expect is for the sources on the command line, and there are none")
	case len(sources) == 0 || inv.IsSet("tests"):
		return inv.eachWithTests(inv.args[:1], judgeProblem)
	}
	return inv.oneProblem(inv.args[0], judgeProblem)
}

func judgeProblem(inv *invocation, s *spec.Spec) (string, error) {
	entrants, err := inv.entrants(s)
	if err != nil {
		return "", err
	}
	// Warnings wait until the live matrix is gone.
	var warnings []diag.Diagnostic
	j := jury.New(s, jury.Options{Cache: inv.store, Warn: func(d diag.Diagnostic) { warnings = append(warnings, d) }})
	defer release(j)
	tests, err := inv.testsFor(s, j)
	if err != nil {
		return "", err
	}
	defer release(tests)

	matrix, err := inv.runMatrix(tests, j, entrants)
	inv.report(diag.Merge(warnings)...)
	if matrix == nil {
		return "", err
	}
	inv.printJudgement(matrix, inv.Bool("each") || len(entrants) == 1)

	findings := matrix.Findings()
	inv.report(findings...)
	failed := diag.HasError(findings)
	if err == nil && inv.Bool("sanitize") {
		warnings = nil
		err = inv.sanitize(matrix, j)
		inv.report(diag.Merge(warnings)...)
		if err != nil && inv.ctx.Err() == nil {
			return "", err
		}
		failed = inv.reportInspections(matrix) || failed
	}
	inv.result(judgementJSON(matrix, inv.findings, err != nil))
	if err != nil {
		return "", err
	}
	if failed {
		return "", errCheckFailed
	}
	return diag.Plural(len(entrants), "solution") + " as expected", nil
}

// runMatrix judges solutions, and shows the verdicts as they arrive.
func (inv *invocation) runMatrix(tests *suite.Suite, j *jury.Jury, entrants []scoreboard.Entrant) (*scoreboard.Matrix, error) {
	live := inv.showMatrix(entrants, tests.Tests)
	defer live.stop()
	return scoreboard.Run(inv.ctx, tests, j, entrants, scoreboard.Options{Pool: inv.pool, FailFast: inv.Bool("fail-fast"), Progress: live.set})
}

func (inv *invocation) entrants(s *spec.Spec) ([]scoreboard.Entrant, error) {
	if len(inv.args) == 1 {
		entrants, err := scoreboard.Listed(s)
		if err == nil && len(entrants) == 0 {
			return nil, diag.Fail(diag.Request, "no-solutions", diag.Pos{File: s.Path}, "there is nothing to judge").
				Hint("list solutions in the spec, as in solutions: {right.cpp: AC}, or name a source after the spec")
		}
		return entrants, err
	}
	entrants, err := scoreboard.Named(s, inv.args[1:])
	if err != nil || !inv.IsSet("expect") {
		return entrants, err
	}
	expected := &spec.Solution{}
	for word := range strings.SplitSeq(strings.ToUpper(inv.String("expect")), ",") {
		if word = strings.TrimSpace(word); !slices.Contains(spec.Verdicts(), word) {
			return nil, usageError(inv.Context, "--expect %q, want AC, PC, WA, TLE, MLE, OLE, RE or CE, or several with commas", word)
		}
		expected.Verdicts = append(expected.Verdicts, word)
	}
	for i := range entrants {
		entrants[i].Expected = expected
	}
	return entrants, nil
}
