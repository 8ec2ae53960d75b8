# Sum, over every suffix of S but S itself, the length of its longest common prefix with S.
#
# A template for a problem on a string.
title: Echoes
limits: {time: 1s, memory: 256MB}

# To give the length first, add a line "n" here and "len(S) = n" below.
input: |
  S

# "in" makes S a string. Every string needs a bounded length.
constraints: |
  S in [a-z]
  1 <= len(S) <= 5e5

# The first writes the answers, and every build checks that the second agrees.
reference: [solutions/z.cpp, solutions/borders.cpp]

# A test counts towards every subtask whose constraints it meets.
subtasks:
  - {name: short, score: 30, where: len(S) <= 1000}
  - {name: binary, score: 30, where: "S in [ab]"}
  - {name: full, score: 40}

# A length that a test leaves open is as large as it can be. A list of shapes makes a test
# of each. Uniform strings have almost no repeats, so most tests need a shape.
tests:
  - name: example
    sample: true
    input: |
      abacaba
    output: 5
  - name: one-letter
    sample: true
    input: |
      zzzz
    output: 6

  - name: shortest
    size: min
  - name: shortest-binary
    subtask: binary
    size: min
  - name: tiny
    where: len(S) = 12
    shape: uniform(letters=2)
    count: 2
  - name: short
    subtask: short
    shape: [uniform, uniform(2), constant(max), periodic(7), zimin, fibonacci, runs(letters=2)]

  - name: binary
    subtask: binary
    shape: [uniform, constant, needle(middle), fibonacci, thue-morse, runs]

  - name: long
    shape: [uniform, constant(max), periodic(2), periodic(1000), zimin]

# "setter judge" checks that each of these does as it says.
solutions:
  solutions/z.cpp: AC
  solutions/borders.cpp: AC
  solutions/compare.cpp: {passes: [short]}
  solutions/int-total.cpp: {passes: [short]}
  solutions/overflow-hash.cpp: {passes: [short]}
  solutions/no-cap.cpp: WA
