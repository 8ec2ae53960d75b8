package board_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/setter/setter/gen/board"
	"github.com/setter/setter/gen/random"
)

func TestMasksReachTheGoal(t *testing.T) {
	for name, shape := range masks {
		for _, rule := range rules {
			eachFrame(rule, func(f board.Frame, seed uint64) {
				f.MarkStart, f.MarkGoal = seed%4 == 0 && f.Start != f.Goal, seed%8 < 2 && f.Start != f.Goal
				if b := draw(t, seed, f, shape); b.Distance() < 0 {
					t.Fatalf("%s: no route\n%s", name, picture(b))
				}
			})
		}
	}
}

func TestEveryRulePaintsTheSameMask(t *testing.T) {
	for name, shape := range masks {
		eachFrame(open, func(f board.Frame, seed uint64) {
			want := passagesOf(draw(t, seed, f, shape))
			for _, f.Rule = range []board.Rule{different, same, listed} {
				if b := draw(t, seed, f, shape); !maps.Equal(passagesOf(b), want) {
					t.Fatalf("%s: other passages than an open board has\n%s", name, picture(b))
				}
			}
		})
	}
}

func TestTreesAreConnectedAndHaveNoLoops(t *testing.T) {
	for _, name := range []string{"dfs", "kruskal", "wilson", "snake", "wide snake", "spiral", "walk", "diagonal"} {
		for _, rule := range []board.Rule{open, jumping} {
			eachFrame(rule, func(f board.Frame, seed uint64) {
				b := draw(t, seed, f, masks[name])
				passages, ends := passagesOf(b), 0
				for _, exits := range passages {
					ends += exits
				}
				if len(passages) != len(b.Cells)-count(b, board.Blank) || ends != 2*(len(passages)-1) {
					t.Fatalf("%s: not one tree\n%s", name, picture(b))
				}
			})
		}
	}
}

func TestCorridorsRunFromStartToGoal(t *testing.T) {
	for _, name := range []string{"walk", "pulled walk", "diagonal", "staircase"} {
		eachFrame(open, func(f board.Frame, seed uint64) {
			if b := draw(t, seed, f, masks[name]); b.Distance()+1 != len(b.Cells)-count(b, board.Blank) {
				t.Fatalf("%s: cells off the route\n%s", name, picture(b))
			}
		})
	}
}

func TestWallsHoldAgainstJumps(t *testing.T) {
	for _, name := range []string{"dfs", "kruskal", "wilson", "loops", "snake", "spiral", "walk", "pulled walk"} {
		eachFrame(jumping, func(f board.Frame, seed uint64) {
			b := draw(t, seed, f, masks[name])
			passages := passagesOf(b)
			for from := range passages {
				for to := range passages {
					linked := slices.ContainsFunc(neighbours(from), func(c board.Cell) bool { return joined(b, c, to) && apart(c, to) == 1 })
					if apart(from, to) == 2 && !linked {
						t.Fatalf("%s: %v jumps a wall to %v\n%s", name, from, to, picture(b))
					}
				}
			}
		})
	}
}

func TestLongestRoutes(t *testing.T) {
	for _, c := range []struct {
		name  string
		frame board.Frame
		least int64
	}{
		{"snake", board.Corners(500, 500, different), 124_750},
		{"spiral", board.Corners(501, 501, same), 125_000},
		{"staircase", board.Corners(500, 500, different), 166_000},
		{"staircase", board.Corners(5, 5, open), 16},
		{"staircase", board.Corners(2, 101, open), 150},
		{"staircase", chessFrame(100, 1000), 2997},
		{"staircase", chessFrame(20, 200), 250},
	} {
		if got := draw(t, 1, c.frame, masks[c.name]).Route().Cost; got < c.least {
			t.Errorf("%s on %d by %d costs %d, want %d at least", c.name, c.frame.Rows, c.frame.Cols, got, c.least)
		}
	}
}

func TestSpiralWindsInToACentralGoal(t *testing.T) {
	f := board.Corners(41, 41, open)
	f.Goal = board.Cell{Row: 20, Col: 20}
	if b := draw(t, 1, f, board.Spiral()); b.Distance()+1 != len(passagesOf(b)) {
		t.Errorf("the route misses part of the spiral\n%s", picture(b))
	}
}

