package guide

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/program/probe"
)

type featureKind uint8

const (
	// ofEdge is an edge that was taken about so many times.
	ofEdge featureKind = iota
	// ofComparison is a way in which operands of some magnitude stood to each other.
	ofComparison
	// ofPaths is the sets of edges of both programs together. A wrong solution tends to stay on its
	// path where the reference turns off.
	ofPaths
	// ofAnswer is a kind of answer to an input of about some size. It needs no trace.
	ofAnswer
	featureKinds
)

// mostFeatures bounds the memory, and keeps rare features from being drowned by one-off ones.
var mostFeatures = [featureKinds]int{ofEdge: 20_000, ofComparison: 20_000, ofPaths: 1000, ofAnswer: 300}

// featureKey packs a kind, a program, a thing in that program and a class into one number, for a quick map.
type featureKey uint64

func keyOf(kind featureKind, p Program, id uint32, class int) featureKey {
	return featureKey(kind)<<60 | featureKey(p)<<56 | featureKey(class)<<32 | featureKey(id)
}

// feature is something that runs can show.
type feature struct {
	hits          int
	least, latest *Run
}

// Add learns from a run, and reports whether it went somewhere new or took many more steps than any before.
func (g *Guide) Add(run *Run) (isNew bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var paths uint64
	for p := range Programs {
		trace := run.Traces[p]
		if trace == nil {
			continue
		}
		for _, edge := range trace.Edges {
			isNew = g.see(ofEdge, keyOf(ofEdge, p, edge.ID, countClass(edge.Count)), run) || isNew
		}
		for k := range trace.Comparisons {
			c := &trace.Comparisons[k]
			scale := scaleOf(c.Nearest)
			for rest := c.Relations; rest != 0; rest &= rest - 1 {
				isNew = g.see(ofComparison, keyOf(ofComparison, p, uint32(c.Site), scale<<8|int(rest&-rest)), run) || isNew
			}
			g.noteGoals(p, c, run)
		}
		if steps := trace.Steps(); steps > g.mostSteps[p]+g.mostSteps[p]/8 {
			g.mostSteps[p], isNew = steps, true
		}
		paths = paths*31 + pathOf(trace, false)
	}
	if paths != 0 {
		g.see(ofPaths, keyOf(ofPaths, 0, uint32(paths>>32), 0), run)
	}
	g.see(ofAnswer, answerKey(run), run)
	return isNew
}

func (g *Guide) see(kind featureKind, key featureKey, run *Run) (isNew bool) {
	f := g.features[key]
	if isNew = f == nil && len(g.byKind[kind]) < mostFeatures[kind]; isNew {
		f = &feature{least: run}
		g.features[key], g.byKind[kind] = f, append(g.byKind[kind], f)
	}
	if f != nil {
		if f.hits, f.latest = f.hits+1, run; len(run.Text) < len(f.least.Text) {
			f.least = run
		}
	}
	return isNew
}

// countClass keeps the first few counts apart, and then their orders of magnitude.
func countClass(count uint32) int { return min(int(count), 1+bits.Len32(count)) }

// magnitudeClass is about the number of bytes that a value needs.
func magnitudeClass(x float64) int {
	_, exponent := math.Frexp(x)
	return min(max(exponent+2, 0)/8, 10)
}

func scaleOf(operands probe.Pair) int {
	left, right := operands.Reals()
	return max(magnitudeClass(left), magnitudeClass(right))
}

// pathOf gives a hash of the edges that a run took, and if asked of their counts.
func pathOf(trace *probe.Trace, counted bool) (sum uint64) {
	for _, edge := range trace.Edges {
		x := uint64(edge.ID) + 1
		if counted {
			x += uint64(edge.Count) << 32
		}
		x *= 0x9e3779b97f4a7c15
		sum += (x ^ x>>29) * 0xbf58476d1ce4e5b9
	}
	return sum
}

func answerKey(run *Run) featureKey {
	token := notation.FirstToken(run.Answer)
	if len(token) > 2 {
		token = token[:1] + strconv.Itoa(len(token))
	}
	size := bits.Len(uint(bytes.Count(run.Text, []byte("\n")) + len(run.Text)/16))
	return keyOf(ofAnswer, 0, uint32(random.Derive(0, token)), size)
}

// pickRare gives a run that shows something which few runs have shown, or nil if there is none yet.
func (g *Guide) pickRare(r *random.Source) *Run {
	g.mu.Lock()
	defer g.mu.Unlock()
	features := g.byKind[random.Pick(r, []featureKind{ofEdge, ofEdge, ofEdge, ofComparison, ofComparison, ofPaths, ofAnswer, ofAnswer})]
	if len(features) == 0 {
		features = g.byKind[ofAnswer]
	}
	if len(features) == 0 {
		return nil
	}
	// A long input is dearer to run, and one edit matters less in it.
	f := cheapest(r, features, 1<<r.Int(5), func(f *feature) int { return f.hits * (100 + len(f.least.Text)) })
	if r.Chance(0.5) && len(f.latest.Text) <= 4*len(f.least.Text)+100 {
		return f.latest
	}
	return f.least
}

// cheapest holds a tournament among some of the items.
func cheapest[T any](r *random.Source, items []T, entrants int, cost func(T) int) T {
	best := random.Pick(r, items)
	for range entrants - 1 {
		if other := random.Pick(r, items); cost(other) < cost(best) {
			best = other
		}
	}
	return best
}

// Witnesses gives, for all that was seen, the shortest run that shows it and the latest. Each run
// comes once, and those of rarer things come first.
func (g *Guide) Witnesses() (runs []*Run) {
	g.mu.Lock()
	defer g.mu.Unlock()
	features := slices.Concat(g.byKind[:]...)
	slices.SortStableFunc(features, func(a, b *feature) int { return a.hits - b.hits })
	listed := map[*Run]bool{}
	for _, f := range features {
		for _, run := range []*Run{f.least, f.latest} {
			if !listed[run] {
				listed[run], runs = true, append(runs, run)
			}
		}
	}
	return runs
}
