package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/setter/setter/internal/exchange/pack"
	"github.com/setter/setter/internal/exchange/statement"
	"github.com/setter/setter/internal/exchange/statement/pdf"
	"github.com/setter/setter/internal/problem/contest"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

func packCommand() *cli.Command {
	return &cli.Command{
		Name:      "pack",
		Usage:     "build a problem, and write the zip that a judge imports",
		ArgsUsage: "SPEC...",
		Description: `Writes out/NAME/JUDGE/NAME.zip, and lists what is left to do on the judge's site. It refuses
a judge that would give other verdicts than the spec, and warns of all else that is lost.
A folder with contest.yaml also gets out/CONTEST/JUDGE/CONTEST.zip, for lemon, domjudge and cms.

Judges: ` + strings.Join(pack.Names(), ", ") + `.

Examples:
  setter pack chess
  setter pack carpet --judge hydro,kattis
  setter pack contest/ --judge all`,
		Flags: buildFlags(&cli.StringSliceFlag{Name: "judge", Usage: "pack for `JUDGE`, for several with commas between, or for all", DefaultText: "plain"}),
		Action: action(1, many, func(inv *invocation) error {
			names := inv.StringSlice("judge")
			if !inv.IsSet("judge") {
				names = pack.Names()[:1]
			}
			judges, err := pack.Choose(names)
			if err != nil {
				return err
			}
			var packed sync.Map
			err = inv.eachProblemAtOnce(inv.args, func(inv *invocation, s *spec.Spec) (string, error) { return packProblem(inv, s, judges, &packed) })
			if inv.ctx.Err() != nil || inv.IsSet("shard") {
				return err
			}
			return cmp.Or(packContests(inv, judges, &packed), err)
		}),
	}
}

// packedFor is the key of a problem's package, for a judge that also packs contests.
type packedFor struct{ spec, judge string }

// packContests writes one package for each contest among the arguments, where a judge has such.
func packContests(inv *invocation, judges []pack.Judge, packed *sync.Map) error {
	var wholes []pack.Package
	for _, arg := range inv.args {
		round, _ := contest.Stated(inv.loader(), arg) // A broken one has been reported.
		for _, judge := range judges {
			if round == nil || !judge.HasContests() {
				continue
			}
			var parts []pack.Package
			for _, entry := range round.Entries {
				if part, found := packed.Load(packedFor{entry.Path, judge.Name}); found {
					p, _ := part.(pack.Package)
					parts = append(parts, p)
				}
			}
			if len(parts) < len(round.Entries) {
				inv.notef("%s is not packed as a whole for %s, since one of its problems is not", round.Name, judge.Name)
				continue
			}
			whole, err := pack.Contest(inv.ctx, inv.pool, round, judge, parts, inv.roundDir(round))
			if err != nil {
				return err
			}
			inv.print("\n")
			inv.report(whole.Findings...)
			printPackage(inv, whole, diag.Plural(len(parts), "problem"))
			wholes = append(wholes, whole)
		}
	}
	if document, ok := inv.document.(map[string]any); ok && wholes != nil {
		document["contests"] = wholes
	}
	return nil
}

// packProblem writes a package for each judge. One that is refused stops no other.
func packProblem(inv *invocation, s *spec.Spec, judges []pack.Judge, packed *sync.Map) (string, error) {
	tests, err := inv.build(s, suite.Options{})
	if err != nil {
		return "", err
	}
	defer release(tests)
	packer := pack.New(tests, inv.outDir(s), inv.pool)
	defer packer.Close()
	if _, err := pdf.Find(); err == nil {
		packer.Typeset = func(booklet *statement.Booklet) ([]byte, error) { return pdf.Make(inv.ctx, booklet) }
	}
	count := len(slices.DeleteFunc(slices.Clone(tests.Tests), (*suite.Test).IsHandout))

	var (
		packages []pack.Package
		refused  []string
		blame    diag.Blame
	)
	for i, judge := range judges {
		_, stop := inv.showProgress(s.Name + " for " + judge.Name)
		p, err := packer.Pack(inv.ctx, judge)
		if stop(); inv.ctx.Err() != nil {
			return "", inv.ctx.Err()
		}
		if err != nil {
			failure := diag.From(err)
			p.Findings, refused, blame = append(p.Findings, failure.Diagnostics...), append(refused, judge.Name), max(blame, failure.Blame)
		} else if judge.HasContests() {
			packed.Store(packedFor{s.Path, judge.Name}, p)
		}
		if packages = append(packages, p); i > 0 {
			inv.print("\n")
		}
		inv.report(p.Findings...)
		printPackage(inv, p, diag.Plural(count, "test"))
	}
	inv.result(map[string]any{"name": s.Name, "tests": count, "packages": packages, "findings": orEmpty(inv.findings)})
	switch {
	case len(refused) > 0 && len(judges) > 1:
		summary := fmt.Sprintf("packed for %d of %d judges, not for %s", len(judges)-len(refused), len(judges), strings.Join(refused, ", "))
		inv.print("\n")
		inv.printf("%s: %s", s.Name, summary)
		return summary, reported(blame)
	case len(refused) > 0:
		return "", reported(blame)
	case len(judges) > 1:
		return fmt.Sprintf("%s, for %d judges, in %s", diag.Plural(count, "test"), len(judges), inv.outDir(s)), nil
	}
	return fmt.Sprintf("%s, %s, in %s", diag.Plural(count, "test"), diag.Size(packages[0].Bytes), packages[0].Path), nil
}

func printPackage(inv *invocation, p pack.Package, contents string) {
	if p.Path == "" {
		return
	}
	inv.print(fmt.Sprintf("%s: %s, %s\n", inv.stdout.paint(bold, p.Path), contents, diag.Size(p.Bytes)))
	for _, path := range p.Beside {
		inv.printf("%s", path)
	}
	inv.printf("Left to do:")
	for i, step := range p.Steps {
		inv.printf("  %d. %s", i+1, step)
	}
}
