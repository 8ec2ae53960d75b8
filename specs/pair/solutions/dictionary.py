"""Looks each value's partner up among the earlier values. Its pair is often not the jury's."""


def main() -> None:
    _, s = map(int, input().split())
    earlier: dict[int, int] = {}
    for position, value in enumerate(map(int, input().split()), 1):
        if s - value in earlier:
            print(position, earlier[s - value])
            return
        earlier[value] = position
    print(-1)


main()
