# Partial scores: choose as few vertices as you can so that every edge of a tree has one at an end.
# A cover that is too large still earns a share of the test.
format: 2
title: Cover
limits: {time: 1s, memory: 256MB}

input: |
  n
  repeat n-1: u v
constraints: |
  2 <= n <= 1e5
  1 <= u, v <= n
  tree(u, v)

reference: solutions/leaves.cpp
checker: checker.cpp
partial: true

# Python solutions get three times as long.
languages:
  python: {time_factor: 3}

subtasks:
  - name: small
    score: 40
    scoring: sum      # each test earns its own share
    where: n <= 10
  - name: full
    score: 60
    scoring: min      # the least share of any test counts

tests:
  - name: example
    sample: true
    input: |
      4
      1 2
      2 3
      2 4
  - name: small
    where: n = 10
    shape: [path, star, binary, caterpillar]
  - name: large
    shape: [path, star, binary, uniform]

solutions:
  solutions/leaves.cpp: AC
  solutions/leaves.py: AC
  solutions/matching.py: {score: 50}
  solutions/first-half.py: WA
