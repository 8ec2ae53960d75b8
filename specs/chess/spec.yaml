# Walk from (1,1) to (m,m), always standing on a colour; print the fewest coins, or -1. A move
# costs 1 between different colours, and a spell colours the next, blank, cell for 2, but not
# twice in a row. After NOIP 2017, junior group, problem 3.
name: chess
title: Chess
limits: {time: 1s, memory: 256MB}
files: chess
seed: 2017

input: |
  m n
  repeat n: x y c
constraints: |
  1 <= m <= 100
  1 <= n <= 1000
  1 <= x, y <= m
  0 <= c <= 1
  distinct(x, y)
  some(x = 1 and y = 1)

board:
  cells: x y c
  size: m m
  moves: listed
  jump: 1
  cost: {same: 0, different: 1, jump: 2}

# The first writes the answers, and every build checks them against the other two.
reference: [builtin:chess, builtin:chess-spfa, builtin:chess-dfs]

subtasks:
  - name: tiny
    score: 30
    scoring: sum
    where: m <= 5 and n <= 10
  - name: small
    score: 30
    scoring: sum
    where: m <= 20 and n <= 200
  - name: full
    score: 40
    scoring: sum

tests:
  - name: example
    sample: true
    input: |
      4 6
      1 1 1
      1 2 1
      1 4 0
      2 2 0
      3 3 0
      4 3 1
    output: 6
  - name: example-stuck
    sample: true
    input: |
      4 8
      1 1 1
      1 4 1
      2 3 1
      2 4 1
      3 2 1
      3 3 0
      4 1 0
      4 3 1
    output: -1

  # A board has only one goal, so each way of reaching it, or just failing to, needs a test.
  - name: one-cell
    subtask: tiny
    input: |
      1 1
      1 1 1
  - name: two-spells
    subtask: tiny
    input: |
      2 1
      1 1 0
  - name: goal-two-away
    subtask: tiny
    input: |
      3 4
      1 1 1
      3 1 0
      2 2 1
      1 3 0
  - name: goal-three-away
    subtask: tiny
    input: |
      5 10
      1 1 1
      1 3 1
      4 1 1
      1 4 0
      5 5 1
      2 5 1
      1 2 1
      2 1 0
      4 3 0
      5 2 1
  - name: goal-cheaper-from-left
    subtask: tiny
    input: |
      2 3
      1 1 1
      1 2 0
      2 1 1
  - name: goal-cheaper-from-above
    subtask: tiny
    input: |
      2 3
      2 1 1
      1 2 0
      1 1 0
  - name: goal-dearer-from-above
    subtask: tiny
    input: |
      5 10
      5 4 1
      2 5 1
      3 1 1
      4 2 0
      3 3 0
      3 2 0
      1 1 0
      1 2 0
      2 4 0
      4 5 0
  - name: goal-behind-detour
    subtask: tiny
    input: |
      5 10
      3 5 0
      4 1 1
      5 3 0
      5 4 1
      2 2 0
      1 4 1
      2 4 1
      1 1 0
      5 1 1
      3 2 0
  # The cheapest route is not the one with the fewest moves.
  - name: cycle
    subtask: tiny
    input: |
      3 4
      2 2 0
      1 2 0
      2 3 0
      1 1 1
  - name: late-and-cheap
    subtask: tiny
    input: |
      5 9
      4 5 0
      1 1 1
      3 4 0
      3 3 0
      4 3 0
      3 1 0
      4 1 0
      3 5 0
      4 2 0
  - name: late-at-goal
    subtask: tiny
    input: |
      5 10
      3 3 1
      2 1 1
      5 2 1
      5 5 0
      5 1 0
      5 4 0
      1 1 0
      3 5 0
      3 1 0
      4 5 1
  - name: free-detour
    subtask: tiny
    input: |
      4 9
      4 1 0
      3 1 1
      1 4 1
      2 2 1
      1 1 1
      4 4 1
      4 3 1
      4 2 0
      2 4 1
  # The route must turn back.
  - name: step-left
    subtask: tiny
    input: |
      5 10
      5 4 0
      1 5 1
      5 1 1
      3 5 1
      3 4 1
      3 1 0
      1 1 1
      5 2 1
      1 2 1
      1 3 1
  - name: jump-left
    subtask: tiny
    input: |
      5 10
      4 2 0
      1 4 1
      5 4 0
      3 3 0
      1 5 1
      5 3 1
      2 5 1
      1 2 0
      3 5 1
      1 1 1
  - name: jump-up
    subtask: tiny
    input: |
      5 10
      4 1 1
      5 1 1
      3 1 1
      4 3 0
      2 5 1
      1 1 1
      2 3 1
      1 5 0
      3 5 1
      5 5 1

  - name: small-dense
    subtask: small
    shape: sparse(0.5)
    count: 2
    want: answer > 0
  - name: small-thin
    subtask: small
    shape: sparse(0.35) + blank(goal)
    want: answer > 0
  - name: small-winding
    subtask: small
    shape: [walk + gaps + blank(goal), spiral + gaps + order(columns), staircase + transpose]
    want: answer > 0
  - name: small-alternating
    subtask: small
    shape: checkerboard + order(rows)
  - name: small-free
    subtask: small
    shape: snake + recolour(solid)
    want: answer = 0
  - name: small-sealed
    subtask: small
    shape: [solid + seal(goal), maze(loops=0.3) + gaps + blank(goal) + seal(goal)]
    want: answer = -1

  # Every cell after the first costs 3: no answer is larger.
  - name: dearest
    subtask: full
    shape: staircase + order(far)
    want: answer = 2997
  # These overflow a queue of 100,000 slots that does not wrap.
  - name: ladder
    subtask: full
    shape: [ladder, ladder(share=0.9) + transpose + blank(goal) + order(rows), ladder(jumps) + order(near)]
  # A full board, with very many cheapest routes.
  - name: alternating
    subtask: full
    shape: checkerboard + recolour(swap) + order(rows)
  # Twelve ways across a blank from every cell.
  - name: most-jumps
    subtask: full
    shape: [lattice, lattice + recolour(solid) + blank(goal) + order(reversed)]
  - name: patches
    subtask: full
    shape: uniform + blank(goal)
  - name: dense
    subtask: full
    where: m = 50
    shape: sparse(0.4)
    want: answer > 0
  - name: thin
    subtask: full
    where: m = 54
    shape: sparse(0.343)
    want: answer > 0
  - name: band
    subtask: full
    shape: diagonal(width=4) + gaps(0.9) + recolour(patches)
  # Long routes that need every move, some of them along the edges.
  - name: winding
    subtask: full
    where: n = 1000
    shape: [walk + gaps, walk + gaps(0.8) + blank(goal), spiral + gaps + order(far), mixed]
    want: answer > 200
  - name: maze
    subtask: full
    where: m = 53
    shape: maze(loops=0.1) + gaps(0.3)
  - name: sealed
    subtask: full
    shape: [solid + recolour(swap) + seal(goal), mixed + blank(goal) + seal(goal), maze(loops=0.2) + blank(goal) + seal(middle)]
    want: answer = -1
  - name: alone
    subtask: full
    where: n = 1
    want: answer = -1

solutions:
  solutions/dijkstra.cpp: AC
  solutions/dijkstra.py: AC
  solutions/goal-after-spell.cpp: WA
  solutions/closes-cells.cpp: WA
  solutions/short-queue.cpp: RE
  solutions/eight-edges.cpp: RE
  solutions/requeues-ties.cpp: [TLE, MLE]
  solutions/prints-infinity.cpp: WA
  solutions/overwrites-blank.cpp: WA
  solutions/memoised.cpp: WA
  solutions/backtracking.cpp: TLE
  solutions/no-blank-goal.cpp: WA
  solutions/two-spells.cpp: WA
  solutions/right-and-down.cpp: WA
