package boardio_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/problem/notation"

	"github.com/setter/setter/internal/dev/testenv"
)

// shortForm is a block that gen/board can follow too. Its cells hold 0 to 3, and the markers are 4 and 5.
type shortForm struct {
	format
	block, encoding string
	// ends has "corner", "names" or "marker", for the start and the goal.
	ends [2]string
}

func drawShortForm(r *random.Source) shortForm {
	f := shortForm{encoding: random.Pick(r, []string{"S", "a", "x y", "x y c", "x y C"})}
	moves := random.Pick(r, []string{"open", "different", "same", "listed"})
	keys, kinds := []string{"cells: " + f.encoding, "moves: " + moves}, []string{"corner", "names", "marker"}
	list := cellList.constraints
	f.format = map[string]format{
		"S": text("0-5"), "a": matrix("0 <= a <= 5"), "x y": {"H W / n / repeat n: x y", list},
		"x y c": {"H W / n / repeat n: x y c", list + " / 0 <= c <= 5"}, "x y C": {"H W / n / repeat n: x y C", list + " / C in [0-5] / len(C) = 1"},
	}[f.encoding]
	isList := len(f.encoding) > 1
	if isList {
		keys = append(keys, "size: H W")
	}
	if f.encoding == "x y" {
		kinds = kinds[:2]
	} else if moves == "open" || moves == "listed" && !isList || r.Chance(0.4) {
		keys = append(keys, "wall: "+random.Pick(r, []string{"0", "2", "[0, 3]"}))
	}
	f.input = "sx sy gx gy / " + f.input
	f.format = f.and("1 <= sx, sy, gx, gy <= 12")
	for k, key := range []string{"start", "goal"} {
		switch f.ends[k] = random.Pick(r, kinds); f.ends[k] {
		case "names":
			keys = append(keys, fmt.Sprintf("%s: %cx %[2]cy", key, key[0]))
		case "marker":
			keys = append(keys, fmt.Sprintf("%s: %d", key, 4+k))
		}
	}
	prices := fmt.Sprintf("same: %d, different: %d", r.Int(4), r.Int(4))
	if (moves == "open" || moves == "listed") && r.Chance(0.6) {
		keys, prices = append(keys, "jump: 1"), prices+fmt.Sprint(", jump: ", random.Pick(r, []string{"0", "1", "2", "10^10"}))
	}
	if r.Chance(0.6) {
		keys = append(keys, "cost: {"+prices+"}")
	}
	f.block = strings.Join(keys, ", ")
	return f
}

func (f shortForm) draw(r *random.Source) string {
	rows, cols := 1+r.Int(5), 2+r.Int(4)
	// A list leaves out the cells that hold -1.
	values, colours, listed := make([]int, rows*cols), 2+r.Int(3), 0.3+0.2*float64(r.Int(4))
	for k := range values {
		if values[k] = r.Int(colours); len(f.encoding) > 1 && !r.Chance(listed) {
			values[k] = -1
		}
	}
	for k, end := range f.ends {
		if end == "marker" {
			values[k] = 4 + k
		}
	}
	random.Shuffle(r, values)
	var cells string
	for k, value := range values {
		switch {
		case len(f.encoding) == 1 && k%cols == cols-1:
			cells += fmt.Sprintln(value)
		case f.encoding == "S":
			cells += fmt.Sprint(value)
		case f.encoding == "a":
			cells += fmt.Sprint(value, " ")
		case value >= 0 && f.encoding == "x y":
			cells += fmt.Sprintln(k/cols+1, k%cols+1)
		case value >= 0:
			cells += fmt.Sprintln(k/cols+1, k%cols+1, value)
		}
	}
	if len(f.encoding) > 1 {
		cells = fmt.Sprintln(strings.Count(cells, "\n")) + cells
	}
	return fmt.Sprintln(1+r.Int(rows), 1+r.Int(cols), 1+r.Int(rows), 1+r.Int(cols)) + fmt.Sprintln(rows, cols) + cells
}

func TestShortFormsAgreeWithPackageBoard(t *testing.T) {
	t.Parallel()
	count, routes := *mixtureCount/2, map[bool]int{}
	if testenv.Quick() {
		count /= 4
	}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		r := random.New(seed)
		f := drawShortForm(r)
		s := f.load(t, f.block)
		for range 15 {
			input := f.draw(r)
			data := read(t, s, input)
			boards, err := s.Board.Boards(data)
			if err != nil {
				t.Fatal(err)
			}
			output, _ := s.Board.Answer(data)
			c := notation.NewCursor(data)
			distance, _ := s.Board.Measure(c, notation.Distance)
			regions, _ := s.Board.Measure(c, notation.Regions)
			got, want := fmt.Sprint(strings.TrimSpace(string(output)), " ", distance, regions), fmt.Sprint(boards[0].Route().Cost, boards[0].Distance(), boards[0].Regions())
			if routes[distance >= 0]++; got != want {
				t.Errorf("seed %d: {%s}: the cost, the distance and the regions are %s, want %s\n%s", seed, f.block, got, want, input)
				break
			}
		}
	}
	if min(routes[true], routes[false]) < 2*int(count) {
		t.Errorf("whether boards have a route: %v, which tests too few of one", routes)
	}
}
