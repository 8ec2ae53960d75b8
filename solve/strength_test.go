package solve_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/tests/suite"
	"github.com/setter/setter/specs"

	"github.com/setter/setter/internal/dev/testenv"
)

// shipped is one of a shipped problem's tests.
type shipped[T any] struct {
	*suite.Test
	input  T
	answer int
}

func build[T any](t *testing.T, name string, most int, parse func(string) T) []shipped[T] {
	s, err := spec.LoadFS(specs.Files(), name)
	if err != nil {
		t.Fatal(err)
	}
	built, err := suite.Build(t.Context(), s, suite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = built.Close() })
	if len(built.Tests) > most || len(built.Warnings) > 0 {
		t.Errorf("%d tests with warnings %v, want at most %d and none", len(built.Tests), built.Warnings, most)
	}
	var tests []shipped[T]
	for _, test := range built.Tests {
		input, err := test.Input.Bytes()
		if err != nil {
			t.Fatal(err)
		}
		answer, err := strconv.Atoi(test.Answer)
		if err != nil {
			t.Fatal(err)
		}
		// A sample scores nothing, so it may be given no credit for a catch.
		if !test.Sample {
			tests = append(tests, shipped[T]{test, parse(string(input)), answer})
		}
	}
	return tests
}

func in[T any](tests []shipped[T], subtasks ...string) []shipped[T] {
	return slices.DeleteFunc(slices.Clone(tests), func(test shipped[T]) bool {
		return !slices.ContainsFunc(test.Subtasks, func(s *spec.Subtask) bool { return slices.Contains(subtasks, s.Name) })
	})
}

// checkRange wants a test at all the bounds at once, both outcomes, and a large answer.
func checkRange[T any](t *testing.T, tests []shipped[T], subtask string, largest int, bounds ...int64) {
	t.Helper()
	atBounds, answers := false, []int{}
	for _, test := range in(tests, subtask) {
		answers = append(answers, test.answer)
		atBounds = atBounds || slices.EqualFunc(test.Sizes, bounds, func(s suite.Size, bound int64) bool { return s.Value == bound })
	}
	if !atBounds || slices.Min(answers) != -1 || slices.Max(answers) < largest {
		t.Errorf("%s: bounds reached is %v, and the answers are %v; want -1 and %d or more", subtask, atBounds, answers, largest)
	}
}

// checkCaught wants the right program to pass, and each wrong one to fail.
func checkCaught[T any, P interface{ run(T) int }](t *testing.T, tests []shipped[T], wrong map[string]P) {
	t.Helper()
	fails := func(p P) bool {
		return slices.ContainsFunc(tests, func(test shipped[T]) bool { return p.run(test.input) != test.answer })
	}
	if right := *new(P); fails(right) {
		t.Error("the program without mistakes fails")
	}
	for _, name := range slices.Sorted(maps.Keys(wrong)) {
		if !fails(wrong[name]) {
			t.Errorf("a program that %s passes", name)
		}
	}
	t.Logf("%d wrong programs on %d tests", len(wrong), len(tests))
}

func TestShippedChessTestsAreStrong(t *testing.T) {
	tests := build(t, "chess", 49, parseChess)
	checkRange(t, tests, "tiny", 12, 5, 10)
	checkRange(t, tests, "small", 200, 20, 200)
	checkRange(t, tests, "full", 2800, 100, 1000)
	checkCaught(t, tests, wrongChess())
	if !testenv.Quick() {
		checkCaught(t, in(tests, "full"), wrongChessAtScale())
	}
}

func TestShippedCarpetTestsAreStrong(t *testing.T) {
	tests := build(t, "carpet", 30, func(input string) []string { return strings.Fields(input)[2:] })
	checkRange(t, tests, "row", 499, 1, 500)
	checkRange(t, tests, "tiny", 16, 5, 5)
	checkRange(t, tests, "small", 400, 30, 30)
	checkRange(t, tests, "full", 160_000, 500, 500)
	checkCaught(t, in(tests, "small"), wrongCarpet())
	if !testenv.Quick() {
		checkCaught(t, tests, wrongCarpetAtScale())
	}
}
