# Print two different positions i and j with a[i] + a[j] = s, in either order, or -1 if there are none.
# Many outputs are right, so a checker of our own judges them.
title: Pair
limits: {time: 1s, memory: 256MB}

input: |
  n s
  a[n]
constraints: |
  2 <= n <= 2e5
  2 <= s <= 2e9
  1 <= a <= 1e9

reference: solutions/sort.cpp
checker: checker.cpp

subtasks:
  - name: small
    score: 30
    where: n <= 1000
  - name: full
    score: 70

tests:
  - name: several
    sample: true
    input: |
      5 9
      2 7 4 5 1
    output: 1 2
  - name: half                 # 3 + 3 = 6, but there is only one 3
    sample: true
    input: |
      3 6
      3 1 4
    output: -1
  - name: least
    input: |
      2 2
      1 1
  - name: most
    input: |
      3 2000000000
      1000000000 999999999 1000000000
  - name: half-only
    input: |
      4 2000000000
      1 1000000000 999999999 2
  - name: small-dense
    subtask: small
    where: a <= 1e5 and 5e4 <= s <= 15e4
    count: 2
    want: answer > 0
  - name: small-none
    subtask: small
    want: answer = -1
  - name: large
    where: 5e8 <= s <= 15e8
    count: 2
    want: answer > 0
  - name: large-equal
    where: a <= 2 and s = 4
  - name: large-none
    where: s = 2e9
    want: answer = -1

solutions:
  solutions/sort.cpp: AC
  solutions/dictionary.py: AC
  solutions/every-pair.cpp: {passes: [small]}
  solutions/same-twice.py: WA
