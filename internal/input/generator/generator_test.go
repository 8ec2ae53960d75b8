package generator

import (
	"bytes"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testspec"
	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"

	"github.com/setter/setter/internal/dev/testenv"
)

var everySize = []string{"min", "small", "random", "max"}

// generate draws an input and, if that succeeds, checks it from its bytes.
func generate(t testing.TB, s *spec.Spec, request Written, seed uint64) (*notation.Data, error) {
	t.Helper()
	g, err := request.New(s)
	if err != nil {
		return nil, err
	}
	data, err := g.Draw(seed)
	if err != nil {
		return nil, err
	}
	input := data.Bytes()
	if result := reader.Bytes(s.Format.With(g.request.Rules...), input, reader.Options{}); !result.Valid() {
		t.Errorf("%+v, seed %d: invalid input: %v\n%s\n%s\n%s", request, seed, result.Findings[0], s.Input.Text, s.Constraints.Text, diag.Shorten(string(input), 300))
	}
	return data, nil
}

// formats are met by construction: each must generate at every size.
var formats = []struct{ name, input, constraints string }{
	{"cells", "m n; repeat n: x y c", "1 <= m <= 30; 1 <= n <= 1000; 1 <= x, y <= m; 0 <= c <= 1; distinct(x, y); some(x = 1 and y = 1)"},
	{"area", "H W; repeat H: S", "1 <= H, W; 2 <= H*W <= 2000; S in [.#]; len(S) = W"},
	{"markers", "H W; repeat H: S", `1 <= H, W <= 30; S in [.#AB]; len(S) = W; count(S = "A") = 1; count(S = "B") = 1`},
	{"corner", "H W; repeat H: S", `1 <= H, W <= 30; S in [.#]; len(S) = W; S[1][1] = "."; S[H][W] = "."; count(S = "#") <= 10`},
	{"border", "H W; repeat H: S", `3 <= H, W <= 30; S in [.#]; len(S) = W; S[i][1] = "#"; S[1][i] = "#"`},
	{"cases", "T; repeat T:;   n;   a[n]", "1 <= T <= 100; 1 <= n <= 2000; sum(n) <= 2000; -1e9 <= a <= 1e9"},
	{"exact sum of sizes", "T; repeat T:;   n;   a[n]", "1 <= T <= 100; 1 <= n <= 500; sum(n) = 1999; 0 <= a <= 9"},
	{"grids in cases", "T; repeat T:;   n m;   repeat n: S", "1 <= T <= 1000; 1 <= n, m <= 100; 2 <= n*m; sum(n*m) <= 1001; S in [01]; len(S) = m"},
	{"trees in cases", "T; repeat T:;   n k;   repeat n-1: u v", "1 <= T <= 50; 2 <= n; sum(n) <= 999; 1 <= k <= n; 1 <= u, v <= n; tree(u, v)"},
	{"graphs in cases", "T; repeat T:;   n m;   repeat m: u v", "1 <= T <= 50; 1 <= n <= 999; 0 <= m <= 999; sum(n) <= 999; sum(m) <= 999; 1 <= u, v <= n; simple(u, v); connected(u, v)"},
	{"joint budget", "T; repeat T:;   n m;   a[n];   b[m]", "1 <= T <= 50; 1 <= n, m <= 999; sum(n) + sum(m) <= 999; 1 <= a, b <= n+m"},
	{"strings in cases", "T; repeat T:;   n;   repeat n: S", "1 <= T <= 20; 1 <= n <= 50; S in [a-c]; 1 <= len(S) <= 100; sum(all(len(S))) <= 2000"},
	{"queries", "n q; a[n]; repeat q: 1 l r | 2 p x", "1 <= n, q <= 500; 0 <= a, x <= 1e9; 1 <= l < r <= n; 1 <= p <= n"},
	{"shared name", `n q; repeat q: "add" l r x | "get" l | "all"`, "1 <= n, q <= 500; 1 <= l <= n; l <= r <= n; |x| <= 5; x != 0"},
	{"array in a query", "q; repeat q: 1 k a[k] | 2 x", "1 <= q <= 200; 1 <= k <= 50; sum(k) <= 500; 1 <= a, x <= 99; distinct(a)"},
	{"stack", "q; repeat q: 0 x | 1 if seen(0) > seen(1) | 2 k", "1 <= q <= 500; 1 <= x <= 9; 0 <= k < seen(0) - seen(1)"},
	{"permutation", "n; p[n]", "1 <= n <= 999; 1 <= p <= n; distinct(p); p[1] = 1"},
	{"two permutations that differ everywhere", "n; p[n]; q[n]", "2 <= n <= 999; 1 <= p, q <= n; distinct(p); distinct(q); p != q"},
	{"events by start", "n; repeat n: s t p", "1 <= n <= 999; 1 <= s < t <= 2000; 1 <= p <= t; increasing(s)"},
	{"derangement", "n; p[n]", "2 <= n <= 999; 1 <= p <= n; distinct(p); p != i"},
	{"parents", "n; p[2..n]; w[2..n]", "1 <= n <= 999; 1 <= p < i; 1 <= w <= 9"},
	{"any parents", "n; p[2..n]", "1 <= n <= 999; 1 <= p <= n; tree(p, i)"},
	{"edges in arrays", "n; u[n-1]; v[n-1]", "1 <= n <= 999; 0 <= u, v < n; tree(u, v)"},
	{"chain of a tree", "n; repeat n-1: u v", "2 <= n <= 500; 1 <= u, v <= n; tree(u, v); v = u + 1"},
	{"star of a tree", "n; repeat n-1: u v", "2 <= n <= 500; 1 <= u, v <= n; tree(u, v); u = 1"},
	{"ordered edges", "n m; repeat m: u v", "1 <= n <= 40; 0 <= m <= 1e5; 1 <= u < v <= n; distinct(u, v); connected(u, v)"},
	{"dag", "n m; repeat m: u v", "1 <= n <= 40; 1 <= m <= 1e5; 1 <= u, v <= n; distinct(u, v); acyclic(u, v)"},
	{"two sides", "a b m; repeat m: u v", "1 <= a, b <= 20; 1 <= m <= 999; 1 <= u <= a; 1 <= v <= b; distinct(u, v)"},
	{"vast graph", "n m; repeat m: u v", "2 <= n <= 1e18; 1 <= m <= 999; 1 <= u, v <= n; simple(u, v)"},
	{"vast points", "n; repeat n: x y z", "1 <= n <= 999; |x|, |y|, |z| <= 1e18; distinct(x, y, z)"},
	{"increasing", "n L; x[n]", "2 <= n <= 999; 1 <= L <= 2000; 0 <= x <= L; increasing(x); x[1] = 0; x[n] = L"},
	{"neighbours", "n; a[n]; b[n]", "1 <= n <= 999; 1 <= a, b <= 999; a[i] < a[i+1]; b[i-1] >= b[i]"},
	{"steps", "n; a[n]", "1 <= n <= 999; 1 <= a <= 1e9; |a[i] - a[i-1]| = 1"},
	{"bounded gaps", "n; a[n]", "1 <= n <= 999; 1 <= a <= 1e9; increasing(a); a <= a[i-1] + 5"},
	{"disjoint ranges", "n; repeat n: l r", "1 <= n <= 999; 1 <= l < r <= 1500; r[i-1] < l"},
	{"three in order", "n q; repeat q: a b c", "1 <= n, q <= 99; 1 <= a < b < c <= n"},
	{"pairs of arrays", "n; l[n]; r[n]", "1 <= n <= 99; 0 <= l <= r <= 1e9"},
	{"product", "T; repeat T: a b", "1 <= T <= 999; 1 <= a, b <= 1e18; a*b <= 1e18"},
	{"divisor", "T; repeat T: a b", "1 <= T <= 99; 1 <= a <= 1e9; 1 <= b <= 1000; a % b = 0"},
	{"parity", "n; a[2*n]", "1 <= n <= 500; n % 2 = 1; 1 <= a <= 99; a % 2 = 0"},
	{"primes", "p n; a[n]", "2 <= p <= 1e18; prime(p); 1 <= n <= 99; 1 <= a <= 1e6; prime(a); increasing(a)"},
	{"either", "n; a[n]", "1 <= n <= 999; -1 <= a <= 1e9; a = -1 or 1e8 <= a"},
	{"sum of values", "n S; a[n]", "1 <= n <= 999; 1 <= S <= 1e5; 1 <= a <= 1e9; sum(a) = S"},
	{"distinct sum", "n; a[n]", "1 <= n <= 999; 1 <= a <= 1e9; distinct(a); sum(a) <= 5000"},
	{"zero sum", "n; a[n]", "1 <= n <= 999; |a| <= 1e9; sum(a) = 0"},
	{"up to the sum", "n k q; a[n]; repeat q: x", "1 <= n, q <= 99; 1 <= a <= 1e9; 1 <= k, x <= sum(a)"},
	{"total length", "n q; repeat q: l r", "1 <= n, q <= 500; 1 <= l <= r <= n; sum(r-l+1) <= 3000"},
	{"extreme reached", "n; a[n]", "1 <= n <= 99; 1 <= a <= 1e9; max(a) = 1e9; count(a = 1) <= 3"},
	{"matrix", "n; repeat n: a[n]", "1 <= n <= 30; 1 <= a <= n*n; distinct(all(a))"},
	{"diagonal", "n; repeat n: a[n]", "1 <= n <= 30; 0 <= a <= 1e9; a[i][i] = 0"},
	{"rows of permutations", "n m; repeat n: a[m]", "1 <= n, m <= 30; 1 <= a <= m; distinct(a)"},
	{"triangle", "n; repeat n: a[i]", "1 <= n <= 40; 0 <= a <= 99"},
	{"lists", "n; repeat n: k a[k]", "1 <= n <= 99; 0 <= k <= n; 1 <= a <= n; increasing(a); sum(k) <= 500"},
	{"sizes in an array", "n; k[n]; repeat n: a[k]", "1 <= n <= 30; 1 <= k <= 30; 0 <= a <= 9"},
	{"product of sizes", "K; n[K]; f[prod(n)]", "0 <= K <= 12; 2 <= n; prod(n) <= 4096; 0 <= f <= 9"},
	{"words", "q; repeat q: op x", `1 <= q <= 99; op in {"push", "pop"}; 1 <= x <= 9`},
	{"names", "n; repeat n: name score", "1 <= n <= 999; name in [a-c]; 1 <= len(name) <= 4; distinct(name); 0 <= score <= 100"},
	{"dictionary", "n; repeat n: w", "1 <= n <= 99; w in [a-z]; 1 <= len(w) <= 9; increasing(w)"},
	{"no twins", "S k", "S in [ab]; 1 <= len(S) <= 999; S[i] != S[i+1]; 1 <= k <= len(S)"},
	{"letters", "S; T", `S, T in [a-z]; 1 <= len(S) <= 99; len(T) = len(S); distinct(S); S != T; T[1] != "a"`},
	{"sentence", "S", `S in [a-z ]; 1 <= len(S) <= 99; S[1] != " "; S[len(S)] != " "`},
	{"decimals", "n; repeat n: x y", "1 <= n <= 99; decimals(x, y) = 2; -1 <= x < y <= 1; distinct(x)"},
	{"unsigned", "T; repeat T: a b", "1 <= T <= 99; 0 <= a <= b < 2^64"},
	{"long integers", "T; repeat T: a b", "1 <= T <= 9; 0 <= a; digits(a) <= 20000; digits(b) <= 70; sum(digits(a)) <= 30000"},
	{"until the end", "repeat k: a b", "1 <= k <= 99; 1 <= a, b <= 9"},
	{"until zero", "repeat T:;   n;   a[n]; 0", "1 <= T <= 20; 1 <= n <= 20; 1 <= a <= 9"},
	{"rest of the line", "a[k]", "1 <= k <= 99; 1 <= a <= 9"},
}

