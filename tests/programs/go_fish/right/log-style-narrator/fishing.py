"""Go Fish told as a ship's log, in the third person. (Quill Placeholder)"""
import random
import textwrap
from typing import Union

ORDER = [str(n) for n in range(2, 11)] + ["J", "Q", "K", "A"]
deck = [rank for _suit in "♠♥♦♣" for rank in ORDER]
user = []
comp = []
rank_points = dict(zip(ORDER, range(2, 2 + len(ORDER))))
LONG = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
history = []


def log(text: str) -> None:
    """Remember a line and print it wrapped."""
    history.append(text)
    print(textwrap.fill(text, 48, initial_indent=">> ", subsequent_indent="   "))


def draw_card() -> Union[str, None]:
    """Remove a random card from the deck."""
    if not len(deck):
        print("Deck is out of cards")
        return None
    index, card = random.choice(list(enumerate(deck)))
    deck.pop(index)
    return card


def deal_cards() -> None:
    """Seven cards to each side."""
    for hand in (comp, user):
        hand.extend(draw_card() for _ in range(7))


def give_cards(hands: tuple, rank: str) -> None:
    """hands is (giver, taker)."""
    giver, taker = hands
    moving = list(filter(rank.__eq__, giver))
    for card in moving:
        giver.remove(card)
    taker.extend(moving)


def go_fish(hand: list = user) -> None:
    """Draw into a hand (the user's unless told otherwise)."""
    card = draw_card()
    if isinstance(card, str):
        hand.append(card)


def display() -> None:
    """Print runs of equal cards, starring the books."""

    def run(rank: str) -> str:
        """One group of cards."""
        text = "-".join([rank] * user.count(rank))
        return f"*{text}*" if user.count(rank) == 4 else text

    print("Human:  ", " | ".join(run(r) for r in ORDER if r in user), "  (*starred* = book)")
    print("Machine:", len(comp), "unseen")


def ask_user() -> None:
    """The human's request."""
    display()
    short = {name.upper(): rank for rank, name in LONG.items()}
    rank = None
    while rank not in user:
        typed = input("The human requests: ").strip().upper()
        rank = short.get(typed, typed)
    if rank in comp:
        log("The machine surrenders the cards.")
        give_cards((comp, user), rank)
    else:
        log("The human is sent fishing.")
        go_fish()


def ask_comp() -> None:
    """The machine's request."""
    potential_cards = []
    for rank in frozenset(comp):
        if comp.count(rank) < 4:
            potential_cards.append(rank)
    source = potential_cards or comp
    rank = source[random.randrange(len(source))]
    log(f"After some thought, the machine puts in a request for every {LONG.get(rank, rank)}.")
    if rank in user:
        log("The human holds that rank and must part with it.")
        give_cards((user, comp), rank)
    else:
        log("The human lacks that rank. The machine turns to the deck.")
        go_fish(comp)


def is_game_over() -> bool:
    """Decide whether play has ended."""
    if deck:
        return False
    for rank in set(comp):
        if comp.count(rank) < 4:
            return False
    for rank in set(user):
        if user.count(rank) < 4:
            return False
    return True


def score() -> tuple[int, int]:
    """Print a leaderboard and return (human, machine)."""
    machine_total = 0
    human_total = 0
    for rank in set(comp):
        machine_total += rank_points[rank]
    for rank in set(user):
        human_total += rank_points[rank]
    for points, name in sorted([(human_total, "Human"), (machine_total, "Machine")], reverse=True):
        print(f"   {points:3d} pts  {name}")
    if human_total > machine_total:
        log("The human defeats the machine.")
    elif human_total < machine_total:
        log("The human is defeated by the machine.")
    else:
        log("The contest is drawn.")
    return human_total, machine_total


def play_again() -> bool:
    """Start afresh unless the human declines."""
    if input("Another game? [Y/n] ").strip().lower() in ("n", "no"):
        return False
    history.clear()
    while user or comp:
        deck.append((user or comp).pop())
    return True


def welcome_message() -> None:
    """Set the scene."""
    print("Go Fish: human against machine.")
    log("Each side asks in turn for a rank it holds, and draws a card when refused. "
        "Four of a rank form a book worth that rank in points.")


def game() -> None:
    """One full contest."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        finished = is_game_over()
        if finished:
            break
        ask_comp()
        display()
        _ = input("PRESS ENTER TO CONTINUE")
    log("Here the game ends.")
    score()
    if play_again():
        game()


def main() -> int:
    """Run and give an exit status."""
    game()
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
