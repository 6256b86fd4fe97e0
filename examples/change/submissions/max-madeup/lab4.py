def make_change(n):
    out = []
    for c in [100, 50, 20, 10, 5, 2, 1]:
        if n >= c:
            out.append(c)
            n = n - c
    return out

def describe_change(n):
    words = [str(c) + "c" for c in make_change(n)]
    if len(words) == 0:
        return "no change"
    return " + ".join(words)

answer = input("Cents owed, or q to quit: ")
while answer != "q":
    if answer.isdigit():
        print(describe_change(int(answer)))
    else:
        print("Please type a whole number.")
    answer = input("Cents owed, or q to quit: ")