func TestColouringsAreLiteral(t *testing.T) {
	for _, c := range []struct {
		shape board.Shape
		rule  board.Rule
		want  string
	}{
		{board.Solid(), same, "1111/1111/1111"},
		{board.Checkerboard(), different, "1212/2121/1212"},
		{board.Checkerboard(), listed, "1#1#/#1#1/1#1#"},
		{board.Checkerboard(), open, "1#1#/#1#1/1#11"},
		{board.Stripes(1, board.Horizontal), same, "1111/2222/1111"},
		{board.Stripes(2, board.Vertical), same, "1122/1122/1122"},
		{board.Stripes(2, board.Slanted), same, "1122/1221/2211"},
		{board.Lattice(2, false), listed, "1#1#/#1#1/1#1#"},
		{board.Lattice(2, true), listed, "1#1#/####/1#1#"},
		{board.Lattice(2, true), open, "1111/1#1#/1111"},
		{board.Lattice(3, false), different, "2112/1121/1211"},
		{board.Uniform(0), open, "1111/1111/1111"},
		{board.Uniform(1), open, "1###/####/###1"},
		{board.Sparse(0), listed, "1###/####/####"},
		{board.Sparse(1), same, "2222/2222/2222"},
	} {
		if got := rowsOf(draw(t, 1, board.Corners(3, 4, c.rule), c.shape)); got != c.want {
			t.Errorf("moves %d: got %s, want %s", c.rule.Moves, got, c.want)
		}
	}
}

func TestDensities(t *testing.T) {
	f := board.Corners(100, 100, same)
	f.Colours = 4
	b := draw(t, 1, f, board.Uniform(0.75))
	for colour := range board.Colour(4) {
		if n := count(b, colour+1); n < 2350 || n > 2650 {
			t.Errorf("uniform has colour %d %d times, want about 2500", colour+1, n)
		}
	}
	if n := count(draw(t, 1, board.Corners(100, 100, open), board.Sparse(0.123)), board.Blank); n != 1230 {
		t.Errorf("sparse has %d walls, want 1230", n)
	}
	if n := count(draw(t, 1, board.Corners(100, 100, same), board.Solid(), board.Noise(0.2)), 2); n < 1850 || n > 2150 {
		t.Errorf("noise changed %d cells, want about 2000", n)
	}
	if n := count(draw(t, 1, board.Corners(21, 21, open), board.Maze(board.Kruskal, 1)), board.Blank); n != 100 {
		t.Errorf("a maze with every loop has %d walls, want its 100 pillars", n)
	}
}

func TestWilsonIsUniform(t *testing.T) {
	// Three rooms by three have 192 spanning trees.
	const trees, each = 192, 100
	seen := map[string]float64{}
	for seed := range uint64(trees * each) {
		seen[rowsOf(draw(t, seed, board.Corners(5, 5, open), masks["wilson"]))]++
	}
	chiSquare := 0.0
	for _, n := range seen {
		chiSquare += (n - each) * (n - each) / each
	}
	if len(seen) != trees || chiSquare > 260 {
		t.Errorf("%d mazes with chi-square %.0f, want %d and at most 260", len(seen), chiSquare, trees)
	}
}

func TestVeryLongBoards(t *testing.T) {
	for name, shape := range masks {
		for _, f := range []board.Frame{board.Corners(1, 100_000, open), board.Corners(30_000, 4, open)} {
			if b := draw(t, 1, f, shape); b.Distance() < 0 || name != "caves" && b.Regions() != 1 {
				t.Errorf("%s is broken on %d by %d", name, f.Rows, f.Cols)
			}
		}
	}
}

func TestMixedVaries(t *testing.T) {
	for _, f := range []board.Frame{board.Corners(40, 40, different), board.Corners(40, 40, open), chessFrame(100, 1000)} {
		reached, costs := 0, map[int64]bool{}
		for seed := range uint64(50) {
			cost := draw(t, seed, f, board.Shape{}).Route().Cost
			if costs[cost] = true; cost >= 0 {
				reached++
			}
		}
		if reached < 30 || reached > 48 || len(costs) < 15 {
			t.Errorf("moves %d: %d of 50 goals reached, at %d costs", f.Rule.Moves, reached, len(costs))
		}
	}
}

func TestListsKeepToTheirBudget(t *testing.T) {
	all := maps.Clone(masks)
	maps.Copy(all, colourings)
	for name, shape := range all {
		for _, rule := range rules {
			eachFrame(rule, func(f board.Frame, seed uint64) {
				r := random.New(seed)
				most := 1 + r.Int(f.Rows*f.Cols)
				f.List = &board.List{Min: 1 + r.Int(2)*r.Int(most), Max: most}
				if rule.Moves == board.Open || rule.Moves != board.Listed && r.Chance(0.5) {
					f.List.Background = 1
				}
				b, err := board.Make(r, f, shape)
				var size *board.SizeError
				if errors.As(err, &size) && name != "mixed" {
					return
				}
				if err != nil {
					t.Fatalf("%s in %+v, %+v: %v", name, f, f.List, err)
				}
				n := len(b.List(r, f.List.Background, board.Shuffled))
				if _, isMask := masks[name]; n < f.List.Min || n > most || isMask && b.Distance() < 0 {
					t.Fatalf("%s lists %d cells for %+v\n%s", name, n, f.List, picture(b))
				}
			})
		}
	}
}

