"""Things that ask the user."""


def get_play_choice(prompt_text):
    got = input(prompt_text)
    while ["y", "n"].count(got) == 0:
        print("Sorry, '" + got + "' is no good.")
        got = input(prompt_text)
    return got


def get_hit_choice():
    got = input("Please enter h or s (h = Hit, s = Stand): ")
    while ["h", "s"].count(got) == 0:
        print("Sorry, '" + got + "' is no good.")
        got = input("Please enter h or s (h = Hit, s = Stand): ")
    return got
