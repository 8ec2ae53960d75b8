package draw

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/setter/setter/gen/random"
)

// graph is drawn as vertices and edges while those can be told apart, and then as its
// adjacency matrix.
type graph struct{ *network }

func (g graph) legible() bool { return len(g.names) <= 200 && len(g.ends) <= 800 }

func (g graph) caption() string {
	text := fmt.Sprintf("%s: a graph of %s and %s; %s, greatest degree %d", g.name,
		count(len(g.names), "vertex"), count(len(g.ends), "edge"), count(g.components, "component"), g.greatestDegree())
	if g.hidden > 0 {
		text += fmt.Sprintf("; %d more vertices have no edge", g.hidden)
	}
	if !g.legible() {
		text += "; its adjacency matrix, with the vertices in breadth-first order"
	}
	return text
}

// matrix shows components as blocks, and a long, thin graph as a narrow band.
func (g graph) matrix() plot {
	return plot{aspect: 1, fill: func(d *density) {
		place := make([]float64, len(g.order))
		for i, v := range g.order {
			place[v] = slot(i, len(g.order))
		}
		for _, ends := range g.ends {
			if d.dot(xy{place[ends[1]], place[ends[0]]}); !g.directed {
				d.dot(xy{place[ends[0]], place[ends[1]]})
			}
		}
	}}
}

func (g graph) paint(c *canvas) {
	const margin = 26
	if !g.legible() {
		g.matrix().paint(c)
		return
	}
	at, extent := fit(g.layOut())
	width, step := c.width-2*margin, 90.0
	if c.small() {
		width = c.width - 8
	}
	if g.weights != nil {
		step = max(step, textWidth(spaces(g.weights.widest()), 10)*2+40)
	}
	zoom := min(step, width/max(extent.x, 1e-9), width*0.75/max(extent.y, 1e-9))
	corner := xy{(c.width - width) / 2, (c.width - width) / 2}
	if c.height = math.Round(float64(extent.y*zoom) + 2*corner.y); c.small() {
		corner.x = (c.width - float64(extent.x*zoom)) / 2
	}
	for v, p := range at {
		at[v] = corner.plus(p.times(zoom))
	}
	room := zoom / math.Sqrt(1+float64(len(g.ends))/float64(len(at)))
	if c.small() || len(at) > 60 {
		room = min(room, 14)
	}
	g.paintAt(c, at, room)
}

// distances gives the number of edges between any two vertices. Those that are not
// connected count as a little further apart than any that are.
func (g graph) distances() [][]int32 {
	n := len(g.names)
	rows, via, furthest := make([][]int32, n), make([]int32, n), int32(0)
	for v := range rows {
		rows[v] = slices.Repeat([]int32{-1}, n)
		g.reach(int32(v), nil, rows[v], via)
		furthest = max(furthest, slices.Max(rows[v]))
	}
	for _, row := range rows {
		for w := range row {
			if row[w] < 0 {
				row[w] = furthest + 1
			}
		}
	}
	return rows
}

// layOut places the vertices so that their distances on paper are near those in the graph.
// It nudges pairs towards their distance in a random order, by ever smaller amounts, from
// a fixed seed.
func (g graph) layOut() []xy {
	const rounds = 60
	r, distances := random.New(1), g.distances()
	at := make([]xy, len(distances))
	var pairs [][2]int
	longest := 1.0
	for v := range at {
		at[v] = xy{float64(r.Int(1024)), float64(r.Int(1024))}.times(1.0 / 1024)
		longest = max(longest, float64(slices.Max(distances[v])))
		for w := range v {
			pairs = append(pairs, [2]int{v, w})
		}
	}
	// The rate starts where every pair is set exactly, and falls by a fifth each round.
	for round, rate := 0, longest*longest; round < rounds; round, rate = round+1, rate*0.8 {
		random.Shuffle(r, pairs)
		for _, pair := range pairs {
			want, apart := float64(distances[pair[0]][pair[1]]), at[pair[0]].minus(at[pair[1]])
			move := apart.unit().times((apart.length() - want) / 2 * min(rate/(want*want), 1))
			at[pair[0]], at[pair[1]] = at[pair[0]].minus(move), at[pair[1]].plus(move)
		}
	}
	return at
}

// fit turns the points so that they are least high, and moves them to start at zero.
func fit(points []xy) (best []xy, extent xy) {
	const tries = 45
	// Turning by four degrees at a time needs no trigonometry, which varies by platform.
	cos, sin := 0.9975640502598242, 0.0697564737441253
	for try := range tries {
		least, most := points[0], points[0]
		for _, p := range points {
			least, most = xy{min(least.x, p.x), min(least.y, p.y)}, xy{max(most.x, p.x), max(most.y, p.y)}
		}
		if size := most.minus(least); try == 0 || size.y < extent.y {
			best, extent = make([]xy, len(points)), size
			for i, p := range points {
				best[i] = p.minus(least)
			}
		}
		for i, p := range points {
			points[i] = p.times(cos).plus(xy{-p.y, p.x}.times(sin))
		}
	}
	return best, extent
}

func (g graph) lines(t Terminal) []string {
	switch {
	case !g.legible():
		return g.matrix().lines(t)
	case len(g.names) > 30 || len(g.ends) > 60:
		at, extent := fit(g.layOut())
		share := func(v int32) xy { return xy{at[v].x / max(extent.x, 1e-9), at[v].y / max(extent.y, 1e-9)} }
		return plot{aspect: min(max(extent.y/extent.x, 0.1), 1), fill: func(d *density) {
			for v := range at {
				d.dot(share(int32(v)))
			}
			for _, ends := range g.ends {
				d.line(share(ends[0]), share(ends[1]))
			}
		}}.lines(t)
	}
	link, gutter := " ─ ", max(len(g.label(0)), len(g.label(int32(len(g.names)-1))))
	if g.directed {
		link = " → "
	}
	var lines []string
	for v := range int32(len(g.names)) {
		var neighbours []string
		// A loop is listed twice in a row at its vertex.
		for _, e := range slices.Compact(slices.Clone(g.edgesAt(v))) {
			if !g.directed || g.ends[e][0] == v {
				neighbours = append(neighbours, g.label(g.across(e, v))+strings.TrimSpace(g.weight(e)))
			}
		}
		start := t.paint(bold, padLeft(g.label(v), gutter))
		if len(neighbours) > 0 {
			start += t.paint(faint, link)
		}
		for _, part := range wrap(strings.Join(neighbours, ", "), t.Width-gutter-3) {
			lines, start = append(lines, start+part), spaces(gutter+3)
		}
	}
	return lines
}
