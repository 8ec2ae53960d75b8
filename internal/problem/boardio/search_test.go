package boardio_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/boardio"
	"github.com/setter/setter/internal/problem/notation"
	"github.com/setter/setter/internal/problem/spec"

	"github.com/setter/setter/internal/dev/testenv"
)

var (
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first random mixture")
	mixtureCount = flag.Uint64("mixtures", 400, "how many random mixtures to try")
)

// draw makes one board of a mixture, and writes it as a case of the input.
func (m *mixture) draw(r *random.Source) (*plainBoard, string) {
	n, edge := names{r.Int(4), 1 + r.Int(3)}, 0
	b := &plainBoard{rows: 1 + r.Int(5), cols: 1 + r.Int(5), tiles: map[point]plainTile{}}
	if b.rows*b.cols < 4 && (r.Chance(0.7) || slices.Contains(m.ends[:], "marker")) {
		b.rows, b.cols = b.rows+1, b.cols+2
	}
	if m.border {
		b.rows, b.cols, edge = b.rows+2, b.cols+2, 1
	}
	isRim := func(p point) bool { return p.row == 0 || p.col == 0 || p.row == b.rows-1 || p.col == b.cols-1 }
	put := func(p point, k int) {
		tile := m.tiles[k].plainTile
		if tile.cost = m.tiles[k].price.value(n, 0, 0); tile.role == "price" {
			tile.cost += tile.number
		}
		b.tiles[p] = tile
	}
	wall, walls, others := m.find("wall"), 0.13*float64(r.Int(4)), 0.2+0.25*float64(r.Int(4))
	var inside []point
	for _, p := range b.cells() {
		if m.border && isRim(p) {
			put(p, wall)
			continue
		}
		inside = append(inside, p)
		put(p, 0)
		k := r.Int(len(m.tiles))
		switch role := m.tiles[k].role; {
		case wall >= 0 && r.Chance(walls):
			put(p, wall)
		case role != "start" && role != "goal" && r.Chance(others) && (role != "hazard" || r.Chance(0.4)):
			put(p, k)
		}
	}
	random.Shuffle(r, inside)
	text := fmt.Sprintln(b.rows, b.cols, n.k, n.r)
	for k, end := range []*[]point{&b.starts, &b.goals} {
		switch m.ends[k] {
		case "corner":
			*end = []point{[]point{{edge, edge}, {b.rows - 1 - edge, b.cols - 1 - edge}}[k]}
		case "size":
			*end = []point{[]point{{b.rows - 1, 0}, {0, b.cols - 1}}[k]}
		case "rim":
			*end = slices.DeleteFunc(b.cells(), func(p point) bool { return !isRim(p) })
		case "names":
			p := point{r.Int(b.rows), r.Int(b.cols)}
			*end, text = []point{p}, text+fmt.Sprintln(p.row+m.origin, p.col+m.origin)
		case "marker", "tile":
			count := 1
			if m.ends[k] == "tile" {
				count = min(random.Pick(r, []int{0, 1, 1, 1, 1, 1, 2, 2, 3}), len(inside)/2)
			}
			*end, inside = inside[:count], inside[count:]
			for _, p := range *end {
				put(p, m.find([]string{"start", "goal"}[k]))
			}
		}
	}
	for _, s := range m.steps {
		b.steps = append(b.steps, s.with(n))
	}
	return b, text + m.write(b)
}

func (s mixedStep) with(n names) plainStep {
	step := plainStep{
		cost:   func(from, to int) int { return s.cost.value(n, from, to) },
		allows: func(from, to int) bool { return s.allow.value(n, from, to) >= 0 },
		repeat: s.repeat.value(n, 0, 0), turn: s.turn.value(n, 0, 0), limit: s.limit.value(n, 0, 0), slides: s.slides, through: s.through,
	}
	for k := range 49 {
		if p := (point{k/7 - 3, k%7 - 3}); p != (point{}) && s.by.has(n, p.row, p.col) {
			step.offsets = append(step.offsets, p)
		}
	}
	return step
}

func (m *mixture) write(b *plainBoard) (text string) {
	for _, p := range b.cells() {
		switch value := b.tiles[p].value; {
		case m.isGrid():
			text += m.written(value, 1)
			if p.col == b.cols-1 {
				text += "\n"
			} else if m.encoding == boardio.Matrix {
				text += " "
			}
		case value != 0 && m.coloured:
			text += fmt.Sprintln(p.row+m.origin, p.col+m.origin, value)
		case value != 0:
			text += fmt.Sprintln(p.row+m.origin, p.col+m.origin)
		}
	}
	if m.encoding == boardio.List {
		return fmt.Sprintln(strings.Count(text, "\n")) + text
	}
	return text
}

