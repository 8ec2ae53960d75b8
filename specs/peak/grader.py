# Runs each Python solution, which it imports as the module "solution".
import sys
from typing import NoReturn

import solution  # type: ignore[import]

MOST_CALLS = 40
n, *heights = map(int, sys.stdin.read().split())
calls = 0


def finish(words: str) -> NoReturn:
    print(words)
    sys.exit()


def height(point: int) -> int:
    global calls
    calls += 1
    if not 0 <= point < n:
        finish("no-such-point")
    if calls > MOST_CALLS:
        finish("too-many-calls")
    return heights[point]


point = solution.find_peak(n, height)
if not 0 <= point < n:
    finish("no-such-point")
finish("peak" if heights[point] == max(heights[max(point - 1, 0):point + 2]) else "not-a-peak")
