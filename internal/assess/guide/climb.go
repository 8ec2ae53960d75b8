package guide

import (
	"math"
	"slices"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/program/probe"
)

type measure uint8

const (
	// steps is the length of a run, and edgeCount how often it took one edge.
	steps measure = iota
	edgeCount
	// agreement is how alike the operands of all comparisons are. It leads through a check that has many parts.
	agreement
	// nearness is how close the operands of one comparison come, and magnitude how large they grow.
	nearness
	magnitude
)

// objective is something to maximise.
type objective struct {
	measure
	program Program
	// id is the edge or the site, for a measure of one.
	id uint32
}

func (o objective) score(run *Run) float64 {
	if run == nil || run.Traces[o.program] == nil {
		return math.Inf(-1)
	}
	trace, total := run.Traces[o.program], 0.0
	switch o.measure {
	case steps:
		total = float64(trace.Steps())
	case edgeCount:
		if at := slices.IndexFunc(trace.Edges, func(e probe.Edge) bool { return e.ID == o.id }); at >= 0 {
			total = float64(trace.Edges[at].Count)
		}
	case agreement:
		for _, c := range trace.Comparisons {
			total += float64(c.Agreement) / float64(c.Count)
		}
	case nearness, magnitude:
		c := trace.At(probe.Site(o.id))
		if c == nil {
			return math.Inf(-1)
		}
		left, right := c.Last.Reals()
		if total = math.Abs(left) + math.Abs(right); o.measure == nearness {
			// Beside the operands' size, or the way to zero would look like progress.
			left, right = c.Nearest.Reals()
			total = -math.Abs(c.Nearest.Gap()) / (math.Abs(left) + math.Abs(right) + 1)
		}
	}
	return total
}

// Climb raises one count or measure by edits that keep the sizes, for as long as it makes progress.
// An edit that changes nothing is kept too, so that it can cross a plateau.
func (g *Guide) Climb(r *random.Source, try Try) {
	here := g.pickRare(r)
	p := Program(r.Int(int(Programs)))
	if here != nil && here.Traces[p] == nil {
		p = Programs - 1 - p
	}
	if here == nil || here.Traces[p] == nil || len(here.Traces[p].Edges) == 0 {
		return
	}
	o := objective{measure: random.Pick(r, []measure{steps, steps, edgeCount, agreement, agreement, nearness, magnitude}), program: p}
	g.mu.Lock()
	if o.measure == edgeCount {
		o.id = random.Pick(r, here.Traces[p].Edges).ID
	} else if o.measure >= nearness && len(g.goals) > 0 {
		aim := cheapest(r, g.goals, 8, (*goal).cost)
		here, o.program, o.id = aim.nearest, aim.program, uint32(aim.site)
	}
	if peak := g.peaks[o]; peak != nil && r.Chance(0.6) {
		here = peak
	}
	g.mu.Unlock()

	const patience, mostSteps = 40, 300
	height := o.score(here)
	for step, idle := 0, 0; step < mostSteps && idle < patience; step, idle = step+1, idle+1 {
		in, ok := g.steady.Neighbour(r, here.Input)
		if !ok {
			break
		}
		next := try(in, Edited(here.Origin))
		if score := o.score(next); next != nil && score >= height {
			if score > height {
				idle = 0
			}
			here, height = next, score
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if height >= o.score(g.peaks[o]) {
		g.peaks[o] = here
	}
}

// Busy gives a run that a climb has made long for its size, or else a rare one.
func (g *Guide) Busy(r *random.Source, p Program) *Run {
	g.mu.Lock()
	peak := g.peaks[objective{measure: steps, program: p}]
	g.mu.Unlock()
	if peak != nil && r.Chance(0.4) {
		return peak
	}
	return g.pickRare(r)
}
