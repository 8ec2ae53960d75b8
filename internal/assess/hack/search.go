package hack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/assess/guide"
	"github.com/setter/setter/internal/problem/shape"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
)

const (
	// The opening may take at most the time divided by this, in case the solution is slow to
	// start.
	openingDivisor = 5
	givenOrigin    = "the given input"
)

// search hands turns to the workers, and keeps what they find.
type search struct {
	*target
	options    Options
	maker      *inputMaker
	guide      *guide.Guide
	records    *records
	rehearsals *rehearsals
	history    *history

	mu         sync.Mutex
	strategies []*strategy
	tickets    int
	running    map[*turn]bool
	// found is the failure with the lowest ticket, so that in the opening it does not depend on
	// which worker ends first. wanted, if set, is the only symptom that counts.
	found       *Trial
	foundTicket int
	wanted      string
	// borderline is the slowest run that was over the time limit, but not well over.
	borderline *Trial
	// otherFailure is a failure other than a timeout, which a search for the slowest input
	// ignores.
	otherFailure *Trial
	result       Result
	survey       Survey
	shapes       map[string]bool
}

func newSearch(t *target, maker *inputMaker, options Options) *search {
	s := &search{
		target: t, options: options, maker: maker, guide: guide.New(maker.mutator), history: newHistory(),
		records: &records{maker: maker, onlyTime: options.Slowest}, running: map[*turn]bool{}, shapes: map[string]bool{},
	}
	s.rehearsals = newRehearsals(s)
	return s
}

// find gives a failure, or nil if there is none by the deadline.
func (s *search) find(ctx context.Context, deadline time.Time) (*Trial, error) {
	s.strategies = s.allStrategies()
	if from := s.options.From; from != nil {
		given := &strategy{kind: "given"}
		s.strategies = append([]*strategy{given}, s.strategies...)
		first := &turn{search: s, strategy: given, timed: ctx, uncut: ctx}
		if first.try(&candidate{Input: *from, origin: givenOrigin}); first.err != nil {
			return nil, first.err
		}
	}
	if err := errors.Join(s.explore(ctx, deadline), s.closeProbes()); err != nil {
		return nil, err
	}
	if s.found == nil && s.borderline != nil {
		return s.settleBorderline(ctx)
	}
	return s.found, nil
}

// explore plays turns until one fails, the deadline passes or every strategy is given up.
func (s *search) explore(ctx context.Context, deadline time.Time) error {
	timed, stop := context.WithDeadline(ctx, deadline)
	defer stop()
	openingEnds := time.Now().Add(time.Until(deadline) / openingDivisor)
	return s.workers.Each(ctx, s.workers.Size(), func(int) error {
		for timed.Err() == nil {
			more, err := s.step(ctx, timed, time.Now().Before(openingEnds))
			if err != nil {
				stop()
			}
			if err != nil || !more {
				return err
			}
		}
		return nil
	})
}

// step plays one turn. What is cut off by the deadline is simply dropped.
func (s *search) step(ctx, timed context.Context, opening bool) (more bool, err error) {
	t := &turn{search: s}
	t.uncut, t.cancel = context.WithCancel(ctx)
	defer t.cancel()
	var cutOff context.CancelFunc
	t.timed, cutOff = context.WithCancel(t.uncut)
	defer cutOff()
	defer context.AfterFunc(timed, cutOff)()

	s.mu.Lock()
	st := nextStrategy(s.strategies, opening)
	if s.result.Exhausted = st == nil && s.found == nil; st == nil || s.found != nil {
		s.mu.Unlock()
		return false, nil
	}
	s.tickets++
	estimate := st.latestCost + time.Millisecond
	t.strategy, t.ticket, t.n = st, s.tickets, st.issued
	s.running[t], st.issued, st.spent = true, st.issued+1, st.spent+estimate
	s.mu.Unlock()

	start := time.Now()
	t.r = random.New(random.Derive(s.options.Seed, st.kind, strconv.Itoa(t.n)))
	if st.play(t); t.timed.Err() != nil {
		t.err = ctx.Err()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.running, t)
	st.latestCost = time.Since(start)
	st.spent += st.latestCost - estimate
	if st.missesInARow++; t.triedNew {
		st.missesInARow = 0
	}
	return true, t.err
}

