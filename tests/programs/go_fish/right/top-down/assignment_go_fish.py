# Juno Invented
# I put game() first and the smaller functions under it.
from __future__ import annotations

from itertools import groupby
from random import randrange, sample

deck = [rank for suit in range(4) for rank in "2,3,4,5,6,7,8,9,10,J,Q,K,A".split(",")]
user = []
comp = []
RANK_SCORES = {**{f"{n}": n for n in range(2, 11)}, "J": 11, "Q": 12, "K": 13, "A": 14}

MESSAGES = {
    "ask": "Your opponent is looking for: {card}",
    "hit": "Unfortunately you own that one, and must give it up.",
    "miss": "Luckily you don't own that one. Your opponent fishes.",
    "totals": "Points\n  yours:  {yours}\n  theirs: {theirs}",
    "win": "You came out on top. You win!",
    "lose": "You didn't win this time.",
    "tie": "Dead even. It's a tie.",
}


def game() -> None:
    """Play a full game, then offer another."""
    welcome_message()
    deal_cards()
    round_number = 0
    while not is_game_over():
        round_number += 1
        heading(f"Round {round_number}")
        ask_user()
        if is_game_over():
            break
        pause()
        ask_comp()
        pause()
        display()
    heading(f"Game over after {round_number} rounds")
    score()
    if not play_again():
        print("Goodbye.")
        return
    game()


def heading(title: str) -> None:
    """Print an underlined title."""
    print(f"\n{title}\n{'-' * len(title)}")


def pause(message: str = "Press enter to continue") -> None:
    """Hold the screen until enter is hit."""
    input(message)


def welcome_message() -> None:
    """Announce the game and outline how it is played."""
    heading("Welcome! The game is Go Fish")
    print("- Name one of your ranks. Your opponent gives up any they have.")
    print("- When they have none, you draw instead.")
    print("- Complete books of four. Each scores its rank, and aces are best.")
    pause()


def deal_cards() -> None:
    """Start each player off with seven cards."""
    for hand in (user, comp) * 7:
        hand.append(draw_card())


def is_game_over() -> bool:
    """Report whether all the books have been claimed."""
    if len(deck) > 0:
        return False
    for rank in {card for card in comp}:
        if comp.count(rank) < 4:
            return False
    for rank in {card for card in user}:
        if user.count(rank) < 4:
            return False
    return True


def ask_user() -> None:
    """Carry out the user's turn."""
    print("Hand:", ", ".join(user))
    while True:
        rank = input("Name a rank (2-10, J, Q, K, A): ").strip().upper()
        if rank not in RANK_SCORES:
            print("That is not a rank.")
        elif rank not in user:
            print("You must hold at least one.")
        else:
            break
    if rank in comp:
        print("Your opponent gives them up.")
        give_cards(rank, user)
    else:
        print("Go fish.")
        go_fish()


def ask_comp() -> None:
    """Carry out the computer's turn."""
    potential_cards = []
    for rank in {*comp}:
        if comp.count(rank) < 4:
            potential_cards += [rank]
    if potential_cards:
        [rank] = sample(potential_cards, k=1)
    else:
        [rank] = sample(comp, k=1)
    print(MESSAGES["ask"].format(card=rank))
    if rank in user:
        print(MESSAGES["hit"])
        give_cards(rank, comp)
    else:
        print(MESSAGES["miss"])
        go_fish(comp)


def give_cards(rank: str, requester: list[str]) -> None:
    """Move a rank to the requester from whichever hand is the other one."""
    other = comp if requester is user else user
    while rank in other:
        other.remove(rank)
        requester.append(rank)


def go_fish(hand: list[str] = user) -> None:
    """Draw a card into a hand (the user's unless told otherwise)."""
    card = draw_card()
    if card is not None:
        hand.append(card)


def draw_card() -> str | None:
    """Take a random card from the deck, when there is one."""
    if deck:
        return deck.pop(randrange(0, len(deck)))
    else:
        print("Deck is out of cards")
        return None


def display() -> None:
    """Sort the user's hand and show it in groups, with books labelled."""
    user.sort(key=RANK_SCORES.get)
    heading("Where you stand")
    for rank, group in groupby(user):
        cards = list(group)
        if len(cards) == 4:
            print(cards, f"<- book, {RANK_SCORES[rank]} pts")
        else:
            print(cards)
    finished = [rank for rank in RANK_SCORES if comp.count(rank) == 4]
    hidden = len(comp) - 4 * len(finished)
    print(f"Opponent has {hidden} hidden cards and these books: {' '.join(finished) or '-'}")


def score() -> None:
    """Total each side's books and give the outcome."""
    their_points, your_points = 0, 0
    for rank in set(comp):
        their_points += RANK_SCORES[rank]
    for rank in set(user):
        your_points += RANK_SCORES[rank]
    print(MESSAGES["totals"].format(yours=your_points, theirs=their_points))
    if your_points > their_points:
        outcome = "win"
    elif your_points < their_points:
        outcome = "lose"
    else:
        outcome = "tie"
    print(MESSAGES[outcome])


def play_again() -> bool:
    """Ask whether to deal again, returning the cards to the deck if so."""
    while True:
        match input("Deal a fresh game? Y/N: ").strip().upper():
            case "Y" | "YES":
                while len(user) + len(comp) > 0:
                    hand = user if user else comp
                    deck.append(hand.pop())
                return True
            case "N" | "NO":
                return False
            case _:
                print("Just Y or N.")


# game()
