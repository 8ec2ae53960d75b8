package specs_test

import (
	"fmt"

	"github.com/setter/setter/specs"
)

func ExampleParse() {
	_, err := specs.Parse("sum.yaml", []byte("input: a b\nconstraints: 1 <= a, b <= 9\nsede: 1"))
	fmt.Println(err)
	// Output: sum.yaml:3:1: unknown key "sede" in the spec (did you mean "seed"?)
}

func ExampleShipped() {
	problem, err := specs.Shipped("carpet")
	if err == nil {
		fmt.Println(problem.Name())
	}
	// Output: carpet
}

func ExampleLoad() {
	problem, err := specs.Load("maze")
	if err == nil {
		fmt.Println(problem.Name())
	}
	// Output: maze
}
