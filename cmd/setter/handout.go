package main

import (
	"errors"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/exchange/handout"
	"github.com/setter/setter/internal/exchange/statement/pdf"
	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

func handoutCommand() *cli.Command {
	return &cli.Command{
		Name:      "handout",
		Usage:     "write the zip that contestants get: the booklet, the samples and the attachments",
		ArgsUsage: "SPEC_OR_CONTEST",
		Description: `Writes out/CONTEST/handout.zip, with NAME/NAME1.in, NAME1.ans and so on for each problem. It refuses
a file that would give away a test, a solution or the spec. The booklet needs Typst.

Examples:
  setter handout round1
  setter handout chess --lang zh`,
		Flags:  []cli.Flag{languageFlag(), lockedFlag(), outFlag(), jobsFlag(), noCacheFlag(), jsonFlag()},
		Action: action(1, 1, writeHandout),
	}
}

func writeHandout(inv *invocation) error {
	round, err := contest.Open(inv.loader(), inv.args[0])
	if err != nil {
		return err
	}
	var gathered handout.Handout
	booklet := inv.newBooklet(round)
	err = inv.eachSuite(round, func(tests *suite.Suite) error {
		if err := gathered.Add(tests); err != nil {
			return err
		}
		return booklet.Add(tests)
	})
	if err != nil {
		return err
	}
	var top []handout.File
	data, err := pdf.Make(inv.ctx, booklet)
	inv.reportBooklet(booklet)
	switch failure, _ := errors.AsType[*diag.Failure](err); {
	case err == nil:
		top = append(top, handout.File{Name: round.Name + ".pdf", Data: data})
	case failure == nil || failure.Blame != diag.Machine:
		return err
	default:
		why := failure.Diagnostics[0]
		why.Level, why.Message = diag.Warning, "the handout has no booklet: "+why.Message
		inv.report(why)
	}
	path := filepath.Join(inv.roundDir(round), "handout.zip")
	names, size, err := gathered.Write(inv.ctx, inv.pool, path, round.File, top...)
	if err != nil {
		return err
	}
	inv.result(map[string]any{"name": round.Name, "path": path, "bytes": size, "files": orEmpty(names), "findings": orEmpty(inv.findings)})
	for _, name := range names {
		inv.printf("  %s", name)
	}
	inv.printf("%s: %s, %s", path, diag.Plural(len(names), "file"), diag.Size(size))
	return nil
}
