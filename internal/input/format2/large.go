package format2

import (
	"slices"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
)

// drawLarge draws the settings of smaller candidates again at the limits. It picks them as the
// final choice will, on what they gave when small, and corrects that round by round by what they give now.
func (s *search) drawLarge() error {
	const round = 4
	// The cost of an input has its work beside its bytes.
	wanted, budget := s.largeTests(), 2*max(s.bytes, 2*s.fullCost)
	if s.refusal != nil {
		budget /= 4 // most draws will fail as the plain one did, each after much work
	}
	full, share := s.rationBytes()
	switch {
	case s.Blind:
	case s.fullCost <= cheapCost:
		wanted, budget = 2*wanted+round, stageBudget
	default:
		wanted, budget = wanted+wanted/4+1, budget+budget/3
	}
	// Full and shrunk inputs take turns, so that both are there if the budget ends early.
	isFull := func(nth int) bool { return nth < 2*full && (nth%2 == 0 || nth/2 >= wanted-full) }
	prospects := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return c.how.levels == nil || c.how.scale == large })
	if s.hasNoSmall {
		prospects = s.imagined()
	}
	// Settings that did not hold at full size count as made, or they would be tried again and again.
	var failed []*candidate
	var drawnAlone []*level
	for drawn, attempts := s.countLarge(0), 0; drawn < wanted && attempts < 2*wanted && budget > 0; attempts += round {
		var parents []*candidate
		for k := 0; k < min(round, wanted-drawn) && len(prospects) > 0; k++ {
			best := s.bestProspect(prospects, slices.Concat(failed, parents), isFull(drawn+k) && share < generator.Whole)
			prospects = slices.DeleteFunc(prospects, func(c *candidate) bool { return c == best })
			parents = append(parents, s.withBoardAlone(best, &drawnAlone))
		}
		before, results := len(s.candidates), make([]*candidate, max(len(parents), 1))
		err := s.batchAtOnce("large", len(results), func(r *random.Source, k int) ([]*candidate, error) {
			how, part := s.randomSettings(r, large), int64(generator.Whole)
			var pattern *notation.Data
			if k < len(parents) {
				if how.levels = slices.Clone(parents[k].how.levels); parents[k].mutated && r.Chance(0.5) {
					pattern = parents[k].Data
				}
			}
			if !isFull(drawn + k) {
				part = share
			}
			results[k] = s.draw(r, how, part, pattern)
			return s.withRareRows(r, results[k])
		})
		if err != nil {
			return err
		}
		for k, c := range results {
			if budget -= c.cost; k < len(parents) && (c.how.scale != large || !slices.Equal(c.how.levels, parents[k].how.levels)) {
				failed = append(failed, parents[k])
			}
			for at := 0; k < len(parents) && at < len(c.how.levels); at++ {
				l := parents[k].how.levels[at]
				if l != nil && (c.how.levels[at] == nil || c.Text == nil || c.refused) && l.isStructure && l.weight >= essential && !slices.Contains(s.lostWhenLarge, l) {
					s.lostWhenLarge = append(s.lostWhenLarge, l)
				}
			}
		}
		drawn += min(s.countLarge(before), len(results))
	}
	return nil
}

// withBoardAlone strips a candidate of all but its board's shape, the first time that an essential one
// is drawn large. Fewer rows or narrow queries would hide what that shape is for.
func (s *search) withBoardAlone(c *candidate, drawn *[]*level) *candidate {
	at := slices.IndexFunc(c.how.levels, func(l *level) bool { return l != nil && l.isBoard && l.isStructure && l.weight >= essential })
	if at < 0 || slices.Contains(*drawn, c.how.levels[at]) {
		return c
	}
	alone := &candidate{how: settings{c.how.scale, make([]*level, len(c.how.levels))}, answer: c.answer}
	alone.how.levels[at], *drawn = c.how.levels[at], append(*drawn, c.how.levels[at])
	alone.features = alone.levelFeatures()
	return alone
}

// retryLostShapes draws alone each essential shape that no large input has taken beside other
// settings. What is lost after that, the shape itself cannot do.
func (s *search) retryLostShapes() error {
	const most = 3
	isDrawn := func(l *level) bool {
		return slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.how.scale == large && slices.Contains(c.how.levels, l) })
	}
	lost := slices.DeleteFunc(s.lostWhenLarge, isDrawn)
	lost = lost[:min(len(lost), most)]
	_, share := s.rationBytes()
	repeats := make([]bool, len(lost))
	err := s.batchAtOnce("lost", len(lost), func(r *random.Source, k int) ([]*candidate, error) {
		c := &candidate{how: settings{large, make([]*level, len(s.factors))}, shrunk: share < generator.Whole}
		c.how.levels[slices.IndexFunc(s.factors, func(f *factor) bool { return slices.Contains(f.levels, lost[k]) })] = lost[k]
		s.fill(c, s.order(r, c.how, share))
		err := s.try(c)
		repeats[k] = s.seen[c.digest] != nil
		return []*candidate{c}, err
	})
	s.lostWhenLarge = nil
	for k, l := range lost {
		if !isDrawn(l) && !repeats[k] {
			s.lostWhenLarge = append(s.lostWhenLarge, l)
		}
	}
	return err
}

