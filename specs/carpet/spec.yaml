# Go from the top-left cell to the bottom-right one, each move to a neighbour of the other
# colour; print the fewest moves, or -1. After JOI 2021/2022, second qualifier, problem 2.
name: carpet
title: Carpet
limits: {time: 2s, memory: 1024MB}
seed: 2022

input: |
  H W
  repeat H: S
constraints: |
  1 <= H, W <= 500
  2 <= H*W
  S in [.#]
  len(S) = W

board:
  cells: S
  moves: different

reference: builtin:carpet

subtasks:
  - name: row
    score: 4
    where: H = 1
  - name: tiny
    score: 14
    where: H, W <= 5
  - name: small
    score: 24
    where: H, W <= 30
  - name: full
    score: 58

tests:
  - name: example
    sample: true
    input: |
      3 4
      .#..
      ..#.
      #..#
    output: 5
  - name: example-stuck
    sample: true
    input: |
      2 3
      #.#
      ###
    output: -1

  - name: row
    subtask: row
    shape: checkerboard
  - name: row-cut-at-end
    subtask: row
    shape: checkerboard + recolour(swap) + seal(goal)
    want: answer = -1
  - name: row-shortest
    subtask: row
    input: |
      1 2
      #.
  - name: row-stuck
    subtask: row
    input: |
      1 2
      ..

  - name: tiny-column
    subtask: tiny
    input: |
      2 1
      .
      #
  - name: tiny-snake
    subtask: tiny
    shape: [snake, snake + transpose]
  - name: tiny-cut
    subtask: tiny
    shape: checkerboard + seal(start)
    want: answer = -1

  - name: small-open
    subtask: small
    shape: checkerboard + recolour(swap)
  - name: small-spiral
    subtask: small
    shape: spiral
  - name: small-loops
    subtask: small
    where: H = 19
    shape: maze(loops=0.15)
  - name: small-cut
    subtask: small
    where: W = 23
    shape: maze(loops=0.3) + seal(middle)
    want: answer = -1

  - name: column
    where: W = 1
    shape: checkerboard + recolour(swap)
  - name: wide
    where: H = 3
    shape: snake + transpose
  - name: tall
    where: W = 4
    shape: snake
  - name: open
    shape: checkerboard
  - name: open-cut
    shape: checkerboard + recolour(swap) + seal(goal)
    want: answer = -1
  - name: longest
    shape: staircase
    want: answer >= 166000
  - name: snake
    where: H = 499
    shape: snake
  - name: snake-down
    where: W = 499
    shape: snake + transpose
  - name: spiral
    shape: spiral
  - name: maze
    shape: [maze, maze(loops=0.02), maze(kind=kruskal, loops=0.05)]
  - name: maze-cut
    shape: maze(kind=wilson) + seal(goal)
    want: answer = -1
  - name: noisy
    shape: checkerboard + noise(0.36)
    want: answer > 1000
  - name: caves
    where: H = 317
    shape: caves
  - name: solid
    shape: solid
    want: answer = -1

solutions:
  solutions/bfs.cpp: AC
  solutions/bfs.py: AC
  solutions/requeue.cpp: [TLE, MLE]
  solutions/right-and-down.cpp: WA
  solutions/depth-first.cpp: WA
  solutions/small-infinity.cpp: WA
