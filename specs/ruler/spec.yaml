# Output only: contestants get the inputs, and hand in one file for each. Put n marks on a ruler so
# that no two pairs of them are the same distance apart. A shorter ruler earns more.
format: 2
title: Ruler
kind: output-only

input: n
constraints: 2 <= n <= 9

# The reference writes the best answers that the jury knows. Without one, give each test its own.
reference: solutions/search.cpp
checker: checker.cpp
partial: true

# The sample is numbered last, so the files to hand in are 01.out to 05.out.
tests:
  - {name: example, sample: true, input: 4}
  - {name: five, input: 5}
  - {name: six, input: 6}
  - {name: seven, input: 7}
  - {name: eight, input: 8}
  - {name: nine, input: 9}

# A solution is a folder or a zip of outputs, or a program that writes them.
solutions:
  solutions/search.cpp: AC
  solutions/best: AC
  solutions/by-hand: {score: 36}
