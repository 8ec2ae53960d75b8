package strengthen

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/setter/setter/internal/assess/hack"
	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
)

// suspect is a solution that may pass tests which it should not.
type suspect struct {
	scoreboard.Entrant
	// subtask, if set, is one that it is listed as failing. Only the tests that count there matter.
	subtask  *spec.Subtask
	solution *jury.Solution
	verdicts
	// large are the large tests that matter, the hardest first.
	large []*test
}

func (s *suspect) isListedRight() bool {
	return s.Expected != nil && s.subtask == nil && (s.Expected.Passes != nil || slices.Contains(s.Expected.Verdicts, string(jury.AC)))
}

// effort weighs its part of the time.
func (s *suspect) effort() int {
	if s.isListedRight() {
		return 1
	}
	return 3
}

func (s *suspect) passes() string {
	if s.subtask != nil {
		return "passes subtask " + s.subtask.Name + s.caveat()
	}
	return "passes the tests" + s.caveat()
}

// suspects leaves out the first reference, which agrees with itself.
func (r *run) suspects() (list []*suspect) {
	for _, e := range r.Solutions {
		if e.Source.Name == r.referencePos(0).File {
			continue
		}
		before := len(list)
		for _, subtask := range r.spec.Subtasks {
			if e.Expected != nil && e.Expected.Passes != nil && !slices.Contains(e.Expected.Passes, subtask.Name) {
				list = append(list, &suspect{Entrant: e, subtask: subtask})
			}
		}
		if len(list) == before {
			list = append(list, &suspect{Entrant: e})
		}
	}
	slices.SortStableFunc(list, func(a, b *suspect) int { return b.effort() - a.effort() })
	return list
}

// solutionStage judges the suspects, and then hacks those that pass.
func (r *run) solutionStage(suspects []*suspect) func(context.Context, time.Time) error {
	return func(ctx context.Context, deadline time.Time) error {
		allowed := time.Until(deadline) / 3 * time.Duration(r.Pool.Size()) / time.Duration(max(len(suspects), r.Pool.Size()))
		if err := eachUntil(ctx, r.Pool, deadline, suspects, func(s *suspect) error { return r.judgeSuspect(ctx, s, allowed) }); err != nil {
			return err
		}
		efforts, untried := 0, 0
		for _, s := range suspects {
			if s.failed == nil {
				efforts += s.effort()
			}
		}
		for k, s := range suspects {
			if s.failed == nil && (s.solution == nil || passed(deadline)) {
				untried++
				continue
			}
			if s.failed == nil {
				if err := r.hackSuspect(ctx, s, k, part(deadline, s.effort(), efforts)); err != nil {
					return err
				}
				efforts -= s.effort()
			}
			if s.failed != nil && s.isListedRight() {
				r.warnOfRight(s, "fails "+scoreboard.Label(s.failed.Test))
			} else if s.failed != nil {
				r.result.Before.Solutions.Total++
				r.result.Before.Solutions.Reached++
			}
		}
		if untried > 0 {
			r.outOfTime("before %d of the solutions were hacked", untried)
		}
		return nil
	}
}

// judgeSuspect runs all the small tests, and the large ones for some time.
func (r *run) judgeSuspect(ctx context.Context, s *suspect, allowed time.Duration) (err error) {
	if s.solution, err = r.Jury.Compile(ctx, s.Source); err != nil {
		return err
	}
	if complaint := s.solution.CompileError; complaint != "" && (s.Expected == nil || !s.Expected.Allows(string(jury.CE))) {
		return diag.Fail(diag.Request, "compile-error", diag.Pos{File: s.Source.Name}, "this does not compile, so there is nothing to run").
			Detail(jury.Excerpt([]byte(complaint)))
	}
	isElsewhere := func(t *test) bool { return s.subtask != nil && !slices.Contains(t.Subtasks, s.subtask) }
	s.verdicts, err = r.judge(ctx, s.solution, slices.DeleteFunc(slices.Clone(r.small), isElsewhere), time.Now().Add(r.Budget))
	s.large = slices.DeleteFunc(hardestFirst(r.large), isElsewhere)
	if s.unrun = len(s.large); err != nil || s.failed != nil {
		return err
	}
	return r.judgeFurther(ctx, s, time.Now().Add(allowed))
}

// judgeFurther goes on with the large tests.
func (r *run) judgeFurther(ctx context.Context, s *suspect, deadline time.Time) (err error) {
	slowest := s.slowest
	s.verdicts, err = r.judge(ctx, s.solution, s.large[len(s.large)-s.unrun:], deadline)
	s.slowest = max(s.slowest, slowest)
	return err
}

func (r *run) hackSuspect(ctx context.Context, s *suspect, number int, deadline time.Time) error {
	if err := r.judgeFurther(ctx, s, part(deadline, 1, 2)); err != nil || s.failed != nil {
		return err
	}
	hacker := r.Hacker
	if s.subtask != nil {
		hacker = hacker.Within(s.subtask)
	}
	result, err := hacker.Attack(ctx, s.solution, s.Source, time.Now(), r.searchOptions(max(time.Until(deadline), time.Second/2), 1+number))
	if err != nil {
		return err
	}
	r.result.Inputs += result.Inputs()
	if !s.isListedRight() || result.Hack != nil {
		r.result.Before.Solutions.Total++
	}
	if result.Hack != nil {
		return r.addHack(ctx, s, result)
	}
	if !s.isListedRight() {
		message := fmt.Sprintf("this %s, and %s more", s.passes(), diag.Plural(result.Inputs(), "input"))
		r.result.Left = append(r.result.Left, &Hole{Kind: Hack, Pos: diag.Pos{File: s.Source.Name}, Message: message})
	}
	if s.subtask != nil || s.unrun > max(len(s.large)-leastLarge, 0) {
		return nil
	}
	_, err = r.findSlower(ctx, deadline, s.Source.Name, func(ctx context.Context, in *input) (time.Duration, error) {
		outcome, err := r.outcome(ctx, s.solution, in, r.spec.Limits)
		return outcome.CPU, err
	}, s.slowest, result)
	return err
}

func (r *run) addHack(ctx context.Context, s *suspect, result *hack.Result) error {
	found, err := r.hackInput(ctx, result, Hack, r.fails(s.solution))
	if err != nil {
		return err
	}
	hole := &Hole{Hack, diag.Pos{File: s.Source.Name}, fmt.Sprintf("this %s, but gets %s", s.passes(), result.Hack.Verdict), found, r.failsQuickly(s.solution)}
	if s.subtask != nil {
		// Another input might not count in that subtask.
		found.subtask, hole.closedBy = s.subtask.Name, nil
	}
	if r.addHole(hole); s.isListedRight() && !s.Expected.Allows(string(result.Hack.Verdict)) {
		r.warnOfRight(s, fmt.Sprintf("gets %s on a new input", result.Hack.Verdict))
	}
	return nil
}

func (r *run) warnOfRight(s *suspect, failure string) {
	if len(s.Expected.Verdicts) <= 1 {
		r.remark(diag.Warning, "unexpected-verdict", s.Expected.Pos, "it or the reference is wrong; setter judge shows the test",
			"%s is listed as right, but %s", s.Path, failure)
	}
}
