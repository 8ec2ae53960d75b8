package generator

import (
	"bytes"
	"strings"
	"testing"

	"github.com/setter/setter/internal/dev/testenv"
	"github.com/setter/setter/internal/dev/testspec"
)

// Format 1 gets these too, since it refused them.
func TestRulesOnCellsAreMetAtFullSize(t *testing.T) {
	testenv.Slow(t, "draws at full size")
	const grid, sides = "H W; repeat H: S", "3 <= H, W <= 60; len(S) = W; "
	const walled = "board: {cells: S, wall: \"#\"}\n"
	pairs := ""
	for letter := 'A'; letter <= 'Z'; letter++ {
		pairs += strings.ReplaceAll(`; count(S = "?") = 0 or count(S = "?") = 2`, "?", string(letter))
	}
	for _, c := range []struct {
		name, input, constraints, board, shape string
		leastBytes                             int
	}{
		{"a border in four rules", grid, sides + `S in [.#]; S[1][i] = "#"; S[H][i] = "#"; S[i][1] = "#"; S[i][W] = "#"; distance > 1000`,
			"board: {cells: S, wall: \"#\", start: 2 2, goal: H-1 W-1}\n", "snake", 3600},
		{"one box", grid, sides + `S in [.#B]; count(S = "B") = 1; distance > 100`, walled, "maze", 3600},
		{"each letter twice or never", grid, sides + "S in [.#A-Z]" + pairs, walled, "caves", 3600},
		{"a pinned wall", grid, sides + `S in [.#]; S[2][3] = "#"; S[H-1][2] = "."`, walled, "solid", 3600},
		{"queries on scarce floor", "H W q; repeat H: a[W]; repeat q: x y", "H = 300; W = 300; 1 <= q <= 2000; 0 <= a <= 1; 1 <= x <= H; 1 <= y <= W; a[x][y] = 1",
			"board: {cells: a, wall: 0}\n", "diagonal", 190_000},
		{"cells that are a choice of words", "H W; repeat H: c[W]", `3 <= H, W <= 60; c in {".", "x"}; distance > 1000`, "board: {cells: c, wall: x}\n", "snake", 7200},
		{"one marker in a stack of grids", "T; repeat T:;   L H W;   repeat L:;     repeat H: S;     E", `T = 2; E in [x]; len(E) = 0; 1 <= L, H, W <= 20; S in [.#SE]; len(S) = W; sum(count(S = "S")) = 1; sum(count(S = "E")) = 1`, "", "", 16_000},
		{"walls between cells", "H W; repeat H: a[W]", "1 <= H, W <= 30; 0 <= a <= 15; a[i][1] % 2 = 1; a[i][W] / 4 % 2 = 1; a[1][i] / 2 % 2 = 1; a[i-1] / 4 % 2 = a % 2", "", "", 1800},
	} {
		for _, format := range []string{"", format2} {
			d, err := generate(t, testspec.Spec(t, c.input, c.constraints, format+c.board), Written{Size: "max", Shape: c.shape}, 1)
			if err != nil {
				t.Errorf("%s, %q: %v", c.name, format, err)
			} else if len(d.Bytes()) < c.leastBytes {
				t.Errorf("%s, %q: the input has %d bytes, want %d or more", c.name, format, len(d.Bytes()), c.leastBytes)
			}
		}
	}
}

func TestSeveralGoalsAreDrawnWhereTheRulesAllowThem(t *testing.T) {
	s := testspec.Spec(t, "repeat 9: S", `S in [.#SG]; len(S) = 9; count(S = "S") = 1; count(S = "G") >= 1`, format2+"board: {cells: S, wall: \"#\", start: S, goal: G}\n")
	goals := map[bool]int{}
	for seed := range uint64(30) {
		d, err := generate(t, s, Written{}, seed)
		if err != nil {
			t.Fatal(err)
		}
		goals[bytes.Count(d.Bytes(), []byte("G")) > 1]++
		if _, err := s.Board.Answer(d); err != nil {
			t.Fatal(err)
		}
	}
	if goals[true] < 5 || goals[false] < 5 {
		t.Errorf("%d boards have one goal, and %d have more", goals[false], goals[true])
	}
}

func TestNumbersOfTheStepsStayAsTheyWerePainted(t *testing.T) {
	// D is read once for all the cases, and K for each.
	s := testspec.Spec(t, "T D; repeat T:;   H W K;   repeat H: a[W]", "T = 4; 0 <= D <= 50; 9 <= H, W <= 12; 1 <= K <= 40; 0 <= a <= 1000; distance >= 40",
		format2+"board: {cells: a, tiles: height, steps: [{by: four, if: abs(to - from) <= D + K}]}\n")
	for seed := range uint64(10) {
		if _, err := generate(t, s, Written{Shape: "snake"}, seed); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestDistanceHoldsOnABoardThatIsOnlyASize(t *testing.T) {
	for _, input := range []string{"n x y", "T; repeat T: n x y"} {
		rules := "3 <= n <= 8; 1 <= x, y <= n; distance >= 4"
		if input[0] == 'T' {
			rules += "; T = 20"
		}
		s := testspec.Spec(t, input, rules, format2+"board: {size: n n, goal: x y, steps: knight}\n")
		for seed := range uint64(5) {
			if _, err := generate(t, s, Written{}, seed); err != nil {
				t.Errorf("%s, seed %d: %v", input, seed, err)
			}
		}
	}
}
