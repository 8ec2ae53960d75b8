package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/setter/setter/internal/assess/scoreboard"
	"github.com/setter/setter/internal/program/jury"
	"github.com/setter/setter/internal/support/diag"
	"github.com/setter/setter/internal/tests/suite"
)

const (
	// markGroup is how many tests' marks stand together.
	markGroup = 10
	// pageWidth is the width to fill where the output is not a terminal.
	pageWidth    = 100
	refreshEvery = 80 * time.Millisecond
)

// verdictGrid is a mark for each solution on each test. An empty verdict is still to come.
type verdictGrid struct {
	names    []string
	tests    []*suite.Test
	verdicts [][]jury.Verdict
}

func newVerdictGrid(entrants []scoreboard.Entrant, tests []*suite.Test) verdictGrid {
	g := verdictGrid{tests: tests}
	for _, entrant := range entrants {
		g.names, g.verdicts = append(g.names, entrant.Path), append(g.verdicts, make([]jury.Verdict, len(tests)))
	}
	return g
}

var verdictStyles = map[jury.Verdict]style{
	jury.AC: green, jury.PC: yellow, jury.WA: red, jury.TLE: yellow, jury.CE: cyan,
	jury.MLE: magenta, jury.OLE: magenta, jury.RE: magenta,
}

// fit gives the width of the names, and how many tests fit beside them.
func (g verdictGrid) fit(width int) (nameWidth, tests int) {
	for _, name := range g.names {
		nameWidth = max(nameWidth, cell{text: name}.width())
	}
	nameWidth = max(min(nameWidth, width/2), len("test"))
	return nameWidth, max((width-nameWidth-2)/(markGroup+1), 1) * markGroup
}

// lines renders some solutions on some tests, under a ruler of test numbers.
func (g verdictGrid) lines(s *stream, nameWidth, fromRow, toRow, fromTest, toTest int) []string {
	ruler := fmt.Sprintf("%-*s ", nameWidth, "test")
	for test := fromTest; test < toTest; test += markGroup {
		ruler += fmt.Sprintf(" %-*d", markGroup, g.tests[test].Number)
	}
	lines := []string{s.paint(bold, strings.TrimRight(ruler, " "))}
	for row := fromRow; row < toRow; row++ {
		name := cell{text: g.names[row]}
		for letters := []rune(name.text); name.width() > nameWidth; letters = letters[1:] {
			name.text = "..." + string(letters[1:])
		}
		var line strings.Builder
		line.WriteString(s.paint(plain, name.text) + strings.Repeat(" ", nameWidth-name.width()+1))
		for test := fromTest; test < toTest; test++ {
			if test%markGroup == 0 {
				line.WriteByte(' ')
			}
			switch verdict := g.verdicts[row][test]; verdict {
			case "":
				line.WriteByte(' ')
			case jury.AC:
				line.WriteString(s.paint(green, "."))
			default:
				line.WriteString(s.paint(verdictStyles[verdict], string(verdict[:1])))
			}
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}

// liveMatrix refreshes the grid on a terminal as verdicts arrive. Of a grid too large for the
// screen, it shows the page that holds the newest verdict.
type liveMatrix struct {
	con  *console
	stop func()
	// update tells the heartbeat, where there is no terminal.
	update func(done, total int)

	mu        sync.Mutex
	grid      verdictGrid
	row, test int
	judged    int
	height    int
}

func (con *console) showMatrix(entrants []scoreboard.Entrant, tests []*suite.Test) *liveMatrix {
	m := &liveMatrix{con: con, grid: newVerdictGrid(entrants, tests)}
	m.update, m.stop = con.beat.follow("judging")
	if !con.stderr.live {
		return m
	}
	done := make(chan struct{})
	var rendering sync.WaitGroup
	rendering.Go(func() {
		for {
			select {
			case <-done:
				m.replace(nil)
				return
			case <-time.After(refreshEvery):
				m.replace(m.page())
			}
		}
	})
	m.stop = func() {
		close(done)
		rendering.Wait()
	}
	return m
}

func (m *liveMatrix) set(row, test int, verdict jury.Verdict) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.grid.verdicts[row][test] == "" {
		m.judged++
	}
	m.grid.verdicts[row][test], m.row, m.test = verdict, row, test
	m.update(m.judged, len(m.grid.names)*len(m.grid.verdicts[row]))
}

func (m *liveMatrix) page() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	s, rows, tests := m.con.stderr, len(m.grid.names), len(m.grid.verdicts[0])
	status := fmt.Sprintf("%d of %d", m.judged, rows*tests)
	switch m.judged {
	case 0:
		status = "compiling"
	case rows * tests:
		status = "checking times"
	}
	nameWidth, across := m.grid.fit(s.width)
	if nameWidth+markGroup+2 >= s.width {
		return []string{status}
	}
	down := max(s.height-3, 1)
	row, test := m.row/down*down, m.test/across*across
	return append(m.grid.lines(s, nameWidth, row, min(row+down, rows), test, min(test+across, tests)), s.paint(faint, status))
}

// replace writes lines over those written before. It erases line by line, since some terminals
// save a screen that is cleared from its top.
func (m *liveMatrix) replace(lines []string) {
	var b strings.Builder
	if m.height > 0 {
		fmt.Fprintf(&b, "\r\x1b[%dA", m.height)
	}
	for _, line := range lines {
		b.WriteString(line + "\x1b[K\n")
	}
	if surplus := m.height - len(lines); surplus > 0 {
		fmt.Fprintf(&b, "%s\x1b[%dA", strings.Repeat("\x1b[K\n", surplus), surplus)
	}
	m.height = len(lines)
	m.con.write(m.con.stderr, b.String())
}

