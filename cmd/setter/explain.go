package main

import (
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"
)

func explainCommand() *cli.Command {
	return &cli.Command{
		Name:      "explain",
		Usage:     "show what each name can be, and how each rule is met",
		ArgsUsage: "SPEC",
		Description: `A rule is met as a bound, by a builder, by a budget, by planting, or as a filter. Only a
filter relies on luck, so look for those when generating is slow or fails.

Examples:
  setter explain chess
  setter explain graph --where 'n = 100' --shape cactus`,
		Flags:  append(requestFlags(), jsonFlag()),
		Action: action(1, 1, explainSpec),
	}
}

func explainSpec(inv *invocation) error {
	_, g, err := inv.requested()
	if err != nil {
		return err
	}
	x := g.Explain()
	inv.result(x)
	names := newTable("name", "kind", "can be")
	for _, name := range x.Names {
		if name.IsSize && name.Kind != "string" {
			name.Kind = "size"
		}
		names.add(name.Name, name.Kind, name.Range)
	}
	inv.printTable(names)
	rules := newTable(">line", "rule", "met by")
	for _, use := range x.Rules {
		rules.add(strconv.Itoa(use.Line), use.Rule, strings.Join(use.How, "; "))
	}
	inv.print("\n")
	inv.printTable(rules)
	if len(x.Derived) > 0 {
		derived := newTable("derived", "from")
		for _, use := range x.Derived {
			derived.add(use.Rule, use.How[0])
		}
		inv.print("\n")
		inv.printTable(derived)
	}
	return nil
}
