package ranking

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/program/compile"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/program/language"
	"github.com/setter/setter/internal/support/cache"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"
	"github.com/setter/setter/internal/tests/suite"
)

// Options are the surroundings of one call of Judge.
type Options struct {
	Jury *jury.Jury
	Pool *pool.Pool
	// Cache keeps each submission's result as soon as it is known. It may be nil.
	Cache *cache.Cache
	// Progress is told how many submissions are done, from any goroutine.
	Progress func(done, total int)
}

// column is the judging of one problem.
type column struct {
	*Ranking
	Options
	tests     *suite.Suite
	languages language.Set
	// key changes with all that a result depends on, but for the submission.
	key string
}

// submission is a contestant's answer to the problem, ready to judge.
type submission struct {
	scoreboard.Entrant
	file string
	key  cache.Key
}

// Judge scores every contestant on one more problem. Submissions run side by side, and then those
// whose times are in doubt run again, one at a time.
func (r *Ranking) Judge(ctx context.Context, tests *suite.Suite, options Options) (err error) {
	c := &column{Ranking: r, Options: options, tests: counting(tests)}
	if c.languages, err = language.ForContest(tests.Spec, r.Contest.Flags); err != nil {
		return err
	}
	if c.key, err = c.Jury.Fingerprint(ctx); err != nil {
		return err
	}
	c.key += fmt.Sprint(tests.Spec.Kind, tests.Spec.CheckerArgs)
	for _, t := range c.tests.Tests {
		c.key = cache.Sum(c.key, t.Input.SHA256, cmp.Or(t.Output, &suite.File{}).SHA256, fmt.Sprint(tests.Worth(t))).String()
	}
	r.Problems = append(r.Problems, Problem{tests.Spec.Name, tests.Earned(func(*suite.Test) float64 { return 1 })})

	count, done := len(r.Contestants), atomic.Int64{}
	unsettled := make([]Result, count)
	err = c.Pool.Each(ctx, count, func(i int) error {
		result, isSettled, err := c.judge(ctx, r.Contestants[i], nil)
		if isSettled {
			r.Contestants[i].Problems = append(r.Contestants[i].Problems, result)
			c.Progress(int(done.Add(1)), count)
		} else {
			unsettled[i] = result
		}
		return err
	})
	for i := 0; i < count && err == nil; i++ {
		if earlier := unsettled[i]; earlier.size > 0 {
			var result Result
			result, _, err = c.judge(ctx, r.Contestants[i], &earlier)
			r.Contestants[i].Problems = append(r.Contestants[i].Problems, result)
			c.Progress(int(done.Add(1)), count)
		}
	}
	return err
}

// counting leaves out the samples that cannot change a score.
func counting(tests *suite.Suite) *suite.Suite {
	matters := slices.ContainsFunc(tests.Groups, func(g *suite.Group) bool { return !g.Sum || g.Depends != nil }) || len(tests.Secret()) == 0
	kept := *tests
	kept.Tests = slices.DeleteFunc(slices.Clone(tests.Tests), func(t *suite.Test) bool {
		return t.IsHandout() || t.Sample && (!matters || tests.Spec.Kind.TakesOutputs())
	})
	return &kept
}

// judge gives a contestant's result. If its times are not settled, the result only finds the
// attempt on disk, for a second call.
func (c *column) judge(ctx context.Context, person *Contestant, earlier *Result) (result Result, isSettled bool, err error) {
	result.Name = c.tests.Spec.Name
	sub, err := c.find(ctx, person, &result)
	if sub == nil {
		return result, true, err
	}
	attempt, err := c.attempt(ctx, sub, earlier)
	switch failure, _ := errors.AsType[*diag.Failure](err); {
	case failure != nil && strings.HasSuffix(failure.Diagnostics[0].Code, "-failed") && failure.Blame == diag.Data: // It stops nobody else.
		c.mu.Lock()
		defer c.mu.Unlock()
		c.Findings = append(c.Findings, failure.Diagnostics...)
		result.Verdict, result.Reason = Fault, c.say("a fault of the jury: %s", "评测程序出错：%s", failure.Diagnostics[0].Message)
		return result, true, nil
	case err != nil:
		return result, false, err
	case attempt.Unsettled:
		return result, false, c.keep(&result, attempt)
	}
	row := attempt.Scored(c.tests)
	if result.Score, result.Verdict = row.Score, row.Verdict; row.Score == 0 && row.Verdict != jury.AC {
		result.Reason = c.whyNothing(sub, row)
	}
	return result, true, c.keep(&result, c.describe(sub, row))
}

// find reads a contestant's submission. If there is none to run, it says why in the result.
func (c *column) find(ctx context.Context, person *Contestant, result *Result) (*submission, error) {
	s := c.tests.Spec
	if s.Kind.TakesOutputs() {
		outputs, err := scoreboard.OutputsAmong(s, person.Name, c.outputs(person, s.Name))
		switch result.Verdict = Missing; {
		case err != nil:
			result.Reason = err.Error()
		case outputs.Key() == "":
			result.Reason = c.whyMissing(person, s, s.Name+"1.out", c.languages)
		default:
			return &submission{scoreboard.Entrant{Path: person.Name, Outputs: outputs}, "", c.Cache.Key("ranked", c.key, outputs.Key())}, nil
		}
		return nil, nil
	}
	file, l := c.source(person, s.Name, c.languages)
	if file == nil {
		result.Verdict, result.Reason = Missing, c.whyMissing(person, s, s.Name+c.languages[0].Endings[0], c.languages)
		return nil, nil
	}
	text, err := file.read()
	switch result.Verdict = jury.CE; {
	case err != nil:
		result.Verdict, result.Reason = Missing, c.say("cannot read %s: %v", "无法读取 %s：%v", file.within, err)
	case len(text) > largestSource:
		result.Reason = c.say("%s is larger than 1 MB", "%s 超过 1 MB", file.within)
	case language.IsExecutable(text):
		result.Reason = c.say("%s is an executable, and no source", "%s 是可执行文件，不是源程序", file.within)
	default:
		source := compile.Submitted(path.Base(file.within), text, l)
		key, err := c.Jury.SourceKey(ctx, source)
		if err != nil {
			return nil, err
		}
		return &submission{scoreboard.Entrant{Path: file.Path, Source: source}, file.within, c.Cache.Key("ranked", c.key, key.String(), fmt.Sprint(l.TimeFactor))}, nil
	}
	return nil, nil
}

// attempt runs a submission, or settles its earlier attempt, unless the cache has done so.
func (c *column) attempt(ctx context.Context, sub *submission, earlier *Result) (attempt scoreboard.Attempt, err error) {
	stored, isCached := c.Cache.Get(sub.key)
	isCached = isCached && json.Unmarshal(stored, &attempt) == nil
	if earlier == nil {
		c.mu.Lock()
		if isCached {
			c.Reused++
		} else {
			c.Judged++
		}
		c.mu.Unlock()
	}
	switch {
	case isCached && (earlier == nil || !attempt.Unsettled):
		return attempt, nil
	case earlier == nil:
		attempt, err = scoreboard.Try(ctx, c.tests, c.Jury, sub.Entrant)
	default:
		if err = c.recall(*earlier, &attempt); err == nil {
			attempt, err = scoreboard.Settle(ctx, c.tests, c.Jury, sub.Entrant, attempt)
		}
	}
	if err != nil {
		return attempt, err
	}
	for i := range attempt.Cells {
		attempt.Cells[i].Stderr = "" // Nothing shows it.
	}
	if stored, err = json.Marshal(attempt); err == nil {
		c.Cache.Put(sub.key, stored)
	}
	return attempt, err
}
