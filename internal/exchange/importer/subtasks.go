package importer

import (
	"fmt"
	"math"
	"slices"

	"github.com/setter/setter/internal/problem/spec"
)

// subtask is a group of tests as a package scores it.
type subtask struct {
	name  string
	score float64
	tests []*test
	// points has each test's score if the subtask adds them up, and is nil if it is all or nothing.
	points []float64
	// min says that it earns the least share of its tests, if they earn shares and it does not add them up.
	min     bool
	depends []*subtask
	// args are what the validator is told of its tests.
	args []string
}

const (
	fullScore = 100
	maxScore  = 1e6
	// rounding is how far from whole a sum of printed fractions, such as 3 times 33.33, may be.
	rounding = 0.011
)

// sumOf makes a subtask whose tests each earn their points.
func sumOf(name string, tests []*test, points []float64) *subtask {
	s := &subtask{name: name, tests: tests, points: append([]float64{}, points...)}
	for _, x := range points {
		s.score += x
	}
	return s
}

// share fills the zeros among the scores with whole shares of what is left of the total.
func share(total float64, scores []float64) []float64 {
	var unset []int
	for k, score := range scores {
		if total -= score; score == 0 {
			unset = append(unset, k)
		}
	}
	for i, k := range unset {
		scores[k] = float64(spec.Share(int(min(max(total, 0), maxScore)), len(unset), i))
	}
	return scores
}

// evenly gives n tests equal parts of a score.
func evenly(score float64, n int) []float64 {
	if score == math.Trunc(score) {
		return share(score, make([]float64, n))
	}
	return slices.Repeat([]float64{score / float64(n)}, n)
}

// takeFirstAsSamples marks the tests of a first subtask that is worth nothing, which is how
// judges without samples carry them.
func (p *problem) takeFirstAsSamples() {
	if len(p.subtasks) < 2 || p.subtasks[0].score != 0 || slices.ContainsFunc(p.tests, func(t *test) bool { return t.sample }) {
		return
	}
	for _, t := range p.subtasks[0].tests {
		t.sample = true
	}
	p.noteAssumed("the first subtask scores nothing, so its tests are taken to be the samples")
}

// settleSubtasks turns the package's groups into ones that a spec can state with the same scores.
func (p *problem) settleSubtasks() {
	p.dropCycles()
	p.gatherStrays()
	replaced := map[*subtask][]*subtask{}
	var settled []*subtask
	for _, s := range p.subtasks {
		switch {
		case len(s.tests) == 0:
			p.warnLost("subtask %s has no tests, and is left out", s.name)
		case s.score == 0 && !slices.ContainsFunc(s.tests, func(t *test) bool { return !t.sample }) && !p.needs(s):
		case s.points != nil:
			replaced[s] = s.split()
		default:
			replaced[s] = []*subtask{s}
		}
		settled = append(settled, replaced[s]...)
	}
	names := uniqueNames{}
	for _, s := range settled {
		var depends []*subtask
		for _, other := range s.depends {
			depends = append(depends, replaced[other]...)
		}
		s.name, s.depends = names.take(s.name), depends
	}
	p.subtasks = settled
	p.roundScores()
	// This is what a spec without subtasks means.
	if len(settled) == 1 && settled[0].points != nil && settled[0].score == fullScore {
		p.subtasks = nil
	}
}

func (p *problem) needs(s *subtask) bool {
	return slices.ContainsFunc(p.subtasks, func(other *subtask) bool { return slices.Contains(other.depends, s) })
}

// dropCycles adds the dependencies one by one, and leaves out any that would close a cycle.
func (p *problem) dropCycles() {
	stated := map[*subtask][]*subtask{}
	for _, s := range p.subtasks {
		stated[s], s.depends = s.depends, nil
	}
	for _, s := range p.subtasks {
		for _, other := range stated[s] {
			if other.reaches(s, map[*subtask]bool{}) {
				p.warnLost("subtask %s depends on itself through %s; that dependency is left out", s.name, other.name)
			} else if !slices.Contains(s.depends, other) {
				s.depends = append(s.depends, other)
			}
		}
	}
}

func (s *subtask) reaches(target *subtask, seen map[*subtask]bool) bool {
	seen[s] = true
	return s == target || slices.ContainsFunc(s.depends, func(next *subtask) bool { return !seen[next] && next.reaches(target, seen) })
}

// gatherStrays gives the tests that no subtask lists one that is worth nothing.
func (p *problem) gatherStrays() {
	listed := map[*test]bool{}
	for _, s := range p.subtasks {
		for _, t := range s.tests {
			listed[t] = true
		}
	}
	strays := slices.DeleteFunc(slices.Clone(p.tests), func(t *test) bool { return listed[t] || t.sample })
	if len(p.subtasks) > 0 && len(strays) > 0 {
		p.subtasks = append(p.subtasks, &subtask{name: "extra", tests: strays})
	}
}

// split gives subtasks that score as this one does. A spec shares a sum evenly among the tests
// that are not samples, so tests of another worth need a subtask of their own.
func (s *subtask) split() []*subtask {
	var points []float64
	for k, t := range s.tests {
		if !t.sample {
			points = append(points, s.points[k])
		} else if s.points[k] != 0 {
			points = append(points, math.NaN())
		}
	}
	even := slices.Equal(points, evenly(s.score, len(points))) || len(points) > 0 && slices.Max(points)-slices.Min(points) < rounding
	if even || s.score == 0 {
		return []*subtask{s}
	}
	var parts []*subtask
	byWorth := map[float64]*subtask{}
	for k, t := range s.tests {
		worth := s.points[k]
		if t.sample && worth != 0 {
			parts = append(parts, &subtask{name: s.name + "-" + t.name, score: worth, min: true, tests: []*test{t}, depends: s.depends})
			continue
		}
		if byWorth[worth] == nil {
			byWorth[worth] = &subtask{name: fmt.Sprintf("%s-worth-%g", s.name, worth), depends: s.depends}
			parts = append(parts, byWorth[worth])
		}
		part := byWorth[worth]
		part.tests, part.points, part.score = append(part.tests, t), append(part.points, worth), part.score+worth
	}
	return parts
}

// roundScores makes every score whole. It rounds the running total, which keeps the sum.
func (p *problem) roundScores() {
	total, rounded := 0.0, 0.0
	for _, s := range p.subtasks {
		if !(0 <= s.score && s.score <= maxScore) {
			p.warnLost("subtask %s scores %g, which a spec cannot say; it has 0", s.name, s.score)
			s.score = 0
		}
		total += s.score
		whole := math.Round(total) - rounded
		if math.Abs(whole-s.score) > rounding*float64(max(len(s.points), 1)) || math.Abs(whole-s.score) >= 0.25 {
			p.warnLost("subtask %s scores %g; a spec's scores are whole, so it has %g", s.name, s.score, whole)
		}
		s.score, rounded = whole, rounded+whole
	}
}

// depend makes a subtask depend on those with the given names.
func (p *problem) depend(s *subtask, names []string, byName map[string]*subtask) {
	for _, name := range names {
		if other := byName[name]; other != nil {
			s.depends = append(s.depends, other)
		} else {
			p.warnLost("subtask %s depends on %s, which the package does not have", s.name, name)
		}
	}
}
