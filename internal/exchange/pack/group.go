package pack

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/bitset"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

// group is tests that are scored together.
type group struct {
	name  string
	score int
	// sum scores by test. shares says that part of a test's points counts: each test's if the
	// group is a sum, and otherwise the least. Without either, the group is all or nothing.
	sum, shares bool
	// tests are listed here; there is at least one. members are all that count here by the spec.
	tests, members []*test
	// samples are those that passing the group demands, here or through a stated dependency. ungated
	// are those without which it should earn nothing, and that it has no way to demand.
	samples, ungated []*test
	// needs are all the groups that must be passed first, directly or not, in order.
	needs []*group
	pos   diag.Pos
}

// points is what the i-th test is worth when the group's score is shared among its tests.
func (g *group) points(i int) int { return spec.Share(g.score, len(g.tests), i) }

// worth is what the i-th test earns if the judge scores each: its points, or all of a group that takes the least.
func (g *group) worth(i int) float64 {
	if g.sum {
		return float64(g.points(i))
	}
	return float64(g.score)
}

// formGroups lists each test once, in its home group, and again only where a group would otherwise
// be empty. A sample is listed in each group that demands it and does not get it through a need.
func (p *problem) formGroups(all []*suite.Group) {
	formed, listed := map[*suite.Group]*group{}, map[*test]bool{}
	// behind has the places in p.groups of each group that is there, and of all that it needs.
	behind := map[*group]bitset.Set{}
	var form func(from *suite.Group) *group
	form = func(from *suite.Group) *group {
		if g, done := formed[from]; done {
			return g
		}
		g := &group{name: from.Name, score: from.Score, sum: from.Sum, pos: from.Pos, tests: p.among(from.Home, false), members: p.among(from.Members, false)}
		g.shares = p.Partial && (from.Sum || from.Min)
		var gate []*test
		for _, need := range from.Needs {
			if slices.Contains(from.Depends, need.Name) {
				gate = union(gate, form(need).samples)
			}
		}
		g.samples = union(gate, p.among(from.Members, true))
		loosened, needs := false, bitset.New(len(all))
		for _, need := range from.Needs {
			// A derived need must not bring in a sample that does not count here.
			if other := form(need); len(without(other.samples, g.samples)) > 0 {
				loosened = true
			} else if g.sum || !other.onlyShows() {
				needs.AddAll(behind[other])
			}
		}
		g.needs, behind[g] = bitset.Pick(p.groups, needs), needs
		if len(g.members) == 0 {
			g.members = p.among(from.Members, true)
		}
		switch {
		case len(g.members) == 0:
			formed[from], p.untested = g, append(p.untested, from.Subtask)
			return g
		case g.sum:
			g.tests, g.ungated = g.members, without(gate, g.needed())
		default:
			if len(g.tests) == 0 || loosened || p.Partial {
				g.tests = union(g.tests, g.unreached())
			}
			g.members = union(g.members, g.samples)
			if g.tests = union(g.tests, without(g.samples, g.needed())); len(g.tests) == 0 {
				g.tests = []*test{slices.Concat(scored(g.members), g.members)[0]}
			}
		}
		for _, t := range g.tests {
			listed[t] = true
		}
		needs.Add(len(p.groups))
		formed[from], p.groups = g, append(p.groups, g)
		return g
	}
	for _, from := range all {
		form(from)
	}
	// Every package has the samples anyway.
	if rest := slices.DeleteFunc(slices.Clone(p.groups), func(g *group) bool {
		return g.onlyShows() && !slices.ContainsFunc(p.groups, func(other *group) bool { return slices.Contains(other.needs, g) })
	}); len(rest) > 0 {
		p.groups = rest
	}
	if rest := slices.DeleteFunc(slices.Clone(p.tests), func(t *test) bool { return t.Sample || listed[t] }); len(rest) > 0 {
		p.groups = append(p.groups, &group{name: "unscored", tests: rest, members: rest})
	}
}

// among gives the model's tests for some of the suite's: the samples, or the others.
func (p *problem) among(list []*suite.Test, samples bool) []*test {
	var tests []*test
	for _, t := range list {
		if t.Sample == samples {
			tests = append(tests, p.modelOf[t])
		}
	}
	return tests
}

// onlyShows reports whether the group is just samples, worth nothing.
func (g *group) onlyShows() bool {
	return g.score == 0 && len(g.needs) == 0 && !slices.ContainsFunc(g.members, func(t *test) bool { return !t.Sample })
}

// needed gives the tests that the group's needs list.
func (g *group) needed() []*test {
	var tests []*test
	for _, other := range g.needs {
		tests = append(tests, other.tests...)
	}
	return tests
}

// unreached gives the members that neither the group nor its needs list.
func (g *group) unreached() []*test { return without(g.members, append(g.needed(), g.tests...)) }

func without(tests, others []*test) []*test {
	drop := byNumber(others)
	return slices.DeleteFunc(slices.Clone(tests), func(t *test) bool { return t.Number < len(drop) && drop[t.Number] != nil })
}

// scored leaves out the samples.
func scored(tests []*test) []*test {
	return slices.DeleteFunc(slices.Clone(tests), func(t *test) bool { return t.Sample })
}

// byNumber puts each test of some lists at the index of its number.
func byNumber(lists ...[]*test) (tests []*test) {
	for _, list := range lists {
		for _, t := range list {
			for len(tests) <= t.Number {
				tests = append(tests, nil)
			}
			tests[t.Number] = t
		}
	}
	return tests
}

