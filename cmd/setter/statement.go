package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/exchange/statement/pdf"
	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/atomicfile"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

func statementCommand() *cli.Command {
	return &cli.Command{
		Name:      "statement",
		Usage:     "print the statement, with the input format, constraints and samples filled in",
		ArgsUsage: "SPEC",
		Description: `Reads statement.md beside the spec, or statement.zh.md and so on, and fills in {{input}},
{{constraints}}, {{subtasks}} and {{samples}}. Without such a file it prints what the spec knows.
A PDF needs Typst, and may be of a whole contest: a booklet with a cover.

Examples:
  setter statement carpet
  setter statement chess --lang zh --format html > chess.html
  setter statement round1 --format pdf -o round1.pdf
  setter statement my-problem --draft > my-problem/statement.md`,
		Flags: []cli.Flag{
			languageFlag(),
			&cli.StringFlag{Name: "format", Usage: "print `FORMAT`: markdown, html, tex or pdf", DefaultText: "markdown, or by FILE's ending"},
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`, in place of standard output"},
			&cli.BoolFlag{Name: "draft", Usage: "print a new statement to start from, with its placeholders", DisableDefaultText: true},
			jsonFlag(),
		},
		Action: action(1, 1, printStatement),
	}
}

func printStatement(inv *invocation) error {
	format := strings.ToLower(inv.String("format"))
	if ending := strings.ToLower(filepath.Ext(inv.String("output"))); !inv.IsSet("format") {
		format = cmp.Or(map[string]string{".pdf": "pdf", ".html": "html", ".tex": "tex"}[ending], "markdown")
	}
	if format == "pdf" && !inv.Bool("draft") {
		return printBooklet(inv)
	}
	render, known := map[string]func(*statement.Document) string{
		"markdown": (*statement.Document).MarkdownPage, "md": (*statement.Document).MarkdownPage,
		"html": (*statement.Document).HTMLPage, "tex": (*statement.Document).TeXPage,
	}[format]
	if !known && format != "pdf" {
		return diag.Fail(diag.Request, "usage", diag.Pos{}, "unknown format %q", format).Hint("%s", diag.Suggest(format, []string{"markdown", "html", "tex", "pdf"}))
	}
	s, err := inv.loadSpec(inv.args[0])
	if err != nil {
		return err
	}
	if inv.Bool("draft") {
		language := cmp.Or(inv.String("lang"), statement.English)
		if _, err := os.Stat(inv.String("output")); err == nil {
			return diag.Fail(diag.Request, "in-the-way", diag.Pos{File: inv.String("output")}, "this file exists already, so no draft was written").Hint("choose a new file")
		}
		return showStatement(inv, language, s.Title, statement.Draft(s, language))
	}
	chosen, err := statement.In(s, inv.String("lang"))
	if err != nil {
		return err
	}
	options, err := buildSamples(inv, s)
	if err != nil {
		return err
	}
	d, err := chosen.Fill(options)
	if err != nil {
		return err
	}
	d = d.WithPicturesInPlace()
	if inv.report(d.Findings...); format == "tex" {
		inv.report(d.LeftOutOfTeX()...)
	}
	if chosen.Path == "" {
		defer inv.notef("there is no statement.md with any text beside %s, so this is only what the spec knows; --draft starts one", s.Path)
	} else if sameFile(chosen.Path, inv.String("output")) {
		return usageError(inv.Context, "%s is the statement's own source", inv.String("output"))
	}
	return showStatement(inv, d.Language, d.Title, render(d))
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func showStatement(inv *invocation, language, title, text string) error {
	inv.result(map[string]any{"language": language, "title": title, "text": text, "findings": orEmpty(inv.findings)})
	switch {
	case inv.String("output") != "":
		return inv.writeFile(inv.String("output"), []byte(text))
	case !inv.stdout.live:
		inv.print(text)
	default:
		for line := range strings.Lines(text) {
			inv.printf("%s", strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    "))
		}
	}
	return nil
}

func (inv *invocation) writeFile(path string, data []byte) error {
	err := atomicfile.WriteFile(path, data)
	if err == nil {
		inv.printf("wrote %s: %s", path, diag.Size(int64(len(data))))
	}
	return err
}

// printBooklet builds every test, since a PDF has their number.
func printBooklet(inv *invocation) error {
	path := inv.String("output")
	if path == "" && (inv.json || isTerminal(os.Stdout)) {
		return diag.Fail(diag.Request, "usage", diag.Pos{}, "a PDF is not text, so it needs a file or a pipe").Hint("add -o statement.pdf")
	}
	round, err := contest.Open(inv.loader(), inv.args[0])
	if err != nil {
		return err
	}
	if _, err := pdf.Find(); err != nil {
		return err
	}
	booklet := inv.newBooklet(round)
	if err := inv.eachSuite(round, booklet.Add); err != nil {
		return err
	}
	data, err := pdf.Make(inv.ctx, booklet)
	if inv.reportBooklet(booklet); err != nil {
		return err
	}
	if path == "" {
		inv.print(string(data))
		return nil
	}
	inv.result(map[string]any{"language": booklet.Language, "title": booklet.Title(), "path": path, "findings": orEmpty(inv.findings)})
	return inv.writeFile(path, data)
}

// buildSamples builds only the samples, and leaves the output folder alone.
func buildSamples(inv *invocation, s *spec.Spec) (options statement.Options, err error) {
	only := s.SamplesOnly()
	if len(only.Tests) == 0 {
		return options, nil
	}
	tests, err := suite.Build(inv.ctx, only, suite.Options{Pool: inv.pool, Cache: inv.store})
	if err != nil {
		return options, err
	}
	defer release(tests)
	options.Handouts = statement.Handouts(tests)
	options.Samples, err = statement.Samples(tests.Tests)
	return options, err
}