// imagined gives candidates that are only settings, to stand for small inputs where the rules allow none.
func (s *search) imagined() (prospects []*candidate) {
	r := random.New(derive(s.seed, "imagined"))
	for _, how := range s.sweep() {
		c := &candidate{how: how(r)}
		c.features, prospects = c.levelFeatures(), append(prospects, c)
	}
	return prospects
}

// countLarge counts the large candidates from some place in the list on.
func (s *search) countLarge(from int) int {
	return count(s.candidates[from:], func(c *candidate) bool { return c.how.scale == large })
}

// bestProspect gives the smaller candidate whose settings would add most to the large ones and to
// those planned. It prefers the largest, whose answers say most about a large input. One of the few
// places at full size is scarce: it goes to a structure, whether or not a shrunk input has that.
func (s *search) bestProspect(prospects, planned []*candidate, scarce bool) *candidate {
	p := s.newPicker(s.largeTests(), true)
	for _, c := range s.candidates {
		if c.how.scale == large && (!scarce || !c.shrunk) {
			p.take(c)
		}
	}
	for _, c := range planned {
		p.take(c)
	}
	return p.takeBest(prospects, func(p *picker, c *candidate) int {
		score := p.score(c) - 2*unit*int(medium-c.how.scale)
		for k, l := range c.how.levels {
			switch {
			case !scarce || !l.actsAt(true):
			case l.flattens && s.factors[k].movesSizes:
				score -= 2 * essential * unit
			case l.isStructure && p.counts[l.feature()] == 0:
				score += l.weight * unit
			}
		}
		return score
	})
}

// leastFull is how many tests beside max are at the limits whatever they cost. The whole problem needs one with a structure.
func (s *search) leastFull() int {
	if s.subtask == len(s.spec.Subtasks)-1 {
		return 1
	}
	return 0
}

// rationBytes says how many large tests are at the limits, and what part of its range each size
// gets in the rest. So a tight budget shrinks tests, and keeps their kinds.
func (s *search) rationBytes() (full int, share int64) {
	tests := s.largeTests()
	if s.fullCost*tests <= s.bytes || s.fullCost <= cheapCost {
		return 2 * spec.MaxDefaults, generator.Whole
	}
	// The test named max is at the limits already.
	full = max((s.bytes*3/4+s.fullCost/2)/s.fullCost-1, s.leastFull())
	each := max(s.bytes-(full+1)*s.fullCost, s.bytes/4) / max(tests-full, 1)
	share = min(int64(each)*generator.Whole/int64(s.fullCost), generator.Whole)
	if s.depth > 1 {
		share = wholeRoot(share)
	}
	return full, max(share, 1)
}

// wholeRoot gives the square root of a share.
func wholeRoot(share int64) int64 {
	root := int64(1)
	for (root+1)*(root+1) <= share*generator.Whole {
		root++
	}
	return root
}

// balanceLarge looks for the rarer class of answer among large inputs, where one class has two
// thirds of them. It makes the moves that changed that class in small inputs.
func (s *search) balanceLarge() error {
	const bisections = 6
	limit := s.spent + max(s.bytes, stageBudget/4)
	for tried := 0; tried < s.largeTests() && s.spent < limit; tried += 2 {
		larges := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return c.how.scale != large })
		counts, commonest := map[string]int{}, ""
		for _, c := range larges {
			if counts[c.answer.class]++; counts[c.answer.class] > counts[commonest] || commonest == "" {
				commonest = c.answer.class
			}
		}
		if s.Blind || len(larges) == 0 || commonest == anyNumber || commonest == anyText || len(larges)-counts[commonest] >= (s.largeTests()+1)/2 ||
			!slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.answer.class != commonest }) {
			return nil
		}
		larges = slices.DeleteFunc(larges, func(c *candidate) bool { return c.answer.class != commonest })
		err := s.batchAtOnce("balance", 2, func(r *random.Source, _ int) ([]*candidate, error) {
			steps := bisections
			if s.fullCost <= cheapCost {
				steps = edgeSteps
			}
			return s.edgeFrom(r, random.Pick(r, larges), true, steps)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
