# Go from A to B by four-way moves, never onto a wall (#); print the fewest moves, or -1.
# The spec alone makes, checks and solves every test.
name: maze
title: Maze
limits: {time: 2s, memory: 256MB}

input: |
  H W
  repeat H: S
constraints: |
  1 <= H, W <= 1000
  2 <= H*W
  S in [.#AB]
  len(S) = W
  count(S = "A") = 1
  count(S = "B") = 1

board:
  cells: S
  moves: open
  wall: "#"
  start: A
  goal: B

reference: builtin:board

subtasks:
  - name: small
    score: 40
    where: H, W <= 20
  - name: full
    score: 60

tests:
  - name: example
    sample: true
    input: |
      4 6
      ..#..B
      A.#.##
      .##...
      ....#.
    output: 10
  - name: smallest
    input: |
      1 2
      BA
  - name: walled
    input: |
      3 1
      A
      #
      B
  - name: small
    subtask: small
    shape: [maze, maze(loops=0.2), spiral, solid]
  - name: small-sealed
    subtask: small
    shape: maze + seal(middle)
    want: answer = -1
  - name: row
    where: H = 1
    shape: snake
  - name: column
    where: W = 1
    shape: snake
  - name: large
    shape: [solid, staircase, maze, maze(kind=kruskal, loops=0.05), caves]
  - name: rubble
    shape: uniform(0.35)
    want: answer > 500
  - name: sealed
    shape: [solid + seal(goal), maze(kind=wilson) + seal(start)]
    want: answer = -1

solutions:
  solutions/bfs.cpp: AC
