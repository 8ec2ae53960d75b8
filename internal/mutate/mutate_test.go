package mutate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/diag"
	"github.com/setter/setter/internal/edit"
	"github.com/setter/setter/internal/notation"
	"github.com/setter/setter/internal/reader"
	"github.com/setter/setter/internal/spec"
	"github.com/setter/setter/internal/specimen"
)

// On real formats, a long walk must keep moving, and each step's values must be the ones
// that its text has.
func TestNeighboursOfRealInputs(t *testing.T) {
	for _, s := range specimen.RealFormats(t) {
		t.Run(s.Name, func(t *testing.T) {
			m, r, here, moves := &Mutator{Editor: edit.New(s.Format)}, random.New(1), longestValid(s), 0
			for range 300 {
				m.Accept(m.Press(r, here.Data))
				next, ok := m.Neighbour(r, here)
				if !ok || len(next.Text) > 2000 {
					continue
				}
				if breach := next.Data.Check(s.Format.Rules); breach != nil {
					t.Fatalf("%v in\n%s", breach, next.Text)
				}
				here, moves = next, moves+1
			}
			if moves < 150 {
				t.Errorf("only %d moves in 300 tries", moves)
			}
		})
	}
}

func longestValid(s specimen.Real) (longest edit.Input) {
	for _, c := range s.Cases {
		result := reader.Bytes(s.Format, []byte(c.Input), reader.Options{Keep: true})
		if result.Valid() && len(c.Input) > len(longest.Text) && len(c.Input) < 1000 {
			longest = edit.Input{Data: result.Data, Text: []byte(c.Input)}
		}
	}
	return longest
}

func maximized(t *testing.T, specText, start string, answer func(*spec.Spec, *notation.Data) (string, bool)) (string, error) {
	t.Helper()
	s, err := spec.Parse("spec.yaml", []byte(specText))
	if err != nil {
		t.Fatal(err)
	}
	first := reader.Bytes(s.Format, []byte(start), reader.Options{Keep: true}).Data
	best, err := Maximize(t.Context(), s, s.Tests[0], first, 7, func(d *notation.Data, _ []byte) ([]byte, bool, error) {
		text, valid := answer(s, d)
		return []byte(text), valid, nil
	})
	if err != nil {
		return "", err
	}
	return string(best.Bytes()), nil
}

const array = `input: "n\na[n]"
constraints: 1 <= n <= 50 and 1 <= a <= 1000
reference: sum.py
tests:
  - maximize: answer
    where: n = 4 and a <= 90
`

func alternatingSum(_ *spec.Spec, d *notation.Data) (string, bool) {
	a := d.Columns[1].Ints
	return fmt.Sprintln(a[0] - a[1] + a[2] - a[3]), true
}

func TestNeighboursHitCoincidences(t *testing.T) {
	const modulus = 1_000_000_007
	s := specimen.Spec(t, "a b", "1 <= a, b <= 1e9", "")
	m, r := &Mutator{Editor: edit.New(s.Format), Constants: []int64{4000, modulus}}, random.New(1)
	start, _ := m.Accept(reader.Bytes(s.Format, []byte("123456789 314159265\n"), reader.Options{Keep: true}).Data)
	var halves, sums, multiples bool
	for range 1000 {
		if next, ok := m.Neighbour(r, start); ok {
			a, b := next.Data.Int(s.Format.Var("a"), 0), next.Data.Int(s.Format.Var("b"), 0)
			halves, sums, multiples = halves || b == 2*a, sums || a+b == modulus, multiples || a > 4000 && a < 1e9 && a%4000 == 0
		}
	}
	if !halves || !sums || !multiples {
		t.Errorf("a half: %v, a sum of the modulus: %v, a multiple: %v", halves, sums, multiples)
	}
}

func TestMaximizeKeepsTheTestsRules(t *testing.T) {
	if got, err := maximized(t, array, "4\n5 5 5 5\n", alternatingSum); got != "4\n90 1 90 1\n" {
		t.Errorf("got %q, %v", got, err)
	}
	got, _ := maximized(t, array+"    want: answer <= 3\n", "4\n5 5 5 5\n", alternatingSum)
	var n, a, b, c, d int
	if _, err := fmt.Sscan(got, &n, &a, &b, &c, &d); err != nil || a-b+c-d != 3 {
		t.Errorf("with a want, got %q", got)
	}
	got, _ = maximized(t, array, "4\n5 5 5 5\n", func(s *spec.Spec, d *notation.Data) (string, bool) {
		sum, _ := alternatingSum(s, d)
		return sum, d.Columns[1].Ints[0] == 5
	})
	if got != "4\n5 1 90 1\n" {
		t.Errorf("with an outside validator, got %q", got)
	}
}

func TestMaximizeRefusesWords(t *testing.T) {
	_, err := maximized(t, array, "4\n5 5 5 5\n", func(*spec.Spec, *notation.Data) (string, bool) { return "YES\n", true })
	if err == nil || diag.From(err).Blame != diag.Request {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestMaximizeFindsTheLongestMaze(t *testing.T) {
	const maze = `input: "H W\nrepeat H: S"
constraints: "1 <= H, W <= 5 and S in [.#] and len(S) = W"
board: {cells: S, moves: open, wall: "#"}
reference: builtin:board
tests: [{maximize: answer}]
`
	var longest int64
	distance := func(s *spec.Spec, d *notation.Data) (string, bool) {
		boards, _ := s.Board.Boards(d)
		cost := boards[0].Route().Cost
		longest = max(longest, cost)
		return fmt.Sprint(cost), true
	}
	start := "5 5\n" + strings.Repeat(".....\n", 5)
	first, _ := maximized(t, maze, start, distance)
	if again, _ := maximized(t, maze, start, distance); longest != 16 || again != first {
		t.Errorf("the longest route has %d moves, want 16, in\n%sand then\n%s", longest, first, again)
	}
}
