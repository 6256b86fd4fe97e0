import random
import sys
import time
from collections import Counter

deck = [str(n) for n in range(2, 11)] * 4 + list("JQKA") * 4
user = []
comp = []
POINTS: dict[str, int] = {**{str(n): n for n in range(2, 11)}, "J": 11, "Q": 12, "K": 13, "A": 14}

RED, GREEN, CYAN, OFF = "\033[31m", "\033[1;32m", "\033[36m", "\033[0m"
PAUSE = "Press enter to continue"


def say(text: str, colour: str = "") -> None:
    """Write a coloured line with a tiny delay."""
    sys.stdout.write(colour + text + OFF + "\n")
    sys.stdout.flush()
    time.sleep(0.02)


def draw_card() -> str | None:
    """Take any card from the deck."""
    if not deck:
        print("Deck is out of cards")
        return None
    random.shuffle(deck)
    return deck.pop(0)


def deal_cards(size: int = 7) -> None:
    """Deal both hands."""
    for _ in range(size):
        comp.append(draw_card())
        user.append(draw_card())


def give_cards(*, rank: str, src: list, dst: list) -> None:
    """Move a rank from src to dst."""
    for i in reversed(range(len(src))):
        if src[i] == rank:
            dst.append(src.pop(i))


def go_fish(hand: list, show: bool = False) -> None:
    """Draw, optionally showing the card."""
    card = draw_card()
    if card:
        hand.append(card)
        if show:
            say(f"You reel in: {card}", CYAN)


def display() -> None:
    """Bar chart of the hand."""
    user.sort(key=POINTS.get)
    for rank, n in Counter(user).items():
        say(f"{rank:>2} {'█' * n}{'░' * (4 - n)} {n}/4", GREEN if n == 4 else "")
    say(f"CPU hand size {len(comp)}")


def read_rank() -> str:
    """Keep asking until the rank is in the user's hand."""
    while True:
        say("Hand: " + " ".join(user))
        say("Type the rank you want")
        rank = input("> ").upper().strip()
        if rank in user:
            return rank
        say("Not in your hand.", RED)


def ask_user() -> None:
    """Human move."""
    rank = read_rank()
    if rank in comp:
        say("Hit!", GREEN)
        give_cards(rank=rank, src=comp, dst=user)
    else:
        say("Go fish.", RED)
        go_fish(user, show=True)


def ask_comp() -> None:
    """CPU move."""
    potential_cards = []
    for rank in set(comp):
        if comp.count(rank) < 4:
            potential_cards.append(rank)
    pool = potential_cards if potential_cards else comp[:]
    random.shuffle(pool)
    rank = pool[0]
    say(f"CPU wants [{CYAN}{rank}{OFF}]")
    if rank in user:
        say("HIT - found in your hand", RED)
        give_cards(rank=rank, src=user, dst=comp)
    else:
        say("MISS - not found in your hand", GREEN)
        go_fish(comp)


def is_game_over() -> bool:
    """Deck empty and nothing but books."""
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
    """Arcade style result."""
    cpu_score, p1_score = 0, 0
    for rank in set(comp):
        cpu_score += POINTS[rank]
    for rank in set(user):
        p1_score += POINTS[rank]
    say(f"YOU {GREEN}{p1_score}{OFF} - {RED}{cpu_score}{OFF} CPU")
    if p1_score > cpu_score:
        say("VICTORY", GREEN)
    elif p1_score < cpu_score:
        say("DEFEAT", RED)
    else:
        say("STALEMATE", CYAN)


def confirm(question: str) -> bool:
    """Yes or no helper."""
    say(question + " (y/n)")
    while True:
        key = input("> ").lower()[:1]
        if key in ("y", "n"):
            return key == "y"


def play_again() -> bool:
    """Reset on request."""
    if confirm("Insert coin for one more game?"):
        for hand in (user, comp):
            deck.extend(hand)
            hand.clear()
        return True
    return False


def welcome_message() -> None:
    """Title screen."""
    say("><(((o>  GO FISH  <o)))><", CYAN)
    say("Ask the CPU for ranks you hold, draw on a miss, and complete sets of four for points.")


def game() -> None:
    """Main loop."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        input(CYAN + PAUSE + OFF)
        if is_game_over():
            break
        ask_comp()
        display()
    say("GAME OVER", RED)
    score()
    if play_again():
        game()


if __name__ == "__main__":
    try:
        game()
    except KeyboardInterrupt:
        print()
