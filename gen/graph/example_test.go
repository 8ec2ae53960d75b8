package graph_test

import (
	"fmt"

	"github.com/setter/setter/gen/graph"
	"github.com/setter/setter/gen/random"
)

func Example() {
	rules := graph.Rules{Vertices: 5, NoLoops: true, NoRepeats: true, Connected: true}
	fmt.Println(graph.Bipartite(0.5).EdgeCount(rules))

	_, err := graph.Uniform().Draw(random.New(1), rules, 11)
	fmt.Println(err)

	g, _ := graph.Cycle().Draw(random.New(1), rules, 5)
	fmt.Println(g.From, g.To)
	// Output:
	// 4 6
	// this shape has at most 10 edges on 5 vertices, not 11
	// [0 1 2 3 4] [1 2 3 4 0]
}
