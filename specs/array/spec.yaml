# Count the pairs i < j with |a[i] - a[j]| <= d, in each of T cases.
#
# A template for an array problem with many cases in a file.
title: Close Pairs
limits: {time: 1s, memory: 256MB}

# This looks like the input file. What is indented under "repeat" comes T times.
input: |
  T
  repeat T:
    n d
    a[n]

# Every number needs both bounds. sum(n) is taken over the whole file.
constraints: |
  1 <= T <= 1e4
  1 <= n <= 2e5
  sum(n) <= 2e5
  0 <= d <= 2e9
  -1e9 <= a <= 1e9

# The first writes the answers, and every build checks that the second agrees.
reference: [solutions/window.cpp, solutions/search.cpp]

# A test counts towards every subtask whose constraints it meets.
subtasks:
  - {name: small, score: 30, where: sum(n) <= 2000}
  - {name: equal, score: 20, where: d = 0}
  - {name: full, score: 50}

# Sizes that a test leaves open are as large as they can be. "setter shapes" lists the shapes.
tests:
  - name: example
    sample: true
    input: |
      3
      5 2
      4 1 7 3 4
      1 0
      -6
      4 0
      5 -5 5 5
    output: |
      4
      0
      3

  - name: smallest
    size: min
  - name: tiny
    subtask: small
    where: T = 400 and d <= 4 and -3 <= a <= 3
    shape: many-tiny
  - name: singles
    subtask: small
    where: T = 2000
  - name: every-small
    subtask: small
    where: d <= 2 and -1 <= a <= 1
    shape: every-small
  - name: small
    subtask: small
    where: T = 1
    shape: [uniform, log-uniform]
  - name: small-extremes
    subtask: small
    where: T = 10 and d >= 2e9 - 1
    shape: {a: extremes}
  - name: small-equal
    subtask: small
    where: T = 20 and d = 0
    shape: {a: few}

  - name: equal-many
    subtask: equal
    shape: {a: extremes(margin=1)}
  - name: equal-all
    subtask: equal
    where: T = 1
    shape: {a: constant}
  - name: equal-hash
    subtask: equal
    where: T = 1
    shape: {a: anti-hash}

  - name: many
  - name: several
    where: T = 7 and d <= 20
    shape: {a: narrow(width=100)}
  - name: widest
    where: T = 1 and d = 2e9
    shape: {a: uniform + sorted}
  - name: reversed
    where: T = 1 and d <= 1e6
    shape: {a: log-uniform + reversed}
  - name: quicksort
    where: T = 1
    shape: {a: anti-quicksort}

# "setter judge" checks that each of these does as it says.
solutions:
  solutions/window.cpp: AC
  solutions/search.cpp: AC
  solutions/every-pair.cpp: {passes: [small]}
  solutions/quicksort.cpp: TLE
  solutions/hash-table.cpp: {passes: [small]}
  solutions/int-count.cpp: {passes: [small]}
  solutions/int-sum.cpp: WA
  solutions/stale.cpp: WA
