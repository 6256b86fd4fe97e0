"""Things to do with a hand."""
NAMES = (("H", "Hearts"), ("D", "Diamonds"), ("S", "Spades"), ("C", "Clubs"))


def get_hand_total(hand):
    others = [c for c in hand if c[0] != "A"]
    ace_count = len(hand) - len(others)
    result = 0
    for c in others:
        result += 10 if c[0] > "9" else int(c[0])
    if ace_count > 0 and result + 11 + (ace_count - 1) <= 21:
        result += 11 + (ace_count - 1)
    else:
        result += ace_count
    return result


def display_hand(hand_text, hand):
    pieces = []
    for c in hand:
        pieces += [{"T": "10"}.get(c[0], c[0]) + " of " + dict(NAMES)[c[1]]]
    print(hand_text + " " + repr(get_hand_total(hand)) + ": " + " | ".join(pieces))
