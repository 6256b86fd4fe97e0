"""Go Fish, with a smarter computer!"""
import random

RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
deck = RANKS * 4
user = []
comp = []
POINTS = dict(zip(RANKS, range(2, 15)))


def draw_card() -> str | None:
    """Draw at random."""
    if deck:
        random.shuffle(deck)
        return deck.pop()
    print("Deck is out of cards")
    return None


def go_fish(hand: list) -> None:
    """Add a drawn card."""
    if (card := draw_card()):
        hand.append(card)


def deal_cards() -> None:
    """Opening deal."""
    for hand in [user, comp] * 7:
        go_fish(hand)


def give_cards(src: list, dest: list, rank: str) -> None:
    """Transfer a rank."""
    dest.extend([rank] * src.count(rank))
    src[:] = [c for c in src if c != rank]


def ask_user() -> None:
    """Player's move."""
    while (rank := input(f"{sorted(user)} choose: ").upper()) not in user:
        print("Invalid choice.")
    if rank in comp:
        print("Success.")
        give_cards(comp, user, rank)
    else:
        print("Go fish.")
        go_fish(user)


def ask_comp() -> None:
    """Computer's move."""
    potential_cards = []
    for rank in set(comp):
        if comp.count(rank) < 4:
            potential_cards.append(rank)
    good = [r for r in potential_cards if r in user]
    rank = random.choice(good or potential_cards or comp)
    print(f"Computer requests {rank}.")
    if rank in user:
        print(f"You have {rank}.")
        give_cards(user, comp, rank)
    else:
        print(f"You don't have {rank}.")
        go_fish(comp)


def display() -> None:
    """Summarise the hand."""
    print(", ".join(f"{r} ({user.count(r)} of 4)" for r in RANKS if r in user))
    print(len(comp), "cards with the computer")


def is_game_over() -> bool:
    """All books made?"""
    if deck:
        return False
    for rank in set(comp):
        if comp.count(rank) < 4:
            return False
    for rank in set(user):
        if user.count(rank) < 4:
            return False
    return True


def score() -> None:
    """Report totals."""
    theirs = 0
    yours = 0
    for rank in set(comp):
        theirs += POINTS[rank]
    for rank in set(user):
        yours += POINTS[rank]
    print("Your score:", yours)
    print("Computer score:", theirs)
    if yours == theirs:
        print("It is a tie.")
    elif yours > theirs:
        print("You win.")
    else:
        print("You lose.")


def play_again() -> bool:
    """Offer a replay."""
    again = input("Replay? (y/n) ").lower().startswith("y")
    if again:
        for hand in user, comp:
            deck.extend(hand)
            hand.clear()
    return again


def welcome_message() -> None:
    """Print rules."""
    print("GO FISH\nTake turns asking for ranks you hold. Miss and you draw. Books of four score by rank.")


def game() -> None:
    """Run it."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        input("Press enter to continue")
        ask_comp()
        display()
    print("Game over!")
    score()
    if play_again():
        game()


game()
