package hack

import (
	"context"
	"time"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/assess/guide"
	"github.com/setter/setter/internal/input/edit"
)

// strategy is an endless sequence of turns of about one cost. Each strategy gets its share of
// the time, so cheap inputs run by the thousand and costly ones are not starved.
type strategy struct {
	kind string
	// share weighs its part of the time, and slowestShare does so in a search for the slowest
	// input.
	share, slowestShare int
	// opening is the number of its turns in the fixed order that a search starts with.
	opening int
	// limit, if set, is the most turns that it takes.
	limit int
	// ready, if set, says whether it has anything to work with yet.
	ready func() bool
	// watches marks a strategy that needs to see each run, even of an input that was tried before.
	watches bool
	play    func(*turn)

	issued, tried int
	// missesInARow counts the latest turns that tried no new input.
	missesInARow int
	// spent is the time used. It counts each turn that is under way as costing latestCost.
	spent, latestCost time.Duration
}

// drawing is a way to make the n-th candidate of a strategy, or nil.
type drawing func(ctx context.Context, r *random.Source, n int) (*candidate, error)

// once is the turn that tries one candidate.
func once(next drawing) func(*turn) {
	return func(t *turn) { t.try(t.make(next)) }
}

// A turn of many inputs may take the budget divided by this. Where a program is slow to start,
// one such turn would otherwise leave the large inputs no time.
const turnDivisor = 20

// guided is the turn in which the guide tries what it likes.
func guided(way func(*random.Source, guide.Try)) func(*turn) {
	return func(t *turn) {
		ends := time.Now().Add(t.options.Budget / turnDivisor)
		way(t.r, func(in edit.Input, origin string) *guide.Run {
			if time.Now().After(ends) {
				return nil
			}
			if trial := t.try(&candidate{Input: in, origin: origin}); trial != nil {
				return trial.run
			}
			return nil
		})
	}
}

// allStrategies lists the strategies. The tiny and the small come first.
func (s *search) allStrategies() []*strategy {
	// This one starts as if it had used its share of the first third of the time: until the shapes
	// have been tried there is little to improve on.
	const improving = 9
	handicap := s.options.Budget / 3 * time.Duration(s.workers.Size()) / 100 * improving
	// A strategy that starts before it has anything to work on misses so fast that it is given up.
	list := []*strategy{
		{kind: "tiny", share: 3, opening: 60, play: once(s.maker.ofSize(1, 4))},
		{kind: "small", share: 6, opening: 60, play: once(s.maker.ofSize(3, 12))},
		{kind: "medium", share: 5, slowestShare: 2, opening: 20, play: once(s.maker.ofSize(10, 200))},
		{kind: "large", share: 5, slowestShare: 3, opening: 3, play: once(s.maker.ofSize(100, unlimited))},
		{kind: "largest", share: 18, slowestShare: 25, opening: 3, play: once(s.maker.largest)},
		{kind: "probes", share: 100, slowestShare: 100, limit: 1, watches: true, play: (*turn).buildProbes},
		{kind: "seeds", share: 10, limit: len(s.options.Seeds) + 1, ready: s.probesAreBuilt.Load, watches: true, play: once(s.seed)},
		{kind: "from the spec's tests", share: 3, slowestShare: 5, play: once(s.fromSpecTests)},
		{kind: "varied", share: 7, slowestShare: 1, play: once(s.maker.variedSmall)},
		{kind: "largest varied", share: 9, slowestShare: 12, play: once(s.maker.variedLargest)},
		{kind: "mutated", share: 8, slowestShare: 1, play: guided(s.guide.Mutate)},
		{kind: "guided", share: improving, slowestShare: 25, spent: handicap, play: once(s.records.improve)},
		{kind: "aimed at a comparison", share: 6, slowestShare: 1, ready: s.guide.HasGoals, watches: true, play: guided(s.guide.CloseGap)},
		{kind: "bisected", share: 3, watches: true, play: guided(s.guide.Bisect)},
		{kind: "climbed", share: 5, slowestShare: 5, ready: s.guide.HasTraces, watches: true, play: guided(s.guide.Climb)},
		{kind: "rehearsed", share: 6, slowestShare: 10, ready: func() bool { return s.probes[s.subject()].Load() != nil }, watches: true, play: s.rehearsals.rehearse},
		{kind: "scaled up", share: 8, slowestShare: 20, ready: s.rehearsals.hasLeader, play: once(s.rehearsals.scaleUp)},
	}
	if count := len(s.maker.attacks); count > 0 {
		const rounds = 8
		list = append(list, &strategy{kind: "aimed at the arithmetic", share: 8, slowestShare: 2, limit: rounds * count, play: once(s.maker.attack)})
	}
	for _, st := range list {
		if s.options.Slowest {
			st.share, st.opening = st.slowestShare, 0
		}
	}
	return list
}

func (s *search) seed(_ context.Context, _ *random.Source, n int) (*candidate, error) {
	if n >= len(s.options.Seeds) {
		return nil, nil
	}
	in, valid := s.editor.Accept(s.options.Seeds[n].Data)
	if !valid {
		return nil, nil
	}
	return &candidate{Input: in, origin: "a small test"}, nil
}

// A strategy is given up after this many misses in a row.
const maxMissesInARow = 400

func (st *strategy) canPlay() bool {
	return st.share > 0 && st.missesInARow < maxMissesInARow && (st.limit == 0 || st.issued < st.limit) && (st.ready == nil || st.ready())
}

// nextStrategy follows the opening, and then takes the strategy that is furthest behind its
// share.
func nextStrategy(strategies []*strategy, opening bool) (next *strategy) {
	for _, st := range strategies {
		switch {
		case !st.canPlay():
		case opening && st.issued < st.opening:
			return st
		case next == nil || st.spent*time.Duration(next.share) < next.spent*time.Duration(st.share):
			next = st
		}
	}
	return next
}
