// Package format2 chooses the default tests of spec format 2, and searches for inputs that meet a want.
//
// It draws many small inputs under different settings, asks the reference for their answers, and
// carries the settings that gave unusual answers up to full size. Of all that it has seen, it keeps
// the inputs that differ most. Only answers steer it, and every budget is a count, so it chooses the
// same inputs on every machine. Without a reference it varies the same things blindly.
package format2

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/pool"
)

// Oracle gives the reference's answer to an input of a subtask, or reports that the input cannot be used.
// It is called on several goroutines at once.
type Oracle func(subtask int, d *notation.Data, input []byte) (answer []byte, usable bool, err error)

// Options are what a search needs beside the spec.
type Options struct {
	Oracle Oracle
	// Blind means that the oracle's answers say nothing, as when there is no reference.
	Blind   bool
	Samples []Sample
	Pool    *pool.Pool
	// Progress, if set, is told how much of the work is done.
	Progress func(done, total int)
}

// Sample is a test that the statement shows. Its answer may be missing.
type Sample struct{ Input, Answer []byte }

// Test is a chosen input.
type Test struct {
	// Name says what the test is for. It need not be unique.
	Name string
	// Subtask is an index into the spec's subtasks, or -1 if it has none.
	Subtask int
	// Shape is the shapes that it was drawn with.
	Shape         string
	Input, Answer []byte `json:"-"`
}

// Set is a default set.
type Set struct {
	Tests []Test
	// Dropped has, for each subtask, the essential shapes that a small input could take and no large one.
	Dropped [][]string
}

// The default set stays within common judges' caps.
const (
	usualTests = 80
	leastTests = 4
	mostBytes  = 90 << 20
)

// Choose makes the default set of a spec that describes its input.
func Choose(ctx context.Context, s *spec.Spec, options Options) (*Set, error) {
	return chooseAll(ctx, plan(ctx, s, options), options)
}

func chooseAll(ctx context.Context, searches []*search, options Options) (*Set, error) {
	err := options.Pool.Each(ctx, len(searches), func(k int) error { return searches[k].measure() })
	if err != nil {
		return nil, err
	}
	shareBytes(searches)
	set, taken := &Set{}, map[digest]bool{}
	for k, search := range searches {
		if options.Progress != nil {
			options.Progress(k, len(searches))
		}
		var chosen []*candidate
		if search.tests > 0 {
			if err := search.explore(); err != nil {
				return nil, err
			}
			chosen = search.choose(taken)
		}
		for _, c := range chosen {
			set.Tests = append(set.Tests, Test{search.name(c), search.subtask, c.shape, c.Text, c.output})
		}
		set.Dropped, searches[k] = append(set.Dropped, search.dropped()), nil
	}
	return set, nil
}

// plan gives a search for each subtask, with its number of tests.
func plan(ctx context.Context, s *spec.Spec, options Options) []*search {
	s = inFormat2(s)
	if len(s.Subtasks) == 0 {
		only := newSearch(ctx, s, nil, nil, options)
		only.subtask, only.tests, only.effort, only.largeShare = -1, cmp.Or(s.Defaults.Count, usualTests), 100, 35
		return []*search{only}
	}
	// The last subtask is the whole problem as a rule, so it has two shares.
	var shares []int
	left := cmp.Or(s.Defaults.Count, usualTests)
	for k, subtask := range s.Subtasks {
		if left -= subtask.Count; !subtask.Counted {
			shares = append(shares, k)
		}
	}
	if last := len(s.Subtasks) - 1; slices.Contains(shares, last) && (s.Defaults.Count == 0 || left > len(shares)) {
		shares = append(shares, last)
	}
	if s.Defaults.Count == 0 {
		left = max(usualTests*len(shares)/(len(s.Subtasks)+1), leastTests*len(shares))
	}
	searches := make([]*search, len(s.Subtasks))
	var easier [][]*notation.Rule
	for k, subtask := range s.Subtasks {
		// Comparing with every earlier subtask would take quadratic time.
		const mostCompared = 12
		search := newSearch(ctx, s, subtask.Rules, easier[max(k-mostCompared, 0):], options)
		search.subtask, search.tests, search.effort = k, subtask.Count, min(max(150/len(s.Subtasks), 2), 100)
		if search.largeShare = 70; k == 0 {
			search.largeShare = 40
		}
		search.seed = derive(search.seed, subtask.Name)
		searches[k], easier = search, append(easier, subtask.Rules)
	}
	for at, k := range shares {
		searches[k].tests += spec.Share(left, len(shares), at)
	}
	return searches
}

