package reader_test

import (
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testspec"
)

// Each guarantee has an input that meets it and one that does not. In them ";" ends a line.
func TestABreachOfAGuaranteeHasItsPlaceAndValues(t *testing.T) {
	type example struct{ rule, valid, invalid, want string }
	for _, c := range []struct {
		input, constraints, more string
		examples                 []example
	}{
		{"n m; repeat m: u v", "1 <= n <= 9; 0 <= m <= 9; 1 <= u, v <= n", "", []example{
			{"degree(u, v) <= 2", "3 2;1 2;1 3", "3 2;1 1;1 3", "3:1: vertex 1 has degree 3"},
			{"indegree(u, v) <= 1", "3 2;1 2;1 3", "3 2;2 1;3 1", "3:1: vertex 1 has indegree 2"},
			{"depth(u, v) <= 1", "3 2;2 1;1 3", "3 2;1 2;2 3", "3:1: vertex 3 has depth 2"},
			{"path(u, v)", "4 3;3 1;2 4;1 2", "4 3;1 2;1 3;1 4", "4:1: vertex 1 has degree 3"},
			{"star(u, v)", "4 3;2 1;2 3;4 2", "4 3;1 2;2 3;3 4", "4:1: u, v = 3, 4 misses vertex 2, which has the most edges"},
			{"perfect(u, v)", "7 6;1 4;2 4;4 7;7 5;5 3;5 6", "7 6;1 2;1 3;2 4;2 5;4 6;4 7", "2:1: under the root 1, the leaf 3 has depth 1 and another 3"},
			{"forest(u, v)", "5 2;1 2;4 3", "5 2;1 2;2 1", "3:1: u, v = 2, 1 lies on a cycle"},
			{"cactus(u, v)", "5 6;1 2;2 3;3 1;3 4;4 5;5 3", "4 5;1 2;2 3;3 1;3 4;4 1", "5:1: u, v = 3, 4 closes a cycle that shares an edge with another"},
			{"bipartite(u, v)", "4 4;1 2;2 3;3 4;4 1", "3 3;1 2;2 3;3 1", "3:1: u, v = 2, 3 lies on a cycle of odd length"},
			{"strong(u, v)", "3 3;1 2;2 3;3 1", "3 3;1 2;2 3;1 3", "2:1: no path leads from vertex 2 to vertex 1"},
			{"reachable(u, v, 1, n)", "3 2;2 3;1 2", "3 2;3 2;1 2", "1:1: vertex 3 is not reached from vertex 1"},
		}},
		{"n; repeat n: u v", "1 <= n <= 9; u, v in [a-z]; 1 <= len(u), len(v) <= 3", "", []example{
			{"acyclic(u, v)", "2;a b;b c", "2;a b;b a", `3:1: u, v = "b", "a" closes a directed cycle`},
			{"connected(u, v)", "2;a b;c b", "3;a b;b a;c d", `2:1: vertex "c" is not connected to vertex "a"`},
			{"distinct(u if 1/(len(v)-1) > 0)", "2;a bb;b bb", "2;a b;b bb", "2:3: it cannot be evaluated (division by zero)"},
			{"different(u, v) <= 2", "2;a b;b a", "2;a b;b c", "3:1: different(u, v) = 3"},
		}},
		{"n k; a[n]; b[n]", "1 <= n <= 9; -99 <= k, a, b <= 99", "", []example{
			{"gcd(a) > 1", "2 0;-4 6;0 0", "2 0;2 3;0 0", "2:3: gcd(a) = 1"},
			{"lcm(a, b) = k", "2 12;4 12;6 1", "2 12;4 2;6 3", "3:3: b = 3"},
			{"xor(a) = k", "3 -8;1 6 -1;0 0 0", "2 0;1 2;0 0", "2:3: xor(a) = 3"},
			{"bitor(b) = bitand(a) + 3", "2 0;5 6;1 6", "2 0;5 6;1 4", "3:3: bitor(b) = 5"},
			{"popcount(a) = lowbit(b)", "2 0;3 15;6 12", "1 0;7;6", "3:1: b = 6"},
			{"divisors(a) = sqrt(b)", "2 0;36 1;99 3", "1 0;12;35", "3:1: b = 35"},
			{"square(a)", "2 0;0 81;0 0", "2 0;4 -4;0 0", "2:3: a = -4"},
			{"k in a", "2 3;1 3;0 0", "2 3;1 2;3 3", "1:3: k = 3 is not in a"},
			{"disjoint(a, b)", "2 0;1 1;2 2", "2 0;1 2;3 1", "3:3: b = 1 is in a"},
			{"sum(a if b > 0) = k", "2 5;5 7;1 0", "2 5;5 7;1 1", "3:3: sum(a if 0 < b) = 12"},
			{"apart(a, b)", "2 0;3 1;5 3", "2 0;3 1;5 4", "2:3: a, b = 1, 4 overlaps element 1 (column 1)"},
			{"for p in 1..n: count(a = p) = 1", "2 0;2 1;0 0", "2 0;1 1;0 0", "2:3: count(a = p) = 2"},
		}},
		{"n; repeat n: x y", "3 <= n <= 9; 0 <= x, y <= 9", "", []example{
			{"convex(x, y)", "3;0 0;2 0;0 2", "4;0 0;1 0;2 0;0 2", "3:1: x, y = 1, 0 is in a line with its two neighbours"},
			{"convex(x, y)", "4;0 0;1 0;1 1;0 1", "5;5 9;2 0;9 6;0 6;8 0", "2:1: the polygon goes round 2 times"},
			{"polygon(x, y)", "4;0 0;0 2;2 0;1 0", "4;0 0;2 2;2 0;0 2", "4:1: x, y = 2, 0 starts a side that meets the one from row 1 (line 2)"},
			{"noncollinear(x, y)", "3;0 0;1 1;2 3", "3;0 0;1 1;2 2", "4:1: x, y = 2, 2 is in a line with row 1 and row 2 (line 3)"},
		}},
		{"S", `S in [()\[\]ab]; 0 <= len(S) <= 9`, "grammar: list = \"a\" | \"(\" list* \")\"\n", []example{
			{"balanced(S)", "(a[])b", "([)]", `1:3: character 3 of S is ")"`},
			{`S matches "a+b?"`, "aab", "abb", `1:3: character 3 of S is "b"`},
			{"S matches list", "(a()a)", "(a(a)", "1:5: S ends too soon, after 5 characters"},
		}},
		{"q; repeat q: 1 x | 2 x | 3 k", "1 <= q, x, k <= 9", "state: |\n  s = set\n  total = 0\n  on 1: add(s, x); total += x\n  on 2: remove(s, x)\n", []example{
			{"", "3;1 5;2 5;1 5", "2;1 5;1 5", "3:3: x = 5 is already in s"},
			{"", "2;1 5;2 5", "3;1 5;2 5;2 5", "4:3: x = 5 is not in s"},
			{"k <= len(s)", "2;1 5;3 1", "2;1 5;3 2", "3:3: k = 2"},
			{"total <= 9", "2;1 5;1 4", "2;1 5;1 6", "3:3: x = 6"},
			{"end: len(s) = 0", "2;1 5;2 5", "1;1 5", "2:1: len(s) = 1"},
			{"on 2: false", "1;1 5", "2;1 5;2 5", "3:1: the line starts with 2"},
		}},
	} {
		for _, e := range c.examples {
			s := testspec.Spec(t, c.input, c.constraints+"; "+e.rule, c.more)
			findings := func(input string) string {
				return listed(agree(t, s, []byte(strings.ReplaceAll(input, ";", "\n")+"\n"), 1).Findings)
			}
			if got := findings(e.valid); got != "" {
				t.Errorf("%s: %s gives %s", e.rule, e.valid, got)
			}
			if got := findings(e.invalid); !strings.HasPrefix(got, e.want+", want "+e.rule) {
				t.Errorf("%s: %s gives\n%s\nwant %s", e.rule, e.invalid, got, e.want)
			}
		}
	}
}
