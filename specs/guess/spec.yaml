# Interactive: read n, then find the hidden x in 1..n. Print "? y" to be told whether x is "<", ">"
# or "=" y, at most 30 times, and end with "! x".
title: Guess
limits: {time: 1s, memory: 256MB}

# The interactor reads the input. The solution never sees it.
input: |
  n x
constraints: |
  1 <= x <= n <= 1e9

reference: solutions/halve.cpp
interactor: interactor.cpp

subtasks:
  - name: small
    score: 20
    where: n <= 30
  - name: full
    score: 80

tests:
  - name: example
    sample: true
    input: |
      10 7
  - name: one
    input: |
      1 1
  - name: small-first
    where: n = 30 and x = 1
  - name: small-last
    where: n = 30 and x = 30
  - name: first
    where: n = 1e9 and x = 1
  - name: last
    where: n = 1e9 and x = 1e9
  - name: random
    where: n = 1e9
    count: 4

solutions:
  solutions/halve.cpp: AC
  solutions/halve.py: AC
  solutions/count-up.py: {passes: [small]}
  solutions/never-last.py: WA