// printJudgement prints the grid, or each test in full, then the scores and the advice.
func (con *console) printJudgement(m *scoreboard.Matrix, eachTest bool) {
	if eachTest {
		con.printEachTest(m)
	} else {
		con.printGrid(m)
	}
	con.printScores(m)
	if !eachTest {
		con.printFirstFailures(m)
	}
	if a := m.Advice; a != nil {
		con.print("\n")
		con.printf("slowest right:    %s", a.Right)
		if a.TooSlow != nil {
			con.printf("fastest too slow: %s", a.TooSlow)
		}
		con.printf("%s", a.Summary(m.Suite.Spec.Limits.Time))
	}
}

func (con *console) printGrid(m *scoreboard.Matrix) {
	grid := verdictGrid{tests: m.Suite.Tests}
	for _, row := range m.Rows {
		verdicts := make([]jury.Verdict, len(row.Cells))
		for i, c := range row.Cells {
			verdicts[i] = c.Verdict
		}
		grid.names, grid.verdicts = append(grid.names, row.Path), append(grid.verdicts, verdicts)
	}
	width, tests := pageWidth, len(m.Suite.Tests)
	if con.stdout.live {
		width = con.stdout.width
	}
	nameWidth, across := grid.fit(width)
	for test := 0; test < tests; test += across {
		con.print(strings.Join(grid.lines(con.stdout, nameWidth, 0, len(m.Rows), test, min(test+across, tests)), "\n") + "\n\n")
	}
}

func (con *console) printEachTest(m *scoreboard.Matrix) {
	for _, row := range m.Rows {
		if row.Verdict == jury.CE || row.Unjudged == len(row.Cells) {
			continue
		}
		if len(m.Rows) > 1 {
			con.print(con.stdout.paint(bold, row.Path) + "\n")
		}
		t := newTable(">test", "name", "verdict", ">time", ">memory", "message")
		for i, c := range row.Cells {
			if !c.Judged() {
				continue
			}
			test := m.Suite.Tests[i]
			var cpu, memory cell
			if row.Outputs == nil {
				cpu.text, memory.text = cpuText(c.CPU, c.Stopped), diag.Size(c.Memory)
			}
			t.addCells(cell{text: strconv.Itoa(test.Number)}, cell{text: test.Name}, cell{string(c.Verdict), verdictStyles[c.Verdict]}, cpu, memory, cell{text: c.Message})
		}
		con.printTable(t)
		if first := row.FirstFailure(); first >= 0 && row.Surprise == nil && row.Cells[first].Stderr != "" {
			con.report(diag.Diagnostic{
				Level: diag.Note, Code: "stderr", Detail: row.Cells[first].Stderr,
				Message: fmt.Sprintf("on %s, %s wrote to standard error:", scoreboard.Label(m.Suite.Tests[first]), row.Path),
			})
		}
		con.print("\n")
	}
}

func cpuText(cpu time.Duration, stopped bool) string {
	if stopped {
		return ">" + scoreboard.Seconds(cpu)
	}
	return scoreboard.Seconds(cpu)
}

func (con *console) printScores(m *scoreboard.Matrix) {
	headings := []string{"solution", "verdict", ">time", ">memory"}
	for _, group := range m.Suite.Groups {
		if !group.Implied {
			headings = append(headings, ">"+group.Name)
		}
	}
	t := newTable(append(headings, ">score", "expected", ">not judged")...)
	for _, row := range m.Rows {
		cells := []cell{{text: row.Path}, {string(row.Verdict), verdictStyles[row.Verdict]}, {}, {}}
		if row.Verdict != jury.CE && row.Unjudged < len(row.Cells) && row.Outputs == nil {
			cells[2].text = cpuText(row.CPU, slices.ContainsFunc(row.Cells, func(c scoreboard.Cell) bool { return c.Stopped }))
			cells[3].text = diag.Size(row.Memory)
		}
		for i, group := range m.Suite.Groups {
			score := cell{scoreboard.Points(row.Subtasks[i].Score), faint}
			if row.Subtasks[i].Passed {
				score.look = green
			}
			if !group.Implied {
				cells = append(cells, score)
			}
		}
		expected := cell{text: row.Expectation()}
		if row.Surprise != nil {
			expected = cell{expected.text + " (not met)", red}
		}
		score, unjudged := cell{scoreboard.Points(row.Score), bold}, cell{look: yellow}
		if row.Unjudged > 0 {
			score.text, unjudged.text = ">="+score.text, diag.Plural(row.Unjudged, "test")
		}
		t.addCells(append(cells, score, expected, unjudged)...)
	}
	con.printTable(t)
}

// printFirstFailures shows why each solution failed, so that the setter can see that it is for
// the intended reason. A surprise is reported as an error instead.
func (con *console) printFirstFailures(m *scoreboard.Matrix) {
	gap := "\n"
	for _, row := range m.Rows {
		if first := row.FirstFailure(); first >= 0 && row.Surprise == nil && row.Verdict != jury.CE {
			con.print(gap)
			gap = ""
			con.printf("%s: %s on %s: %s", row.Path, row.Verdict, scoreboard.Label(m.Suite.Tests[first]), row.Cells[first].Message)
		}
	}
}
