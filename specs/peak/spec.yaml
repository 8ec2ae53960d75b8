# A function-call problem: solutions have no main. They define find_peak, and may call height.
title: Peak
limits: {time: 1s, memory: 256MB}

# The grader reads the input, calls the solution and prints the output.
input: |
  n
  a[n]
constraints: |
  1 <= n <= 1e5
  1 <= a <= 1e9
  distinct(a)

# Each solution is compiled with its language's files.
grader:
  cpp: [grader.cpp, peak.h]
  python: [grader.py]
# Contestants get these, to try their solutions.
attachments: [peak.h, grader.cpp, grader.py]
reference: solutions/halve.cpp

subtasks:
  - name: small
    score: 30
    where: n <= 40
  - name: full
    score: 70

tests:
  - name: example
    sample: true
    input: |
      5
      2 7 4 1 9
  - name: small
    where: n = 40
    shape: [sorted, reversed, uniform]
  - name: one
    where: n = 1
  - name: large
    shape: [sorted, reversed, uniform]

solutions:
  solutions/halve.cpp: AC
  solutions/halve.py: AC
  solutions/climb.cpp: {passes: [small]}
  solutions/downhill.cpp: WA
