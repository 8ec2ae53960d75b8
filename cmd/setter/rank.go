package main

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/assess/scoreboard/ranking"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/run"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

func rankCommand() *cli.Command {
	return &cli.Command{
		Name:      "rank",
		Usage:     "score a folder or a zip of contestants, and print the ranking",
		ArgsUsage: "CONTEST SUBMISSIONS",
		Description: `SUBMISSIONS has PERSON/PROBLEM/PROBLEM.cpp or PERSON/PROBLEM.cpp. Names, files and compiler flags
are held to as in a real contest, and each score of 0 has its reason. Only what has changed since
the last run is judged again.

Examples:
  setter rank round1 class.zip
  setter rank round1 source/ --csv ranking.csv --html ranking.html`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "csv", Usage: "also write a table for a spreadsheet to `FILE`"},
			&cli.StringFlag{Name: "html", Usage: "also write a page with every test's result to `FILE`"},
			lockedFlag(), outFlag(), jobsFlag(), noCacheFlag(), jsonFlag(),
		}, setLimitFlags()...),
		Action: action(2, 2, rank),
	}
}

func rank(inv *invocation) error {
	round, err := contest.Open(inv.loader(), inv.args[0])
	if err != nil {
		return err
	}
	limits, err := inv.setLimits()
	if err != nil {
		return err
	}
	var names []string
	for _, entry := range round.Entries {
		names = append(names, entry.Name)
	}
	r, err := ranking.Open(round.Contest, names, inv.args[1], limits)
	if err != nil {
		return err
	}
	defer release(r)
	for _, gap := range run.Gaps(inv.args[0], inv.args[1], inv.String("out")) {
		inv.report(diag.Diagnostic{Level: diag.Warning, Code: "not-confined", Message: "a contestant's code could " + gap,
			Hint: "if you do not trust it, press Ctrl-C, and rank in a virtual machine or under an account that has nothing else"})
	}
	err = inv.eachSuite(round, func(tests *suite.Suite) error {
		if r.Problems == nil {
			r.Chinese = isInChinese(round, tests)
		}
		j := inv.newJury(tests.Spec)
		defer release(j)
		update, stop := inv.showProgress("judging " + tests.Spec.Name)
		defer stop()
		return r.Judge(inv.ctx, tests, ranking.Options{Jury: j, Pool: inv.pool, Cache: inv.store, Progress: update})
	})
	if err != nil {
		return err
	}
	r.Finish()
	inv.report(r.Findings...)
	inv.result(map[string]any{
		"name": round.Name, "problems": r.Problems, "contestants": r.Contestants, "judged": r.Judged, "reused": r.Reused, "findings": orEmpty(inv.findings),
	})
	printRanking(inv, r)
	for _, file := range []struct {
		path  string
		write func(io.Writer) error
	}{{inv.String("csv"), r.WriteCSV}, {inv.String("html"), r.WriteHTML}} {
		if file.path != "" {
			if err := atomicfile.Write(file.path, file.write); err != nil {
				return err
			}
			inv.printf("wrote %s", file.path)
		}
	}
	if slices.ContainsFunc(r.Findings, func(d diag.Diagnostic) bool { return d.Level == diag.Error }) {
		return errCheckFailed
	}
	return nil
}

// isInChinese goes by the first problem's statement, unless the contest states its language.
func isInChinese(round *contest.Round, first *suite.Suite) bool {
	language := ""
	if st, err := statement.In(first.Spec, ""); err == nil {
		language = st.Language
	}
	return statement.IsLanguage(cmp.Or(round.Language, language), statement.Chinese)
}

func printRanking(inv *invocation, r *ranking.Ranking) {
	headings := []string{">rank", "name", ">total"}
	for _, p := range r.Problems {
		headings = append(headings, ">"+p.Name)
	}
	scores, zeros := newTable(headings...), newTable("name", "problem", "why it scores 0")
	for _, c := range r.Contestants {
		row := []cell{{text: strconv.Itoa(c.Rank)}, {text: c.Name}, {scoreboard.Points(c.Total), bold}}
		for _, result := range c.Problems {
			score := cell{text: scoreboard.Points(result.Score)}
			switch {
			case result.Verdict == jury.AC:
				score.look = green
			case result.Reason != "":
				score.look = red
				zeros.add(c.Name, result.Name, result.Reason)
			}
			row = append(row, score)
		}
		scores.addCells(row...)
	}
	if len(zeros.rows) > 1 {
		inv.printTable(zeros)
		inv.print("\n")
	}
	inv.printTable(scores)
	inv.printf("%s: %s judged, %d as before", diag.Plural(len(r.Contestants), "contestant"), diag.Plural(r.Judged, "submission"), r.Reused)
}
