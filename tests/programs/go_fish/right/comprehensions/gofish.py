"""Go Fish, as short as I could get it."""
import random
from collections import Counter

ORDER = (*map(str, range(2, 11)), *"JQKA")
deck, user, comp = list(ORDER) * 4, [], []
pts = {r: ORDER.index(r) + 2 for r in ORDER}
PAUSE = "Press enter to continue"


def draw_card() -> str | None:
    """Pop a random card, or None."""
    try:
        return deck.pop(random.randrange(len(deck)))
    except ValueError:
        print("Deck is out of cards")
        return None


def deal_cards() -> None:
    """Seven each."""
    user.extend(draw_card() for _ in range(7))
    comp.extend(draw_card() for _ in range(7))


def give_cards(rank: str, *, src: list[str], dst: list[str]) -> None:
    """Move all of one rank."""
    dst.extend([c for c in src if c == rank])
    src[:] = [c for c in src if c != rank]


def go_fish(hand: list[str]) -> None:
    """Draw one."""
    if (card := draw_card()) is not None:
        hand.append(card)


def ask_user() -> None:
    """User's move."""
    while (rank := input(f"{'/'.join(sorted(set(user), key=pts.get))}? ").strip().upper()) not in user:
        print("Not in your hand.")
    if rank in comp:
        print("Hit!")
        give_cards(rank, src=comp, dst=user)
    else:
        print("Miss, go fish.")
        go_fish(user)


def display() -> None:
    """Progress towards each book, fullest first."""
    print(" | ".join(f"{r}: {n}/4" for r, n in Counter(user).most_common()))


def play_again() -> bool:
    """Reset and return True on y."""
    while (ans := input("Again (y/n)? ").strip().lower()) not in ("y", "n"):
        print("y or n only.")
    if ans == "y":
        deck.extend([*user, *comp])
        user.clear()
        comp.clear()
        return True
    return False


def welcome_message() -> None:
    """Rules in brief."""
    print("Let's play Go Fish!", "Ask for a rank you hold; draw on a miss.",
          "4 of a kind = a book, scored by rank (ace 14). Top score wins.", sep="\n")


def is_game_over() -> bool:
    """True when only books remain."""
    if deck:
        return False
    if any(comp.count(r) < 4 for r in set(comp)):
        return False
    if any(user.count(r) < 4 for r in set(user)):
        return False
    return True


def ask_comp() -> None:
    """Computer's move."""
    potential_cards = []
    potential_cards.extend(r for r in set(comp) if comp.count(r) < 4)
    rank = random.choices(potential_cards if potential_cards else comp)[0]
    print(f"Comp wants {rank!r}: you have {user.count(rank) or 'none'}.")
    if rank in user:
        give_cards(rank, src=user, dst=comp)
    else:
        go_fish(comp)


def score() -> None:
    """Totals and verdict."""
    comp_total = user_total = 0
    comp_total += sum(pts[r] for r in set(comp))
    user_total += sum(pts[r] for r in set(user))
    print(f"Final score (you-comp): {user_total}-{comp_total}")
    print("User wins." if user_total > comp_total else "Comp wins." if comp_total > user_total else "Tie game.")


def game() -> None:
    """Play."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
        input(PAUSE)
    print("Game's over.")
    score()
    if play_again():
        game()


if __name__ == "__main__":
    game()
