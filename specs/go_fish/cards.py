"""Ranks, and positions: where each of the cards is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from harness import setting

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_PICTURES = [setting(f"{name}_points") for name in ("jack", "queen", "king", "ace")]
POINTS: dict[str, int] = dict(zip(RANKS, [*range(2, 11), *_PICTURES], strict=True))
HAND_SIZE: int = setting("hand_size")
BOOK = 4
_ALL_CARDS = sorted(RANKS * BOOK)
_PLACES = {rank: place for place, rank in enumerate(RANKS)}
LISTS = ("user", "comp", "deck")
_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_SPELT = dict(zip(RANKS, _WORDS.split(), strict=True))


@dataclass(frozen=True)
class Position:
    """Order within a list is the program's own affair, so each is kept sorted."""

    user: tuple[str, ...]
    comp: tuple[str, ...]
    deck: tuple[str, ...]

    @staticmethod
    def of(state: Mapping[str, Any]) -> "Position":
        """Whatever is not a card appears as Python would print it."""
        return Position(*(_sorted(state.get(name)) for name in LISTS))

    @property
    def state(self) -> dict[str, list[str]]:
        """The lists in a muddled order, as play leaves them."""
        return {name: [*getattr(self, name)[1::2], *getattr(self, name)[::2]] for name in LISTS}

    @property
    def is_whole(self) -> bool:
        return sorted(self.user + self.comp + self.deck) == _ALL_CARDS

    @property
    def is_over(self) -> bool:
        return not (self.deck or loose(self.user) or loose(self.comp))

    @property
    def is_dealt(self) -> bool:
        return self.is_whole and len(self.user) == len(self.comp) == HAND_SIZE

    def described(self, when: str = "") -> dict[str, str]:
        deck = " ".join(self.deck) if len(self.deck) <= 8 else f"{len(self.deck)} cards"
        lists = {"user": " ".join(self.user), "comp": " ".join(self.comp), "deck": deck}
        return {f"{name} {when}".strip(): text or "empty" for name, text in lists.items()}


@lru_cache(maxsize=1024)  # the referee looks at each hand many times
def _by_rank(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=_PLACES.__getitem__))


def _sorted(held: object) -> tuple[str, ...]:
    cards: list[Any] = held if isinstance(held, list) else [held]
    try:
        return _by_rank(tuple(cards))
    except (KeyError, TypeError):
        names = [card if card in RANKS else repr(card)[:30] for card in cards]
        return tuple(sorted(names, key=lambda name: (POINTS.get(name, 0), name)))


FRESH = Position((), (), _sorted(_ALL_CARDS))
REST = "the rest"


def position(user: str, comp: str, deck: str = REST) -> Position:
    """Each list is written like "7*4 9 Q*2". One of them may be REST."""
    lists = [[] if text == REST else _cards(text) for text in (user, comp, deck)]
    rest = list((Counter(FRESH.deck) - Counter(card for it in lists for card in it)).elements())
    texts = (user, comp, deck)
    return Position(
        *(_sorted(rest if t == REST else it) for t, it in zip(texts, lists, strict=True))
    )


def ending(books: str) -> Position:
    """A finished game in which the user has these books."""
    return position(" ".join(f"{rank}*4" for rank in books.split()), REST, "")


def _cards(text: str) -> list[str]:
    groups = (group.partition("*") for group in text.split())
    return [rank for rank, _, copies in groups for _ in range(int(copies or 1))]


DEALT = position("2 5*2 9 J K A", "3 4*2 8 10 Q K")
OVER = ending("2 7 8 9 J K A")  # the assignment's example: 64 to 40


def loose(hand: Iterable[str]) -> list[str]:
    """The ranks that are held, but not as a book."""
    return [rank for rank, copies in Counter(hand).items() if copies < BOOK]


def mentions(text: str, rank: str) -> bool:
    """As 7, 7s, Q's or queens. A small "a" is the article, and a 7 is not part of 17."""
    symbol = rank if rank == "A" else f"(?i:{rank})"
    return bool(re.search(rf"(?<![^\W_])({symbol}|(?i:{_SPELT[rank]}e?))(?i:s)?(?![^\W_])", text))
