package hack

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/setter/setter/internal/assess/guide"
	"github.com/setter/setter/internal/input/edit"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
)

// target is the solution under attack.
type target struct {
	*Hacker
	// solution is nil in a survey, which runs the reference alone.
	solution *jury.Solution
	source   compile.Source
	// sanitized, if set, runs after each ordinary run of the solution.
	sanitized *jury.Sanitized
	// probes, and a quick build of the outside validator, are set once they have been compiled.
	probes         [guide.Programs]atomic.Pointer[tracer]
	validator      atomic.Pointer[jury.Traced]
	probesAreBuilt atomic.Bool
	costs          costs
	// faulted and mostFaults are the options'. faultsAhead counts the faults less the inputs that were judged.
	faulted     func(*Fault)
	mostFaults  int64
	faultsAhead atomic.Int64
	// maxWait is how long the budget can afford to wait for one input or one answer.
	maxWait time.Duration
	// exclusive is held for reading by every run, and for writing by one that must be timed alone.
	exclusive sync.RWMutex
	// refused counts the inputs that the outside validator turned down, and unanswered those
	// on which the reference was too slow.
	refused, unanswered atomic.Int64
}

// subject is the program whose time matters.
func (t *target) subject() guide.Program {
	if t.solution == nil {
		return guide.Reference
	}
	return guide.Solution
}

// try runs the solution on an input that meets the notation. It gives nil if the outside
// validator refuses the input, its answer breaks a promise, or the reference is too slow on it, as a brute force may be.
// With probes, a program's ordinary build runs only if its traced one fails.
func (t *target) try(ctx context.Context, in edit.Input, limits spec.Limits, withProbes bool) (*Trial, error) {
	t.exclusive.RLock()
	defer t.exclusive.RUnlock()
	validate := t.jury.Validate
	if draft := t.validator.Load(); draft != nil && withProbes {
		validate = draft.Validate
	}
	ruling, err := validate(ctx, in.Text)
	if err != nil {
		return nil, t.blame(ctx, err, in.Text)
	}
	if !ruling.Accepted {
		t.refused.Add(1)
		return nil, nil
	}
	var probes [guide.Programs]*tracer
	if withProbes {
		probes = [...]*tracer{t.probes[guide.Solution].Load(), t.probes[guide.Reference].Load()}
	}
	trial, err := t.answer(ctx, in, probes[guide.Reference])
	if trial != nil && t.spec.BrokenPromise(t.within, in.Data, trial.Answer) != nil {
		return nil, nil
	}
	if trial != nil && t.solution != nil {
		err = t.judge(ctx, trial, limits, probes[guide.Solution])
	}
	if trial != nil && err == nil && t.sanitized != nil && trial.traces[t.subject()] == nil && trial.Verdict != jury.TLE {
		trial.Defect, err = t.sanitized.Run(ctx, in.Text, trial.Answer)
	}
	if err != nil {
		return nil, t.blame(ctx, err, in.Text)
	}
	t.faultsAhead.Add(-1)
	return trial, nil
}

// blame is WithInput, but gives nil for a fault that the search may pass over.
func (t *target) blame(ctx context.Context, err error, input []byte) error {
	err = WithInput(ctx, err, input)
	if fault, ok := errors.AsType[*Fault](err); ok && t.faulted != nil && (t.mostFaults == 0 || t.faultsAhead.Add(1) < t.mostFaults) {
		t.faulted(fault)
		return nil
	}
	return err
}

// answer gives the reference's own trial.
func (t *target) answer(ctx context.Context, in edit.Input, reference *tracer) (*Trial, error) {
	trial := &Trial{Input: in, Outcome: jury.Outcome{Verdict: jury.AC}}
	glimpse, err := reference.glimpse(ctx, in.Text, nil)
	if err != nil {
		return nil, err
	}
	if glimpse.Trace != nil {
		trial.Answer, trial.traces[guide.Reference] = glimpse.Output, glimpse.Trace
		return trial, nil
	}
	// The wait ends before the jury's own limit does, which would make slowness a fault.
	limit := t.spec.Limits.Time
	waiting, cancel := context.WithTimeout(ctx, max(min(t.maxWait, 4*limit+time.Second), 2*limit))
	defer cancel()
	if trial.Outcome, err = t.jury.FirstRun(waiting, in.Text, in.Data); err == nil {
		trial.Answer = trial.Output
		return trial, nil
	}
	if waiting.Err() != nil && ctx.Err() == nil {
		t.unanswered.Add(1)
		return nil, nil
	}
	return nil, err
}

// judge gives a trial the solution's outcome in place of the reference's.
func (t *target) judge(ctx context.Context, trial *Trial, limits spec.Limits, solution *tracer) error {
	glimpse, err := solution.glimpse(ctx, trial.Text, trial.Answer)
	if err != nil {
		return err
	}
	if glimpse.Trace != nil {
		// If the checker fails, it will do so again below.
		if accepted, _ := t.jury.Accepts(ctx, trial.Text, glimpse.Output, trial.Answer); accepted {
			trial.Outcome, trial.traces[guide.Solution] = jury.Outcome{Verdict: jury.AC, Share: 1, Output: glimpse.Output}, glimpse.Trace
			return nil
		}
	}
	trial.Outcome, err = t.jury.RunWithin(ctx, t.solution, trial.Text, trial.Answer, limits)
	return err
}

// WithInput attaches the input to a failure of the jury's programs.
func WithInput(ctx context.Context, err error, input []byte) error {
	if failure, ok := errors.AsType[*diag.Failure](err); ok && ctx.Err() == nil && failure.Blame == diag.Data {
		return &Fault{failure, input}
	}
	return err
}

// ConfirmingLimits gives the limits with half as much time again. A run that breaks those is
// slow beyond the noise of timing.
func (h *Hacker) ConfirmingLimits() spec.Limits {
	limits := h.spec.Limits
	limits.Time += limits.Time / 2
	return limits
}

// rerunAlone runs a trial again with more time, while no other run is under way.
func (t *target) rerunAlone(ctx context.Context, trial *Trial) (*Trial, error) {
	t.exclusive.Lock()
	defer t.exclusive.Unlock()
	again := *trial
	var err error
	if again.Outcome, err = t.jury.RunWithin(ctx, t.solution, trial.Text, trial.Answer, t.ConfirmingLimits()); err != nil {
		return nil, WithInput(ctx, err, trial.Text)
	}
	return &again, nil
}

// crossCheck asks every reference, since the search asked only the first.
func (t *target) crossCheck(ctx context.Context, trial *Trial) error {
	if len(t.spec.References) == 1 {
		return nil
	}
	_, err := t.jury.Answer(ctx, trial.Text, trial.Data)
	return WithInput(ctx, err, trial.Text)
}
