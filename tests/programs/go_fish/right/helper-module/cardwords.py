"""Small helpers for talking about cards."""

PLURALS = {
    "2": "twos", "3": "threes", "4": "fours", "5": "fives", "6": "sixes",
    "7": "sevens", "8": "eights", "9": "nines", "10": "tens",
    "J": "jacks", "Q": "queens", "K": "kings", "A": "aces",
}


def plural(card: str) -> str:
    """Return the name of a rank, e.g. 'queens' for 'Q'."""
    return PLURALS[card]


def books_in(hand: list[str]) -> list[str]:
    """Return the ranks that the hand has all four of."""
    return [card for card in PLURALS if hand.count(card) == 4]


def listing(words: list[str]) -> str:
    """Join words with commas, or say 'none'."""
    if len(words) == 0:
        return "none"
    return ", ".join(words)


def wait() -> None:
    """Let the reader catch up."""
    input("Press enter to continue")
