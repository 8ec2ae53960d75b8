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
      2 2 0
      3 3 0
      4 3 1
      1 4 0
    output: 6
  - name: staircase
    shape: staircase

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
