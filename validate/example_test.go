package validate_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/setter/setter/specs"
	"github.com/setter/setter/validate"
)

func ExampleInput() {
	problem, err := specs.Parse("cells.yaml", []byte(`
input: |
  m n
  repeat n: x
constraints: |
  1 <= m, n <= 100
  1 <= x <= m
  distinct(x)
subtasks:
  - {name: single, score: 30, where: n = 1}
  - {name: full, score: 70}
`))
	if err != nil {
		log.Fatal(err)
	}
	for _, input := range []string{"100 2\n1\n7\n", "100 3\n101\n7 \n7\n"} {
		result, err := validate.Input(problem, strings.NewReader(input))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("valid:", result.Valid(), "subtasks:", result.Subtasks)
		for _, bound := range result.Bounds {
			if bound.Reached {
				fmt.Println("  reaches", bound.Rule)
			}
		}
		for _, found := range result.Findings {
			fmt.Printf("  %d:%d: %s\n", found.Line, found.Column, found.Message)
		}
	}
	// Output:
	// valid: true subtasks: [full]
	//   reaches m <= 100
	//   reaches 1 <= x
	// valid: false subtasks: []
	//   2:1: x = 101, want 1 <= x <= m (m = 100)
	//   3:2: trailing space at the end of the line
	//   4:1: x = 7 repeats row 2 (line 3), want distinct(x)
}
