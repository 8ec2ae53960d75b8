package format2

import (
	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/problem/notation"
)

// draw makes a candidate from settings. While the generator refuses them, it drops a level and tries again.
// A pattern, if there is one, may lend its values.
func (s *search) draw(r *random.Source, how settings, share int64, pattern *notation.Data) *candidate {
	const tries = 4
	c := &candidate{how: settings{how.scale, s.withoutClashes(how.levels)}}
	isDear := how.scale == large && s.fullCost > cheapCost
	if isDear && !s.hasNoSmall {
		// Most settings that the generator refuses are found out for a hundredth of the cost.
		c.how.levels = s.draw(r, settings{medium, c.how.levels}, 0, nil).how.levels
	}
	for try := range tries {
		if isDear && try > 1 && s.finish == nil {
			share = min(share, generator.Whole/8)
		}
		c.shrunk = how.scale == large && share < generator.Whole && !s.hasNoSmall
		o := s.order(r, c.how, share)
		if pattern != nil {
			c.mutated, o.edits = true, append(o.edits, func(c *change) { c.tileFrom(pattern) })
		}
		if s.fill(c, o) || c.cost > mostWork {
			break
		}
		// What a failure cost is not all charged, or a few would leave no budget for tests.
		if c.cost /= 2; !c.how.dropOne(r) && how.scale == large {
			break
		}
	}
	// Some settings leave no room for a large input, as a path on five vertices does. But under
	// n*W <= 1e7, a short file with a large W is at the limits too.
	if isDear && s.rivals == nil && s.finish == nil && c.Text != nil && int64(len(c.Text))*200 < int64(s.fullCost)*share/generator.Whole {
		c.how.scale = medium
	}
	return c
}

// dropOne takes a level out, and reports whether there was any. A minor one goes sooner than an
// essential one, and a shape sooner than a window, which gives way by itself.
func (how settings) dropOne(r *random.Source) bool {
	var used []int
	for k, l := range how.levels {
		if l.actsAt(how.scale == large) && !l.isEdit {
			used = append(used, k)
		}
	}
	if len(used) > 0 {
		how.levels[pickWeighted(r, used, func(k int) int {
			return (1 + 2*essential/how.levels[k].weight) * (1 + 5*min(len(how.levels[k].shape), 1))
		})] = nil
	}
	return len(used) > 0
}

// fill gives a candidate the input that an order asks for, with its edits if they leave it valid.
func (s *search) fill(c *candidate, o *order) bool {
	o.request.MostWork = cheapCost << min(o.scale*o.scale, 3)
	if o.scale == large {
		o.request.MostWork = min(max(3*s.fullCost, o.request.MostWork), mostWork)
	}
	g, err := generator.New(s.spec, o.request)
	if err != nil {
		return false
	}
	d, work, err := g.DrawCounting(o.r.Uint64())
	if c.cost += work; err != nil {
		return false
	}
	c.Data, c.shape = d, o.request.Shapes.String()
	if len(o.edits) > 0 {
		edited := s.newChange(o.r, d.Clone())
		for _, apply := range o.edits {
			apply(edited)
			edited.cursor.Forget()
		}
		if in, valid := s.editor.Accept(edited.d); valid {
			c.Input = in
			return true
		}
		for k, l := range c.how.levels {
			if l != nil && l.isEdit {
				c.how.levels[k] = nil
			}
		}
	}
	c.Text = d.Bytes()
	return true
}
