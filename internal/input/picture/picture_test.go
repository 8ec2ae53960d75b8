package picture_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/setter/setter/gen/random"
	"github.com/setter/setter/internal/dev/testspec"
	"github.com/setter/setter/internal/input/picture"
	"github.com/setter/setter/internal/input/reader"
	"github.com/setter/setter/internal/problem/spec"

	"github.com/setter/setter/internal/dev/testenv"
)

// load makes a spec of two blocks, with ";" between lines, and any more YAML.
func load(t testing.TB, input, constraints, more string) *spec.Spec {
	t.Helper()
	return testspec.Spec(t, strings.ReplaceAll(input, ";", "; "), strings.ReplaceAll(constraints, ";", "; "), more)
}

func pictureOf(t testing.TB, s *spec.Spec, text string) *picture.Picture {
	t.Helper()
	result := reader.Bytes(s.Format, []byte(strings.ReplaceAll(text, ";", "\n")+"\n"), reader.Options{Keep: true})
	if result.Data == nil {
		t.Fatal(result.Findings)
	}
	return picture.Input(s, result.Data)
}

var (
	escapes   = regexp.MustCompile("\x1b\\[[0-9;]*m")
	notFinite = regexp.MustCompile(`([+-]Inf|NaN)[" ]`)
)

// wantSound checks what holds for every picture, in every form but the slow PNG.
func wantSound(t *testing.T, p *picture.Picture) {
	t.Helper()
	for _, svg := range [][]byte{p.SVG(), p.Thumbnail()} {
		var err error
		for decoder := xml.NewDecoder(bytes.NewReader(svg)); err == nil; {
			_, err = decoder.Token()
		}
		if !errors.Is(err, io.EOF) || notFinite.Match(svg) || len(svg) > 150<<10 {
			t.Errorf("%v: an SVG of %d bytes, %v: %.400s", p.Captions(), len(svg), err, svg)
		}
	}
	for _, terminal := range []picture.Terminal{{Width: 60}, {Width: 80, Colour: true}} {
		text := p.Text(terminal)
		if terminal.Colour {
			text = escapes.ReplaceAllString(text, "")
		}
		for line := range strings.Lines(text) {
			if uniseg.StringWidth(line) > terminal.Width || strings.Contains(line, "\x1b") {
				t.Fatalf("%v: this line does not suit %+v: %q", p.Captions(), terminal, line)
			}
		}
	}
}

