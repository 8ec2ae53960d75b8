package pack

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/tests/suite"
)

// earned scores groups as a judge with dependencies does.
func earned(groups []*group, passed func(*suite.Test) bool) (score int) {
	whole := func(g *group) bool {
		return !slices.ContainsFunc(g.tests, func(t *test) bool { return !passed(t.Test) })
	}
	for _, g := range groups {
		for i, t := range g.tests {
			if (whole(g) || g.sum && passed(t.Test)) && !slices.ContainsFunc(g.needs, func(need *group) bool { return !whole(need) }) {
				score += g.points(i)
			}
		}
	}
	return score
}

func drawSuite(t *rapid.T) *suite.Suite {
	s := &suite.Suite{Spec: &spec.Spec{}}
	order := rapid.Permutation([]int{0, 1, 2, 3}).Draw(t, "order of dependencies")
	for i := range rapid.IntRange(0, 4).Draw(t, "subtasks") {
		s.Spec.Subtasks = append(s.Spec.Subtasks, &spec.Subtask{Name: fmt.Sprint(i), Score: rapid.IntRange(0, 40).Draw(t, "score"), Sum: rapid.IntRange(0, 2).Draw(t, "sum") == 0})
	}
	for i, subtask := range s.Spec.Subtasks {
		for j, other := range s.Spec.Subtasks {
			if order[j] < order[i] && rapid.IntRange(0, 5).Draw(t, "depends") == 5 {
				subtask.Depends = append(subtask.Depends, other.Name)
			}
		}
	}
	for i := range rapid.IntRange(1, 7).Draw(t, "tests") {
		test := &suite.Test{Name: fmt.Sprint(i), Number: i + 1, Sample: i == 0 && rapid.Bool().Draw(t, "sample")}
		for _, subtask := range s.Spec.Subtasks {
			if rapid.Bool().Draw(t, "satisfies") {
				test.Satisfies = append(test.Satisfies, subtask)
			}
		}
		s.Tests = append(s.Tests, test)
	}
	s.Group()
	return s
}

// Whatever form a judge needs, it scores as the spec does unless there is a warning, and no test is dropped.
func TestGroupsScoreAsTheSpecOrWarn(t *testing.T) {
	forms := map[string]func(*bundle) []*group{
		"linked": (*bundle).linked, "repeated": (*bundle).repeated, "unlinked": (*bundle).unlinked,
		"split":   func(b *bundle) []*group { return split(b.linked()) },
		"inlined": func(b *bundle) []*group { return b.inlined(b.linked(), func(g *group) bool { return g.sum }) },
	}
	rapid.Check(t, func(t *rapid.T) {
		s := drawSuite(t)
		for name, form := range forms {
			b := &bundle{problem: newProblem(s)}
			groups := b.withSamples(form(b))
			var listed []*test
			for i, g := range groups {
				if listed = union(listed, g.tests); len(g.tests) == 0 || slices.ContainsFunc(positions(g, groups), func(n int) bool { return n < 1 || n > i }) {
					t.Fatalf("%s: group %d is empty, or needs a later one", name, i)
				}
			}
			if len(listed) != len(s.Tests) {
				t.Fatalf("%s lists %d of %d tests", name, len(listed), len(s.Tests))
			}
			for failures := 0; failures < 1<<len(s.Tests) && len(b.findings) == 0; failures++ {
				passed := func(t *suite.Test) bool { return t.Sample || failures>>(t.Number-1)&1 == 0 }
				share := func(t *suite.Test) float64 { return map[bool]float64{true: 1}[passed(t)] }
				if got, want := earned(groups, passed), int(s.Earned(share)); got != want {
					t.Fatalf("%s gives %d for the failures %b, want %d", name, got, failures, want)
				}
			}
		}
	})
}
