# Partly right: takes both ends of each uncovered edge, which is at most twice too many.
import sys

n, *ends = map(int, sys.stdin.read().split())
cover: set[int] = set()
for u, v in zip(ends[::2], ends[1::2]):
    if u not in cover and v not in cover:
        cover |= {u, v}
print(len(cover))
print(*cover)
