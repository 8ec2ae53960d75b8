format: 1
title: Walls
limits: {time: 2s, memory: 128MB, output: 1MB}
seed: 7
files: walls
constants: {SIDE: 6}
input: |
  H W
  repeat H: S
constraints: |
  1 <= H, W <= SIDE
  S in [.#]
  len(S) = W
board: {cells: S, moves: open, wall: "#"}
reference: builtin:board
checker: lines
subtasks:
  - {name: row, score: 40, where: H = 1, scoring: sum}
  - {name: full, score: 60, depends: [row]}
tests:
  - {name: example, sample: true, input: "2 2\n.#\n..\n", output: 2}
  - {name: row, subtask: row, size: random}
  - {name: cut, shape: maze + seal(goal), want: answer = -1}
