// Package graph makes graphs on the vertices 0 to n-1.
//
// A Shape says how many edges it can have under some Rules, and draws a graph with any
// number in between. Labels and the order of edges show how a graph was built, so relabel
// and shuffle to hide that. Edges point either way at random unless a shape says otherwise.
package graph

import (
	"fmt"
	"math"

	"github.com/setter/setter/gen/random"
)

// Rules are what a graph must obey, whatever its shape.
type Rules struct {
	Vertices int
	// NoLoops forbids an edge from a vertex to itself.
	NoLoops bool
	// NoRepeats forbids the same pair twice: in either order, unless Directed is set.
	NoRepeats, Directed bool
	// Connected ignores direction. Acyclic asks for From < To on every edge.
	Connected, Acyclic bool
}

// Graph is a list of edges. Weight is nil unless the shape's promise depends on it.
type Graph struct {
	From, To []int32
	Weight   []int64
}

// Shape is a kind of graph. Use the functions of this package to get one.
type Shape struct {
	// tighten, if set, adds the shape's own rules.
	tighten func(*Rules)
	count   func(Rules) (least, most int64)
	// build adds exactly b.left edges. It is called only with a number that count allows.
	build func(b *builder)
}

// mostEdges stands for "any number" where edges may repeat.
const mostEdges = math.MaxInt64 / 4

func (s Shape) rules(rules Rules) Rules {
	if s.tighten != nil {
		s.tighten(&rules)
	}
	if rules.Acyclic {
		rules.NoLoops, rules.Directed = true, false
	}
	return rules
}

// EdgeCount gives the numbers of edges that the shape can have; least > most means that
// it is impossible. Once it is possible, neither falls as vertices are added.
func (s Shape) EdgeCount(rules Rules) (least, most int64) {
	if rules.Vertices < 0 || rules.Vertices > math.MaxInt32 {
		return 1, 0
	}
	return s.count(s.rules(rules))
}

// Draw makes a graph with that many edges, or says why there is none.
func (s Shape) Draw(r *random.Source, rules Rules, edges int) (Graph, error) {
	switch least, most := s.EdgeCount(rules); {
	case least > most:
		return Graph{}, fmt.Errorf("no graph of this shape on %d vertices meets the constraints", rules.Vertices)
	case int64(edges) < least:
		return Graph{}, fmt.Errorf("this shape needs at least %d edges on %d vertices, not %d", least, rules.Vertices, edges)
	case int64(edges) > most:
		return Graph{}, fmt.Errorf("this shape has at most %d edges on %d vertices, not %d", most, rules.Vertices, edges)
	}
	b := &builder{Rules: s.rules(rules), r: r, left: edges}
	b.From, b.To = make([]int32, 0, edges), make([]int32, 0, edges)
	if edges > 0 {
		s.build(b)
	}
	return b.Graph, nil
}

// pairs is the number of different edges among n vertices.
func (rules Rules) pairs(n int) int64 {
	count := int64(n) * int64(n-1)
	if !rules.Directed {
		count /= 2
	}
	if !rules.NoLoops {
		count += int64(n)
	}
	return count
}

// room is the most edges that can be chosen from that many different ones.
func (rules Rules) room(pairs int64) int64 {
	if rules.NoRepeats || pairs == 0 {
		return min(pairs, mostEdges)
	}
	return mostEdges
}

// spanning is the number of edges in a spanning tree.
func (rules Rules) spanning() int64 { return int64(max(rules.Vertices-1, 0)) }

// fewest is the number of edges that the rules alone demand.
func (rules Rules) fewest() int64 {
	if rules.Connected {
		return rules.spanning()
	}
	return 0
}
