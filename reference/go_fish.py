"""Go Fish against the computer."""

import random

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
BOOK = 4
HAND_SIZE = 7
JACK_POINTS = 11
QUEEN_POINTS = 12
KING_POINTS = 13
ACE_POINTS = 14
EMPTY_DECK_MESSAGE = "Deck is out of cards"
PAUSE_PROMPT = "Press enter to continue"

deck = RANKS * BOOK
user: list[str] = []
comp: list[str] = []
book_points = {
    "2": 2,
    "3": 3,
    "4": 4,
    "5": 5,
    "6": 6,
    "7": 7,
    "8": 8,
    "9": 9,
    "10": 10,
    "J": JACK_POINTS,
    "Q": QUEEN_POINTS,
    "K": KING_POINTS,
    "A": ACE_POINTS,
}


def pause() -> None:
    """Wait until the user has read the screen."""
    input(PAUSE_PROMPT)


def draw_card() -> str | None:
    """Take a card from a random place in the deck, or return None if there is none."""
    if len(deck) == 0:
        print(EMPTY_DECK_MESSAGE)
        return None
    return deck.pop(random.randrange(len(deck)))


def deal_cards() -> None:
    """Give each player a hand."""
    for _ in range(HAND_SIZE):
        go_fish(user)
        go_fish(comp)


def give_cards(giver: list[str], taker: list[str], card: str) -> None:
    """Move every copy of the card from one hand to the other."""
    while card in giver:
        giver.remove(card)
        taker.append(card)


def go_fish(hand: list[str]) -> None:
    """Draw one card into the hand, unless the deck is empty."""
    card = draw_card()
    if card is not None:
        hand.append(card)


def ask_user() -> None:
    """Play the user's turn."""
    print("\nYour hand:", " ".join(sorted(user, key=RANKS.index)))
    request = input("Which card do you ask for? ").strip().upper()
    while request not in user:
        request = input("Choose a card that you hold: ").strip().upper()
    if request in comp:
        print(f"The computer hands over {comp.count(request)}.")
        give_cards(comp, user, request)
    else:
        print("The computer has none. Go fish!")
        go_fish(user)


def ask_comp() -> None:
    """Play the computer's turn."""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < BOOK:
            potential_cards.append(card)
    request = random.choice(sorted(potential_cards) or comp)
    print(f"\nThe computer asks for {request}.")
    if request in user:
        print("You have that card, and hand it over.")
        give_cards(user, comp, request)
    else:
        print("You do not have that card, so the computer goes fishing.")
        go_fish(comp)


def books_in(hand: list[str]) -> str:
    """Name the hand's finished books, lowest first."""
    return ", ".join(rank for rank in RANKS if hand.count(rank) == BOOK) or "none yet"


def display() -> None:
    """Show the user's cards by how near each rank is to a book, and what else is known."""
    print("\n" + "=" * 50)
    print("Your books:       ", books_in(user))
    for count, label in (
        (3, "Three of a kind:  "),
        (2, "Pairs:            "),
        (1, "Singles:          "),
    ):
        groups = [" ".join([rank] * count) for rank in RANKS if user.count(rank) == count]
        if groups:
            print(label, " ".join(f"[{group}]" for group in groups))
    print("-" * 50)
    print("Computer's books: ", books_in(comp))
    print(f"The computer holds {len(comp)} cards. The deck has {len(deck)}.")
    print("=" * 50)


def welcome_message() -> None:
    """Greet the user and explain the rules."""
    print("\nWelcome to Go Fish!\n")
    print("You and the computer take turns asking for a card that you already hold.")
    print("Whoever is asked hands over every copy; with none to give, the asker draws.")
    print(f"Four of a kind is a book, worth 2 points for twos and {ACE_POINTS} for aces.")
    print("When every book is made, the most points wins.\n")


def is_game_over() -> bool:
    """Say whether every book has an owner."""
    if len(deck) > 0:
        return False
    for card in set(comp):
        if comp.count(card) < BOOK:
            return False
    for card in set(user):  # noqa: SIM110 - the assignment asks for this loop
        if user.count(card) < BOOK:
            return False
    return True


def score() -> None:
    """Print both totals and the result."""
    comp_score = 0
    user_score = 0
    for card in set(comp):
        comp_score += book_points[card]
    for card in set(user):
        user_score += book_points[card]
    print(f"Your score: {user_score}")
    print(f"Computer's score: {comp_score}")
    if user_score > comp_score:
        print("You win!")
    elif user_score < comp_score:
        print("The computer wins.")
    else:
        print("It's a tie.")


def play_again() -> bool:
    """Ask about another game, and put the cards back in the deck for it."""
    answer = input("\nPlay again? (Y/N) ").strip().upper()
    while answer not in ("Y", "N"):
        answer = input("Please type Y or N: ").strip().upper()
    if answer == "N":
        return False
    deck.extend(user)
    deck.extend(comp)
    user.clear()
    comp.clear()
    return True


def game() -> None:
    """Play a whole game, and another if the user wishes."""
    welcome_message()
    pause()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        pause()
        ask_comp()
        display()
    print("\nThe game is over.")
    score()
    if play_again():
        game()


if __name__ == "__main__":
    try:
        game()
    except (EOFError, KeyboardInterrupt):
        print()
