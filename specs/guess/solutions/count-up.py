"""Asks about 1, 2, 3 and so on, which is too many questions unless the number is small."""


def main() -> None:
    for guess in range(1, int(input()) + 1):
        print("?", guess, flush=True)
        if input() == "=":
            print("!", guess, flush=True)
            return


main()
