"""The model answer: give change in as few coins as possible."""

COINS = [100, 50, 20, 10, 5, 2, 1]


def make_change(cents: int) -> list[int]:
    coins = []
    for coin in COINS:
        while cents >= coin:
            coins.append(coin)
            cents -= coin
    return coins


def describe_change(cents: int) -> str:
    return " + ".join(f"{coin}c" for coin in make_change(cents)) or "no change"


if __name__ == "__main__":
    owed = input("Cents owed, or q to quit: ")
    while owed != "q":
        print(describe_change(int(owed)) if owed.isdecimal() else "Please type a whole number.")
        owed = input("Cents owed, or q to quit: ")