func TestFormatsGenerateAtEverySize(t *testing.T) {
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) {
			s := testspec.Spec(t, f.input, f.constraints, "")
			for _, size := range everySize {
				for seed := range uint64(4) {
					if _, err := generate(t, s, Written{Size: size}, seed); err != nil {
						t.Fatalf("size %s, seed %d: %v", size, seed, err)
					}
				}
			}
		})
	}
}

func TestEveryShapeGivesValidInputOrIsRefused(t *testing.T) {
	if testenv.Quick() {
		t.Log("trying one format in five")
	}
	made := map[string]bool{}
	for k, f := range formats {
		if testenv.Quick() && k%5 != 0 {
			continue
		}
		s := testspec.Spec(t, f.input, f.constraints, "")
		for _, set := range Shapes(s) {
			if set.String() == "every-small" || set.String() == "every-small(values=2)" {
				continue
			}
			_, err := generate(t, s, Written{Size: "small", Shape: set.String()}, 1)
			if err != nil && diag.From(err).Blame != diag.Request {
				t.Errorf("%s, %s: %v", f.name, set, err)
			}
			made[set.String()] = made[set.String()] || err == nil
		}
	}
	for name, ok := range made {
		if !ok && !testenv.Quick() && !strings.HasPrefix(name, "anti-") {
			t.Errorf("%s was refused for every format", name)
		}
	}
}

func TestRealFormatsGenerateAtEverySize(t *testing.T) {
	for _, known := range testspec.RealFormats(t) {
		s := known.Spec
		sizes := everySize
		if testenv.Quick() {
			sizes = sizes[:2]
		}
		for _, size := range sizes {
			if _, err := generate(t, s, Written{Size: size}, 1); err != nil {
				t.Errorf("%s, size %s: %v", s.Name, size, err)
			}
		}
	}
}

func TestWriteAgreesWithDraw(t *testing.T) {
	for _, input := range []string{"n; a[n]", "n; a[n]; b[n]", "n; repeat n: a b", "n; repeat n: 1 a | 22 b a"} {
		constraints := "1 <= n <= 100001; -1e18 <= a <= 1e18"
		if strings.Contains(input, "b") {
			constraints += "; 0 <= b <= 9"
		}
		g, err := New(testspec.Spec(t, input, constraints, ""), Request{})
		if err != nil {
			t.Fatal(err)
		}
		var streamed bytes.Buffer
		data, err := g.Draw(5)
		if err != nil || g.Write(&streamed, 5) != nil || !bytes.Equal(streamed.Bytes(), data.Bytes()) {
			t.Errorf("%s: the streamed input differs (%v)", input, err)
		}
	}
}
