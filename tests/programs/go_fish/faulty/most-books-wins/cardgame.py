import random
import time

deck = [str(x) for x in list(range(2, 11)) + ["J", "Q", "K", "A"]] * 4
user = []
comp = []
lookup = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14}

def welcome_message() -> None:
    """Banner."""
    print("*" * 26)
    print("   Welcome to Go Fish!")
    print("*" * 26)

def draw_card() -> str:
    """Random draw."""
    if deck == []:
        print("Deck is out of cards")
        return None
    x = random.sample(deck, 1)[0]
    deck.remove(x)
    return x

def deal_cards() -> None:
    """Deal out."""
    for h in (user, comp):
        for n in range(7):
            h.append(draw_card())

def give_cards(h1: list, h2: list, x: str) -> None:
    """h1 -> h2."""
    h2.extend(h1.count(x) * [x])
    while x in h1:
        h1.remove(x)

def go_fish(h: list) -> None:
    """Take one."""
    x = draw_card()
    if x is not None:
        h.append(x)

def display() -> None:
    """Books first."""
    print("BOOKS |", " ".join(x for x in lookup if user.count(x) == 4))
    print("HAND  |", " ".join(x for x in sorted(user) if user.count(x) < 4))
    print("CPU   |", len(comp), "cards")

def ask_user() -> None:
    """Human."""
    display()
    x = input("Card >> ").upper()
    while x not in user:
        x = input("Card >> ").upper()
    if x in comp:
        print("Yoink!")
        give_cards(comp, user, x)
    else:
        print("Go fish!")
        go_fish(user)

def ask_comp() -> None:
    """CPU."""
    potential_cards = []
    for x in set(comp):
        if comp.count(x) < 4:
            potential_cards.append(x)
    x = random.choice(potential_cards or comp)
    print("CPU would like a", x)
    if x in user:
        print("You have one!")
        give_cards(user, comp, x)
    else:
        print("You have none!")
        go_fish(comp)

def is_game_over() -> bool:
    """End."""
    if deck != []:
        return False
    for h in (comp, user):
        for x in set(h):
            if h.count(x) < 4:
                return False
    return True

def score() -> None:
    """Winner."""
    cpu_total = 0
    user_total = 0
    for x in set(comp):
        cpu_total += lookup[x]
    for x in set(user):
        user_total += lookup[x]
    print("Your points:", user_total, "| CPU points:", cpu_total)
    if len(user) > len(comp):
        print("You win!")
    elif len(user) < len(comp):
        print("CPU wins!")
    else:
        print("Tie!")

def play_again() -> bool:
    """Reset."""
    if input("Again (Y/N) >> ").upper() == "Y":
        for x in user:
            user.remove(x)
            deck.append(x)
        for x in comp:
            comp.remove(x)
            deck.append(x)
        return True
    return False

def game() -> None:
    """Go."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        time.sleep(0.05)
        ask_comp()
        display()
    print("GAME OVER")
    score()
    if play_again():
        game()

if __name__ == "__main__":
    game()
