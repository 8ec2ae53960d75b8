package gen_test

import (
	"fmt"
	"os"

	"github.com/setter/setter/gen"
	"github.com/setter/setter/specs"
)

func ExampleWrite() {
	problem, err := specs.Parse("tree.yaml", []byte(`
input: |
  n
  repeat n-1: u v
constraints: |
  2 <= n <= 2e5
  1 <= u, v <= n
  tree(u, v)
`))
	if err == nil {
		err = gen.Write(os.Stdout, problem, gen.Options{Where: "n = 4", Shape: "star(relabel=no)"})
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// 4
	// 1 2
	// 1 3
	// 1 4
}
