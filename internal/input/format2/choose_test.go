package format2

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/dev/testspec"
	"github.com/setter/setter/internal/input/generator"
	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/support/pool"

	"github.com/setter/setter/internal/dev/testenv"
)

// values gives a reference the columns of an input by name.
type values struct{ *notation.Data }

func (v values) all(name string) []int64 { return v.Columns[v.Format.Var(name).ID].Ints }
func (v values) one(name string) int64   { return v.all(name)[0] }
func (v values) text(name string) []byte { return v.Columns[v.Format.Var(name).ID].Bytes }

func optionsFor(reference func(values) any, jobs int) Options {
	return Options{Pool: pool.New(jobs), Blind: reference == nil, Oracle: func(_ int, d *notation.Data, _ []byte) ([]byte, bool, error) {
		if reference == nil {
			return nil, true, nil
		}
		return fmt.Appendln(nil, reference(values{d})), true, nil
	}}
}

// chosen gives a default set, after checking each test against its subtask.
func chosen(t *testing.T, s *spec.Spec, options Options) (tests []Test, inputs []values) {
	t.Helper()
	set, err := Choose(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	return set.Tests, readBack(t, s, set.Tests)
}

func readBack(t *testing.T, s *spec.Spec, tests []Test) (inputs []values) {
	t.Helper()
	for _, test := range tests {
		f := s.Format
		if test.Subtask >= 0 {
			f = f.With(s.Subtasks[test.Subtask].Rules...)
		}
		result := reader.Bytes(f, test.Input, reader.Options{Keep: true})
		if !result.Valid() {
			t.Fatalf("%s: %v", test.Name, result.Findings[0])
		}
		inputs = append(inputs, values{result.Data})
	}
	return inputs
}

func shortestRoute(v values) any {
	distance := slices.Repeat([]int64{math.MaxInt64 / 2}, int(v.one("n"))+1)
	distance[1] = 0
	for changed := true; changed; {
		changed = false
		for k, u := range v.all("u") {
			if to, through := v.all("v")[k], distance[u]+v.all("w")[k]; through < distance[to] {
				distance[to], changed = through, true
			}
		}
	}
	if last := distance[v.one("n")]; last < math.MaxInt64/2 {
		return last
	}
	return -1
}

func routeSpec(t *testing.T, more string) *spec.Spec {
	return testspec.Spec(t, "n m; repeat m: u v w", "2 <= n <= 500; 0 <= m <= 500; 1 <= u, v <= n; u != v; 1 <= w <= 1e9", more)
}

func TestRoutesExistAtFullSize(t *testing.T) {
	tests, inputs := chosen(t, routeSpec(t, ""), optionsFor(shortestRoute, 2))
	if cut := count(tests, func(test Test) bool { return string(test.Answer) == "-1\n" }); cut == 0 || 3*cut > len(tests) {
		t.Errorf("%d of %d answers are -1", cut, len(tests))
	}
	long := count(inputs, func(v values) bool { return v.one("n") > 400 && fmt.Sprint(shortestRoute(v)) != "-1" })
	if long < 8 {
		t.Errorf("only %d large tests have a route", long)
	}
}

func TestTheSetIsTheSameAtAnyNumberOfJobs(t *testing.T) {
	s := routeSpec(t, "subtasks: [{where: n <= 10}, {}]\n")
	one, _ := chosen(t, s, optionsFor(shortestRoute, 1))
	if many, _ := chosen(t, s, optionsFor(shortestRoute, 7)); !reflect.DeepEqual(one, many) {
		t.Error("the sets differ")
	}
}

func TestYesAndNoEachHaveAThirdAndMeetAtTheThreshold(t *testing.T) {
	slack := func(v values) (left int64) {
		for _, a := range v.all("a") {
			left -= a
		}
		return left + v.one("k")
	}
	s := testspec.Spec(t, "n k; a[n]", "1 <= n <= 20000; 1 <= k, a <= 1e9", "")
	_, inputs := chosen(t, s, optionsFor(func(v values) any { return map[bool]string{true: "YES", false: "NO"}[slack(v) >= 0] }, 2))
	larges := slices.DeleteFunc(slices.Clone(inputs), func(v values) bool { return v.one("n") < 19000 })
	for _, group := range [][]values{inputs, larges} {
		if yes := count(group, func(v values) bool { return slack(v) >= 0 }); len(group) < 10 || 3*yes < len(group) || 3*yes > 2*len(group) {
			t.Errorf("%d of %d answers are YES", yes, len(group))
		}
	}
	for _, want := range []int64{0, -1} {
		if !slices.ContainsFunc(inputs, func(v values) bool { return slack(v) == want && v.one("n") > 1 }) {
			t.Errorf("no test has k - sum(a) = %d", want)
		}
	}
}

func TestAFormulaIsNoBetterThanAConstant(t *testing.T) {
	neighbours := func(v values) any {
		sorted, pairs := slices.Sorted(slices.Values(v.all("a"))), v.one("k")+1
		for k := 1; k < len(sorted); k++ {
			if sorted[k] == sorted[k-1]+1 {
				pairs += 2
			}
		}
		return pairs
	}
	_, inputs := chosen(t, testspec.Spec(t, "n k; a[n]", "1 <= n <= 300; 0 <= k <= 100; 1 <= a <= 1e9", ""), optionsFor(neighbours, 2))
	if lazy := count(inputs, func(v values) bool { return neighbours(v) == v.one("k")+1 }); 3*lazy > len(inputs) {
		t.Errorf("k+1 is the answer of %d of %d tests", lazy, len(inputs))
	}
}

func TestFilesOfRowsAreFilledWithRareAnswers(t *testing.T) {
	isTriple := func(v values) any {
		var lines []string
		for k, a := range v.all("a") {
			b, c := v.all("b")[k], v.all("c")[k]
			lines = append(lines, map[bool]string{true: "YES", false: "NO"}[a*a+b*b == c*c])
		}
		return strings.Join(lines, "\n")
	}
	tests, _ := chosen(t, testspec.Spec(t, "T; repeat T: a b c", "1 <= T <= 5000; 1 <= a, b, c <= 1e9", ""), optionsFor(isTriple, 2))
	if rich := count(tests, func(test Test) bool { return bytes.Count(test.Answer, []byte("YES")) > 1000 }); rich < 5 {
		t.Errorf("%d tests have many rows with YES", rich)
	}
}

func TestWordsOfTheSamplesArePlanted(t *testing.T) {
	options := optionsFor(func(v values) any { return bytes.Count(v.text("S"), []byte("setter")) }, 2)
	options.Samples = []Sample{{Input: []byte("setter\n"), Answer: []byte("1\n")}}
	_, inputs := chosen(t, testspec.Spec(t, "S", "S in [a-z]; 1 <= len(S) <= 10000", ""), options)
	for _, times := range []int{1, 2} {
		if !slices.ContainsFunc(inputs, func(v values) bool {
			return len(v.text("S")) > 9000 && bytes.Count(v.text("S"), []byte("setter")) >= times
		}) {
			t.Errorf("no long test has the word %d times", times)
		}
	}
}

func TestABlindSetCoversWhatTheNotationShows(t *testing.T) {
	for _, c := range []struct{ input, constraints, wanted string }{
		{"a b", "0 <= a, b <= 1e9", "a = 0 and b = 0; a = 0 and b = 1e9; a = 1e9 and b = 0; a, b = 1e9; 1000 < a < 1e8; a = 1"},
		{"H W; repeat H: S", "1 <= H, W; H*W <= 50000; S in [.#]; len(S) = W", "H, W > 200; H = 50000; W = 50000"},
		{"n A B; a[n]", "1 <= n, a <= 5000; 1 <= A <= 1e9; -1 <= B <= 1e9; A <= B or B = -1", "n = 5000 and B = -1; n = 5000 and B > 0"},
		{"n; a[n]; b[n]", "1 <= n <= 5000; 1 <= a, b <= 1e9", "n > 4000 and sum(a) = sum(b) and max(a) - min(a) > 10; n > 4000 and min(a) = 1e9"},
		{"T; repeat T:;   n;   a[n]", "1 <= T <= 1000; 1 <= n; sum(n) <= 5000; 1 <= a <= 9", "T = 1000; max(n) = 5000; T > 100 and min(n) < max(n)"},
		{"n q; repeat n-1: u v; repeat q: s t", "2 <= n, q <= 3000; 1 <= u, v, s, t <= n; tree(u, v)", "n, q = 3000 and count(s = s[1]) > 2000"},
	} {
		s := testspec.Spec(t, c.input, c.constraints, "")
		_, inputs := chosen(t, s, optionsFor(nil, 2))
		for wanted := range strings.SplitSeq(c.wanted, "; ") {
			rules, err := s.Format.Where(diag.Snippet{Text: wanted})
			if err != nil || !slices.ContainsFunc(inputs, func(v values) bool { return v.Check(rules) == nil }) {
				t.Errorf("%s: no test has %s (%v)", c.input, wanted, err)
			}
		}
	}
}

func TestCountsAreExact(t *testing.T) {
	for more, want := range map[string][]int{
		"defaults: 7\n": {7},
		"subtasks: [{where: n <= 10, count: 2}, {where: m = 0 and n = 2, count: 3}, {count: 15}]\n": {2, 3, 15},
		"defaults: 25\nsubtasks: [{where: n <= 10, count: 4}, {where: n <= 99}, {}]\n":              {4, 7, 14},
	} {
		tests, inputs := chosen(t, routeSpec(t, more), optionsFor(shortestRoute, 2))
		got := make([]int, len(want))
		for _, test := range tests {
			got[max(test.Subtask, 0)]++
		}
		if !slices.Equal(got, want) || !slices.ContainsFunc(inputs, func(v values) bool { return v.one("n") == 500 }) {
			t.Errorf("%sgives %v tests, want %v, one of them at the limit", more, got, want)
		}
	}
}

func TestATightBudgetShrinksTestsAndKeepsKinds(t *testing.T) {
	testenv.Slow(t, "makes 80 MB")
	tests, inputs := chosen(t, testspec.Spec(t, "n; a[n]", "1 <= n <= 1e6; 1e8 <= a <= 1e9", ""), optionsFor(nil, 2))
	total := 0
	for _, test := range tests {
		total += len(test.Input)
	}
	full, larges := count(inputs, func(v values) bool { return v.one("n") == 1e6 }), count(inputs, func(v values) bool { return v.one("n") > 5e4 })
	if total > mostBytes+stageBudget || full < 3 || larges < 20 {
		t.Errorf("%d bytes in %d large tests, %d of them full", total, larges, full)
	}
}

func TestAnOracleThatTakesNothingEndsTheSearchEarly(t *testing.T) {
	options, asked := optionsFor(nil, 1), 0
	options.Oracle = func(int, *notation.Data, []byte) ([]byte, bool, error) {
		asked++
		return nil, false, nil
	}
	if _, err := Choose(t.Context(), routeSpec(t, ""), options); !errors.Is(err, ErrNothingUsable) || asked > 300 {
		t.Errorf("got %v after %d inputs", err, asked)
	}
}

func TestEveryMadeFormatGetsAValidSet(t *testing.T) {
	for k, made := range testspec.MadeFormats(t) {
		if testenv.Quick() && k%4 > 0 {
			continue
		}
		t.Run(made.Name, func(t *testing.T) {
			// The sizes are held down, since only the variety of formats is at stake.
			var caps []string
			for _, v := range made.Format.Vars {
				if v.IsSize && v.Kind == notation.Integer {
					caps = append(caps, v.Name+" <= 12")
				}
			}
			rules, err := made.Format.Where(diag.Snippet{Text: strings.Join(caps, "\n")})
			if err != nil {
				t.Fatal(err)
			}
			s := *made.Spec
			s.Subtasks = []*spec.Subtask{{Name: "all", Rules: rules}}
			options := optionsFor(func(v values) any { return len(v.Bytes()) % 7 }, 2)
			for _, valid := range made.Valid {
				options.Samples = append(options.Samples, Sample{Input: []byte(valid)})
			}
			searches := plan(t.Context(), &s, options)
			searches[0].effort, searches[0].tests = 6, 12
			set, err := chooseAll(t.Context(), searches, options)
			if err != nil {
				t.Fatal(err)
			}
			if len(readBack(t, &s, set.Tests)) < 12 {
				t.Errorf("only %d tests", len(set.Tests))
			}
		})
	}
}

func TestWantsAreMetBySearch(t *testing.T) {
	sum := func(v values) any {
		var total int64
		for _, a := range v.all("a") {
			total += a
		}
		return total
	}
	array := func(test string) *spec.Spec {
		return testspec.Spec(t, "n; a[n]", "1 <= n <= 1000; 0 <= a <= 1e9", "tests: ["+test+"]\n")
	}
	for _, c := range []struct {
		s         *spec.Spec
		reference func(values) any
		met       bool
		n         int64
	}{
		{routeSpec(t, "tests: [{want: answer > 1e10}]\n"), shortestRoute, true, 500},
		{routeSpec(t, "tests: [{want: answer = 12345}]\n"), shortestRoute, true, 500},
		{array("{want: answer = 987654321}"), sum, true, 1000},
		{array("{want: answer < 3000, shape: sorted}"), sum, true, 1000},
		{array("{want: answer = 7, size: min}"), sum, true, 1},
		{array("{want: answer < 0}"), sum, false, 1000},
	} {
		test := c.s.Tests[0]
		found, err := Meet(t.Context(), c.s, test, append(test.Shapes, nil)[0], 1, optionsFor(c.reference, 2))
		if err != nil || found == nil {
			t.Fatalf("%s: %v", test.Want.Fact.Text, err)
		}
		v := values{reader.Bytes(c.s.Format, found.Input, reader.Options{Keep: true}).Data}
		met, _ := test.Want.Check(v.Data, fmt.Sprint(c.reference(v)))
		if met != c.met || found.Met != met || v.one("n") != c.n || test.Shapes != nil && !slices.IsSorted(v.all("a")) {
			t.Errorf("%s: the answer is %v with n = %d", test.Want.Fact.Text, c.reference(v), v.one("n"))
		}
	}
}

func TestSizesThatShareALimitEachGetTheirTurn(t *testing.T) {
	for _, input := range []string{"n k; a[n]; b[k]", "n k; repeat n: a b"} {
		s := testspec.Spec(t, input, "n, k >= 1; n*k <= 150000; 0 <= a <= 1e9; 0 <= b <= k", "format: 2\ndefaults: 30")
		_, inputs := chosen(t, s, optionsFor(func(v values) any { return v.all("a")[0] + v.one("k") }, 2))
		var tall, wide, square int
		for _, v := range inputs {
			switch n, k := v.one("n"), v.one("k"); {
			case n*k < 100000:
			case n > 30*k:
				tall++
			case k > 30*n:
				wide++
			default:
				square++
			}
		}
		if min(tall, wide, square) == 0 || tall > wide+square {
			t.Errorf("%s: at the limit, %d tests have a large n, %d a large k, and %d both", input, tall, wide, square)
		}
	}
}

func TestAShrunkBoardUnderALimitOnItsAreaIsNoStrip(t *testing.T) {
	s := testspec.Spec(t, "H W; repeat H: S", "H, W >= 1; H*W <= 1e6; S in [.#]; len(S) = W", `board: {cells: S, wall: "#"}`)
	sp := newSpace(s, nil, nil)
	g, err := generator.New(s, sp.order(random.New(1), settings{scale: large}, generator.Whole/100).request)
	if err != nil {
		t.Fatal(err)
	}
	d, err := g.Draw(1)
	if v := (values{d}); err != nil || min(v.one("H"), v.one("W")) < 90 {
		t.Errorf("a hundredth of the area is %.12q, %v", d.Bytes(), err)
	}
}

func TestABoardWithLongSidesAndASmallAreaIsPainted(t *testing.T) {
	s := testspec.Spec(t, "H W; repeat H: S", "H, W >= 1; H*W <= 40000; S in [.#]; len(S) = W; distance >= 0", "format: 2\nboard: {cells: S, wall: '#'}")
	if d := generator.TryDraw(s, generator.Request{}, 1); d == nil || (values{d}).one("H") != 200 {
		t.Error("the largest input is no square")
	}
}
