package graph

import (
	"github.com/setter/setter/gen/internal/span"
	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/gen/tree"
)

// Uniform draws every edge uniformly from those that the rules still allow. A connected
// graph starts from a uniform tree, which favours graphs with many spanning trees.
func Uniform() Shape {
	return Shape{
		count: func(rules Rules) (int64, int64) { return rules.fewest(), rules.room(rules.pairs(rules.Vertices)) },
		build: func(b *builder) {
			if b.Connected {
				b.tree(tree.Uniform(b.r, b.Vertices), 0)
			}
			b.choose(b.among(0, b.Vertices), b.left, 0)
		},
	}
}

// Sparse is Uniform with an average degree of at most degree, or else as few edges as
// the rules allow.
func Sparse(degree int) Shape {
	s := Uniform()
	s.count = func(rules Rules) (int64, int64) {
		least, most := Uniform().count(rules)
		return least, max(least, min(most, int64(rules.Vertices)*int64(degree)/2))
	}
	return s
}

// Dense is Uniform without loops or repeats, and with at least that share of all the
// possible edges. A share of 1 is the complete graph.
func Dense(share float64) Shape {
	s := Uniform()
	s.tighten = simple
	s.count = func(rules Rules) (int64, int64) {
		all := rules.pairs(rules.Vertices)
		return max(rules.fewest(), all-int64(span.Share(uint64(all), 1-share))), all
	}
	return s
}

func simple(rules *Rules) { rules.NoLoops, rules.NoRepeats = true, true }

// Connected adds uniform edges to a spanning tree, such as tree.Uniform gives.
func Connected(spanning func(r *random.Source, n int) []int32) Shape {
	s := Uniform()
	s.tighten = func(rules *Rules) { rules.Connected = true }
	s.build = func(b *builder) {
		b.tree(spanning(b.r, b.Vertices), 0)
		b.choose(b.among(0, b.Vertices), b.left, 0)
	}
	return s
}

// Acyclic is Uniform with From < To on every edge.
func Acyclic() Shape {
	s := Uniform()
	s.tighten = func(rules *Rules) { rules.Acyclic = true }
	return s
}

// Components has exactly k connected components, whose sizes differ by at most one, and
// which share the edges as evenly as they can.
func Components(k int) Shape {
	return Shape{
		count: func(rules Rules) (int64, int64) {
			n := rules.Vertices
			if k < 1 || n < k || rules.Connected && k > 1 {
				return 1, 0
			}
			return int64(n - k), rules.room(int64(n%k)*rules.pairs(n/k+1) + int64(k-n%k)*rules.pairs(n/k))
		},
		build: func(b *builder) {
			// The smaller components come first, so what they cannot hold passes to the larger.
			first := 0
			for parts := k; parts > 0; parts-- {
				size := (b.Vertices - first) / parts
				spare := b.left - (b.Vertices - first - parts)
				extra := min(int64(spare/parts), b.room(b.pairs(size))-int64(size-1))
				since := len(b.From)
				b.tree(tree.Uniform(b.r, size), int32(first))
				b.choose(b.among(int32(first), size), int(extra), since)
				first += size
			}
		},
	}
}

// Bipartite puts that share of the vertices, the first ones, on one side, and draws
// uniform edges between the sides.
func Bipartite(share float64) Shape {
	sides := func(n int) (int, int) {
		left := min(max(int(span.Share(uint64(n), share)), 1), max(n-1, 0))
		return left, n - left
	}
	pairs := func(rules Rules) int64 {
		left, right := sides(rules.Vertices)
		return int64(left) * int64(right) * rules.ways()
	}
	return Shape{
		count: func(rules Rules) (int64, int64) { return rules.fewest(), rules.room(pairs(rules)) },
		build: func(b *builder) {
			left, right := sides(b.Vertices)
			if b.Connected {
				b.bipartiteTree(left, right)
			}
			draw := func() (int32, int32) {
				return b.eitherWay(int32(b.r.Int(left)), int32(left+b.r.Int(right)))
			}
			each := func(visit func(u, v int32)) {
				for u := range left {
					for v := range right {
						b.bothWays(int32(u), int32(left+v), visit)
					}
				}
			}
			b.choose(pool{pairs(b.Rules), draw, each}, b.left, 0)
		},
	}
}

// bipartiteTree joins the first vertex of each side, then hangs each other vertex, from
// the two sides in a random order, on a uniform earlier vertex of the opposite side.
func (b *builder) bipartiteTree(left, right int) {
	b.edge(0, int32(left))
	for l, r := 1, 1; l < left || r < right; {
		if b.r.Int(left-l+right-r) < left-l {
			b.edge(int32(l), int32(left+b.r.Int(r)))
			l++
		} else {
			b.edge(int32(left+r), int32(b.r.Int(l)))
			r++
		}
	}
}

// Deep is a path from the first vertex to the last, pointing that way, and uniform edges
// between vertices at most window apart along it. So its diameter is about n/window or more.
func Deep(window int) Shape {
	reach := func(n int) int { return max(min(max(window, 1), n-1), 0) }
	pairs := func(rules Rules) int64 {
		n, w := int64(rules.Vertices), int64(reach(rules.Vertices))
		return (n*w - w*(w+1)/2) * rules.ways()
	}
	return Shape{
		count: func(rules Rules) (int64, int64) { return rules.spanning(), rules.room(pairs(rules)) },
		build: func(b *builder) {
			n, w := b.Vertices, reach(b.Vertices)
			b.path(n)
			draw := func() (int32, int32) {
				// At least half of the draws stay on the path.
				for {
					if u, step := b.r.Int(n), 1+b.r.Int(w); u+step < n {
						return b.eitherWay(int32(u), int32(u+step))
					}
				}
			}
			each := func(visit func(u, v int32)) {
				for u := range n {
					for v := u + 1; v <= min(u+w, n-1); v++ {
						b.bothWays(int32(u), int32(v), visit)
					}
				}
			}
			b.choose(pool{pairs(b.Rules), draw, each}, b.left, 0)
		},
	}
}
