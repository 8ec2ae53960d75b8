# Right: puts 1 before the bits and 0 after them, so that the two ends differ.
task, given = input().split()
if task == "send":
    print(f"1{int(given):b}0")
else:
    print(int((given if given[0] == "1" else given[::-1])[1:-1], 2))
