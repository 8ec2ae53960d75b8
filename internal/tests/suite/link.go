package suite

import (
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/bitset"
)

// links works out which groups need which. Groups and tests go by their places in the suite.
type links struct {
	*Suite
	groupAt map[*spec.Subtask]int
	// members and scored are sets of tests, for each group.
	members, scored []bitset.Set
	// reach has each group and all that it needs, directly or not.
	reach []bitset.Set
}

// link gives each group its stated dependencies and then the derived ones. Those on earlier groups
// are made first, because every judge can express them; one on a later group is added only where
// it closes no cycle.
func (s *Suite) link() {
	l := s.newLinks()
	byName := map[string]int{}
	for i, g := range s.Groups {
		byName[g.Name] = i
	}
	stated := make([]bitset.Set, len(s.Groups))
	for i, g := range s.Groups {
		stated[i] = bitset.New(len(s.Groups))
		var needs []int
		for _, name := range g.Depends {
			needs = append(needs, byName[name])
			stated[i].Add(byName[name])
		}
		l.add(i, needs)
	}
	for i, g := range s.Groups {
		g.gates = l.testsBehind(i)
	}
	for _, earlier := range []bool{true, false} {
		for i := range s.Groups {
			l.add(i, l.derive(i, func(j int) bool { return i != j && (j < i) == earlier && !stated[i].Has(j) }))
		}
	}
	for i, g := range s.Groups {
		for _, t := range g.Members {
			if !t.Sample && !l.reach[i].Has(l.groupAt[t.Home]) {
				g.Unreached = append(g.Unreached, t)
			}
		}
	}
}

func (s *Suite) newLinks() *links {
	l := &links{Suite: s, groupAt: map[*spec.Subtask]int{}}
	testAt := map[*Test]int{}
	for i, t := range s.Tests {
		testAt[t] = i
	}
	setOf := func(tests []*Test) bitset.Set {
		set := bitset.New(len(s.Tests))
		for _, t := range tests {
			set.Add(testAt[t])
		}
		return set
	}
	for i, g := range s.Groups {
		l.members, l.scored = append(l.members, setOf(g.Members)), append(l.scored, setOf(Scored(g.Members)))
		l.groupAt[g.Subtask], l.reach = i, append(l.reach, bitset.New(len(s.Groups)))
		l.reach[i].Add(i)
	}
	return l
}

// add makes a group need some others, none of which reaches it.
func (l *links) add(group int, needs []int) {
	for _, need := range needs {
		l.Groups[group].Needs = append(l.Groups[group].Needs, l.Groups[need])
		l.reach[group].AddAll(l.reach[need])
	}
	for _, reach := range l.reach {
		if reach.Has(group) {
			reach.AddAll(l.reach[group])
		}
	}
}

// testsBehind gives the members of all that a group needs so far.
func (l *links) testsBehind(group int) []*Test {
	tests := bitset.New(len(l.Tests))
	for other, members := range l.members {
		if other != group && l.reach[group].Has(other) {
			tests.AddAll(members)
		}
	}
	return bitset.Pick(l.Tests, tests)
}

// derive gives those of the candidates that a group can need without its demanding anything new.
func (l *links) derive(group int, candidate func(int) bool) (needs []int) {
	// Judges differ on whether a share passes a test, so there every member must be listed.
	if l.Groups[group].Sum || l.Spec.Partial {
		return nil
	}
	covered := bitset.New(len(l.Groups))
	for other, scored := range l.scored {
		if l.members[group].HasAll(scored) {
			covered.Add(other)
		}
	}
	for other, g := range l.Groups {
		if candidate(other) && len(g.Home) > 0 && covered.HasAll(l.reach[other]) && !l.reach[other].Has(group) {
			needs = append(needs, other)
		}
	}
	return needs
}
