def make_change(amount):
    result = []
    for value in (100, 50, 20, 10, 5, 2, 1):
        result += [value] * (amount // value)
        amount %= value
    return result

def describe_change(amount):
    if amount == 0:
        return "no change"
    return "c + ".join(map(str, make_change(amount))) + "c"

done = False
while not done:
    print("Cents owed, or q to quit: ", end="")
    line = input()
    if line == "q":
        done = True
    elif line.isdigit():
        print(describe_change(int(line)))
    else:
        print("Please type a whole number.")
