# Right: peels leaves off, and takes a leaf's neighbour if their edge is still uncovered.
import sys

n, *ends = map(int, sys.stdin.read().split())
degree, others = [0] * (n + 1), [0] * (n + 1)
for u, v in zip(ends[::2], ends[1::2]):
    degree[u] += 1
    degree[v] += 1
    others[u] ^= v
    others[v] ^= u
cover: set[int] = set()
for leaf in range(1, n + 1):
    while degree[leaf] == 1:
        above = others[leaf]
        if leaf not in cover:
            cover.add(above)
        degree[leaf] = 0
        degree[above] -= 1
        others[above] ^= leaf
        leaf = above
print(len(cover))
print(*cover)
