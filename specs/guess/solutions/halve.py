"""Binary search: the hidden number stays within [low, high]."""


def main() -> None:
    low, high = 1, int(input())
    while low < high:
        middle = (low + high) // 2
        print("?", middle, flush=True)
        if input() == ">":
            low = middle + 1
        else:
            high = middle
    print("!", low, flush=True)


main()
