package main

import (
	"runtime"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/assess/doctor"
	"github.com/setter/setter/internal/exchange/statement/pdf"
	"github.com/setter/setter/internal/support/diag"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:  "doctor",
		Usage: "say which compilers, Typst, fonts and confinement work here, and what to install",
		Description: "It compiles and runs a program in each language, and sets a line of Chinese. You need only\n" +
			"what your problems use. What is installed and does not work is a warning.\n\n" +
			"  setter doctor",
		Flags:  []cli.Flag{jsonFlag()},
		Action: action(0, 0, examineMachine),
	}
}

func examineMachine(inv *invocation) error {
	checks, err := doctor.Languages(inv.ctx, inv.pool)
	if err != nil {
		return err
	}
	checks = append(append(checks, tryTypst(inv)...), doctor.Confinement())
	system := runtime.GOOS + "/" + runtime.GOARCH
	inv.result(map[string]any{"version": version(), "system": system, "checks": checks})
	inv.printf("setter %s on %s", version(), system)
	t := newTable("part", "state", "version", "found")
	looks := map[doctor.State]style{doctor.OK: green, doctor.Limited: yellow, doctor.Missing: yellow, doctor.Broken: red}
	for _, c := range checks {
		t.addCells(cell{text: c.Name}, cell{string(c.State), looks[c.State]}, cell{text: c.Version}, cell{text: c.Found})
	}
	inv.printTable(t)
	for _, c := range checks {
		if c.State != doctor.OK {
			message, detail, _ := strings.Cut(c.Problem, "\n")
			d := diag.Diagnostic{Level: diag.Note, Code: string(c.State), Message: c.Name + ": " + message, Detail: detail, Hint: c.Advice}
			if c.State == doctor.Broken {
				d.Level = diag.Warning
			}
			inv.report(d)
		}
	}
	return nil
}

func tryTypst(inv *invocation) []doctor.Check {
	typst, font := doctor.Check{Name: "Typst", State: doctor.OK}, doctor.Check{Name: "Chinese font", State: doctor.OK}
	var err error
	if typst.Found, typst.Version, err = pdf.Try(inv.ctx); err != nil {
		return []doctor.Check{typst.Failed(err)}
	}
	if font.Found, err = pdf.ChineseFont(inv.ctx); err != nil {
		font = font.Failed(err)
	}
	return []doctor.Check{typst, font}
}
