package suite

import (
	"math"
	"path"
	"slices"

	"github.com/setter/setter/internal/problem/spec"
)

// Group is a subtask with its tests.
type Group struct {
	*spec.Subtask
	// Implied marks the one group of a spec without subtasks.
	Implied bool
	// Members are the tests that count towards the subtask, samples included.
	Members []*Test
	// Home are the tests that a package lists here, samples included. Each test has at most one home.
	Home []*Test
	// Needs are the groups that must be passed in full: those that the spec states, and, for an
	// all-or-nothing group, those whose tests all count here too. They never form a cycle.
	Needs []*Group
	// Unreached are members, samples aside, that neither Home nor Needs brings in. A package
	// that lists each test once judges the subtask without them.
	Unreached []*Test

	points map[*Test]int
	// gates are the tests of the groups that the spec says must be passed first, directly or not.
	gates []*Test
}

// Points is what a test is worth in a group that scores by test; for any other it is 0.
func (g *Group) Points(t *Test) int { return g.points[t] }

// Passed reports whether a solution passes all that the group demands.
func (g *Group) Passed(passed func(*Test) bool) bool {
	return g.open(passed) && !slices.ContainsFunc(g.Members, func(t *Test) bool { return !passed(t) })
}

func (g *Group) open(passed func(*Test) bool) bool {
	return !slices.ContainsFunc(g.gates, func(t *Test) bool { return !passed(t) })
}

// Earned is a solution's score in the group, given the share of each test that it earns. A group
// with no tests gives nothing.
func (g *Group) Earned(share func(*Test) float64) float64 {
	if len(g.Members) == 0 || !g.open(func(t *Test) bool { return share(t) == 1 }) {
		return 0
	}
	sum, least := 0.0, 1.0
	for _, t := range g.Members {
		sum, least = sum+share(t)*float64(g.points[t]), min(least, share(t))
	}
	switch {
	case g.Sum:
		return tidyScore(sum)
	case g.Min || least == 1:
		return tidyScore(least * float64(g.Score))
	}
	return 0
}

// Earned is a solution's whole score.
func (s *Suite) Earned(share func(*Test) float64) float64 {
	total := 0.0
	for _, g := range s.Groups {
		total += g.Earned(share)
	}
	return tidyScore(total)
}

// tidyScore drops the noise of floating point, so that equal scores compare and print as equal.
func tidyScore(score float64) float64 { return math.Round(score*1e6) / 1e6 }

// Worth is the most points that a checker can state for a test, as the ICPC's format counts them:
// an even part of its home's score if that adds its tests up, and otherwise all of it. A sample has none.
func (s *Suite) Worth(t *Test) float64 {
	at := slices.IndexFunc(s.Groups, func(g *Group) bool { return g.Implied || g.Subtask == t.Home })
	switch {
	case at < 0 || t.Sample:
		return 0
	case s.Groups[at].Sum:
		return float64(s.Groups[at].Score) / float64(len(s.Groups[at].points))
	}
	return float64(s.Groups[at].Score)
}

// Group forms the groups from each test's Satisfies and Entry, and sets each test's Home
// and Subtasks. Build and FromSet have already done so.
func (s *Suite) Group() {
	if len(s.Spec.Subtasks) == 0 {
		tests := slices.DeleteFunc(slices.Clone(s.Tests), (*Test).IsHandout)
		all := &Group{Subtask: &spec.Subtask{Name: "all", Score: 100, Sum: true}, Implied: true, Members: tests, Home: tests}
		all.sharePoints()
		s.Groups = []*Group{all}
		return
	}
	s.Groups = make([]*Group, len(s.Spec.Subtasks))
	for i, subtask := range s.Spec.Subtasks {
		s.Groups[i] = &Group{Subtask: subtask}
	}
	byListing := s.usesListings()
	for _, t := range s.Tests {
		if !t.IsHandout() && (!t.Sample || !s.Spec.Kind.TakesOutputs()) {
			s.place(t, byListing)
		}
	}
	for _, g := range s.Groups {
		g.sharePoints()
	}
	s.link()
}

// usesListings reports whether the names that subtasks list mean anything for these tests.
// They do not in someone else's set that has none of those names.
func (s *Suite) usesListings() bool {
	return slices.ContainsFunc(s.Tests, func(t *Test) bool {
		return t.Entry != nil || slices.ContainsFunc(s.Spec.Subtasks, t.listedIn)
	})
}

func (t *Test) listedIn(subtask *spec.Subtask) bool {
	return slices.ContainsFunc(subtask.Tests, t.matches)
}

// matches reports whether a name or glob picks the test, or the entry that made it.
func (t *Test) matches(pattern string) bool {
	match := func(name string) bool {
		ok, _ := path.Match(pattern, name)
		return ok || pattern == name
	}
	return match(t.Name) || t.Entry != nil && match(t.Entry.Name)
}

func (t *Test) satisfied() map[*spec.Subtask]bool {
	set := make(map[*spec.Subtask]bool, len(t.Satisfies))
	for _, subtask := range t.Satisfies {
		set[subtask] = true
	}
	return set
}

// place finds a test's home and the groups that it counts towards.
func (s *Suite) place(t *Test, byListing bool) {
	var listing, fitting []*spec.Subtask
	satisfied, counts := t.satisfied(), map[*spec.Subtask]bool{}
	for _, subtask := range s.Spec.Subtasks {
		if !byListing || subtask.Tests == nil {
			if satisfied[subtask] {
				fitting, counts[subtask] = append(fitting, subtask), !subtask.Sum
			}
		} else if t.listedIn(subtask) {
			listing, counts[subtask] = append(listing, subtask), true
		}
	}
	t.Home, t.Subtasks = nil, nil
	if t.Entry != nil && t.Entry.Subtask != nil {
		t.Home = t.Entry.Subtask
	} else if homes := slices.Concat(listing, fitting); len(homes) > 0 {
		t.Home = homes[0]
	}
	for _, g := range s.Groups {
		if g.Subtask == t.Home {
			g.Home = append(g.Home, t)
		}
		if g.Subtask == t.Home || counts[g.Subtask] {
			g.Members, t.Subtasks = append(g.Members, t), append(t.Subtasks, g.Subtask)
		}
	}
}

// sharePoints gives whole points to each test but the samples; the last take the remainder.
func (g *Group) sharePoints() {
	if !g.Sum {
		return
	}
	tests := Scored(g.Members)
	g.points = make(map[*Test]int, len(tests))
	for i, t := range tests {
		g.points[t] = spec.Share(g.Score, len(tests), i)
	}
}

// Scored leaves out the samples, unless there is nothing else.
func Scored(tests []*Test) []*Test {
	if rest := slices.DeleteFunc(slices.Clone(tests), func(t *Test) bool { return t.Sample }); len(rest) > 0 {
		return rest
	}
	return tests
}
