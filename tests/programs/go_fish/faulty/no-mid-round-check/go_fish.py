import random

deck = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'] * 4
user = []
comp = []
tally = {'2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, '10': 10, 'J': 11, 'Q': 12, 'K': 13, 'A': 14}

def take_a_break() -> None:
    """A short break for reading."""
    input("Press enter to continue")

def welcome_message() -> None:
    """Opening words."""
    print("It's Go Fish time. Match four of a kind by asking for cards you hold; draw when refused. Points decide it.")

def draw_card() -> str:
    """Card from anywhere in the deck."""
    if len(deck) < 1:
        print("Deck is out of cards")
        return None
    return deck.pop(random.randrange(0, len(deck)))

def deal_cards() -> None:
    """Seven apiece."""
    user.extend(draw_card() for n in range(7))
    comp.extend(draw_card() for n in range(7))

def give_cards(to_hand: list, from_hand: list, kind: str) -> None:
    """Pass a kind across."""
    while from_hand.count(kind):
        from_hand.remove(kind)
        to_hand.append(kind)

def go_fish(to_hand: list) -> None:
    """Fish for one."""
    kind = draw_card()
    if kind:
        to_hand.append(kind)

def display() -> None:
    """Hand overview."""
    print("finished books ->", *[k for k in tally if user.count(k) == 4])
    print("working on ->", *[k for k in sorted(user) if user.count(k) != 4])
    print("computer ->", len(comp), "cards")

def ask_user() -> None:
    """Your go."""
    kind = input("Pick from " + " ".join(user) + ": ").upper()
    while kind not in user:
        kind = input("Try again: ").upper()
    if kind in comp:
        print("Nice catch.")
        give_cards(user, comp, kind)
    else:
        print("Go fish.")
        go_fish(user)

def ask_comp() -> None:
    """Its go."""
    potential_cards = []
    for kind in set(comp):
        if comp.count(kind) < 4:
            potential_cards.append(kind)
    kind = random.choice(potential_cards) if potential_cards else random.choice(comp)
    print(f"Computer: got any {kind}s?")
    if kind in user:
        print("You do, and you pass them over.")
        give_cards(comp, user, kind)
    else:
        print("You don't, so it draws.")
        go_fish(comp)

def is_game_over() -> bool:
    """Finished?"""
    if deck:
        return False
    for cards in [comp, user]:
        for kind in set(cards):
            if cards.count(kind) < 4:
                return False
    return True

def score() -> None:
    """Points and winner."""
    comp_pts = 0
    user_pts = 0
    for kind in set(comp):
        comp_pts += tally[kind]
    for kind in set(user):
        user_pts += tally[kind]
    print(f"Computer {comp_pts}, you {user_pts}")
    if comp_pts > user_pts:
        print("You lost.")
    elif comp_pts < user_pts:
        print("You won!")
    else:
        print("Draw.")

def play_again() -> bool:
    """More?"""
    if input("More? y/n ").lower() == "y":
        deck.extend(comp + user)
        comp.clear()
        user.clear()
        return True
    return False

def game() -> None:
    """Loop until we break out at the end."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        take_a_break()  # break
        ask_comp()
        display()
    print("Game over")
    score()
    if play_again():
        game()

game()
