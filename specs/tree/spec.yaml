# Find the shortest walk along every edge of a weighted tree; it may start and end anywhere.
#
# A template for a problem on a tree.
title: Sweeping the Park
limits: {time: 1s, memory: 256MB}

# For a list of parents instead, write "p[2..n]" here and "1 <= p < i" below.
input: |
  n
  repeat n-1: u v w

# The vertices are the range of u and v, so "0 <= u, v < n" works too.
constraints: |
  1 <= n <= 2e5
  1 <= u, v <= n
  1 <= w <= 1e9
  tree(u, v)

# The first writes the answers, and every build checks that the second agrees.
reference: [solutions/peel.cpp, solutions/two-searches.cpp]

# A test counts towards every subtask whose constraints it meets.
subtasks:
  - {name: small, score: 30, where: n <= 1000}
  - {name: unit, score: 30, where: w = 1}
  - {name: full, score: 40}

# Sizes that a test leaves open are as large as they can be. A list of shapes makes a test
# of each. Vertices are relabelled and edges shuffled, unless a shape says relabel=no.
tests:
  - name: example
    sample: true
    input: |
      6
      1 2 3
      2 3 4
      2 4 6
      1 5 1
      5 6 1
    output: 19
  - name: no-path
    sample: true
    input: |
      1
    output: 0

  - name: one-path
    where: n = 2 and w = 1e9
  - name: tiny
    size: small
    where: n >= 5 and w <= 9
    count: 2
  - name: small
    subtask: small
    shape: [uniform, star, caterpillar, spider]
  - name: small-skewed
    subtask: small
    shape: {u: kary, w: log-uniform}
  - name: small-unit
    subtask: small
    where: w = 1
    shape: [uniform, binary]

  - name: unit
    subtask: unit
    shape: [deep, star]

  - name: large
    shape: [uniform, broom]
  - name: large-skewed
    shape: {u: shallow, w: log-uniform}
  - name: longest
    where: w = 1e9
    shape: path(relabel=no)

# "setter judge" checks that each of these does as it says.
solutions:
  solutions/peel.cpp: AC
  solutions/two-searches.cpp: AC
  solutions/every-start.cpp: {passes: [small]}
  solutions/int-total.cpp: {passes: [unit]}
  solutions/most-steps.cpp: {passes: [unit]}
  solutions/from-first.cpp: WA
  solutions/through-root.cpp: WA
