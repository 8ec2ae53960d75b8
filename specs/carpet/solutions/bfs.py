"""Breadth-first search that marks a cell when it is queued."""

import sys


def fewest_moves(rows: list[str]) -> int:
    # A border of spaces, marked from the outset, spares the tests for an edge.
    width = len(rows[0]) + 1
    cells = " " * width + " ".join(rows) + " " * (width + 1)
    marked = [cell == " " for cell in cells]
    goal = len(cells) - width - 2
    level, moves = [width], 0
    marked[width] = True
    while level and not marked[goal]:
        following = []
        for at in level:
            for to in (at + 1, at + width, at - 1, at - width):
                if not marked[to] and cells[to] != cells[at]:
                    marked[to] = True
                    following.append(to)
        level, moves = following, moves + 1
    return moves if marked[goal] else -1


print(fewest_moves(sys.stdin.read().split()[2:]))
