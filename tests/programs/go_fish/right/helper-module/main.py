"""Go Fish. Cleo Sample. Needs cardwords.py in the same folder."""

import random

import cardwords
from cardwords import plural, wait

deck = [card for card in cardwords.PLURALS for _ in range(4)]
user = []
comp = []
book_value = {card: place for place, card in enumerate(cardwords.PLURALS, start=2)}


def draw_card() -> str | None:
    """Remove and return a random card, if any are left."""
    if len(deck) < 1:
        print("Deck is out of cards")
        return None
    return deck.pop(random.randrange(len(deck)))


def deal_cards() -> None:
    """Deal the opening hands."""
    for _ in range(7):
        go_fish(user)
        go_fish(comp)


def give_cards(from_hand: list[str], card: str, to_hand: list[str]) -> int:
    """Move every copy of card and return how many moved."""
    moved = 0
    while card in from_hand:
        from_hand.remove(card)
        to_hand.append(card)
        moved += 1
    return moved


def go_fish(hand: list[str]) -> None:
    """Add one card from the deck to hand."""
    card = draw_card()
    if card is not None:
        hand.append(card)


def ask_user() -> None:
    """Take the user's request."""
    print("You may ask for:", *sorted(set(user), key=book_value.get))
    card = input("Your request: ").strip().upper()
    while card not in user:
        card = input("Sorry, choose from the list. Your request: ").strip().upper()
    if card in comp:
        moved = give_cards(from_hand=comp, card=card, to_hand=user)
        print(f"You receive {moved} of the {plural(card)}.")
    else:
        print(f"The computer has no {plural(card)}. Go fish.")
        go_fish(user)
    wait()


def display() -> None:
    """Show both players' books and the user's other cards."""
    mine = cardwords.books_in(user)
    theirs = cardwords.books_in(comp)
    rest = sorted([card for card in user if card not in mine], key=book_value.get)
    print()
    print("Your books:      ", cardwords.listing([plural(card) for card in mine]))
    print("Your other cards:", cardwords.listing(rest))
    print("Computer's books:", cardwords.listing([plural(card) for card in theirs]))
    print()


def collect_cards() -> None:
    """Return both hands to the deck."""
    for hand in [user, comp]:
        deck.extend(hand)
        hand.clear()


def play_again() -> bool:
    """Return whether the user wants a new game, resetting the cards if so."""
    answer = input("Shall we start a new game (yes/no)? ").strip().lower()
    while answer not in ["y", "yes", "n", "no"]:
        answer = input("Yes or no, please: ").strip().lower()
    if answer.startswith("y"):
        collect_cards()
        return True
    return False


def welcome_message() -> None:
    """Introduce the game."""
    rules = [
        "We each start with seven cards and you move first.",
        "Request a rank you are holding; you get all of mine, or else you draw.",
        "Four matching cards are a book, worth from 2 (twos) up to 14 (aces).",
        "When no books are left to make, the higher total wins.",
    ]
    print("You are about to play Go Fish.")
    for number, rule in enumerate(rules, 1):
        print(f"  {number}. {rule}")
    wait()


def is_game_over() -> bool:
    """Return True once nothing is left but books."""
    if len(deck) != 0:
        return False
    for hand in [comp, user]:
        for card in set(hand):
            if hand.count(card) < 4:
                return False
    return True


def ask_comp() -> None:
    """Make the computer's request."""
    potential_cards = []
    for card in sorted(set(comp)):
        if comp.count(card) < 4:
            potential_cards.append(card)
    if potential_cards:
        card = potential_cards[random.randrange(len(potential_cards))]
    else:
        card = comp[random.randrange(len(comp))]
    print(f"The computer would like your {plural(card)}.")
    if card in user:
        print(f"You are holding {plural(card)}, so you pass them across.")
        give_cards(from_hand=user, card=card, to_hand=comp)
    else:
        print(f"You are holding no {plural(card)}, so the computer draws.")
        go_fish(comp)


def score() -> None:
    """Total the books and announce the result."""
    computer_total = 0
    user_total = 0
    for card in set(comp):
        computer_total += book_value[card]
    for card in set(user):
        user_total += book_value[card]
    print(f"You made {len(set(user))} books worth {user_total} points.")
    print(f"The computer made {len(set(comp))} books worth {computer_total} points.")
    if user_total > computer_total:
        print("Congratulations, you are the winner.")
    elif computer_total > user_total:
        print("The winner is the computer. Better luck next time.")
    else:
        print("The scores are level, so there is no winner.")


def game() -> None:
    """Run one game, and more if the user likes."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("Every book is complete, so the game has ended.")
    wait()
    score()
    if play_again():
        game()


def main() -> None:
    """Start playing."""
    game()
    print("Thank you for playing.")


if __name__ == "__main__":
    main()
