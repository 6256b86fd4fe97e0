# all my text is in one dictionary so it is easy to change - Wren Nosuchperson
import random

deck = "2,3,4,5,6,7,8,9,10,J,Q,K,A".split(",") * 4
user, comp = [], []
TEXT = {
    "hello": "Time for Go Fish!\nName a card you own. If I have it you get them all, otherwise you draw.\n"
             "Complete groups of four to earn points; aces are best.",
    "empty": "Deck is out of cards",
    "pause": "Press enter to continue",
    "pick": "Your cards are %s. Pick one: ",
    "ask": "My turn! I would like your %ss please.",
    "hit": "You do have some! No fishing for me.",
    "miss": "You do NOT have any, so I'm fishing.",
    "totals": "Mine: %d\nYours: %d",
    "me": "I win!",
    "you": "I lose, you win!",
    "both": "We both win, it's a tie!",
    "end": "That's it, the game is done.",
}
NEEDED = {4: "book!", 3: "so close", 2: "halfway", 1: "just started"}
PRIZES = {"A": 14, "K": 13, "Q": 12, "J": 11, "10": 10, "9": 9, "8": 8, "7": 7, "6": 6, "5": 5, "4": 4, "3": 3, "2": 2}
HANDS = {"user": user, "comp": comp}


def tell(key: str, *values: object) -> None:
    """Print a message from the table."""
    print(TEXT[key] % values)


def draw_card() -> str | None:
    """Get a card, or None when they have run out."""
    try:
        card = random.choice(deck)
    except IndexError:
        tell("empty")
        return None
    deck.remove(card)
    return card


def go_fish(player: str) -> None:
    """The named player draws."""
    card = draw_card()
    if card:
        HANDS[player].append(card)


def deal_cards() -> None:
    """Everyone draws seven."""
    for player in HANDS:
        for _ in range(7):
            go_fish(player)


def give_cards(giver: str, taker: str, card: str) -> None:
    """Move cards between the named players."""
    while card in HANDS[giver]:
        HANDS[giver].remove(card)
        HANDS[taker].append(card)


def display() -> None:
    """One line for each rank held."""
    for card in PRIZES:
        n = user.count(card)
        if n:
            print("%d x %-2s (%d pts) %s" % (n, card, PRIZES[card], NEEDED.get(n, "")))
    print("I have %d cards" % len(comp))


def ask_user() -> None:
    """Handle the user's request."""
    for card in iter(lambda: input(TEXT["pick"] % "/".join(sorted(user))).upper(), None):
        if card in user:
            break
    if card in comp:
        print("Here, take them.")
        give_cards("comp", "user", card)
    else:
        print("Go fish!")
        go_fish("user")


def ask_comp() -> None:
    """Handle the computer's request."""
    potential_cards = list()
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    card = random.choice(potential_cards if len(potential_cards) else comp)
    tell("ask", card)
    if card in user:
        tell("hit")
        give_cards("user", "comp", card)
    else:
        tell("miss")
        go_fish("comp")


def is_game_over() -> bool:
    """Are all the books made?"""
    if deck:
        return False
    for hand in comp, user:
        unique = set(hand)
        for card in unique:
            if hand.count(card) < 4:
                return False
    return True


def score() -> None:
    """Work out who won."""
    comp_total = 0
    user_total = 0
    for card in set(comp):
        comp_total += PRIZES[card]
    for card in set(user):
        user_total += PRIZES[card]
    tell("totals", comp_total, user_total)
    if comp_total > user_total:
        tell("me")
    elif comp_total < user_total:
        tell("you")
    else:
        tell("both")


def play_again() -> bool:
    """Ask, and tidy up for the next game."""
    match input("One more? Y/N ").strip().upper():
        case "Y" | "YES":
            for hand in HANDS.values():
                deck.extend(hand)
                hand.clear()
            return True
        case "N" | "NO":
            return False
        case _:
            return play_again()


def welcome_message() -> None:
    """Print the greeting."""
    tell("hello")


def game() -> None:
    """Play through."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
        input(TEXT["pause"])
    tell("end")
    score()
    if play_again():
        game()


if __name__ == "__main__":
    game()
