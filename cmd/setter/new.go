package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/specs"
)

func newCommand() *cli.Command {
	return &cli.Command{
		Name:      "new",
		Usage:     "start a problem or a contest that builds as it is",
		ArgsUsage: "DIR",
		Description: `Copies a shipped problem into DIR and names it after DIR. It overwrites nothing.
The templates are ` + strings.Join(specs.Names(), ", ") + `.

Examples:
  setter new contest/sum
  setter new islands --from maze
  setter new round1 --contest --lang zh`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "from", Value: contest.DefaultTemplate, Usage: "start from the shipped problem `TEMPLATE`"},
			&cli.BoolFlag{Name: "contest", Usage: "start a contest, of the problems in DIR or of new ones; --from may list several", DisableDefaultText: true},
			&cli.StringFlag{Name: "lang", Value: "en", Usage: "start the contest in language `CODE`: en or zh"},
			jsonFlag(),
		},
		Action: action(1, 1, func(inv *invocation) error {
			dir := inv.args[0]
			if dir == "" {
				return usageError(inv.Context, "DIR is empty")
			}
			if inv.Bool("contest") {
				return startContest(inv, dir)
			}
			if inv.IsSet("lang") {
				return usageError(inv.Context, "--lang is for --contest")
			}
			files, err := contest.Start(dir, inv.String("from"))
			if err != nil {
				return err
			}
			inv.result(map[string]any{"dir": dir, "template": inv.String("from"), "files": files})
			inv.printf("started %s from %s, with %s", dir, inv.String("from"), diag.Plural(len(files), "file"))
			inv.printf("edit %s, then run: setter build %s", filepath.Join(dir, spec.FileName), shellWord(dir))
			return nil
		}),
	}
}

func startContest(inv *invocation, dir string) error {
	var templates []string
	if inv.IsSet("from") {
		templates = strings.FieldsFunc(inv.String("from"), func(r rune) bool { return strings.ContainsRune(", ，、", r) })
	}
	files, err := contest.StartRound(inv.loader(), dir, strings.ToLower(inv.String("lang")), templates)
	if err != nil {
		return err
	}
	inv.result(map[string]any{"dir": dir, "files": files})
	inv.printf("started the contest %s, with %s", dir, diag.Plural(len(files), "file"))
	inv.printf("edit %s and each problem, then run: setter handout %s", filepath.Join(dir, spec.ContestFileName), shellWord(dir))
	return nil
}

// shellWord quotes a path so that it can be pasted into a command.
func shellWord(path string) string {
	if strings.ContainsAny(path, " '&;()<>|*?#") {
		return fmt.Sprintf(`"%s"`, path)
	}
	return path
}
