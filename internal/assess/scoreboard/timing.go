package scoreboard

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/tests/suite"
)

const (
	// reruns is the most times that a borderline test is run again.
	reruns = 2
	// headroom is how many times slower than here a right solution may be, and still pass.
	headroom = 2
	// probes is the most tests of one solution that are run at length to learn how slow it is.
	probes = 3
	// longestProbe multiplies the limit, for a right solution that is over it.
	longestProbe = 4
)

// withMargin is the time by which a run is clearly over a limit.
func withMargin(limit time.Duration) time.Duration { return limit + limit/4 }

func (r *Row) isNear(cell Cell) bool { return !cell.Stopped && !cell.Waiting && cell.CPU > r.Limit*3/4 }

// rerunBorderline runs again, with nothing else running, each TLE that the other runs may have
// caused: those that ended within the margin, and those that nobody expected. It leaves a
// solution at its first unexpected TLE that stands. It also repeats passes near the limit, since
// their times decide the advice.
func (s *session) rerunBorderline(ctx context.Context, r int) error {
	row := s.Rows[r]
	clearlySlow := row.allows(jury.TLE)
	for test, cell := range row.Cells {
		if doubted := cell.Verdict == jury.TLE && !clearlySlow; !row.isNear(cell) && !doubted {
			continue
		}
		if cell.Reruns == 0 {
			var err error
			if cell, err = s.rerun(ctx, r, test, cell); err != nil {
				return err
			}
			s.set(r, test, cell)
		}
		clearlySlow = clearlySlow || cell.Stopped || cell.Waiting
	}
	return nil
}

// rerun repeats a run for as long as it is a near miss, and gives the best. Only a TLE may become
// another verdict: a wrong answer stays wrong, however lucky the next run is.
func (s *session) rerun(ctx context.Context, row, test int, best Cell) (Cell, error) {
	for count := 1; count <= reruns; count++ {
		again, err := s.run(ctx, row, test, withMargin(s.limit))
		if err != nil {
			return Cell{}, err
		}
		if again.Verdict == best.Verdict && again.CPU < best.CPU || again.Verdict != best.Verdict && best.Verdict == jury.TLE {
			best = again
		}
		if best.Reruns = count; best.Verdict != jury.TLE || best.Stopped || best.Waiting {
			break
		}
	}
	return best, nil
}

// Timing is the CPU time of one solution on one test.
type Timing struct {
	Path string
	Test *suite.Test
	// CPU is divided by Factor, the language's, so that it compares with the spec's limit.
	CPU    time.Duration
	Factor float64
	// AtLeast says that the run was stopped there.
	AtLeast bool
}

func (t *Timing) String() string {
	amount := Seconds(t.CPU)
	if t.AtLeast {
		amount = "over " + amount
	}
	if t.Factor != 1 {
		amount += fmt.Sprintf(" after dividing by %g", t.Factor)
	}
	return fmt.Sprintf("%s, by %s on %s", amount, t.Path, Label(t.Test))
}

// Advice is what the solutions' times say about the time limit.
type Advice struct {
	// Right is the slowest run that must pass. TooSlow is the slowest run of the fastest solution
	// that only time can fail; it is nil if there is no such solution.
	Right, TooSlow *Timing
	// Limit is the suggested limit, or 0 if none separates the two.
	Limit time.Duration
	// Narrow says that Limit leaves less than the usual room on the two sides.
	Narrow bool
}

// demand is some tests of one solution, whose times say something about the limit.
type demand struct {
	row   int
	tests []int
}

func (s *session) advise(ctx context.Context) (*Advice, error) {
	mustPass, mustTimeOut := s.timeDemands()
	var advice Advice
	for _, d := range mustPass {
		slowest, err := s.slowest(ctx, d, longestProbe*s.limit)
		if err != nil {
			return nil, err
		}
		if advice.Right == nil || slowest.CPU > advice.Right.CPU {
			advice.Right = slowest
		}
	}
	if advice.Right == nil {
		return nil, nil
	}
	// A solution that lasts this long is slow enough for any limit that would be suggested.
	enough := withMargin(roundUp(headroom*advice.Right.CPU, time.Second))
	if advice.Right.AtLeast {
		enough = 0
	}
	for _, d := range mustTimeOut {
		slowest, err := s.slowest(ctx, d, enough)
		if err != nil {
			return nil, err
		}
		if advice.TooSlow == nil || slowest.CPU < advice.TooSlow.CPU {
			advice.TooSlow = slowest
		}
	}
	advice.suggest()
	return &advice, nil
}

