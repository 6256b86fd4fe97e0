"""Go Fish with a small start menu. Written by Ottoline Pretendo."""
from __future__ import annotations

import random

deck: list[str] = 4 * ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
user: list[str] = []
comp: list[str] = []
rank_to_points = dict([("J", 11), ("Q", 12), ("K", 13), ("A", 14)] + [(str(i), i) for i in range(2, 11)])


def pause() -> None:
    """Let the reader catch up."""
    input("\nPress enter to continue\n")


def books_in(hand: list[str]) -> list[str]:
    """List the finished ranks in a hand."""
    return sorted((r for r in set(hand) if hand.count(r) == 4), key=rank_to_points.get)


def draw_card() -> str | None:
    """Swap a random card to the end and pop it."""
    if not deck:
        print("Deck is out of cards")
        return None
    i = random.randrange(len(deck))
    deck[i], deck[-1] = deck[-1], deck[i]
    return deck.pop()


def deal_cards() -> None:
    """Alternate fourteen cards."""
    for i in range(14):
        [user, comp][i % 2].append(draw_card())


def give_cards(rank: str, receiver: list[str]) -> None:
    """The receiver takes the rank from the other hand."""
    other = comp if receiver is user else user
    while rank in other:
        other.remove(rank)
        receiver.append(rank)


def go_fish(hand: list[str], name: str) -> None:
    """Draw one card and announce who drew."""
    card = draw_card()
    if card is not None:
        hand.append(card)
        print(f"{name} drew a card; {len(deck)} left in the pond.")


def display() -> None:
    """Show both players' finished books, and the user's other cards."""
    mine = books_in(user)
    print("Your books:      ", *mine, f"(worth {sum(rank_to_points[r] for r in mine)} so far)")
    print("Still collecting:", *sorted((c for c in user if c not in mine), key=rank_to_points.get))
    print("Computer's books:", *books_in(comp))
    print("Computer's hidden cards:", len(comp) - 4 * len(books_in(comp)))


def ask_user() -> None:
    """Ask for a rank, or ? to see the table."""
    while True:
        rank = input("Rank to request (? shows your hand): ").strip().upper()
        if rank in user:
            break
        if rank != "?":
            print("That isn't one of your cards.")
        display()
    if rank in comp:
        print(f"The computer passes you {comp.count(rank)}.")
        give_cards(rank, user)
    else:
        print("Go fish!")
        go_fish(user, "You")


def choose_request() -> str:
    """Pick what the computer will ask for."""
    potential_cards = []
    for rank in set(comp):
        if comp.count(rank) < 4:
            potential_cards.append(rank)
    return random.choice(sorted(potential_cards) or comp)


def ask_comp() -> None:
    """Play the computer's turn."""
    rank = choose_request()
    print(f"Your opponent is fishing for {rank}s.")
    if rank in user:
        print(f"Unfortunately you have {rank}s, so they are no longer yours.")
        give_cards(rank, comp)
    else:
        print(f"Good news: you have no {rank}s to give.")
        go_fish(comp, "The computer")


def is_game_over() -> bool:
    """Tell whether every rank has been booked."""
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
    """Announce the result, winner first."""
    computer_total = 0
    user_total = 0
    for rank in set(comp):
        computer_total += rank_to_points[rank]
    for rank in set(user):
        user_total += rank_to_points[rank]
    if user_total > computer_total:
        print(f"You come out on top, {user_total} to {computer_total}!")
    elif user_total < computer_total:
        print(f"The computer comes out on top, {computer_total} to {user_total}.")
    else:
        print(f"All square, {user_total} to {computer_total}.")


def reset_table() -> None:
    """Return all cards to the deck."""
    deck.extend([*user, *comp])
    user.clear()
    comp.clear()
    random.shuffle(deck)


def play_again() -> bool:
    """Offer a numbered choice."""
    choice = ""
    while choice not in ("1", "2", "y", "n"):
        choice = input("Play again?  1) Yes  2) No : ").strip().lower()[:1]
    if choice in ("1", "y"):
        reset_table()
        return True
    return False


def welcome_message() -> None:
    """Explain Go Fish."""
    print("You are about to play Go Fish against the computer.")
    print("Request ranks from your own hand to build books of four; a wrong guess means drawing.")
    print("When every book is built, the higher point total wins.")
    pause()


def game() -> None:
    """Play one game and perhaps more."""
    welcome_message()
    deal_cards()
    display()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        pause()
        ask_comp()
        display()
    print("No more moves: the game is over.")
    score()
    if play_again():
        game()


def main() -> None:
    """Start screen."""
    if input("Hit enter to start, or type quit: ").strip().lower() != "quit":
        game()
    print("See you next time.")


main()