// inFormat2 lets a spec of format 1 ask for what only format 2 has.
func inFormat2(s *spec.Spec) *spec.Spec {
	newer := *s
	newer.Version = max(s.Version, 2)
	return &newer
}

// shareBytes gives each subtask what its large tests need, the cheapest first, up to their share of what is left.
func shareBytes(searches []*search) {
	// The last subtask decides who has solved the problem, so its tests count twice.
	shares := func(s *search) int {
		if s == searches[len(searches)-1] {
			return 2 * (s.largeTests() + 1)
		}
		return s.largeTests() + 1
	}
	bytes, left := mostBytes, 0
	for _, s := range searches {
		left += shares(s)
	}
	for _, s := range slices.SortedStableFunc(slices.Values(searches), func(a, b *search) int { return a.fullCost - b.fullCost }) {
		s.bytes = min(s.fullCost*(s.largeTests()+1), bytes/left*shares(s))
		bytes, left = bytes-s.bytes, left-shares(s)
	}
}

func (s *search) dropped() (shapes []string) {
	for _, l := range s.lostWhenLarge {
		// The rows of a board are no words, so nobody will miss a shape of those.
		if board := s.spec.Board; board == nil || board.Cells == nil || !strings.HasPrefix(l.shape, board.Cells.Name+":") {
			shapes = append(shapes, l.shape)
		}
	}
	return shapes
}

// measure makes the smallest and the largest input, which every set has, and so learns what a large test costs.
func (s *search) measure() error {
	if s.tests == 0 {
		return nil
	}
	var refusal error
	for _, size := range []string{"min", "max"} {
		request := generator.Request{Rules: s.rules, Size: size, MostWork: mostWork, Pos: s.spec.Input.Pos}
		if s.subtask >= 0 {
			request.Pos = s.spec.Subtasks[s.subtask].Pos
		}
		g, err := generator.New(s.spec, request)
		if err != nil {
			return err
		}
		d, work, err := g.DrawCounting(derive(s.seed, size))
		if err != nil && size == "max" && s.cases != nil && s.cases.IsCase {
			if fewer := s.withFewerCases(request); fewer != nil {
				d, work, err = fewer, 0, nil
			}
		}
		if refusal = cmp.Or(refusal, err); err != nil {
			s.fullCost = max(s.fullCost, work/2)
			continue
		}
		c := &candidate{how: settings{scale: map[string]scale{"min": tiny, "max": large}[size]}, purpose: size, required: true, cost: work}
		c.Data, c.Text = d, d.Bytes()
		s.fullCost = max(s.fullCost, len(c.Text), work/2)
		if size == "min" && len(c.Text) > 2*cheapCost {
			s.hasNoSmall, c.how.scale = true, large
		}
		if err := s.try(c); err != nil {
			return err
		}
		s.add(c)
	}
	s.refusal = refusal
	return nil
}

// fewerCases is how many cases a large input has, where the most that are allowed take too much work to settle.
const fewerCases = 300

// withFewerCases draws a request again with fewer cases. If that works, large inputs keep to so many.
func (s *search) withFewerCases(request generator.Request) *notation.Data {
	request.Steering.Values = map[*notation.Var]generator.Window{}
	for _, c := range s.sizes {
		if s.countsCases(c) && c.Hi > fewerCases {
			request.Steering.Values[c.Var] = generator.Window{Place: generator.Around, At: fewerCases, Width: 1}
		}
	}
	if len(request.Steering.Values) == 0 {
		return nil
	}
	d := generator.TryDraw(s.spec, request, derive(s.seed, "fewer cases"))
	s.hasFewerCases = d != nil
	return d
}
