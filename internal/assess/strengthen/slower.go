package strengthen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/setter/setter/internal/assess/hack"
	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/support/diag"
)

// clock gives the CPU time of a program on an input.
type clock func(context.Context, *input) (time.Duration, error)

// least is the lesser of two timings, since noise only ever adds.
func (c clock) least(ctx context.Context, in *input, worthRepeating time.Duration) (time.Duration, error) {
	first, err := c(ctx, in)
	if err != nil || first < worthRepeating {
		return first, err
	}
	second, err := c(ctx, in)
	return min(first, second), err
}

// findSlower makes a hole if a search has an input on which a program is clearly slower than on any
// test. It gives the most time that the program then takes.
func (r *run) findSlower(ctx context.Context, deadline time.Time, file string, timer clock, tested time.Duration, search *hack.Result) (slowest time.Duration, err error) {
	var found *input
	slowest = tested
	clearlyMore := func() time.Duration { return slowest + slowest/4 + r.spec.Limits.Time/100 }
	isSlower := func(ctx context.Context, in *input) (bool, error) {
		took, err := timer.least(ctx, in, clearlyMore())
		if err != nil || took < clearlyMore() {
			return false, err
		}
		slowest = took
		return true, nil
	}
	for k, t := range search.SlowRequests {
		if found == nil && err == nil && t.CPU >= clearlyMore() && (k == 0 || !passed(deadline)) {
			found, err = r.requested(ctx, t, Slower, isSlower)
		}
	}
	// What no request asks for takes a file, which must be worth its size.
	if t := search.Slowest; err == nil && t != nil && t.CPU >= clearlyMore() && (len(t.Text) <= smallBytes || t.CPU >= max(2*slowest, r.spec.Limits.Time/4)) {
		in := &input{text: t.Text, answer: t.Answer}
		var slower bool
		if slower, err = isSlower(ctx, in); slower {
			found = in
		}
	}
	if found != nil {
		message := fmt.Sprintf("no test takes this over %s, but an input takes %s", scoreboard.Seconds(tested), scoreboard.Seconds(slowest))
		r.addHole(&Hole{Kind: Slower, Pos: diag.Pos{File: file}, Message: message, found: found})
	}
	return slowest, err
}

func (r *run) findSlowerForReference(ctx context.Context, deadline time.Time, search *hack.Result) (err error) {
	if r.spec.References[0].Builtin != "" {
		return nil
	}
	timer := clock(func(ctx context.Context, in *input) (time.Duration, error) {
		outcome, err := r.Jury.FirstRun(ctx, in.text, nil)
		return outcome.CPU, r.passOver(ctx, err, in.text)
	})
	var tested time.Duration
	if tests := slices.Concat(r.small, r.large); len(tests) > 0 {
		tested = slices.MaxFunc(tests, func(a, b *test) int { return cmp.Compare(a.cpu, b.cpu) }).cpu
	}
	if untimed := len(slices.DeleteFunc(slices.Clone(r.large), func(t *test) bool { return t.timed })); untimed > 0 {
		r.outOfTime("before %s were timed", diag.Plural(untimed, "large test"))
	}
	at, limit := r.referencePos(0), r.Jury.TimeLimit(r.spec.References[0].Path)
	r.result.Before.Slowest = tested
	r.result.After.Slowest, err = r.findSlower(ctx, deadline, at.File, timer, tested, search)
	if slowest := r.result.After.Slowest; slowest > limit && tested <= limit {
		r.remark(diag.Warning, "slow-reference", at, "make it faster, raise the limit, or narrow the constraints",
			"this takes %s on a valid input, and the limit is %s", scoreboard.Seconds(slowest), scoreboard.Seconds(limit))
	}
	return err
}