// timeDemands lists the sets of tests that must all end in time, and those of which one must not.
// A set on which a solution fails in some other way says nothing about the limit.
func (s *session) timeDemands() (mustPass, mustTimeOut []demand) {
	place := map[*suite.Test]int{}
	for i, test := range s.Suite.Tests {
		place[test] = i
	}
	for r, row := range s.Rows {
		add := func(to *[]demand, members []*suite.Test) {
			d := demand{row: r}
			for _, test := range members {
				if cell := row.Cells[place[test]]; cell.Waiting || cell.Share == 0 && cell.Verdict != jury.TLE {
					return
				}
				d.tests = append(d.tests, place[test])
			}
			if len(d.tests) > 0 {
				*to = append(*to, d)
			}
		}
		switch {
		case row.Expected == nil && row.FirstFailure() < 0, row.allows(jury.AC) && !slices.ContainsFunc(row.Expected.Verdicts, func(v string) bool { return v != "AC" && v != "PC" }):
			add(&mustPass, s.Suite.Tests)
		case row.allows(jury.TLE) && !row.allows(jury.AC):
			add(&mustTimeOut, s.Suite.Tests)
		case row.Expected != nil && row.Expected.Passes != nil:
			slow := slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.Verdict == jury.TLE })
			for _, group := range s.Suite.Groups {
				if slices.Contains(row.Expected.Passes, group.Name) {
					add(&mustPass, group.Members)
				} else if slow && len(group.Depends) == 0 {
					add(&mustTimeOut, group.Members)
				}
			}
		}
	}
	return mustPass, mustTimeOut
}

// slowest finds a demand's slowest run. It first gives stopped runs up to the time allowed, until
// one of them uses it all.
func (s *session) slowest(ctx context.Context, d demand, allowed time.Duration) (*Timing, error) {
	row := s.Rows[d.row]
	timing := &Timing{Path: row.Path, Factor: float64(row.Limit) / float64(s.limit)}
	scaled := func(c Cell) time.Duration { return time.Duration(float64(c.CPU) / timing.Factor) }
	probed := 0
	for _, test := range d.tests {
		cell := row.Cells[test]
		if cell.Stopped && scaled(cell) < allowed && timing.CPU < allowed && probed < probes {
			probed++
			longer, err := s.run(ctx, d.row, test, allowed)
			if err != nil {
				return nil, err
			}
			if longer.Verdict == jury.TLE && !longer.Waiting {
				longer.Reruns = cell.Reruns + 1
				cell, row.Cells[test] = longer, longer
			}
		}
		if timing.AtLeast = timing.AtLeast || cell.Stopped; timing.Test == nil || scaled(cell) > timing.CPU {
			timing.Test, timing.CPU = s.Suite.Tests[test], scaled(cell)
		}
	}
	return timing, nil
}

// suggest picks the roundest limit that is twice the right time and leaves the too-slow time a
// margin. Failing that, it picks the middle of the gap, if there is a gap to speak of.
func (a *Advice) suggest() {
	if a.Right.AtLeast {
		return
	}
	for _, step := range []time.Duration{time.Second, 500 * time.Millisecond, 100 * time.Millisecond} {
		if limit := roundUp(headroom*a.Right.CPU, step); a.TooSlow == nil || withMargin(limit) <= a.TooSlow.CPU {
			a.Limit = limit
			return
		}
	}
	const step = 10 * time.Millisecond
	middle := roundUp(time.Duration(math.Sqrt(float64(a.Right.CPU)*float64(a.TooSlow.CPU))), step)
	if withMargin(a.Right.CPU) <= middle && withMargin(middle) <= a.TooSlow.CPU && a.TooSlow.CPU >= 10*step {
		a.Limit, a.Narrow = middle, true
	}
}

func roundUp(d, step time.Duration) time.Duration { return max((d+step-1)/step, 1) * step }

// Summary says in a sentence what to do about the limit.
func (a *Advice) Summary(limit time.Duration) string {
	switch {
	case a.Right.AtLeast:
		return "no time limit can be suggested: a right solution did not finish"
	case a.Limit == 0:
		return "no time limit separates them: add larger or harder tests, or speed the right solution up"
	case a.Narrow:
		return fmt.Sprintf("suggested time limit: %s, with little room on either side (the spec has %s)", Seconds(a.Limit), Seconds(limit))
	case a.Limit == limit:
		return fmt.Sprintf("suggested time limit: %s, as in the spec", Seconds(limit))
	case headroom*a.Right.CPU <= limit && (a.TooSlow == nil || withMargin(limit) <= a.TooSlow.CPU):
		return fmt.Sprintf("suggested time limit: %s; the spec's %s does as well", Seconds(a.Limit), Seconds(limit))
	}
	return fmt.Sprintf("suggested time limit: %s (the spec has %s)", Seconds(a.Limit), Seconds(limit))
}
