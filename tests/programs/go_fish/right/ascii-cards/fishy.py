"""Go Fish with little drawn cards, by Bo Placeholder."""
from random import choice, shuffle

RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
deck = RANKS * 4
user = []
comp = []
WORTH = dict(zip(RANKS, range(2, 15)))


def pause():
    """Wait for the player."""
    input("Press enter to continue")
    print()


def draw_card() -> str:
    """Shuffle, then hand back the top card (None when there is no top card)."""
    if deck == []:
        print("Deck is out of cards")
        return None
    shuffle(deck)
    return deck.pop()


def deal_cards():
    """Seven for you, seven for the machine."""
    for hand in (user, comp):
        for _ in range(7):
            hand.append(draw_card())


def give_cards(card: str, source: list[str], target: list[str]):
    """Slide all copies of a card over the table."""
    for _ in range(source.count(card)):
        target.append(source.pop(source.index(card)))


def go_fish(hand: list[str]):
    """Fish one card out of the pond."""
    print("><(((o>  GO FISH  <o)))><")
    caught = draw_card()
    if caught:
        hand.append(caught)


def draw_row(cards: list[str], edge: str):
    """Print cards next to each other, eight to a row."""
    for start in range(0, len(cards), 8):
        row = cards[start:start + 8]
        print(("+" + edge * 4 + "+ ") * len(row))
        print("".join("| " + c.ljust(2) + " | " for c in row))
        print(("+" + edge * 4 + "+ ") * len(row))


def display():
    """Draw the books as one card each, and then the loose cards."""
    books = [r for r in RANKS if user.count(r) == 4]
    loose = sorted([c for c in user if c not in books], key=WORTH.get)
    print("~~ BOOKS ~~")
    if books:
        draw_row(books, "=")
    else:
        print("(nothing yet)")
    print("~~ IN HAND ~~")
    draw_row(loose, "-")
    print("Opponent:", "[#]" * len(comp))


def ask_user():
    """Let the player ask for a rank."""
    print("You hold", " ".join(sorted(user, key=WORTH.get)))
    while True:
        wanted = input("Got any... ").strip().upper()
        if wanted in user:
            break
        print("You can only ask for something you hold.")
    if wanted in comp:
        print(f"Nice catch! +{comp.count(wanted)}")
        give_cards(wanted, comp, user)
    else:
        go_fish(user)


def ask_comp():
    """Let the machine ask for a rank."""
    potential_cards = []
    for c in set(comp):
        if comp.count(c) < 4:
            potential_cards.append(c)
    wanted = choice(potential_cards) if potential_cards else choice(comp)
    print(f"Opponent: \"Got any {wanted}'s?\"")
    if wanted in user:
        print("You do! Over they go.")
        give_cards(wanted, user, comp)
    else:
        print("You don't!")
        go_fish(comp)
    pause()


def play_again() -> bool:
    """Offer a rematch, and sweep the cards up if it is taken."""
    reply = ""
    while reply not in ("y", "n"):
        reply = input("Rematch? [y/n] ").strip().lower()
    if reply == "n":
        return False
    while user:
        deck.append(user.pop())
    while comp:
        deck.append(comp.pop())
    return True


def welcome_message():
    """Title and rules."""
    print(r"""
   ><>   ><>   GO FISH   <><   <><

 * Take turns asking for a rank that you hold.
 * A hit gets you every copy. A miss means drawing a card.
 * Collect all 4 for a book: 2-10 face value, J 11, Q 12, K 13, A 14.
 * Highest total wins.
""")
    pause()


def is_game_over() -> bool:
    """Is every card part of a book?"""
    if deck:
        return False
    for c in set(comp):
        if comp.count(c) < 4:
            return False
    for c in set(user):
        if user.count(c) < 4:
            return False
    return True


def score():
    """Draw the final scoreboard."""
    opponent_total = 0
    player_total = 0
    for c in set(comp):
        opponent_total += WORTH[c]
    for c in set(user):
        player_total += WORTH[c]
    print("+-------+----------+")
    print("|  YOU  | OPPONENT |")
    print(f"|{player_total:^7}|{opponent_total:^10}|")
    print("+-------+----------+")
    if player_total > opponent_total:
        print("*** VICTORY ***")
    elif player_total < opponent_total:
        print("*** DEFEAT ***")
    else:
        print("*** DRAW ***")


def game():
    """Play Go Fish."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("======= GAME OVER =======")
    score()
    if play_again():
        game()


if __name__ == "__main__":
    game()
