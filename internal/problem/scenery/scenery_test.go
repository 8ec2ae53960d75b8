package scenery_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/shape"
	"github.com/setter/setter/internal/problem/terrain"

	"github.com/setter/setter/internal/dev/testenv"
)

const roomy = "H = 21 and W = 26"

// promise says whether a shape must join the start to the goal, or must part them.
func promise(calls []shape.Call) (joined, sealed bool) {
	joined = !shape.Find(shape.Board, calls[0].Name).Colouring
	for _, call := range calls {
		switch {
		case call.Name == "seal":
			return false, true
		case slices.Contains([]string{"mixed", "ramp", "crowd", "noise"}, call.Name), call.Name == "tight" && call.String() != "tight(slack=0)":
			joined = false
		}
	}
	return joined, false
}

func TestEveryChoiceKeepsItsPromiseOrRefuses(t *testing.T) {
	sizes := []string{roomy, "H = 1", "W = 2", "H = 3 and W = 4", "H = 6 and W = 5"}
	if testenv.Quick() {
		sizes = sizes[:2]
	}
	for name, yaml := range rules {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, refused := load(t, yaml), 0
			choices := s.Board.Choices()
			for k, calls := range choices {
				text := shape.Set{{Calls: calls}}.String()
				for _, size := range sizes {
					b, err := paint(t, s, text, size, uint64(k))
					if err != nil && size == roomy {
						refused++
					}
					if err != nil {
						continue
					}
					if joined, sealed := promise(calls); joined && cost(t, b) < 0 || sealed && cost(t, b) >= 0 {
						t.Errorf("%s where %s: the best route costs %d", text, size, cost(t, b))
					}
				}
			}
			if refused > 4 {
				t.Errorf("%d of %d shapes are refused where %s", refused, len(choices), roomy)
			}
		})
	}
}

func TestASnakeStaysLong(t *testing.T) {
	for rule, least := range map[string]int{
		"eight": 240, "knight": 50, "warp": 100, "portals": 240, "slides": 240, "keys": 240, "gates": 240, "fire": 200, "flood": 240,
		"belts": 240, "prices": 240, "slopes": 240, "descent": 240, "climbs": 200, "colours": 240, "rocks": 240, "dungeon": 180,
	} {
		for seed := range uint64(4) {
			if route, _ := mustPaint(t, rule, "snake", roomy+" and K <= 100", seed).Route(); len(route.Cells) < least {
				t.Errorf("%s, seed %d: the best route has %d cells, want %d or more", rule, seed, len(route.Cells), least)
			}
		}
	}
}

func TestStaircaseHasTheDearerStepThroughout(t *testing.T) {
	// Seven rows of thirteen stones, less the corners that a jump cuts.
	if got := cost(t, mustPaint(t, "warp", "staircase", roomy, 1)); got < 80 {
		t.Errorf("the route needs %d jumps", got)
	}
}

func TestKeyChainCrossesTheBoardForEachKey(t *testing.T) {
	for seed := range uint64(5) {
		const corridor = 11*26 + 10
		if got := cost(t, mustPaint(t, "keys", "key-chain", roomy, seed)); got < 3*corridor {
			t.Errorf("seed %d: three keys on a corridor of %d cost %d", seed, corridor, got)
		}
		for _, rule := range []string{"keys", "gates", "dungeon"} {
			b := mustPaint(t, rule, "maze + key-chain", roomy, seed)
			b.Tiles = slices.Clone(b.Tiles)
			for k, tile := range b.Tiles {
				if tile.Role == terrain.Key || tile.Role == terrain.Switch {
					b.Tiles[k].Role = terrain.Wall
				}
			}
			if cost(t, b) >= 0 {
				t.Errorf("%s, seed %d: there is a route that takes no key", rule, seed)
			}
		}
	}
}

func TestForcedNeedsEachOffset(t *testing.T) {
	for _, rule := range []string{"eight", "knight", "warp"} {
		b := mustPaint(t, rule, "forced", "H = 60 and W = 60", 3)
		for _, offset := range b.Steps[len(b.Steps)-1].Offsets {
			without := b.Counted()
			for k, step := range without.Steps {
				without.Steps[k].Offsets = slices.DeleteFunc(slices.Clone(step.Offsets), func(other terrain.Cell) bool { return other == offset })
			}
			if cost(t, b.Under(without)) >= 0 {
				t.Errorf("%s: there is a route without the offset %v", rule, offset)
			}
		}
	}
}

func TestForcedNeedsTheMoveThatIsNamed(t *testing.T) {
	for _, c := range []struct {
		rule, shape string
		remove      func(*terrain.Rule)
	}{
		{"knight", "forced([-2, 1])", func(r *terrain.Rule) { r.Steps[0].Offsets = slices.Delete(slices.Clone(r.Steps[0].Offsets), 6, 7) }},
		{"eight", "forced(up)", func(r *terrain.Rule) { r.Steps[0].Offsets = slices.Delete(slices.Clone(r.Steps[0].Offsets), 3, 4) }},
		{"warp", "forced(2)", func(r *terrain.Rule) { r.Steps = r.Steps[:1] }},
		{"one-break", "forced(2)", func(r *terrain.Rule) { r.Steps = r.Steps[:1] }},
		{"portals", "forced(e)", func(r *terrain.Rule) { r.Tiles[len(r.Tiles)-1].Role = terrain.Floor }},
		{"slides", "forced(portal)", func(r *terrain.Rule) { r.Tiles[len(r.Tiles)-1] = terrain.Tile{} }},
	} {
		for seed := range uint64(5) {
			b := mustPaint(t, c.rule, c.shape, roomy, seed)
			without := b.Counted()
			if c.remove(&without); cost(t, b) < 0 || cost(t, b.Under(without)) >= 0 {
				t.Errorf("%s, %s, seed %d: costs %d, and %d without that move", c.rule, c.shape, seed, cost(t, b), cost(t, b.Under(without)))
			}
		}
	}
}

