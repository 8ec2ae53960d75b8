package solve_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type move struct{ dx, dy int }

func (m move) steps() int { return max(m.dx, -m.dx) + max(m.dy, -m.dy) }

var (
	fourSteps  = []move{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	eightJumps = []move{{0, 2}, {2, 0}, {0, -2}, {-2, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	allMoves   = slices.Concat(fourSteps, eightJumps)
)

const noColour = -1

// chessBoard is an input, with its cells as x, y and c in the order listed.
type chessBoard struct {
	m     int
	cells [][3]int
}

func parseChess(input string) chessBoard {
	var numbers []int
	for _, word := range strings.Fields(input) {
		n, _ := strconv.Atoi(word) // the input has been validated
		numbers = append(numbers, n)
	}
	b := chessBoard{m: numbers[0]}
	for cell := range slices.Chunk(numbers[2:], 3) {
		b.cells = append(b.cells, [3]int(cell))
	}
	return b
}

// chessProgram is a right program, but for the fields that are set.
type chessProgram struct {
	misread func(b *chessBoard)
	// moves are steps through blank cells or, if any is longer, edges between coloured cells.
	moves []move
	// reprice gives the cost of a move, or -1 to forbid it.
	reprice func(by move, from, to, price int) int
	// spell gives the colour that a spell casts.
	spell            func(under int) int
	twoSpells, wraps bool
	search           search
	// finish gives the answer from the costs and colours of the cells, counted back from the goal.
	finish func(cost, colour func(up, left int) int) int
}

// run gives the answer, or -2 for a crash or a time-out.
func (p chessProgram) run(b chessBoard) int {
	if p.misread != nil {
		b.cells = slices.Clone(b.cells)
		p.misread(&b)
	}
	colours := slices.Repeat([]int{noColour}, b.m*b.m)
	g := maze{cells: len(colours), goal: len(colours) - 1}
	for _, c := range b.cells {
		colours[(c[0]-1)*b.m+c[1]-1] = c[2]
		g.order = append(g.order, (c[0]-1)*b.m+c[1]-1)
	}
	g.start.under = colours[0]
	g.neighbours = func(from arrival) []arrival { return p.neighbours(b.m, colours, from) }
	if p.search == nil {
		p.search = queueing{take: "cheapest"}.search
	}
	costs := p.search(g)
	if costs == nil {
		return -2
	}
	answer := costs[g.goal]
	if p.finish != nil {
		back := func(values []int, off int) func(up, left int) int {
			return func(up, left int) int {
				if max(up, left) >= b.m {
					return off
				}
				return values[g.goal-up*b.m-left]
			}
		}
		answer = p.finish(back(costs, unreached), back(colours, noColour))
	}
	if answer >= unreached {
		return -1
	}
	return answer
}

func (p chessProgram) neighbours(m int, colours []int, from arrival) []arrival {
	moves := p.moves
	if moves == nil {
		moves = fourSteps
	}
	list := make([]arrival, 0, len(moves))
	for _, by := range moves {
		x, y := from.cell/m+by.dx, from.cell%m+by.dy
		to := arrival{cell: x*m + y, under: from.under}
		if to.cell < 0 || to.cell >= m*m || !p.wraps && (y < 0 || y >= m) || colours[from.cell] == noColour && len(moves) > 4 {
			continue
		}
		price := 2
		switch {
		case colours[to.cell] != noColour:
			to.under, price = colours[to.cell], 2*min(by.steps()-1, 1)
		case colours[from.cell] == noColour && !p.twoSpells, len(moves) > 4 && (to.cell != m*m-1 || by.steps() > 1):
			continue
		case p.spell != nil:
			to.under = p.spell(from.under)
		}
		if to.under != from.under {
			price++
		}
		if p.reprice != nil {
			price = p.reprice(by, colours[from.cell], colours[to.cell], price)
		}
		if to.cost = from.cost + price; price >= 0 {
			list = append(list, to)
		}
	}
	return list
}

// wrongChess gives the programs that a small board can expose.
func wrongChess() map[string]chessProgram {
	programs := map[string]chessProgram{}
	add := func(p chessProgram, format string, args ...any) { programs[fmt.Sprintf(format, args...)] = p }
	wrongChessRules(add)
	wrongChessGoals(add)
	wrongChessReadings(add)
	for _, order := range permutations(fourSteps) {
		for kind, moves := range [][]move{order, slices.Concat(order, eightJumps), slices.Concat(eightJumps, order)} {
			for name, s := range map[string]search{
				"closes a cell when it is queued":     queueing{take: "oldest", closeOnPush: true}.search,
				"closes a cell when it is taken":      queueing{take: "oldest", closeOnPop: true}.search,
				"never clears its flags":              queueing{take: "oldest", pushOnce: true}.search,
				"stops when the goal is taken":        queueing{take: "oldest", stopOnPop: true}.search,
				"takes every price for 0 or 1":        queueing{take: "deque", closeOnPop: true}.search,
				"stops a deque at the goal":           queueing{take: "deque", stopOnPop: true}.search,
				"has its heap upside down":            queueing{take: "dearest", closeOnPop: true}.search,
				"searches depth first, visiting once": queueing{take: "newest", closeOnPop: true}.search,
				"memoises":                            memoised,
			} {
				add(chessProgram{moves: moves, search: s}, "%s (graph %d, %v)", name, kind, order)
			}
		}
	}
	add(chessProgram{moves: allMoves, search: queueing{take: "cheapest", closeOnPush: true}.search}, "closes a cell when it joins a heap")
	add(chessProgram{moves: allMoves, search: queueing{take: "cheapest", stopOnPush: true}.search}, "stops when the goal joins a heap")
	return programs
}

type addChess func(p chessProgram, format string, args ...any)

func wrongChessRules(add addChess) {
	for k, m := range allMoves {
		add(chessProgram{moves: slices.Concat(allMoves[:k], allMoves[k+1:])}, "lacks the move %v", m)
		for _, change := range []int{-2, -1, 1} {
			for _, differ := range []bool{false, true} {
				if cheapest := 2*(m.steps()-1) + map[bool]int{true: 1}[differ]; cheapest+change < 0 {
					continue
				}
				add(chessProgram{moves: allMoves, reprice: func(by move, from, to, price int) int {
					if by == m && to != noColour && (from != to) == differ {
						return price + change
					}
					return price
				}}, "misprices the move %v by %d if colours differ is %v", m, change, differ)
			}
		}
	}
	for k, m := range fourSteps {
		add(chessProgram{moves: slices.Concat(fourSteps[:k], fourSteps[k+1:])}, "never steps %v", m)
	}
	for dx := -3; dx <= 3; dx++ {
		for dy := -3; dy <= 3; dy++ {
			if far := (move{dx, dy}); far.steps() == 3 && dx >= 0 && dy >= 0 {
				add(chessProgram{moves: append(allMoves[:12:12], far)}, "can also jump %v", far)
			}
		}
	}
	for colour := range 2 {
		add(chessProgram{spell: func(int) int { return colour }}, "always casts colour %d", colour)
		add(chessProgram{reprice: func(_ move, from, to, price int) int {
			if from == colour && to == 1-colour {
				return 0
			}
			return price
		}}, "leaves colour %d for nothing", colour)
	}
	add(chessProgram{reprice: func(_ move, from, _, price int) int {
		if from == noColour {
			return 0
		}
		return price
	}}, "leaves a spell's cell for nothing")
	add(chessProgram{twoSpells: true}, "casts two spells in a row")
	add(chessProgram{wraps: true}, "steps from the end of a row to the next")
	add(chessProgram{moves: allMoves, wraps: true}, "jumps from the end of a row to the next")
}

func wrongChessGoals(add addChess) {
	type lookup = func(up, left int) int
	blankGoal := func(name string, answer func(cost, colour lookup) int) {
		add(chessProgram{finish: func(cost, colour lookup) int {
			if colour(0, 0) != noColour {
				return cost(0, 0)
			}
			return answer(cost, colour)
		}}, "at a blank goal, %s", name)
	}
	from := func(cost, colour lookup, up, left int) int {
		if colour(up, left) == noColour {
			return unreached
		}
		return cost(up, left) + 2
	}
	blankGoal("gives up", func(_, _ lookup) int { return unreached })
	blankGoal("pays nothing", func(cost, _ lookup) int { return cost(0, 0) - 2*(1-cost(0, 0)/unreached) })
	blankGoal("comes from a spell's cell", func(cost, _ lookup) int { return min(cost(0, 1), cost(1, 0)) + 2 })
	for up := range 2 {
		left := 1 - up
		blankGoal(fmt.Sprint("comes only from side ", up), func(cost, colour lookup) int { return from(cost, colour, up, left) })
		blankGoal(fmt.Sprint("prefers side ", up), func(cost, colour lookup) int {
			if colour(up, left) != noColour {
				return from(cost, colour, up, left)
			}
			return cost(0, 0)
		})
		blankGoal(fmt.Sprint("comes from a spell's cell on side ", up), func(cost, _ lookup) int { return min(cost(0, 0), cost(up, left)+2) })
	}
	for _, jump := range [][2]int{{2, 0}, {1, 1}, {0, 2}} {
		blankGoal(fmt.Sprint("jumps onto it from ", jump), func(cost, colour lookup) int { return min(cost(0, 0), from(cost, colour, jump[0], jump[1])) })
		add(chessProgram{finish: func(cost, colour lookup) int {
			if colour(0, 0) == noColour && cost(0, 0) == unreached {
				return from(cost, colour, jump[0], jump[1])
			}
			return cost(0, 0)
		}}, "as a last resort, jumps onto a blank goal from %v", jump)
	}
	add(chessProgram{finish: func(cost, colour lookup) int {
		if cost(0, 0) == unreached && colour(0, 0) == noColour && max(colour(0, 1), colour(1, 0)) != noColour {
			return -3
		}
		return cost(0, 0)
	}}, "adds 2 to its infinity beside a blank goal")
	for _, blank := range []bool{false, true} {
		add(chessProgram{finish: func(cost, colour lookup) int {
			if cost(0, 0) == unreached && blank == (colour(0, 0) == noColour) {
				return unreached - 1
			}
			return cost(0, 0)
		}}, "prints its infinity if a blank goal is %v", blank)
	}
	add(chessProgram{finish: func(cost, _ lookup) int { return cmp.Or(cost(0, 0), -1) }}, "takes 0 for unreached")
}

func wrongChessReadings(add addChess) {
	hasGoal := func(b *chessBoard) bool {
		return slices.ContainsFunc(b.cells, func(c [3]int) bool { return c[0] == b.m && c[1] == b.m })
	}
	for colour := range 2 {
		add(chessProgram{misread: func(b *chessBoard) { b.cells = append(b.cells, [3]int{1, 1, colour}) }}, "starts on colour %d", colour)
		add(chessProgram{misread: func(b *chessBoard) {
			if !hasGoal(b) {
				b.cells = append(b.cells, [3]int{b.m, b.m, colour})
			}
		}}, "takes a blank goal for colour %d", colour)
	}
	add(chessProgram{misread: func(b *chessBoard) { b.cells = append(b.cells, [3]int{1, 1, b.cells[0][2]}) }}, "starts on the first colour listed")
	add(chessProgram{misread: func(b *chessBoard) { b.cells = b.cells[1:] }}, "drops the first cell")
	add(chessProgram{misread: func(b *chessBoard) { b.cells = b.cells[:len(b.cells)-1] }}, "drops the last cell")
	add(chessProgram{misread: func(b *chessBoard) {
		if last := b.cells[len(b.cells)-1]; hasGoal(b) && last[0]+last[1] < 2*b.m {
			b.cells = slices.DeleteFunc(b.cells, func(c [3]int) bool { return c[0]+c[1] == 2*b.m })
		}
	}}, "looks for the goal on the last line")
	add(chessProgram{misread: func(b *chessBoard) {
		if b.m == 1 {
			b.m = 3
		}
	}}, "never tests whether the start is the goal")
	add(chessProgram{moves: allMoves, search: sweeps(1, false)}, "relaxes the list once")
}

// wrongChessAtScale gives the programs that only a large board exposes.
func wrongChessAtScale() map[string]chessProgram {
	programs := map[string]chessProgram{}
	add := func(p chessProgram, format string, args ...any) { programs[fmt.Sprintf(format, args...)] = p }
	for _, infinity := range []int{255, 1000, 2000, 2800, 2997} {
		add(chessProgram{finish: func(cost, _ func(int, int) int) int {
			return cost(0, 0) + cost(0, 0)/infinity*unreached
		}}, "takes %d for infinity", infinity)
	}
	add(chessProgram{misread: func(b *chessBoard) { b.cells = b.cells[:min(len(b.cells), 999)] }}, "has room for 999 cells")
	for axis := range 2 {
		add(chessProgram{misread: func(b *chessBoard) {
			b.cells = slices.DeleteFunc(b.cells, func(c [3]int) bool { return c[axis] == 100 && c[1-axis] < 99 })
		}}, "has room for 99 along axis %d", axis)
	}
	byRows := func(b *chessBoard) {
		slices.SortFunc(b.cells, func(p, q [3]int) int { return slices.Compare(p[:], q[:]) })
	}
	add(chessProgram{moves: allMoves, search: sweeps(500, false)}, "relaxes the list 500 times")
	add(chessProgram{moves: allMoves, search: sweeps(300, false), misread: byRows}, "relaxes the rows 300 times")
	add(chessProgram{moves: allMoves, search: sweeps(50, true), misread: byRows}, "relaxes the rows to and fro 50 times")
	for _, order := range permutations(fourSteps) {
		for _, flags := range []bool{false, true} {
			add(chessProgram{moves: order, search: queueing{take: "oldest", flags: flags, slots: 100_000}.search}, "has 100,000 slots (%v, flags %v)", order, flags)
		}
	}
	add(chessProgram{moves: slices.Concat(eightJumps, fourSteps), search: queueing{take: "oldest", flags: true, slots: 100_000}.search}, "has 100,000 slots for jumps")
	add(chessProgram{moves: allMoves, search: queueing{take: "oldest", flags: true, slots: 75_000}.search}, "has 75,000 slots for steps and then jumps")
	add(chessProgram{moves: allMoves, search: queueing{take: "oldest", ties: true, slots: 1e6}.search}, "queues ties between jumps")
	add(chessProgram{search: queueing{take: "oldest", ties: true, slots: 1e6}.search}, "queues ties between steps")
	add(chessProgram{search: backtracking(false, 3e6)}, "backtracks")
	add(chessProgram{search: backtracking(true, 3e6)}, "backtracks through ties")
	return programs
}
