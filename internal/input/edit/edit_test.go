package edit

import (
	"strings"
	"testing"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/support/diag"
)

func lines(text string) string { return strings.ReplaceAll(text, " / ", "\n") + "\n" }

func load(t *testing.T, input, constraints, text string) (*Editor, *notation.Data) {
	t.Helper()
	f, err := notation.Parse(notation.Source{Input: diag.Snippet{Text: lines(input)}, Constraints: diag.Snippet{Text: lines(constraints)}})
	if err != nil {
		t.Fatal(err)
	}
	result := reader.Bytes(f, []byte(lines(text)), reader.Options{Keep: true})
	if !result.Valid() {
		t.Fatal(result.Findings)
	}
	return New(f), result.Data
}

func expect(t *testing.T, e *Editor, d *notation.Data, want string) {
	t.Helper()
	if in, valid := e.Accept(d); !valid || string(in.Text) != lines(want) {
		t.Errorf("got (valid: %v)\n%swant\n%s", valid, in.Text, lines(want))
	}
}

func TestRemove(t *testing.T) {
	const (
		queries, queryRules = "n q / a[n] / repeat q: l r", "1 <= n, q <= 9 / 0 <= a <= 99 / 1 <= l <= r <= n"
		grid, gridRules     = "H W / repeat H: S", "1 <= H, W <= 9 / S in [a-z] / len(S) = W"
	)
	for _, c := range []struct {
		name, input, constraints, text string
		axis                           int
		cut                            Cut
		want                           string
	}{
		{"columns that share a size", "n / a[n] / b[n]", "1 <= n <= 9 / 0 <= a, b <= 9", "3 / 1 2 3 / 4 5 6",
			0, Cut{Run: Run{1, 2}}, "2 / 1 3 / 4 6"},
		{"a query on a removed element goes", queries, queryRules, "4 2 / 10 20 30 40 / 2 3 / 1 4",
			0, Cut{Run: Run{1, 2}}, "3 1 / 10 30 40 / 1 3"},
		{"or keeps the rest of its range", queries, queryRules, "4 2 / 10 20 30 40 / 2 3 / 1 2",
			0, Cut{Run: Run{1, 2}, Orphans: Merge}, "3 2 / 10 30 40 / 2 2 / 1 1"},
		{"half-open ranges", queries, "1 <= n, q <= 9 / 0 <= a <= 99 / 0 <= l < r <= n", "4 2 / 10 20 30 40 / 0 1 / 1 4",
			0, Cut{Run: Run{1, 2}, Orphans: Merge}, "3 2 / 10 30 40 / 0 1 / 1 3"},
		{"a permutation", "n / p[n]", "1 <= n <= 9 / 1 <= p <= n / distinct(p)", "4 / 2 4 1 3",
			0, Cut{Run: Run{0, 1}}, "3 / 3 1 2"},
		{"a tree's edges are contracted", "n / repeat n-1: u v w", "1 <= n, w <= 9 / 1 <= u, v <= n / tree(u, v)", "5 / 1 2 6 / 2 3 7 / 3 4 8 / 3 5 9",
			0, Cut{Run: Run{1, 2}, Orphans: Merge}, "4 / 1 2 7 / 2 3 8 / 2 4 9"},
		{"children pass to a grandparent", "n / p[2..n]", "1 <= n <= 9 / 1 <= p < i", "5 / 1 2 3 3",
			0, Cut{Run: Run{2, 3}, Orphans: Merge}, "4 / 1 2 2"},
		{"a vertex takes its edges along", "n m / repeat m: u v", "1 <= n, m <= 9 / 0 <= u, v < n / simple(u, v)", "4 3 / 0 1 / 1 2 / 3 2",
			0, Cut{Run: Run{1, 2}}, "3 1 / 2 1"},
		{"signed references", "n m / repeat m: a", "1 <= n, m <= 9 / -n <= a <= n / a != 0", "3 3 / -3 / -2 / 1",
			0, Cut{Run: Run{1, 2}}, "2 2 / -2 / 1"},
		{"a grid's row", grid, gridRules, "2 3 / abc / def", 0, Cut{Run: Run{0, 1}}, "1 3 / def"},
		{"a grid's column", grid, gridRules, "2 3 / abc / def", 1, Cut{Run: Run{1, 2}}, "2 2 / ac / df"},
		{"a row and another column", "n / repeat n: a[n]", "1 <= n, a <= 9", "3 / 1 2 3 / 4 5 6 / 7 8 9",
			0, Cut{Run: Run{0, 1}, Shift: 2}, "2 / 4 5 / 7 8"},
		{"one case of several", "T / repeat T: /   n /   a[n]", "1 <= T, n, a <= 9", "2 / 2 / 1 2 / 2 / 3 4",
			1, Cut{Row: 1, Run: Run{0, 1}}, "2 / 2 / 1 2 / 1 / 4"},
		{"half of a power of two", "n / a[2^n]", "0 <= n, a <= 9", "2 / 1 2 3 4", 0, Cut{Run: Run{0, 1}}, "1 / 3 4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			e, d := load(t, c.input, c.constraints, c.text)
			c.cut.Axis = e.Axes[c.axis]
			expect(t, e, e.Remove(d, c.cut), c.want)
			expect(t, e, d, c.text)
		})
	}
}

func TestDuplicate(t *testing.T) {
	e, d := load(t, "H W / repeat H: S", "1 <= H, W <= 4 / S in [a-z] / len(S) = W", "2 3 / abc / def")
	expect(t, e, e.duplicate(d, e.Axes[0], 0, Run{0, 2}), "4 3 / abc / def / abc / def")
	expect(t, e, e.duplicate(d, e.Axes[1], 0, Run{1, 2}), "2 4 / abbc / deef")
	if e.duplicate(d, e.Axes[1], 0, Run{0, 2}) != nil {
		t.Error("W grew past its bound")
	}
}

func TestDuplicateKeepsTreesAndPermutations(t *testing.T) {
	e, d := load(t, "n / p[n] / repeat n-1: u v", "1 <= n <= 9 / 1 <= p, u, v <= n / distinct(p) / tree(u, v)", "1 / 1")
	d = e.duplicate(d, e.Axes[0], 0, Run{0, 1})
	expect(t, e, d, "2 / 1 2 / 1 2")
	expect(t, e, e.duplicate(d, e.Axes[0], 0, Run{0, 1}), "3 / 1 3 2 / 1 2 / 1 3")
}

func TestRepairFollowsALoweredSize(t *testing.T) {
	e, d := load(t, "n k / a[n] / l r", "1 <= k <= n <= 9 / 1 <= a <= n / 1 <= l < r <= n", "5 5 / 5 1 4 2 3 / 4 5")
	e.Columns[0].Set(d, 0, 3)
	expect(t, e, e.Repair(d), "3 3 / 3 1 3 / 2 3")
}
