# Two passes: a solution first writes a number as bits, and then, run afresh, reads it back from
# those bits, which may have been reversed on the way.
title: Relay
limits: {time: 1s, memory: 256MB}

# This is the input of the first pass. The checker writes that of the second.
input: |
  "send" x
constraints: |
  0 <= x < 2^30

reference: solutions/marked.cpp
checker: checker.cpp
protocol: kattis
passes: 2

tests:
  - name: example
    sample: true
    input: send 5
  - name: zero
    where: x = 0
  - name: largest
    where: x = 2^30 - 1
  - name: random
    count: 5

solutions:
  solutions/marked.cpp: AC
  solutions/marked.py: AC
  solutions/plain.py: WA
