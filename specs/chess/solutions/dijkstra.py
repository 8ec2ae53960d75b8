"""Dijkstra's search over the coloured cells, in which a jump across a blank cell is one edge."""

import heapq
import os
import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
JUMPS = [(0, 2), (2, 0), (0, -2), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
SPELL = 2


def least_coins(m: int, colour: dict[tuple[int, int], int]) -> int:
    done: set[tuple[int, int]] = set()
    queue = [(0, 1, 1)]
    while queue:
        coins, x, y = heapq.heappop(queue)
        if (x, y) == (m, m):
            return coins
        if (x, y) in done:
            continue
        done.add((x, y))
        # A jump over a coloured cell is never cheaper than two steps, so it needs no check.
        for moves, price in ((STEPS, 0), (JUMPS, SPELL)):
            for dx, dy in moves:
                to = (x + dx, y + dy)
                if to in colour:
                    heapq.heappush(queue, (coins + price + (colour[to] != colour[x, y]), *to))
        if (m, m) not in colour and x + y == 2 * m - 1:
            heapq.heappush(queue, (coins + SPELL, m, m))
    return -1


def main() -> None:
    # A judge that uses files provides chess.in; any other uses the standard streams.
    files = os.path.exists("chess.in")
    with open("chess.in") if files else sys.stdin as source:
        m, _, *rest = map(int, source.read().split())
    colour = {(x, y): c for x, y, c in zip(rest[0::3], rest[1::3], rest[2::3])}
    with open("chess.out", "w") if files else sys.stdout as sink:
        print(least_coins(m, colour), file=sink)


main()
