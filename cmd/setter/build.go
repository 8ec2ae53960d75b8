package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

func buildCommand() *cli.Command {
	return &cli.Command{
		Name:      "build",
		Usage:     "make, validate and solve a problem's tests",
		ArgsUsage: "SPEC...",
		Description: `Writes out/NAME/tests/01.in, 01.out, ... and out/NAME/manifest.json. A build that fails
leaves the earlier tests as they were.

Examples:
  setter build carpet
  setter build contest/ --locked --shard 2/8`,
		Flags: buildFlags(&cli.BoolFlag{Name: "lock", Usage: "record each test's hash in a lock file beside the spec", DisableDefaultText: true}),
		Action: action(1, many, func(inv *invocation) error {
			if inv.Bool("lock") && inv.Bool("locked") {
				return usageError(inv.Context, "--lock writes the lock file and --locked checks it; choose one")
			}
			return inv.eachProblemAtOnce(inv.args, buildProblem)
		}),
	}
}

func buildProblem(inv *invocation, s *spec.Spec) (string, error) {
	lockPath, err := suite.LockPath(s)
	if err != nil && inv.Bool("lock") {
		return "", err
	}
	tests, err := inv.build(s, suite.Options{})
	if err != nil {
		return "", err
	}
	defer release(tests)
	if inv.Bool("lock") {
		if err := tests.WriteLock(lockPath); err != nil {
			return "", err
		}
	}
	inv.result(struct {
		*suite.Manifest
		Dir      string            `json:"dir"`
		Findings []diag.Diagnostic `json:"findings"`
	}{tests.Manifest(), inv.outDir(s), orEmpty(inv.findings)})
	inv.printTable(testTable(tests))
	summary := fmt.Sprintf("%s, %s, in %s", diag.Plural(len(tests.Tests), "test"), diag.Size(suiteBytes(tests)), filepath.Join(inv.outDir(s), "tests"))
	inv.printf("%s: %s", s.Name, summary)
	if tests.Default && !suite.ChoosesByAnswers(s) {
		inv.notef("these default tests never look at an answer; with format: 2 in %s, the reference's answers choose stronger ones", s.Path)
	}
	if len(s.Tests) == 0 && !s.Defaults.Counted {
		inv.notef("%s lists no tests, so these are the default set; to keep it beside tests that you list, write defaults: true", s.Path)
	}
	return summary, nil
}

func testTable(tests *suite.Suite) *table {
	t := newTable(">#", "name", "sizes", "subtasks", "answer")
	for _, test := range tests.Tests {
		sizes := make([]string, len(test.Sizes))
		for i, size := range test.Sizes {
			sizes[i] = fmt.Sprintf("%s=%d", size.Name, size.Value)
		}
		name := cell{text: test.Name}
		if test.Sample {
			if name.look = cyan; test.IsHandout() && !strings.Contains(test.Name, "handout") {
				name.text += " (handout)"
			} else if !test.IsHandout() && !strings.Contains(test.Name, "sample") {
				name.text += " (sample)"
			}
		}
		t.addCells(cell{test.Stem, faint}, name, cell{text: strings.Join(sizes, " ")},
			cell{text: strings.Join(suite.Names(test.Subtasks), " ")}, cell{text: test.Answer})
	}
	return t
}

func suiteBytes(tests *suite.Suite) (total int64) {
	for _, test := range tests.Tests {
		if total += test.Input.Size; test.Output != nil {
			total += test.Output.Size
		}
	}
	return total
}