func TestTwoRoutesMakesTheShortOneDear(t *testing.T) {
	for _, rule := range []string{"warp", "turns", "mud", "digits", "prices"} {
		for seed := range uint64(5) {
			b := mustPaint(t, rule, "two-routes", roomy, seed)
			route, _ := b.Route()
			if fewest, _ := b.Distance(); int64(len(route.Cells)-1) <= fewest {
				t.Errorf("%s, seed %d: the cheapest route has the fewest moves, %d", rule, seed, fewest)
			}
		}
	}
}

// withLimit gives the cost of the best route with the last step's limit changed.
func withLimit(t *testing.T, b *terrain.Board, change int64) int64 {
	rule := terrain.Rule{Tiles: b.Tiles, Steps: slices.Clone(b.Steps)}
	rule.Steps[len(rule.Steps)-1].Limit += change
	return cost(t, b.Under(rule))
}

func TestTightLimitIsWhatTheRouteNeeds(t *testing.T) {
	for _, rule := range []string{"few-lefts", "breaking", "one-break", "horse"} {
		for slack := int64(-1); slack <= 0; slack++ {
			for seed := range uint64(4) {
				b := mustPaint(t, rule, fmt.Sprintf("tight(%d)", slack), roomy, seed)
				if enough, short := withLimit(t, b, -slack), withLimit(t, b, -slack-1); enough < 0 || short == enough {
					t.Errorf("%s, slack %d, seed %d: the route costs %d, and %d with one less", rule, slack, seed, enough, short)
				}
			}
		}
	}
}

func TestTightHazardIsJustInTime(t *testing.T) {
	for seed := range uint64(10) {
		// A maze has one route, so a tie leaves none.
		for slack, reachable := range map[int]bool{-1: false, 0: true} {
			b := mustPaint(t, "flood", fmt.Sprintf("maze + tight(%d)", slack), roomy, seed)
			if cost(t, b) >= 0 != reachable {
				t.Errorf("slack %d, seed %d: the route costs %d", slack, seed, cost(t, b))
			}
			// The price of the goal delays the last move alone, by one.
			late := terrain.Rule{Tiles: slices.Clone(b.Tiles), Steps: b.Steps}
			late.Tiles[slices.IndexFunc(b.Tiles, func(t terrain.Tile) bool { return t.Role == terrain.Goal })].Cost = 1
			if cost(t, b.Under(late)) >= 0 {
				t.Errorf("slack %d, seed %d: the route has time to spare", slack, seed)
			}
		}
	}
}

func TestCrowdFillsTheFloorAsFarAsTheCountsAllow(t *testing.T) {
	for _, c := range []struct {
		rule, shape, where, name string
		want                     int
	}{
		{"portals", "crowd(c)", roomy, "c", 21*26 - 2},
		{"portals", "crowd(c)", roomy + ` and count(S = "c") <= 7`, "c", 7},
		{"fire", "crowd(hazard, 0.5)", roomy, "F", (21*26 - 2) / 2},
		{"slides", "crowd(portal)", roomy, "a", 2},
		{"gates", `crowd("?")`, roomy, "?", 21*26 - 2},
	} {
		b := mustPaint(t, c.rule, c.shape, c.where, 1)
		if got := b.Counts()[slices.IndexFunc(b.Tiles, func(t terrain.Tile) bool { return t.Name == c.name })]; got != c.want {
			t.Errorf("%s where %s: %d cells hold %s, want %d", c.shape, c.where, got, c.name, c.want)
		}
	}
}

func TestRampLeadsThroughEveryCell(t *testing.T) {
	for _, along := range []string{"ramp", "ramp(spiral)", "ramp + transpose"} {
		if reach, _ := mustPaint(t, "belts", along, roomy, 1).Reach(); reach != 21*26 {
			t.Errorf("%s: the arrows lead through %d cells", along, reach)
		}
		heights := slices.Sorted(slices.Values(mustPaint(t, "descent", along, roomy, 1).Numbers))
		if got := len(slices.Compact(heights)); got != 21*26 {
			t.Errorf("%s has %d different heights", along, got)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for _, c := range [][3]string{
		{"downhill", "snake", "the steps cannot follow its passages"},
		{"prices", "maze + seal", "nothing on this board can stop a route"},
		{"eight", "key-chain", "it needs keys and doors"},
		{"keys", "tight", "it needs a hazard, or a step with a limit"},
		{"keys", "two-routes", "a detour can cost less"},
		{"keys", "ramp", "it needs heights, prices or arrows"},
		{"keys", "crowd(z)", `no tile "z"`},
		{"eight", "forced([1, 2])", "the board has no move [1, 2]"},
		{"warp", "forced(1)", "the other steps can make every move of step 1"},
		{"warp", "walk + gaps", "staircase and forced make stepping stones"},
	} {
		if _, err := paint(t, load(t, rules[c[0]]), c[1], roomy, 1); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s, %s: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestAHazardNeverEntersASafeTile(t *testing.T) {
	const input = "2 2 0\nFG\nS.\n"
	for rule, want := range map[string]string{"den": "2\n", "flood": "-1\n"} {
		s := load(t, rules[rule])
		if got, err := s.Board.Answer(reader.New(s.Format).Bytes([]byte(input), reader.Options{Keep: true}).Data); string(got) != want {
			t.Errorf("%s: got %q, %v, want %q", rule, got, err, want)
		}
	}
}
