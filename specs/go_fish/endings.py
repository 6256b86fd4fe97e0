"""The finished games that score is tried on, worked out from the points."""

from collections.abc import Iterator
from itertools import combinations

from .cards import OVER, POINTS, RANKS, Position, ending

_ALL = sum(POINTS.values())
Books = tuple[str, ...]  # the user's


def _lead(books: Books) -> int:
    return 2 * sum(map(POINTS.__getitem__, books)) - _ALL


def _is_reversed_as_text(books: Books) -> bool:
    """As 4 and 100 are."""
    mine, theirs = (_ALL + _lead(books)) // 2, (_ALL - _lead(books)) // 2
    return (mine < theirs) != (str(mine) < str(theirs))


def _telling() -> Iterator[Books]:
    """The narrowest win and loss, and a tie: each with fewer books, and with more."""
    shares = [it for size in range(1, len(RANKS)) for it in combinations(RANKS, size)]
    leads = {books: _lead(books) for books in shares}
    for has_more in (False, True):
        own = [it for it in shares if (len(it) > len(RANKS) / 2) == has_more]
        yield from [it for it in own if leads[it] == 0][:1]
        against_the_books = [it for it in own if leads[it] and (leads[it] < 0) == has_more]
        yield from sorted(against_the_books, key=lambda it: abs(leads[it]))[:1]
    yield next(filter(_is_reversed_as_text, shares), shares[0])


_TELLING = list(_telling())
CAN_TIE = any(_lead(it) == 0 for it in _TELLING)  # not if the points add up to an odd number
ENDINGS: list[Position] = [
    OVER,
    Position(OVER.comp, OVER.user, ()),
    *(ending(" ".join(books)) for books in _TELLING),
]
