package graph

import (
	"github.com/setter/setter/gen/internal/span"
	"github.com/setter/setter/gen/random"
)

// Tree is exactly a tree, such as tree.Path gives, with every edge pointing away from the root.
func Tree(parents func(r *random.Source, n int) []int32) Shape {
	return Shape{
		count: func(rules Rules) (int64, int64) { return rules.spanning(), rules.spanning() },
		build: func(b *builder) {
			for v, parent := range parents(b.r, b.Vertices)[1:] {
				b.arc(parent, int32(v+1))
			}
		},
	}
}

// Cycle is one cycle through every vertex. Its edges point the same way round, but for
// the last under Acyclic.
func Cycle() Shape {
	return Shape{
		count: func(rules Rules) (int64, int64) {
			n := int64(rules.Vertices)
			if n == 0 || n == 1 && rules.NoLoops || n < 3 && rules.NoRepeats && !rules.Directed {
				return 1, 0
			}
			return n, n
		},
		build: func(b *builder) {
			b.path(b.Vertices)
			b.arc(int32(b.Vertices-1), 0)
		},
	}
}

// Grid lays the vertices out in rows of that width, or in a square if it is 0, and joins
// neighbours. It keeps at least that share of the edges, and always stays connected.
func Grid(width int, keep float64) Shape {
	return Shape{
		count: func(rules Rules) (int64, int64) {
			all := gridEdges(rules.Vertices, width)
			return max(rules.spanning(), int64(span.Share(uint64(all), keep))), all
		},
		build: func(b *builder) {
			edges := make([][2]int32, 0, gridEdges(b.Vertices, width))
			eachGridEdge(b.Vertices, width, func(u, v int32) { edges = append(edges, [2]int32{u, v}) })
			if len(edges) > b.left {
				random.Shuffle(b.r, edges)
			}
			// An edge that closes a cycle is taken only while there are edges to spare.
			spare, groups := b.left-(b.Vertices-1), newGroups(b.Vertices)
			for _, e := range edges {
				if groups.join(e[0], e[1]) {
					b.edge(e[0], e[1])
				} else if spare > 0 {
					b.edge(e[0], e[1])
					spare--
				}
			}
		},
	}
}

func gridWidth(n, width int) int {
	if width <= 0 {
		width = int(span.CeilRoot(uint64(n), 2))
	}
	return max(min(width, n), 1)
}

func gridEdges(n, width int) int64 {
	w := int64(gridWidth(n, width))
	return max(2*int64(n)-w-(int64(n)+w-1)/w, 0)
}

func eachGridEdge(n, width int, visit func(u, v int32)) {
	w := gridWidth(n, width)
	for v := range n {
		if v%w > 0 {
			visit(int32(v-1), int32(v))
		}
		if v >= w {
			visit(int32(v-w), int32(v))
		}
	}
}

// groups is a union-find forest with path halving.
type groups []int32

func newGroups(n int) groups {
	g := make(groups, n)
	for v := range g {
		g[v] = int32(v)
	}
	return g
}

func (g groups) find(v int32) int32 {
	for g[v] != v {
		g[v] = g[g[v]]
		v = g[v]
	}
	return v
}

// join reports whether the vertices were apart.
func (g groups) join(u, v int32) bool {
	u, v = g.find(u), g.find(v)
	g[max(u, v)] = min(u, v)
	return u != v
}

// Cactus is a connected graph in which no edge lies on two cycles. It has from fewest to
// most cycles for each vertex, and 0.5 makes nearly all of them triangles. Each cycle or
// bridge hangs on a uniform earlier vertex.
func Cactus(fewest, most float64) Shape {
	return Shape{
		count: func(rules Rules) (int64, int64) {
			tree := rules.spanning()
			edges := func(share float64) int64 {
				return tree + min(tree-int64(span.Share(uint64(tree), 1-share)), tree/2)
			}
			return edges(min(fewest, most)), edges(most)
		},
		build: func(b *builder) {
			// A block is its number of new vertices: one for a bridge, two or more for a cycle.
			cycles := b.left - (b.Vertices - 1)
			blocks := make([]int32, cycles, b.Vertices)
			for i := range blocks {
				blocks[i] = 2
			}
			for range b.Vertices - 1 - 2*cycles {
				if cycles > 0 && b.r.Int(3) > 0 {
					blocks[b.r.Int(cycles)]++
				} else {
					blocks = append(blocks, 1)
				}
			}
			random.Shuffle(b.r, blocks)
			next := int32(1)
			for _, size := range blocks {
				anchor := int32(b.r.Int(int(next)))
				at := anchor
				for range size {
					b.arc(at, next)
					at, next = next, next+1
				}
				if size > 1 {
					b.arc(at, anchor)
				}
			}
		},
	}
}
