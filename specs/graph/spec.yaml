# Find the cheapest route from town 1 to town n on two-way roads, or -1; one road may be
# taken at half its toll, rounded down.
#
# A template for a problem on a weighted graph.
title: Toll Voucher
limits: {time: 1s, memory: 256MB}

input: |
  n m
  repeat m: u v w

# simple(u, v) forbids loops and repeated roads. Add connected(u, v) to promise a route.
# For one-way roads, write "u != v" and "distinct(u, v)" in its place.
constraints: |
  2 <= n <= 1e5
  0 <= m <= 2e5
  1 <= u, v <= n
  1 <= w <= 1e9
  simple(u, v)

# The first writes the answers, and every build checks that the second agrees.
reference: [solutions/both-ends.cpp, solutions/two-layers.cpp]

# A test counts towards every subtask whose constraints it meets.
subtasks:
  - {name: small, score: 30, where: n <= 100}
  - {name: unit, score: 20, where: w = 1}
  - {name: full, score: 50}

# Sizes that a test leaves open are as large as its shape allows. "want" draws a test again
# until its answer is of the right kind.
tests:
  - name: example
    sample: true
    input: |
      4 4
      1 2 4
      2 3 4
      3 4 4
      1 4 15
    output: 7
  - name: cut-off
    sample: true
    input: |
      3 1
      1 2 5
    output: -1

  - name: no-roads
    where: n = 2 and m = 0
  - name: one-road
    where: n = 2 and w = 1
  - name: tiny
    where: n = 7 and m = 10 and w <= 20
    want: answer > 10
    count: 2
  - name: small
    subtask: small
    shape: [sparse, complete, grid, cycle]
    want: answer > 0
  - name: small-bounds
    subtask: small
    shape: {u: deep(relabel=no), w: extremes}
  - name: small-skewed
    subtask: small
    shape: {u: deep(relabel=no), w: log-uniform}

  - name: unit
    subtask: unit
    shape: grid(relabel=no)
  - name: unit-apart
    subtask: unit
    shape: components(2)
    want: answer = -1

  - name: large
    shape: [connected, dense, deep(relabel=no)]
  - name: longest
    where: w = 1e9
    shape: path(relabel=no)
  - name: queue
    shape: [anti-spfa, anti-spfa(grid)]

# "setter judge" checks that each of these does as it says.
solutions:
  solutions/both-ends.cpp: AC
  solutions/two-layers.cpp: AC
  solutions/spfa.cpp: {passes: [small, unit]}
  solutions/no-skip.cpp: {passes: [small, unit]}
  solutions/small-infinity.cpp: {passes: [small, unit]}
  solutions/greedy.cpp: {passes: [unit]}
  solutions/round-up.cpp: WA
