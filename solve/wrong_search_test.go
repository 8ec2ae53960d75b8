package solve_test

import "slices"

const unreached = 1 << 30

// arrival is a cell, the colour stood on there, and what it cost to come.
type arrival struct{ cell, under, cost int }

// maze is a problem as a contestant's program sees it.
type maze struct {
	cells      int
	start      arrival
	goal       int
	neighbours func(from arrival) []arrival
	// order lists the cells that are worth relaxing, as a program would loop over them.
	order []int
}

// search gives the cost of each cell, or nil for a program that crashes or runs out of time.
type search func(g maze) []int

func (g maze) costs() []int {
	costs := slices.Repeat([]int{unreached}, g.cells)
	costs[g.start.cell] = 0
	return costs
}

// queueing describes a search with a queue, and what it gets wrong.
type queueing struct {
	// take is "cheapest", "dearest", "oldest" or "newest". With "deque", free moves go first.
	take string
	// A cell is never improved once it is queued, or once it is taken, or is never queued twice.
	closeOnPush, closeOnPop, pushOnce bool
	// The search ends when the goal is first queued, or first taken.
	stopOnPush, stopOnPop bool
	// flags keeps a cell out of the queue while it is there.
	flags bool
	// ties queues a move that improves nothing, unless the move is free.
	ties bool
	// slots is the number of pushes that the program survives; 0 is any number.
	slots int
}

func (q queueing) pick(queue []arrival) int {
	best := 0
	switch q.take {
	case "newest":
		best = len(queue) - 1
	case "cheapest", "dearest":
		for k, a := range queue {
			if q.take == "cheapest" && a.cost < queue[best].cost || q.take == "dearest" && a.cost > queue[best].cost {
				best = k
			}
		}
	}
	return best
}

func (q queueing) search(g maze) []int {
	costs, under := g.costs(), make([]int, g.cells)
	queued, pushed, closed := make([]bool, g.cells), make([]bool, g.cells), make([]bool, g.cells)
	under[g.start.cell], pushed[g.start.cell] = g.start.under, true
	pushes := 0
	for queue := []arrival{g.start}; len(queue) > 0; {
		k := q.pick(queue)
		at := queue[k].cell
		if k == 0 {
			queue = queue[1:]
		} else {
			queue = slices.Delete(queue, k, k+1)
		}
		if q.stopOnPop && at == g.goal {
			break
		}
		if q.closeOnPop && closed[at] {
			continue
		}
		queued[at], closed[at] = false, true
		for _, to := range g.neighbours(arrival{at, under[at], costs[at]}) {
			better := to.cost < costs[to.cell] || q.ties && to.cost == costs[to.cell] && to.cost > costs[at]
			if !better || q.closeOnPush && pushed[to.cell] || q.closeOnPop && closed[to.cell] {
				continue
			}
			costs[to.cell], under[to.cell] = to.cost, to.under
			if q.stopOnPush && to.cell == g.goal {
				return costs
			}
			if q.flags && queued[to.cell] || q.pushOnce && pushed[to.cell] {
				continue
			}
			if pushes++; q.slots > 0 && pushes >= q.slots {
				return nil
			}
			queued[to.cell], pushed[to.cell] = true, true
			if q.take == "deque" && to.cost == costs[at] {
				queue = slices.Insert(queue, 0, to)
			} else {
				queue = append(queue, to)
			}
		}
	}
	return costs
}

// sweeps relaxes the cells in the program's order a fixed number of times, perhaps
// turning back after each.
func sweeps(rounds int, turning bool) search {
	return func(g maze) []int {
		costs, under, order := g.costs(), make([]int, g.cells), slices.Clone(g.order)
		under[g.start.cell] = g.start.under
		// Relaxing a cell again at the same cost would change nothing.
		relaxedAt := slices.Repeat([]int{unreached}, g.cells)
		for range rounds {
			for _, at := range order {
				if costs[at] == relaxedAt[at] {
					continue
				}
				relaxedAt[at] = costs[at]
				for _, to := range g.neighbours(arrival{at, under[at], costs[at]}) {
					if to.cost < costs[to.cell] {
						costs[to.cell], under[to.cell] = to.cost, to.under
					}
				}
			}
			if turning {
				slices.Reverse(order)
			}
		}
		return costs
	}
}

// memoised stores the cost to the goal that it found with the current route shut.
func memoised(g maze) []int {
	memo, onRoute := map[[2]int]int{}, make([]bool, g.cells)
	var toGoal func(at arrival) int
	toGoal = func(at arrival) int {
		least, known := memo[[2]int{at.cell, at.under}]
		if known || at.cell == g.goal {
			return least
		}
		least, onRoute[at.cell] = unreached, true
		for _, to := range g.neighbours(arrival{at.cell, at.under, 0}) {
			if !onRoute[to.cell] {
				least = min(least, to.cost+toGoal(to))
			}
		}
		memo[[2]int{at.cell, at.under}], onRoute[at.cell] = least, false
		return least
	}
	costs := g.costs()
	costs[g.goal] = toGoal(g.start)
	return costs
}

// backtracking tries every route that is cheaper than the best, within a budget of calls.
// With records it also drops a route that is dearer than an earlier one to the same cell.
func backtracking(records bool, calls int) search {
	return func(g maze) []int {
		costs, onRoute, left := g.costs(), make([]bool, g.cells), calls
		var visit func(at arrival)
		visit = func(at arrival) {
			if left--; left < 0 || onRoute[at.cell] || at.cost >= costs[g.goal] || records && at.cost > costs[at.cell] {
				return
			}
			costs[at.cell], onRoute[at.cell] = min(costs[at.cell], at.cost), true
			for _, to := range g.neighbours(at) {
				visit(to)
			}
			onRoute[at.cell] = false
		}
		if visit(g.start); left < 0 {
			return nil
		}
		return costs
	}
}

func permutations[T any](items []T) [][]T {
	if len(items) <= 1 {
		return [][]T{items}
	}
	var all [][]T
	for k, first := range items {
		for _, rest := range permutations(slices.Concat(items[:k], items[k+1:])) {
			all = append(all, append([]T{first}, rest...))
		}
	}
	return all
}
