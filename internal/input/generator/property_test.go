package generator

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/problem/spec"
	"github.com/setter/setter/internal/support/diag"

	"github.com/setter/setter/internal/dev/testenv"
)

// specMaker writes a random spec. It takes no care that the rules agree with each other.
type specMaker struct {
	*random.Source
	input, rules []string
	// scalars are the single integers in view, and names counts all names.
	scalars []string
	names   int
}

func (m *specMaker) name() string {
	m.names++
	return fmt.Sprintf("v%d", m.names)
}

func (m *specMaker) rule(format string, args ...any) {
	m.rules = append(m.rules, fmt.Sprintf(format, args...))
}

// maybe adds up to two of some rules, in which A, B and C stand for names.
func (m *specMaker) maybe(names []string, rules ...string) {
	for range m.Int(3) {
		m.rules = append(m.rules, strings.NewReplacer(
			"A", names[0], "B", names[1%len(names)], "C", names[len(names)-1], "N", m.limit(), "K", fmt.Sprint(m.Int(6)),
		).Replace(random.Pick(m.Source, rules)))
	}
}

func (m *specMaker) limit() string {
	if len(m.scalars) > 0 && m.Chance(0.5) {
		return random.Pick(m.Source, m.scalars) + random.Pick(m.Source, []string{"", "", "", "-1", "+1", "*2"})
	}
	return random.Pick(m.Source, []string{"1", "2", "5", "12", "40"})
}

func (m *specMaker) size() string {
	return random.Pick(m.Source, m.scalars) + random.Pick(m.Source, []string{"", "", "", "-1"})
}

func (m *specMaker) integers(count int) []string {
	var names []string
	for range count {
		names = append(names, m.name())
	}
	limit := m.limit()
	if m.Chance(0.2) {
		limit = random.Pick(m.Source, []string{"1e9", "1e18", "2^63-1", "2^64"})
	}
	m.rule("%s <= %s %s %s", random.Pick(m.Source, []string{"0", "1", "1", "-3"}), strings.Join(names, ", "), random.Pick(m.Source, []string{"<", "<=", "<="}), limit)
	return names
}

func (m *specMaker) block(indent string, depth int) {
	sizes := []string{m.name(), m.name()}[:1+m.Int(2)]
	for _, size := range sizes {
		m.rule("%d <= %s <= %d", m.Int(3), size, 3+m.Int(12))
	}
	m.maybe(sizes, "A*C <= N", "A <= C", "A + C <= 12", "A % 2 = 0", "A != K", "A >= 1")
	if depth > 0 {
		m.maybe(sizes, "sum(A) <= 40", "sum(A*C) <= 90", "sum(A) >= 9", "distinct(A)")
	}
	m.input = append(m.input, indent+strings.Join(sizes, " "))
	defer func(outer int) { m.scalars = m.scalars[:outer] }(len(m.scalars))
	m.scalars = append(m.scalars, sizes...)
	for range 1 + m.Int(2) {
		m.part(indent, depth)
	}
}

func (m *specMaker) part(indent string, depth int) {
	line := func(format string, args ...any) { m.input = append(m.input, indent+fmt.Sprintf(format, args...)) }
	column := []string{
		"distinct(A)", "increasing(A)", "nondecreasing(A)", "sum(A) <= N", "sum(A) = N", "A != K", "A != i", "A < i", "A[1] = K", "A[i-1] <= A",
		"A[i] != A[i+1]", "some(A = K)", "count(A = K) <= 1", "count(A > K) = 2", "prime(A)", "max(A) = N", "A % 3 = 1", "A = 1 or A >= K", "N <= sum(A)",
	}
	pair := slices.Concat(column[:8], []string{"A <= B", "A < B", "A != B", "distinct(A, B)", "simple(A, B)", "tree(A, B)", "connected(A, B)", "acyclic(A, B)",
		"A + B <= N", "A*C <= N", "B[i-1] < A", "B <= C", "some(A = 1 and B = 1)", "sum(B-A) <= N", "increasing(A, B)", "|A - B| <= K"})
	switch m.Int(8) {
	case 0:
		names := m.integers(1)
		line("%s[%s]", names[0], m.size())
		m.maybe(names, column...)
	case 1, 2:
		names := m.integers(2 + m.Int(2))
		line("repeat %s: %s", m.size(), strings.Join(names, " "))
		m.maybe(names, pair...)
	case 3:
		names := m.integers(3)
		line("repeat %s: 1 %s %s | 2 %s | 3 %[2]s", m.size(), names[0], names[1], names[2])
		m.maybe(names, "A <= B", "A < B", "distinct(C)", "distinct(A)", "C <= seen(1)", "2 if seen(1) > seen(2)", "sum(C) <= N", "some(C = K)", "simple(A, B)", "increasing(C)")
	case 4:
		names := m.integers(1)
		line("repeat %s: %s[%s]", m.size(), names[0], m.size())
		m.maybe(names, append(column, "distinct(all(A))", "sum(all(A)) <= N", "A[1][1] = K", "A[i][i] = K")...)
	case 5:
		name := m.name()
		line("%s%s", random.Pick(m.Source, []string{"", "repeat " + m.size() + ": "}), name)
		m.rule("%s in [a-c]", name)
		m.rule(random.Pick(m.Source, []string{"len(%s) = %s", "1 <= len(%s) <= %s"}), name, m.limit())
		m.maybe([]string{name}, "distinct(A)", `count(A = "a") = K`, `A[1] = "b"`, "A[i] != A[i-1]", `some(A = "c")`, "nondecreasing(A)", `A != "a"`, "sum(len(A)) <= 30")
	case 6:
		names := m.integers(2)
		size := m.size()
		line("%s[%s]", names[0], size)
		line("%s[%s]", names[1], size)
		m.maybe(names, append(pair, "sum(A) = sum(B)", "B <= max(A)")...)
	default:
		if depth < 2 {
			line("repeat %s:", m.size())
			m.block(indent+"  ", depth+1)
		}
	}
}

// Whatever the spec, a draw is valid or is refused as a request: it never lies, crashes or hangs.
func TestRandomSpecsGenerateOrAreRefused(t *testing.T) {
	specs, made, refusedLate := uint64(400), 0, 0
	if testenv.Quick() {
		specs = 60
	}
	for seed := range specs {
		m := &specMaker{Source: random.New(seed)}
		m.block("  ", 0)
		text := "input: |\n" + strings.Join(m.input, "\n") + "\nconstraints: |\n  " + strings.Join(m.rules, "\n  ") + "\n"
		s, err := spec.Parse("random.yaml", []byte(text))
		if err != nil {
			continue
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			defer func() {
				if problem := recover(); problem != nil {
					t.Errorf("panic: %v\n%s\n%s", problem, text, debug.Stack())
				}
			}()
			s.Version = 1 + int(seed%2)
			request := Written{Size: random.Pick(m.Source, everySize)}
			if m.Chance(0.3) {
				request.Shape = random.Pick(m.Source, append(Shapes(s), nil)).String()
			}
			_, upFront := request.New(s)
			switch _, err := generate(t, s, request, seed); {
			case err == nil:
				made++
			case diag.From(err).Blame != diag.Request:
				t.Errorf("%v\n%s", err, text)
			case upFront == nil && request.Shape == "":
				refusedLate++
				t.Logf("%+v: %v\n%s", request, err, text)
			}
		})
	}
	t.Logf("%d made, %d refused only after trying", made, refusedLate)
	if made < int(specs)/2 || refusedLate > made/10 {
		t.Errorf("of %d specs, %d were made and %d were refused only after trying", specs, made, refusedLate)
	}
}