// words gives what prints can ask about a mixture.
func (m *mixture) words() []string {
	switch {
	case m.ends[0] == "none":
		return []string{"regions"}
	case m.ends[1] == "none":
		return []string{"regions", "reach", "farthest"}
	}
	return []string{"regions", "reach", "farthest", "cost", "distance"}
}

func read(t *testing.T, s *spec.Spec, input string) *notation.Data {
	t.Helper()
	result := reader.Bytes(s.Format, []byte(input), reader.Options{Keep: true})
	if !result.Valid() {
		t.Fatalf("%v\n%s", result.Findings, input)
	}
	return result.Data
}

// To try others: go test -run PlainSearch -seed N -mixtures M.
func TestAnswersAgreeWithAPlainSearch(t *testing.T) {
	t.Parallel()
	count, failures := *mixtureCount, 0
	if testenv.Quick() {
		count /= 4
	}
	// routes counts, for each feature, the boards that had no route and those that had one.
	routes := map[string][2]int{}
	for seed := *firstSeed; seed < *firstSeed+count && failures < 3; seed++ {
		r := random.New(seed)
		m := mix(r)
		var cases []string
		var facts []map[string]int
		for range 8 {
			b, text := m.draw(r)
			cases, facts = append(cases, text), append(facts, b.facts())
			for _, feature := range m.features() {
				tally := routes[feature]
				tally[min(facts[len(facts)-1]["cost"]+1, 1)]++
				routes[feature] = tally
			}
		}
		if fault := m.compare(t, cases, facts); fault != "" {
			t.Errorf("seed %d: %s", seed, fault)
			failures++
		}
	}
	for _, feature := range featureList {
		if tally := routes[feature]; failures == 0 && min(tally[0], tally[1]) < int(count)/50 {
			t.Errorf("with %s, %d boards had no route and %d had one, which tests too few of one", feature, tally[0], tally[1])
		}
	}
	t.Logf("%d mixtures; boards without and with a route: %v", count, routes["any"])
}

var featureList = strings.Fields(`any wall start goal portal portal(forced) door switch hazard arrow item price height
	corner tile marker names size rim border text matrix list empty slide repeat turn limit limits through if`)

func (m *mixture) features() []string {
	list := []string{"any", m.ends[0], m.ends[1], []string{"text", "matrix", "list", "empty"}[m.encoding]}
	for _, tile := range m.tiles {
		list = append(list, tile.role)
	}
	for _, s := range m.steps {
		for feature, has := range map[string]bool{
			"limits": s.limit.text != "-1" && slices.Contains(list, "limit"), "limit": s.limit.text != "-1", "border": m.border,
			"slide": s.slides, "repeat": s.repeat.text != "1", "turn": s.turn.text != "0", "through": s.through, "if": s.allow.text != "0",
		} {
			if has {
				list = append(list, feature)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(list)))
}

// compare describes the first answer that differs from the plain search's facts.
func (m *mixture) compare(t *testing.T, cases []string, facts []map[string]int) string {
	t.Helper()
	inputs := cases
	if m.several {
		inputs = []string{fmt.Sprintln(len(cases)) + strings.Join(cases, "")}
	}
	for _, word := range m.words() {
		more := []string{"prints: " + word}
		if word == "cost" || word == "distance" {
			more = append(more, "unreachable: never")
		}
		yaml := m.yaml(more...)
		s, err := spec.Parse("spec.yaml", []byte(yaml))
		if err != nil {
			return fmt.Sprintf("%v\n%s", err, yaml)
		}
		var lines []string
		for _, input := range inputs {
			output, err := s.AnyBoard.Answer(read(t, s, input))
			if err != nil {
				return fmt.Sprintf("%v\n%s\n%s", err, yaml, input)
			}
			lines = append(lines, strings.Fields(string(output))...)
		}
		if len(lines) != len(cases) {
			return fmt.Sprintf("got %q for %d boards\n%s", lines, len(cases), yaml)
		}
		for k, got := range lines {
			if want := strings.Replace(fmt.Sprint(facts[k][word]), "-1", "never", 1); got != want {
				return fmt.Sprintf("%s = %s, want %s\n%s\n%s", word, got, want, yaml, cases[k])
			}
		}
	}
	return ""
}
