# Keep an array under two operations: "1 l r x" adds x to a[l..r], and "2 l r" asks for their sum.
#
# A template for a problem with range queries of several kinds.
title: Terraces
limits: {time: 1s, memory: 256MB}

# A line with "|" has alternatives. Each starts with its own tag, a number or a quoted word.
input: |
  n q
  a[n]
  repeat q: 1 l r x | 2 l r

# A constraint applies to the lines that have its names, so l and r are bounded once.
constraints: |
  1 <= n, q <= 2e5
  -1e6 <= a, x <= 1e6
  1 <= l <= r <= n

# The first writes the answers, and every build checks that the second agrees.
reference: [solutions/fenwick.cpp, solutions/segment-tree.cpp]

# A test counts towards every subtask whose constraints it meets.
subtasks:
  - {name: small, score: 30, where: "n, q <= 1000"}
  - {name: single, score: 20, where: l = r}
  - {name: full, score: 50}

# Sizes that a test leaves open are as large as they can be. A map gives each name its own
# shape; the shape of l is that of the ranges.
tests:
  - name: example
    sample: true
    input: |
      5 5
      3 -1 4 1 5
      2 1 5
      1 2 4 10
      2 4 5
      1 1 2 -3
      2 2 2
    output: |
      12
      16
      6

  - name: one-element
    where: n = 1 and q = 20
  - name: one-query
    where: n = 3 and q = 1
    shape: mix(0, 1)
  - name: tiny
    where: n = 8 and q = 40 and -9 <= a, x <= 9
  - name: small
    subtask: small
    shape: [uniform, short, nested]
  - name: small-extremes
    subtask: small
    shape: {l: long, a: extremes, x: extremes}

  - name: single
    subtask: single
    shape: {a: extremes, x: extremes}
  - name: single-heap
    subtask: single
    where: n = 2 and q = 20000 and x = 1e6

  - name: large
    shape: [uniform, long]
  - name: highest
    where: a, x = 1e6
    shape: full + mix(99, 1)
  - name: lowest
    where: n = 2^17 + 1 and a, x = -1e6
    shape: suffix + mix(9, 1)

# "setter judge" checks that each of these does as it says.
solutions:
  solutions/fenwick.cpp: AC
  solutions/segment-tree.cpp: AC
  solutions/loops.cpp: {passes: [small, single]}
  solutions/int-waiting.cpp: {passes: [small, single]}
  solutions/overwrite.cpp: {passes: [single]}
  solutions/short-fenwick.cpp: WA
