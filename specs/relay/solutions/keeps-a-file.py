# Wrong: leaves the number in a file, which is gone in the second pass.
task, given = input().split()
if task == "send":
    with open("number.txt", "w") as file:
        file.write(given)
    print(0)
else:
    with open("number.txt") as file:
        print(file.read())