func TestMasksSpreadOutToFitAList(t *testing.T) {
	for name, shape := range masks {
		if name == "caves" {
			continue
		}
		f := chessFrame(100, 1000)
		f.List.Min = 1000
		if b := draw(t, 1, f, shape, board.Noise(0), board.Gaps(0.3)); b.Distance() < 0 || b.Regions() != 1 {
			t.Errorf("%s is broken\n%s", name, picture(b))
		}
	}
	draw(t, 1, chessFrame(100, 1000), masks["dfs"], board.Noise(0.03))
}

func TestRefusals(t *testing.T) {
	const other, small, large = 0, 1, 2
	marked := board.Corners(1, 2, open)
	marked.MarkStart, marked.MarkGoal = true, true
	plain := board.Corners(5, 5, different)
	plain.Colours = 1
	for _, c := range []struct {
		frame    board.Frame
		shape    board.Shape
		modifier board.Modifier
		kind     int
		want     string
	}{
		{chessFrame(45, 1000), board.Lattice(2, false), board.Modifier{}, large, "on a 45 by 45 board it lists 1013 cells, and at most 1000 are allowed"},
		{chessFrame(32, 1000), board.Solid(), board.Modifier{}, large, "on a 32 by 32 board it lists 1024 cells, and at most 1000 are allowed"},
		{chessFrame(100, 150), board.Snake(1), board.Modifier{}, large, "on a 100 by 100 board it lists 298 cells, and at most 150 are allowed"},
		{chessFrame(1, 1), board.Solid(), board.Seal(board.AtGoal), small, "the goal is the start, so it cannot be sealed off"},
		{chessFrame(1, 1), board.Ladder(board.Steps, 0.5), board.Modifier{}, small, "a 1 by 1 board has no room for a ladder"},
		{marked, board.Solid(), board.Seal(board.AtMiddle), small, "on a 1 by 2 board the start is too near the goal to seal it off"},
		{marked, board.Solid(), board.BlankGoal(), other, "the goal is a marker, so it cannot be blank"},
		{board.Corners(0, 3, open), board.Solid(), board.Modifier{}, small, "a 0 by 3 board has no cells"},
		{board.Corners(1e5, 1e5, open), board.Solid(), board.Modifier{}, large, "a 100000 by 100000 board has more than the 67108864 cells that can be drawn"},
		{plain, board.Spiral(), board.Modifier{}, other, "passages need two colours under this move rule, and the board has one"},
		{board.Corners(9, 9, same), board.Ladder(board.Steps, 0.5), board.Modifier{}, other, "it needs a rule under which a detour can cost less than a short cut"},
		{board.Corners(9, 9, same), board.Solid(), board.Gaps(1), other, "it needs a rule with jumps"},
		{board.Corners(9, 9, same), board.Uniform(math.NaN()), board.Modifier{}, other, "p = NaN, want a number from 0 to 1"},
		{board.Corners(9, 9, same), board.Stripes(0, board.Vertical), board.Modifier{}, other, "width = 0, want 1 or more"},
		{board.Corners(9, 9, same), board.Maze(7, 0), board.Modifier{}, other, "unknown kind of maze 7"},
	} {
		_, err := board.Make(random.New(1), c.frame, c.shape, c.modifier)
		kind := other
		if size := (*board.SizeError)(nil); errors.As(err, &size) {
			if kind = small; size.TooLarge {
				kind = large
			}
		}
		if err == nil || err.Error() != c.want || kind != c.kind {
			t.Errorf("got %v of kind %d, want %q of kind %d", err, kind, c.want, c.kind)
		}
	}
}

func TestShapesArePinned(t *testing.T) {
	all := maps.Clone(masks)
	maps.Copy(all, colourings)
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, rule := range rules {
			fmt.Fprintln(sum, rowsOf(draw(t, 7, board.Corners(23, 30, rule), all[name], board.Noise(0.01))))
		}
	}
	if got, want := fmt.Sprintf("%x", sum.Sum(nil)[:8]), "aec1aab6f9ced2a1"; got != want {
		t.Errorf("the boards for one seed hash to %s, want %s", got, want)
	}
}

func BenchmarkShapes(b *testing.B) {
	all := maps.Clone(masks)
	maps.Copy(all, colourings)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		b.Run(name, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				draw(b, seed, board.Corners(500, 500, different), all[name])
			}
		})
	}
}
