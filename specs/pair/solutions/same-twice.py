"""Wrong: records a value before looking for its partner, so it may pair a value with itself."""


def main() -> None:
    _, s = map(int, input().split())
    seen: dict[int, int] = {}
    for position, value in enumerate(map(int, input().split()), 1):
        seen.setdefault(value, position)
        if s - value in seen:
            print(seen[s - value], position)
            return
    print(-1)


main()