func TestWhatIsShown(t *testing.T) {
	const edges, vertices = "n m;repeat m: u v", "1 <= n <= 9;0 <= m <= 9;"
	for _, c := range []struct{ input, constraints, board, text, want string }{
		{"a b", "0 <= a, b <= 9", "", "1 2", ""},
		{"n;a[n]", "0 <= n, a <= 9", "", "0;", ""},
		{"a[3]", "-2^63 <= a < 2^63", "", "-9223372036854775808 0 9223372036854775807", "a: 3 values between -9223372036854775808 and 9223372036854775807"},
		{"a[2]", "0 <= a <= 9;decimals(a) = 2", "", "0.50 1.25", "a: 2 values between 0.5 and 1.25"},
		{"repeat 2: a", "0 <= a <= 10^30", "", "12;1000000000000000000000", `a: 2 strings of 2 to 22 characters, using "012"`},
		{"repeat 2: a[3]", "0 <= a <= 9", "", "1 2 3;4 5 6", "a: 2 by 3 values between 1 and 6"},
		{"repeat 2: k a[k]", "0 <= k, a <= 9", "", "0;2 5 6", "k: 2 values between 0 and 2|a: 2 rows of up to 2 values between 5 and 6"},
		{"n;p[2..n]", "1 <= n <= 9;1 <= p < i", "", "4;1 1 3", "p: a tree of 4 vertices; from vertex 1, depth 2 and 2 leaves; greatest degree 2"},
		{"n;p[n-1]", "1 <= n <= 9;0 <= p < i", "", "3;0 1", "p: a tree of 3 vertices; from vertex 0, depth 2 and 1 leaf; greatest degree 2"},
		{"n;repeat n-1: u v", "1 <= n <= 9;1 <= u, v <= n;tree(u, v)", "", "1", "u, v: a tree of 1 vertex; from vertex 1, depth 0 and 1 leaf; greatest degree 0"},
		{"n;repeat n-1: u v", "1 <= n <= 9;1 <= u, v <= n;tree(u, v)", "", "3;1 2;2 1", "u, v: a graph of 3 vertices and 2 edges; 2 components, greatest degree 2"},
		{edges, vertices + "0 <= u, v < n", "", "3 2;0 0;0 1", "u, v: a graph of 3 vertices and 2 edges; 2 components, greatest degree 3"},
		{edges, vertices + "1 <= u < v <= n", "", "3 1;1 2", "u, v: a graph of 3 vertices and 1 edge; 2 components, greatest degree 1"},
		{edges, vertices + "1 <= u, v <= n;simple(u, v)", "", "2 1;1 77", "u, v: a graph of 3 vertices and 1 edge; 2 components, greatest degree 1"},
		{"u[2];v[2]", "1 <= u, v <= 1e18;acyclic(u, v)", "", "5 7;7 9", "u, v: a graph of 4 vertices and 2 edges; 2 components, greatest degree 2; 999999999999999996 more vertices have no edge"},
		{"n;p[2..n];repeat 1: u v", "1 <= n <= 9;1 <= p < i;1 <= u, v <= n", "", "2;1;1 2", "p: a tree of 2 vertices; from vertex 1, depth 1 and 1 leaf; greatest degree 1|u, v: 1 point; u runs across and v up"},
		{edges, vertices + "-n <= u, v <= n", "", "3 1;-1 2", "u: 1 value equal to -1|v: 1 value equal to 2"},
		{"n;repeat 2: l r", "1 <= n <= 9;1 <= l < r <= n", "", "9;1 4;2 9", "l, r: 2 ranges with ends between 1 and 9"},
		{"x[2];y[2]", "0 <= x, y <= 99", "", "1 50;2 2", "x, y: 2 points; x runs across and y up"},
		{`repeat 3: "add" x | "ask"`, "0 <= x <= 9", "", "add 5;ask;ask", `tags: 1 of "add", 2 of "ask"|x: 1 value equal to 5`},
		{"T;repeat T:;  n;  a[n]", "1 <= T, n, a <= 9", "", "5;1;1;1;2;2;3 4;1;5;1;6", "a: 2 values between 3 and 4"},
		{"repeat 2: S", "S in [.#AB];len(S) = 3", `board: {cells: S, moves: open, wall: "#", start: A, goal: B}`, "A#B;...", "2 by 3 board: the best route from S (1, 1) to G (1, 3) costs 4, in 4 steps"},
		{"repeat 2: S", "S in [.#AB];len(S) = 3", `board: {cells: S, moves: open, wall: "#", start: A, goal: B}`, "A#A;...", `S: 2 strings of 3 characters, using "#.A"`},
		{"repeat 2: a[2]", "1 <= a <= 99", "board: {cells: a, moves: same}", "10 20;20 10", "2 by 2 board: no route from S (1, 1) to G (2, 2)"},
		{"m n;repeat n: x y", "1 <= m, n <= 9;1 <= x, y <= m", "board: {cells: x y, size: m m, moves: open}", "2 1;1 2", "2 by 2 board, 1 cell listed: the best route from S (1, 1) to G (2, 2) costs 2, in 2 steps"},
	} {
		t.Run(c.input, func(t *testing.T) {
			p := pictureOf(t, load(t, c.input, c.constraints, c.board), c.text)
			if got := strings.Join(p.Captions(), "|"); got != c.want || p.Empty() != (c.want == "") {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			wantSound(t, p)
			if _, err := p.PNG(); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestTextOfTheInputStaysText(t *testing.T) {
	s := load(t, `S;repeat 1: "<b>&" | "x"`, "S in [ -~];1 <= len(S) <= 99", "")
	p := pictureOf(t, s, "</><\x1b&;<b>&")
	wantSound(t, p)
	if svg := string(p.SVG()); strings.Contains(svg, "<b>") || !strings.Contains(svg, "&lt;b&gt;&amp;") {
		t.Errorf("the tag is not escaped in\n%s", svg)
	}
}

func TestPNGShowsTheRoute(t *testing.T) {
	s := load(t, "repeat 3: S", "S in [.#];len(S) = 3", `board: {cells: S, moves: open, wall: "#"}`)
	routePixels := func(text string) (n int) {
		encoded, err := pictureOf(t, s, text).PNG()
		img, decodeErr := png.Decode(bytes.NewReader(encoded))
		if err != nil || decodeErr != nil {
			t.Fatal(err, decodeErr)
		}
		for size, i := img.Bounds().Size(), 0; i < size.X*size.Y; i++ {
			if img.At(i%size.X, i/size.X) == (color.RGBA{0xdc, 0x26, 0x26, 0xff}) {
				n++
			}
		}
		return n
	}
	// Four steps of 64 pixels, 10 wide, less what the two ends cover.
	if open, sealed := routePixels("...;.#.;..."), routePixels("...;###;..."); open < 1800 || open > 2600 || sealed != 0 {
		t.Errorf("the route has %d pixels, and %d when there is none", open, sealed)
	}
}

// lines joins n pieces of an input.
func lines(n int, separator string, piece func(i int) string) string {
	pieces := make([]string, n)
	for i := range pieces {
		pieces[i] = piece(i)
	}
	return strings.Join(pieces, separator)
}

func TestPicturesStayLightAtEverySize(t *testing.T) {
	r := random.New(1)
	sizes := []int{2, 19, 21, 64, 190, 401, 1001, 250000}
	if testenv.Quick() {
		sizes = slices.Delete(sizes, 7, 8)
	}
	for _, n := range sizes {
		number := func(int) string { return fmt.Sprint(1 + r.Int(n)) }
		pair := func(int) string { return number(0) + " " + number(0) }
		letters := func(n int) string {
			return lines(n, "", func(int) string { return random.Pick(r, []string{".", "#"}) })
		}
		side := min(n, 500)
		for _, c := range [][4]string{
			{"a[N]", "1 <= a <= N", "", lines(n, " ", number)},
			{"p[2..N]", "1 <= p < i", "", lines(n-1, " ", func(i int) string { return fmt.Sprint(1 + r.Int(i+1)) })},
			{"repeat N: u v", "1 <= u, v <= N;connected(u, v)", "", lines(n, ";", pair)},
			{"repeat N: l r", "1 <= l <= r <= 2*N", "", lines(n, ";", func(i int) string { return number(i) + " " + fmt.Sprint(n+i) })},
			{"repeat N: x y", "1 <= x, y <= N", "", lines(n, ";", pair)},
			{"S", "S in [.#];len(S) = N", "", letters(n)},
			{"S", "S in [.#];len(S) = N", "board: {cells: S, moves: different}", letters(n)},
			{"repeat W: S", "S in [.#];len(S) = W", "board: {cells: S, moves: different}", lines(side, ";", func(int) string { return letters(side) })},
			{"repeat W: a[W]", "1 <= a <= N", "", lines(side, ";", func(int) string { return lines(side, " ", number) })},
		} {
			wantSound(t, pictureOf(t, load(t, c[0], c[1], fmt.Sprintf("constants: {N: %d, W: %d}\n%s", n, side, c[2])), c[3]))
		}
	}
}

// renderIfRead renders any input whose values can all be read, valid or not.
func renderIfRead(t *testing.T, s *spec.Spec, input string) {
	t.Helper()
	if data := reader.Bytes(s.Format, []byte(input), reader.Options{Keep: true, Lenient: true}).Data; data != nil {
		if wantSound(t, picture.Input(s, data)); t.Failed() {
			t.Fatalf("the input was %q", input)
		}
	}
}

func TestEveryCornerOfTheNotation(t *testing.T) {
	r := random.New(1)
	for _, made := range testspec.MadeFormats(t) {
		for _, input := range made.Valid {
			renderIfRead(t, made.Spec, input)
			for range 20 {
				renderIfRead(t, made.Spec, testspec.Damage(r, input))
			}
		}
	}
}

func TestRealFormats(t *testing.T) {
	for _, format := range testspec.RealFormats(t) {
		for _, c := range format.Cases {
			renderIfRead(t, &spec.Spec{Format: format.Format}, c.Input)
		}
	}
}