// settle counts a trial. A failure ends every turn but those of the opening that began before.
func (s *search) settle(t *turn, trial *Trial, isNew bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if isNew {
		t.strategy.tried++
	}
	s.tally(trial)
	switch symptom := trial.symptom(); {
	case s.solution == nil:
		if isNew {
			s.survey.keep(trial)
		}
	case symptom == "":
		if trial.CPU > s.result.Limit && (s.borderline == nil || trial.CPU > s.borderline.CPU) {
			s.borderline = trial
		}
	case s.options.Slowest && trial.Verdict != jury.TLE:
		s.otherFailure = trial
	case s.wanted != "" && symptom != s.wanted:
	case s.found == nil || t.ticket < s.foundTicket:
		s.found, s.foundTicket = trial, t.ticket
		for other := range s.running {
			if other.ticket >= t.ticket || other.n >= other.strategy.opening {
				other.cancel()
			}
		}
	}
}

func (s *search) tally(trial *Trial) {
	r := &s.result
	r.LargestBytes = max(r.LargestBytes, len(trial.Text))
	if r.Slowest == nil || trial.CPU > r.Slowest.CPU {
		r.Slowest = trial
	}
	if r.Hungriest == nil || trial.Memory > r.Hungriest.Memory {
		r.Hungriest = trial
	}
	if trial.settings != nil {
		const kept = 4
		r.SlowRequests = append(r.SlowRequests, trial)
		slices.SortStableFunc(r.SlowRequests, func(a, b *Trial) int { return cmp.Compare(b.CPU, a.CPU) })
		r.SlowRequests = slices.Delete(r.SlowRequests, min(kept, len(r.SlowRequests)), len(r.SlowRequests))
		for _, choice := range trial.settings.shapeSet() {
			s.shapes[shape.Set{choice}.String()] = true
		}
	}
}

// settleBorderline decides on an input that took between the limit and half as much again.
// It is a hack only if a third run, too, is over by a clear margin.
func (s *search) settleBorderline(ctx context.Context) (*Trial, error) {
	again, err := s.rerunAlone(ctx, s.borderline)
	if err != nil {
		return nil, err
	}
	limit, fastest := s.result.Limit, min(again.CPU, s.borderline.CPU)
	if again.Verdict == jury.AC && fastest > limit+limit/5 {
		again.Verdict, again.Message = jury.TLE, fmt.Sprintf("over the time limit of %v in three runs out of three", limit)
	}
	if again.Verdict != jury.AC {
		return again, nil
	}
	s.note(diag.Warning, "near-limit", "one input took %v at best, too near the limit of %v to call", fastest.Round(time.Millisecond), limit)
	return nil, nil
}

func (s *search) note(level diag.Level, code, format string, args ...any) {
	s.result.Findings = append(s.result.Findings, diag.Diagnostic{Level: level, Code: code, Message: fmt.Sprintf(format, args...)})
}

func (s *search) summary() *Result {
	s.result.Shapes = len(s.shapes)
	for _, st := range s.strategies {
		if st.tried > 0 {
			s.result.Tried = append(s.result.Tried, Count{st.kind, st.tried})
		}
	}
	if s.options.From != nil && !s.options.Slowest && (s.found == nil || s.foundTicket > 0) {
		s.note(diag.Note, "from-passes", "the given input does not break the solution, so the search went on from it")
	}
	if n := s.unanswered.Load(); n > 0 && s.found == nil {
		s.note(diag.Warning, "slow-reference", "the reference was too slow on %d of the inputs, so the solution was not tried on them", n)
	}
	if n := int(s.refused.Load()); n > s.result.Inputs() && s.found == nil {
		s.note(diag.Warning, "validator-refused", "the validator refused %d inputs, more than it accepted; say more in constraints, or add a run generator", n)
	}
	if s.otherFailure != nil {
		s.note(diag.Warning, "fails", "the solution also gets %s on some input; hack it without --slowest", s.otherFailure.Verdict)
	}
	return &s.result
}
