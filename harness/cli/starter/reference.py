"""The model answer: say whether a year is a leap year."""


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def ask_year() -> int:
    answer = input("Year? ")
    while not answer.isdecimal():
        print("Please type a whole number.")
        answer = input("Year? ")
    return int(answer)


if __name__ == "__main__":
    chosen = ask_year()
    print(chosen, "is a leap year." if is_leap(chosen) else "is not a leap year.")
