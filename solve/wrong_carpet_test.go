package solve_test

import (
	"fmt"
	"slices"
	"strings"
)

// carpetProgram is a right program, but for the fields that are set.
type carpetProgram struct {
	misread func(rows []string) []string
	moves   []move
	// allows replaces the rule that colours must differ.
	allows func(from, to byte) bool
	wraps  bool
	search search
	finish func(answer int) int
}

// run gives the answer, or -2 for a crash or a time-out.
func (p carpetProgram) run(rows []string) int {
	if p.misread != nil {
		rows = p.misread(slices.Clone(rows))
	}
	cells, w := strings.Join(rows, ""), len(rows[0])
	if p.moves == nil {
		p.moves = fourSteps
	}
	if p.allows == nil {
		p.allows = func(from, to byte) bool { return from != to }
	}
	if p.search == nil {
		p.search = queueing{take: "oldest"}.search
	}
	g := maze{cells: len(cells), goal: len(cells) - 1, order: make([]int, len(cells))}
	for i := range g.order {
		g.order[i] = i
	}
	g.neighbours = func(from arrival) []arrival {
		list := make([]arrival, 0, len(p.moves))
		for _, by := range p.moves {
			to, col := from.cell+by.dx*w+by.dy, from.cell%w+by.dy
			if to >= 0 && to < len(cells) && (p.wraps || col >= 0 && col < w) && p.allows(cells[from.cell], cells[to]) {
				list = append(list, arrival{cell: to, cost: from.cost + 1})
			}
		}
		return list
	}
	costs := p.search(g)
	switch {
	case costs == nil:
		return -2
	case p.finish != nil:
		return p.finish(costs[g.goal])
	case costs[g.goal] == unreached:
		return -1
	}
	return costs[g.goal]
}

// wrongCarpet gives the programs that a 30 by 30 carpet can expose.
func wrongCarpet() map[string]carpetProgram {
	programs := map[string]carpetProgram{}
	add := func(p carpetProgram, format string, args ...any) { programs[fmt.Sprintf(format, args...)] = p }
	for k, m := range fourSteps {
		add(carpetProgram{moves: slices.Concat(fourSteps[:k], fourSteps[k+1:])}, "never steps %v", m)
	}
	for _, m := range eightJumps[4:] {
		add(carpetProgram{moves: append(fourSteps[:4:4], m)}, "can also step %v", m)
	}
	for _, colour := range []string{".", "#"} {
		add(carpetProgram{misread: func(rows []string) []string {
			rows[0] = colour + rows[0][1:]
			return rows
		}}, "starts on %s", colour)
		add(carpetProgram{allows: func(from, to byte) bool { return from != to || from == colour[0] }}, "moves within %s", colour)
	}
	add(carpetProgram{wraps: true}, "steps from the end of a row to the next")
	add(carpetProgram{misread: func(rows []string) []string { return rows[:min(len(rows), len(rows[0]))] }}, "takes W for H")
	add(carpetProgram{misread: func(rows []string) []string {
		for k, row := range rows {
			rows[k] = row[:min(len(row), len(rows))]
		}
		return rows
	}}, "takes H for W")
	add(carpetProgram{finish: func(answer int) int { return answer }}, "prints its infinity")
	add(carpetProgram{search: memoised}, "memoises")
	for _, order := range permutations(fourSteps) {
		add(carpetProgram{moves: order, search: queueing{take: "newest", closeOnPush: true}.search}, "searches depth first (%v)", order)
	}
	add(carpetProgram{search: queueing{take: "oldest", ties: true, slots: 1e6}.search}, "queues a cell again at an equal distance")
	add(carpetProgram{search: backtracking(true, 3e6)}, "backtracks through ties")
	add(carpetProgram{search: sweeps(4, true)}, "relaxes the rows to and fro four times")
	return programs
}

// wrongCarpetAtScale gives the programs that only a large carpet exposes.
func wrongCarpetAtScale() map[string]carpetProgram {
	programs := map[string]carpetProgram{}
	for _, infinity := range []int{1000, 1 << 15, 1 << 16, 100_000, 125_500, 160_000} {
		programs[fmt.Sprint("takes ", infinity, " for infinity")] = carpetProgram{finish: func(answer int) int {
			if answer >= infinity {
				return -1
			}
			return answer
		}}
	}
	programs["has 249,000 slots"] = carpetProgram{search: queueing{take: "oldest", slots: 249_000}.search}
	programs["relaxes the rows to and fro 300 times"] = carpetProgram{search: sweeps(300, true)}
	programs["has room for 499 rows"] = carpetProgram{misread: func(rows []string) []string { return rows[:min(len(rows), 499)] }}
	for _, order := range [][]move{fourSteps, {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}} {
		programs[fmt.Sprint("relaxes depth first ", order)] = carpetProgram{moves: order, search: queueing{take: "newest", slots: 2e6}.search}
	}
	return programs
}
