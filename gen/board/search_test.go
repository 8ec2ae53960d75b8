package board_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/setter/setter/gen/board"
	"github.com/setter/setter/gen/random"
)

// price restates the cost of one move, or gives -1 if there is none.
func price(b *board.Board, from, to board.Cell) int64 {
	cost := board.Cost{Same: 1, Different: 1, Jump: 1}
	if b.Rule.Cost != nil {
		cost = *b.Rule.Cost
	}
	byColour := cost.Different
	if b.At(from) == b.At(to) && b.At(to) != board.Marker {
		byColour = cost.Same
	}
	crossesBlank := slices.ContainsFunc(neighbours(from), func(c board.Cell) bool { return apart(c, to) == 1 && b.At(c) == board.Blank })
	switch {
	case apart(from, to) == 1 && joined(b, from, to):
		return byColour
	case !b.Rule.Jump || b.At(from) == board.Blank:
	case apart(from, to) == 1 && to == b.Goal && b.At(to) == board.Blank:
		return cost.Jump
	case apart(from, to) == 2 && joined(b, from, to) && crossesBlank:
		return byColour + cost.Jump
	}
	return -1
}

// relax tries every pair of cells until nothing improves.
func relax(b *board.Board, from board.Cell, weigh func(price int64) int64) map[board.Cell]int64 {
	best := map[board.Cell]int64{}
	if b.At(from) != board.Blank {
		best[from] = 0
	}
	for changed := true; changed; {
		changed = false
		for at, paid := range best {
			for _, to := range cellsOf(b) {
				if old, seen := best[to]; apart(at, to) <= 2 && price(b, at, to) >= 0 && (!seen || paid+weigh(price(b, at, to)) < old) {
					best[to], changed = paid+weigh(price(b, at, to)), true
				}
			}
		}
	}
	return best
}

func TestSearchAgreesWithBruteForce(t *testing.T) {
	r := random.New(1)
	for range 3000 {
		b := &board.Board{Rows: 1 + r.Int(5), Cols: 1 + r.Int(5), Rule: board.Rule{Moves: board.Moves(r.Int(4)), Jump: r.Chance(0.5)}}
		if r.Chance(0.7) {
			b.Rule.Cost = &board.Cost{Same: r.Between(0, 3), Different: r.Between(0, 3), Jump: r.Between(0, 3)}
		}
		for range b.Rows * b.Cols {
			b.Cells = append(b.Cells, random.Pick(r, []board.Colour{board.Marker, 0, 0, 0, 1, 1, 1, 2, 2, 3}))
		}
		b.Start, b.Goal = random.Pick(r, cellsOf(b)), random.Pick(r, cellsOf(b))
		atGoal := func(weigh func(int64) int64) int64 {
			if paid, ok := relax(b, b.Start, weigh)[b.Goal]; ok {
				return paid
			}
			return -1
		}
		regions, seen := 0, map[board.Cell]bool{}
		for _, c := range cellsOf(b) {
			if !seen[c] && b.At(c) != board.Blank {
				regions++
				for c := range relax(b, c, func(int64) int64 { return 0 }) {
					seen[c] = true
				}
			}
		}
		route := b.Route()
		got := [4]int64{route.Cost, walked(b, route.Cells), int64(b.Distance()), int64(b.Regions())}
		cost := atGoal(func(price int64) int64 { return price })
		if want := [4]int64{cost, cost, atGoal(func(int64) int64 { return 1 }), int64(regions)}; got != want {
			t.Fatalf("cost, route, distance and regions are %v, want %v; prices %v\n%s", got, want, b.Rule.Cost, picture(b))
		}
	}
}

// walked adds up a route's moves, and gives -1 for no route and -2 for an illegal one.
func walked(b *board.Board, cells []board.Cell) int64 {
	if len(cells) == 0 {
		return -1
	}
	total, at := int64(0), cells[0]
	for k := 1; k < len(cells); k++ {
		if apart(cells[k-1], cells[k]) != 1 {
			return -2
		}
		if b.At(cells[k]) != board.Blank || k == len(cells)-1 {
			if price(b, at, cells[k]) < 0 {
				return -2
			}
			total, at = total+price(b, at, cells[k]), cells[k]
		}
	}
	if cells[0] != b.Start || at != b.Goal {
		return -2
	}
	return total
}

// pushes counts the cells queued by relaxation that tries the moves in the given order.
func pushes(b *board.Board, moves []board.Cell) int {
	n, best, queued := 0, map[board.Cell]int64{b.Start: 0}, map[board.Cell]bool{}
	for queue := []board.Cell{b.Start}; len(queue) > 0; queue, n = queue[1:], n+1 {
		at := queue[0]
		queued[at] = false
		for _, move := range moves {
			to := board.Cell{Row: at.Row + move.Row, Col: at.Col + move.Col}
			if b.At(to) == board.Blank {
				continue
			}
			if old, seen := best[to]; price(b, at, to) >= 0 && (!seen || best[at]+price(b, at, to) < old) {
				if best[to] = best[at] + price(b, at, to); !queued[to] {
					queued[to], queue = true, append(queue, to)
				}
			}
		}
	}
	return n
}

func TestLadderSlowsRelaxation(t *testing.T) {
	steps := neighbours(board.Cell{})
	jumps := []board.Cell{{Col: 2}, {Row: 2}, {Col: -2}, {Row: -2}, {Row: 1, Col: 1}, {Row: 1, Col: -1}, {Row: -1, Col: 1}, {Row: -1, Col: -1}}
	priced := func(same, different int64) board.Frame {
		f := board.Corners(40, 40, board.Rule{Cost: &board.Cost{Same: same, Different: different}})
		f.Colours = 2
		return f
	}
	for _, c := range []struct {
		frame board.Frame
		kind  board.LadderKind
		moves []board.Cell
		times int
	}{
		{priced(0, 1), board.Steps, steps, 30},
		{priced(1, 0), board.Steps, steps, 30},
		{priced(1, 2), board.Steps, steps, 15},
		{chessFrame(100, 1000), board.Steps, slices.Concat(steps, jumps), 60},
		{chessFrame(100, 1000), board.Jumps, slices.Concat(jumps, steps), 150},
	} {
		b := draw(t, 1, c.frame, board.Ladder(c.kind, 0.65))
		if got, cells := pushes(b, c.moves), len(b.Cells)-count(b, board.Blank); got < c.times*cells || b.Distance() < 0 {
			t.Errorf("prices %v, kind %d: %d pushes for %d cells, want %d times as many", b.Rule.Cost, c.kind, got, cells, c.times)
		}
	}
	eachFrame(jumping, func(f board.Frame, seed uint64) {
		for _, kind := range []board.LadderKind{board.Steps, board.Jumps} {
			b, err := board.Make(random.New(seed), f, board.Ladder(kind, 0.65))
			if err == nil && b.Distance() < 0 || err != nil && min(f.Rows, f.Cols) > 1 && apart(f.Start, f.Goal) > 8 {
				t.Fatalf("kind %d, %+v: %v", kind, f, err)
			}
		}
	})
}

func ExampleMake() {
	frame := board.Corners(5, 9, board.Rule{Moves: board.Open})
	b, err := board.Make(random.New(1), frame, board.Snake(1))
	if err != nil {
		panic(err)
	}
	for row := range slices.Chunk(b.Cells, b.Cols) {
		for _, colour := range row {
			fmt.Print("#."[colour : colour+1])
		}
		fmt.Println()
	}
	fmt.Println(b.Route().Cost)
	// Output:
	// .........
	// ########.
	// .........
	// .########
	// .........
	// 28
}