func union(lists ...[]*test) []*test {
	return slices.DeleteFunc(byNumber(lists...), func(t *test) bool { return t == nil })
}

// withSamples puts a group of the samples, worth nothing, before the others.
func (p *problem) withSamples(groups []*group) []*group {
	if len(p.samples) == 0 || p.Kind.TakesOutputs() {
		return groups
	}
	return append([]*group{{name: "samples", shares: p.Partial, tests: p.samples, members: p.samples}}, groups...)
}

// listsEverySample reports whether a dependency on the samples can replace the group's copies of them.
func (p *problem) listsEverySample(g *group) bool {
	rest := len(scored(g.tests))
	return !g.sum && !p.Partial && rest > 0 && len(p.samples) > 0 && len(g.tests)-rest == len(p.samples)
}

// rebuildGroups copies groups, each as the pieces that change gives, and points needs at those pieces.
func rebuildGroups(groups []*group, change func(g group) []*group) []*group {
	var all []*group
	pieces := map[*group][]*group{}
	for _, g := range groups {
		copied := *g
		copied.needs = nil
		for _, need := range g.needs {
			copied.needs = append(copied.needs, pieces[need]...)
		}
		pieces[g] = change(copied)
		all = append(all, pieces[g]...)
	}
	return all
}

// split makes a group of each test that is scored alone, for a judge whose groups are all or nothing.
func split(groups []*group) []*group {
	return rebuildGroups(groups, func(g group) []*group {
		if !g.sum {
			return []*group{&g}
		}
		pieces := make([]*group, len(g.tests))
		for i := range pieces {
			one := g.tests[i : i+1]
			pieces[i] = &group{name: g.name, score: g.points(i), shares: g.shares, tests: one, members: one, needs: g.needs, pos: g.pos}
		}
		return pieces
	})
}

// inlined replaces the needs that a judge cannot express by copies of their tests. A group that
// scores by test has no such form, and loses them.
func (b *bundle) inlined(groups []*group, cannotNeed func(*group) bool) []*group {
	return rebuildGroups(groups, func(g group) []*group {
		var copied [][]*test
		var lost []string
		for _, need := range g.needs {
			if cannotNeed(need) {
				copied, lost = append(copied, need.tests), append(lost, need.name)
			}
		}
		if lost != nil && g.sum {
			for i, name := range lost {
				lost[i] = strconv.Quote(name)
			}
			b.warn("no-dependencies", g.pos, "subtask %q earns its points even if %s fails, as %s cannot make it depend on that", g.name, diag.Shorten(strings.Join(lost, " or "), 100), b.judge.title)
		} else if lost != nil {
			g.tests = union(append(copied, g.tests)...)
			b.sharesOpenNeeds(func(other *group) bool { return other.shares && !other.sum })
		}
		g.needs = slices.DeleteFunc(g.needs, cannotNeed)
		return []*group{&g}
	})
}

// repeated gives groups that list every test that counts in them, for a judge with no dependencies.
func (b *bundle) repeated() []*group {
	complete := rebuildGroups(b.groups, func(g group) []*group {
		g.tests = g.members
		return []*group{&g}
	})
	return b.inlined(complete, func(*group) bool { return true })
}

// linked gives the groups for a judge with dependencies, and warns where it judges otherwise than the spec.
func (b *bundle) linked() []*group {
	var gaps []string
	for _, g := range b.groups {
		if missed := g.unreached(); len(missed) > 0 {
			gaps = append(gaps, fmt.Sprintf("subtask %q is judged without %s", g.name, named(missed)))
		}
	}
	if len(gaps) > 0 {
		b.warn("subtask-differs", diag.Pos{}, "%s", strings.Join(gaps, "; ")).
			Hint = "a package lists a test once, at home, and a dependency cannot bring in only part of a subtask"
	}
	return b.groups
}

// unlinked gives the groups for a judge that has no dependencies and lists each test once.
func (b *bundle) unlinked() []*group {
	var easier []string
	groups := rebuildGroups(b.groups, func(g group) []*group {
		needy := len(g.needs) > 0
		if g.needs = nil; needy || len(g.unreached()) > 0 {
			easier = append(easier, strconv.Quote(g.name))
		}
		return []*group{&g}
	})
	if len(easier) > 0 {
		b.warn("no-dependencies", diag.Pos{}, "%s has no dependencies, so only a subtask's own tests count towards %s", b.judge.title, strings.Join(easier, ", "))
	}
	return groups
}

// named lists the first few tests.
func named(tests []*test) string {
	const most = 3
	var names []string
	for _, t := range tests[:min(len(tests), most)] {
		names = append(names, t.Name)
	}
	if len(tests) > most {
		return strings.Join(names, ", ") + " and " + strconv.Itoa(len(tests)-most) + " more"
	}
	return strings.Join(names, ", ")
}

// positions numbers the groups that g needs, by their place in a list that starts at 1.
func positions(g *group, groups []*group) []int {
	var numbers []int
	place := make(map[*group]int, len(groups))
	for i, other := range slices.Backward(groups) {
		place[other] = i + 1
	}
	for _, need := range g.needs {
		numbers = append(numbers, place[need])
	}
	return numbers
}

func total(groups []*group) (score, tests int) {
	for _, g := range groups {
		score, tests = score+g.score, tests+len(g.tests)
	}
	return score, tests
}
