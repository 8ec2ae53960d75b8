package pack

import (
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/exchange/pack/adapter"
	"github.com/setter/setter/internal/support/diag"
)

// This file says where a judge treats partial scores otherwise than the spec.

// takesShares reports whether part of a test's points counts anywhere in the package.
func (b *bundle) takesShares() bool {
	return !b.unscored && slices.ContainsFunc(b.groups, func(g *group) bool { return g.shares })
}

// groupsWhere names the groups that are worth something and meet a condition, if shares count at all.
func (b *bundle) groupsWhere(holds func(*group) bool) string {
	var names []string
	for _, g := range b.groups {
		if b.takesShares() && g.score > 0 && holds(g) {
			names = append(names, strconv.Quote(g.name))
		}
	}
	return strings.Join(names, ", ")
}

// minimumsOnly is for a judge whose subtasks earn their least share, and cannot be all or nothing.
func (b *bundle) minimumsOnly() {
	if names := b.groupsWhere(func(g *group) bool { return !g.shares }); names != "" {
		b.warn("subtask-differs", b.PartialPos, "%s has no subtask that is all or nothing beside partial scores, so %s may earn a share too", b.judge.title, names).
			Hint = "write scoring: min, and setter judge will score it so"
	}
}

// sharesOpenNeeds is for a judge on which some groups can earn points though a test that they depend on earns only a share.
func (b *bundle) sharesOpenNeeds(affected func(*group) bool) {
	if names := b.groupsWhere(func(g *group) bool { return len(g.needs) > 0 && affected(g) }); names != "" {
		b.warn("subtask-differs", b.PartialPos, "on %s, %s can earn points where a test that it depends on earns only a share; here it earns none", b.judge.title, names).
			Hint = "in place of depends, let those tests count in the subtask itself"
	}
}

func everyGroup(*group) bool { return true }

// roundsDown is for a judge whose tests earn whole points.
func (b *bundle) roundsDown() {
	if b.takesShares() {
		b.note("scores-differ", "%s rounds each share down to whole points", b.judge.title)
	}
}

// commonWorth gives what every test is worth, for a program that states points and cannot be told more.
func (b *bundle) commonWorth(at diag.Pos) float64 {
	worth := 0.0
	for _, t := range scored(b.tests) {
		if worth != 0 && t.worth != 0 && t.worth != worth {
			b.refuse(at, "this program writes points to score.txt, and %s cannot tell it that the tests differ in worth", b.judge.title).
				Hint = "have it write a share from 0 to 1 to score_multiplier.txt"
		}
		worth = max(worth, t.worth)
	}
	return worth
}

// shareArguments tell the adapter of an ICPC package how a group scores a test of some worth.
func (b *bundle) shareArguments(g *group, worth float64, wantsPoints bool) (args []string) {
	if !b.adaptsShares {
		return nil
	}
	if !g.shares {
		args = append(args, adapter.WholeArgument)
	}
	if wantsPoints {
		args = append(args, adapter.PointsArgument)
	}
	return append(args, adapter.WorthArgument+decimal(worth))
}

// checkStatedPoints warns where the points of score.txt would be another share in an ICPC package than here.
func (b *bundle) checkStatedPoints(groups []*group, worth func(g *group, i int) float64) {
	for _, g := range groups {
		for i, t := range g.tests {
			if b.statesPoints && t.worth != worth(g, i) {
				b.warn("scores-differ", g.pos, "in subtask %q, the points of score.txt for %s are out of %s, and here out of %.6g", g.name, t.Name, decimal(worth(g, i)), t.worth).
					Hint = "have the program write a share from 0 to 1 to score_multiplier.txt"
				return
			}
		}
	}
}
