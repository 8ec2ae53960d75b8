"""Wrong: searches 1..n-1, so it never finds n."""


def main() -> None:
    low, high = 1, int(input()) - 1
    while low < high:
        middle = (low + high) // 2
        print("?", middle, flush=True)
        if input() == ">":
            low = middle + 1
        else:
            high = middle
    print("!", low, flush=True)


main()
