package board_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/setter/setter/gen/board"
	"github.com/setter/setter/gen/random"
)

var someShapes = []board.Shape{board.Mixed(), board.Solid(), board.Checkerboard(), board.Uniform(0.6), masks["loops"], masks["staircase"]}

func TestSealedGoalIsUnreachable(t *testing.T) {
	for _, place := range []board.Place{board.AtGoal, board.AtStart, board.AtMiddle} {
		for _, rule := range rules {
			for _, shape := range someShapes {
				eachFrame(rule, func(f board.Frame, seed uint64) {
					marked := seed%3 == 0 && f.Start != f.Goal
					f.MarkStart, f.MarkGoal = marked, marked
					// Ends this near can be parted by nothing that the frame allows.
					hopeless := 0
					switch {
					case marked && rule.Moves != board.Open && rule != listed:
						hopeless = 2
					case marked || rule.Moves == board.Open || rule.Jump:
						hopeless = 1
					}
					b, err := board.Make(random.New(seed), f, shape, board.Seal(place))
					if size := (*board.SizeError)(nil); errors.As(err, &size) && apart(f.Start, f.Goal) <= hopeless {
						return
					}
					if err != nil {
						t.Fatalf("place %d, %+v: %v", place, f, err)
					}
					if b.Route().Cost != -1 || b.At(b.Start) == board.Blank || rule.Moves == board.Open && b.At(b.Goal) == board.Blank {
						t.Fatalf("place %d is not sealed, or walls up an end\n%s", place, picture(b))
					}
				})
			}
		}
	}
}

func TestSealsCutWhereTheySay(t *testing.T) {
	for _, rule := range rules {
		f := board.Corners(31, 31, rule)
		whole := len(passagesOf(draw(t, 1, f, board.Spiral())))
		for place, want := range map[board.Place]int{board.AtStart: 1, board.AtMiddle: whole / 2, board.AtGoal: whole - 2} {
			if got := len(passagesOf(draw(t, 1, f, board.Spiral(), board.Seal(place)))); got < want-whole/20 || got > want+whole/20 {
				t.Errorf("moves %d, place %d: %d of %d cells are left, want about %d", rule.Moves, place, got, whole, want)
			}
		}
	}
}

func TestTransposeKeepsTheFrame(t *testing.T) {
	eachFrame(different, func(f board.Frame, seed uint64) {
		turn := func(c board.Cell) board.Cell { return board.Cell{Row: c.Col, Col: c.Row} }
		turned := f
		turned.Rows, turned.Cols, turned.Start, turned.Goal = f.Cols, f.Rows, turn(f.Start), turn(f.Goal)
		got, want := draw(t, seed, f, board.Snake(1), board.Transpose()), draw(t, seed, turned, board.Snake(1))
		for _, c := range cellsOf(got) {
			if got.At(c) != want.At(turn(c)) {
				t.Fatalf("%s\nis not the transpose of\n%s", picture(got), picture(want))
			}
		}
	})
}

func TestRecolourKeepsThePassages(t *testing.T) {
	for _, rule := range rules {
		modes := []board.Recolouring{board.Random, board.Swap, board.Alternate, board.Plain, board.Patches}
		if rule == same || rule == different {
			modes = modes[:2]
		}
		for _, mode := range modes {
			eachFrame(rule, func(f board.Frame, seed uint64) {
				before, after := draw(t, seed, f, board.Mixed()), draw(t, seed, f, board.Mixed(), board.Recolour(mode))
				if !maps.Equal(passagesOf(before), passagesOf(after)) || before.Distance() != after.Distance() {
					t.Fatalf("mode %d made\n%s\nof\n%s", mode, picture(after), picture(before))
				}
			})
		}
	}
}

func TestRecolourSetsTheCost(t *testing.T) {
	f := chessFrame(40, 1000)
	steps := int64(len(passagesOf(draw(t, 1, f, board.Walk(0)))) - 1)
	for mode, want := range map[board.Recolouring][2]int64{
		board.Plain: {0, 0}, board.Alternate: {steps, steps}, board.Random: {steps / 3, steps * 2 / 3}, board.Patches: {1, steps / 4},
	} {
		if got := draw(t, 1, f, board.Walk(0), board.Recolour(mode)).Route().Cost; got < want[0] || got > want[1] {
			t.Errorf("mode %d costs %d, want %d to %d", mode, got, want[0], want[1])
		}
	}
	if got := rowsOf(draw(t, 1, board.Corners(1, 3, same), board.Checkerboard(), board.Recolour(board.Swap))); got != "212" {
		t.Errorf("swap gives %s", got)
	}
}

func TestGapsAndBlankGoalKeepWhatIsJoined(t *testing.T) {
	removed := 0
	for _, shape := range someShapes {
		eachFrame(jumping, func(f board.Frame, seed uint64) {
			before := draw(t, seed, f, shape)
			after := draw(t, seed, f, shape, board.Gaps(0.8))
			removed += count(after, board.Blank) - count(before, board.Blank)
			if before.Regions() != after.Regions() || (before.Distance() < 0) != (after.Distance() < 0) {
				t.Fatalf("gaps made\n%s\nof\n%s", picture(after), picture(before))
			}
			if f.Start == f.Goal {
				return
			}
			after = draw(t, seed, f, shape, board.BlankGoal())
			if after.At(f.Goal) != board.Blank || (before.Distance() < 0) != (after.Distance() < 0) {
				t.Fatalf("a blank goal made\n%s\nof\n%s", picture(after), picture(before))
			}
		})
	}
	if removed < 1000 {
		t.Errorf("gaps removed only %d cells", removed)
	}
}

func TestOrders(t *testing.T) {
	// The cells of "1#1/111", named a to e by rows.
	b := &board.Board{Rows: 2, Cols: 3, Cells: []board.Colour{1, 0, 1, 1, 1, 1}, Rule: listed}
	spell := func(seed uint64, order board.Order) string {
		var names []byte
		for _, c := range b.List(random.New(seed), board.Blank, order) {
			names = append(names, "a-bcde"[3*c.Row+c.Col])
		}
		return string(names)
	}
	for order, want := range map[board.Order]string{
		board.ByRows: "abcde", board.ByColumns: "acdbe", board.Reversed: "edcba", board.NearFirst: "acdeb", board.FarFirst: "bedca",
	} {
		if got := spell(0, order); got != want {
			t.Errorf("order %d gives %s, want %s", order, got, want)
		}
	}
	var shuffles []string
	for seed := range uint64(2000) {
		shuffles = append(shuffles, spell(seed, board.Shuffled))
	}
	if slices.Sort(shuffles); len(slices.Compact(shuffles)) != 120 {
		t.Error("some shuffles never appear")
	}
}
