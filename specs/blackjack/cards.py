"""Holds the rules' figures, and adds up, names, makes and recognises cards."""

import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import Any, TypeGuard

from harness import setting

FACES = "A23456789TJQK"
SUITS = {"H": "Hearts", "D": "Diamonds", "S": "Spades", "C": "Clubs"}
DECK = tuple(face + suit for suit in SUITS for face in FACES)
POINTS = {face: min(place, 10) for place, face in enumerate(FACES, 1)}  # an ace at its lowest
BLACKJACK = 21
LOWEST_STAND: int = setting("lowest_stand")  # 0 if the player may always stand
DEALER_STANDS: int = setting("dealer_stands")
HITS_SOFT_17: bool = setting("dealer_hits_soft_17")
PLAYS_AFTER_BUST: bool = setting("dealer_plays_after_bust")
DEALER_STANDS_SOFT = max(DEALER_STANDS, 18) if HITS_SOFT_17 else DEALER_STANDS
TOTAL, DISPLAY, DEAL = map(setting, ("get_hand_total", "display_hand", "deal_one_card"))
HIT_CHOICE, PLAY_CHOICE = map(setting, ("get_hit_choice", "get_play_choice"))
PLAYER, DEALER = map(setting, ("play_player_hand", "play_dealer_hand"))
FUNCTIONS = (TOTAL, DISPLAY, HIT_CHOICE, PLAY_CHOICE, PLAYER, DEALER)

_CARDS = frozenset(DECK)
_SPARES = [face + suit for face in "32456789TJQK" for suit in SUITS]
_IN_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_FACE_OF = {"10": "T", **dict(zip(_IN_WORDS.split(), FACES, strict=True))}
_SUIT_OF = dict(zip("♥♡♦♢♠♤♣♧", "HHDDSSCC", strict=True))
_CARD = re.compile(
    rf"(?<![^\W_])((?i:{'|'.join(_FACE_OF)}|[2-9atjqk]))"
    r"(?:\W{0,3}(?i:of)?\W{0,2}((?i:heart|diamond|spade|club)|[♥♡♦♢♠♤♣♧])|(?: of )?([HDSC])\b)"
)


def total(hand: Iterable[str]) -> int:
    low = sum(points := [POINTS[card[0]] for card in hand])
    return low + 10 if low <= 11 and 1 in points else low


def is_soft(hand: Sequence[str]) -> bool:
    """Whether an ace in it counts 11."""
    return total(hand) > sum(POINTS[card[0]] for card in hand)


def dealer_draws(hand: Sequence[str]) -> bool:
    return total(hand) < (DEALER_STANDS_SOFT if is_soft(hand) else DEALER_STANDS)


def hand_of(faces: str, taken: Iterable[str] = ()) -> list[str]:
    """Cards with these faces, such as "A K 5", in varied suits and with none twice."""
    used, hand = set(taken), list[str]()
    for face in faces.split():
        suits = ("HDSC" * 2)[len(used) % 4 :]
        hand.append(next(face + suit for suit in suits if face + suit not in used))
        used.add(hand[-1])
    return hand


def making(points: int) -> str:
    """The faces of two cards, with no ace, that add up to this."""
    return " ".join(FACES[each - 1] for each in (points - points // 2, points // 2))


def soft(points: int) -> str:
    """The faces of an ace and another card that add up to this."""
    return f"A {FACES[points - 12]}"


def spares(used: Iterable[str]) -> list[str]:
    """What a program gets if it deals more than it should."""
    taken = set(used)
    return list(filterfalse(taken.__contains__, _SPARES))


def name(card: str) -> str:
    return f"{card[0].replace('T', '10')} of {SUITS[card[1]]}"


def listed(hand: Sequence[str]) -> str:
    return f"{', '.join(map(name, hand))} ({total(hand)})" if hand else "none"


def hand_line(text: str, hand: Sequence[str]) -> str:
    return f"{text} {total(hand)}: {' | '.join(map(name, hand))}"


def is_hand(value: Any) -> TypeGuard[list[str]]:
    try:
        return isinstance(value, list | tuple) and bool(value) and _CARDS.issuperset(value)
    except TypeError:  # it holds a list
        return False


def mentioned(text: str) -> list[str]:
    """The cards named in any of the usual ways: K of Spades, King of spades, KS, K♠."""
    return [
        _FACE_OF.get(face.lower(), face.upper()) + (letter or _SUIT_OF.get(suit, suit[0].upper()))
        for face, suit, letter in _CARD.findall(text)
    ]
