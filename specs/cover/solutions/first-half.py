# Wrong: half of the vertices are always enough, but not any half.
n = int(input())
print(n // 2)
print(*range(1, n // 2 + 1))
