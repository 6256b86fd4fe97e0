import random
import itertools

FACES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
deck = sorted(FACES * 4)
user = []
comp = []
face_scores = {}
for f in FACES:
    face_scores[f] = FACES.index(f) + 2


def picture(cards: list) -> str:
    """Draw cards side by side."""
    return "\n".join(["┌──┐" * len(cards), "".join(f"│{c:<2}│" for c in cards), "└──┘" * len(cards)])


def draw_card() -> str | None:
    """Pull out one card."""
    if len(deck) == 0:
        print("Deck is out of cards")
        card = None
    else:
        [card] = random.choices(deck)
        deck.remove(card)
    return card


def deal_cards() -> None:
    """Give out the hands."""
    for _, hand in itertools.product(range(7), (user, comp)):
        go_fish(hand)


def give_cards(face: str, giver: list, taker: list) -> None:
    """Pass copies one at a time until there are none."""
    if face in giver:
        giver.remove(face)
        taker.append(face)
        give_cards(face, giver, taker)


def go_fish(hand: list) -> None:
    """Draw a card and keep the hand tidy."""
    card = draw_card()
    if card in face_scores:
        hand.append(card)
        hand.sort(key=FACES.index)


def display() -> None:
    """Draw the books on a shelf and the rest below."""
    shelf = [f for f in FACES if user.count(f) == 4]
    print("BOOKSHELF")
    print(picture(shelf) if shelf else "(empty)")
    print("IN HAND")
    print(picture([f for f in sorted(user, key=FACES.index) if f not in shelf]))
    print(f"Finley the computer: {len(comp)} face down")


def ask_user() -> None:
    """The person asks Finley."""
    print(picture(user))
    face = input("Ask Finley for: ").upper()
    while face not in user:
        face = input("Only cards pictured above: ").upper()
    if face not in comp:
        print("Finley says go fish.")
        go_fish(user)
    else:
        print("Finley slides them over.")
        give_cards(face, comp, user)


def ask_comp() -> None:
    """Finley asks the person."""
    potential_cards = []
    for face in set(comp):
        if comp.count(face) < 4:
            potential_cards += [face]
    if not potential_cards:
        face = random.choice(comp)
    else:
        face = random.choice(potential_cards)
    print("Finley is asking for this card:")
    print(picture([face]))
    if face not in user:
        print("It isn't in your hand, so Finley fishes.")
        go_fish(comp)
    else:
        print("It is in your hand, so Finley takes it.")
        give_cards(face, user, comp)


def is_game_over() -> bool:
    """See if anything is left to do."""
    if deck != []:
        return False
    for face in {*comp}:
        if comp.count(face) < 4:
            return False
    for face in {*user}:
        if user.count(face) < 4:
            return False
    return True


def total(hand: list) -> int:
    """Points in a hand of books."""
    points = 0
    for face in set(hand):
        points += face_scores[face]
    return points


def score() -> None:
    """Show who did better."""
    finley_points = 0
    your_points = 0
    finley_points += total(comp)
    your_points += total(user)
    print("Finley's points".ljust(24, "."), finley_points)
    print("Your points".ljust(24, "."), your_points)
    if finley_points > your_points:
        print("Finley wins!")
    elif your_points > finley_points:
        print("You're the winner!")
    else:
        print("Even Steven. It's a tie!")


def play_again() -> bool:
    """Top the deck back up to four of each if the answer is yes."""
    if input("Shuffle up and deal again? [y/N] ").strip().lower() not in {"y", "yes"}:
        return False
    user.clear()
    comp.clear()
    for face in FACES:
        while deck.count(face) < 4:
            deck.append(face)
    return True


def welcome_message() -> None:
    """Say hello."""
    print(picture(["GO", "FI", "SH"]))
    print("This is Go Fish, and the computer's name is Finley.")
    print("Ask Finley for cards that match yours, or else draw. Get all four to shelve a book and earn its points.")


def game() -> None:
    """Everything in order."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        else:
            input("Press enter to continue")
            ask_comp()
            input("Press enter to continue")
            display()
    print("Every book is shelved. Game over!")
    score()
    if not play_again():
        print("Finley waves goodbye.")
        return
    game()


game()
