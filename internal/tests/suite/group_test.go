package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/problem/spec"
)

// outline spells out each group as "name members home needs unreached points".
func outline(s *Suite) string {
	names := func(tests []*Test) (list []string) {
		for _, t := range tests {
			list = append(list, t.Name)
		}
		return list
	}
	var lines []string
	for _, g := range s.Groups {
		var points []int
		for _, t := range g.Members {
			if g.Sum {
				points = append(points, g.Points(t))
			}
		}
		lines = append(lines, fmt.Sprint(g.Name, " ", names(g.Members), names(g.Home), g.manifest().Depends, names(g.Unreached), points))
	}
	return strings.Join(lines, "\n")
}

const fiveTests = `
tests:
  - {name: a, input: 1}
  - {name: b, input: 2}
  - {name: s, input: 3, sample: true}
  - {name: c, input: 50}
  - {name: d, input: 51}
`

func TestGroups(t *testing.T) {
	for name, c := range map[string]struct {
		subtasks, want string
		// earned maps the tests that a solution fails to its score.
		earned map[string]int
	}{
		"none": {"", "all [s a b c d] [s a b c d] [] [] [0 25 25 25 25]", map[string]int{"": 100, "s": 100, "a d": 50}},
		"nested": {
			"[{name: low, score: 30, where: n < 10}, {name: all, score: 70}]",
			"low [s a b] [s a b] [] [] []\nall [s a b c d] [c d] [low] [] []",
			map[string]int{"": 100, "c": 30, "a": 0},
		},
		"largest first": {
			"[{name: all, score: 70}, {name: low, score: 30, where: n < 10}]",
			"all [s a b c d] [s a b c d] [] [] []\nlow [s a b] [] [] [a b] []",
			map[string]int{"c": 30},
		},
		"overlapping": {
			"[{name: odd, where: n % 2 = 1}, {name: low, where: n < 10}, {name: all}]",
			"odd [s a d] [s a d] [] [] []\nlow [s a b] [b] [] [a] []\nall [s a b c d] [c] [odd low] [] []",
			map[string]int{"b": 33, "d": 33, "c": 66},
		},
		"by test": {
			"[{name: low, score: 31, scoring: sum, where: n < 10}, {name: all, score: 69, scoring: sum}]",
			"low [s a b] [s a b] [] [] [0 15 16]\nall [c d] [c d] [] [] [34 35]",
			map[string]int{"a": 85, "s": 100, "d": 65},
		},
		"stated": {
			"[{name: x, score: 40, tests: [c]}, {name: y, score: 60, scoring: sum, tests: [\"[abd]\"], depends: x}]",
			"x [c] [c] [] [] []\ny [a b d] [a b d] [x] [] [20 20 20]",
			map[string]int{"c": 0, "a": 80},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newProblem(t, oneNumber+"subtasks: "+c.subtasks+fiveTests).mustBuild()
			if got := outline(s); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
			for failed, want := range c.earned {
				share := func(t *Test) float64 {
					return map[bool]float64{false: 1}[slices.Contains(strings.Fields(failed), t.Name)]
				}
				if got := s.Earned(share); got != float64(want) {
					t.Errorf("failing %q earns %g, want %d", failed, got, want)
				}
			}
		})
	}
}

func TestSubtasksWithTheSameTestsDependOneWay(t *testing.T) {
	s := newProblem(t, oneNumber+`
subtasks: [{name: x}, {name: y}]
tests: [{name: a, input: 1, subtask: y}, {name: b, input: 2}]`).mustBuild()
	if got, want := outline(s), "x [a b] [b] [] [a] []\ny [a b] [a] [x] [] []"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestListedNamesAreIgnoredInAStrangersSet(t *testing.T) {
	listing := &spec.Subtask{Name: "x", Score: 100, Tests: []string{"ours"}}
	s := &Suite{Spec: &spec.Spec{Subtasks: []*spec.Subtask{listing}}, Tests: []*Test{{Name: "1", Satisfies: []*spec.Subtask{listing}}}}
	if s.Group(); outline(s) != "x [1] [1] [] [] []" {
		t.Errorf("got %s", outline(s))
	}
}
