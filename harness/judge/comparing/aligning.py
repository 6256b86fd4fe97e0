"""Sets two lists of lines side by side, as a diff would."""

import difflib
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

_LONGEST = 300  # characters of a line that are looked at


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    one, other = one[:_LONGEST].casefold(), other[:_LONGEST].casefold()
    return difflib.SequenceMatcher(None, one, other).ratio()


def side_by_side(
    wanted: Sequence[str], shown: Sequence[str], plain: Callable[[str], str]
) -> Iterator[tuple[str | None, str | None, bool]]:
    """Each two lines that stand in one place, and whether their `plain` forms are equal."""
    forms = [list(map(plain, it)) for it in (wanted, shown)]
    for kind, a, b, c, d in difflib.SequenceMatcher(None, forms[0], forms[1], False).get_opcodes():
        expected, actual = list[str | None](wanted[a:b]), list[str | None](shown[c:d])
        if expected and actual and len(expected) != len(actual):
            _pad_to_match(*sorted((expected, actual), key=len))
        yield from ((one, other, kind == "equal") for one, other in zip_longest(expected, actual))


def _pad_to_match(shorter: list[str | None], longer: list[str | None]) -> None:
    """Puts None in front of the shorter list, until it stands beside the lines most like it."""
    offsets = range(len(longer) - len(shorter) + 1)
    shorter[:0] = [None] * max(offsets, key=lambda at: likeness(shorter[0] or "", longer[at] or ""))
