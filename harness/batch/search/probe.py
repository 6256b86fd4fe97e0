"""Notes what an instrumented reference does. It runs in that program's process, not the grader's.

A site is a place in the source, written "line:column". The grader fills `given`, and reads `noted`.
"""

import operator
import sys
from collections.abc import KeysView
from itertools import islice
from typing import Any, TypeVar

_Value = TypeVar("_Value")
_ORDERINGS = {"Lt": operator.lt, "LtE": operator.le, "Gt": operator.gt, "GtE": operator.ge}
_OTHERS = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "In": lambda part, whole: part in whole,
    "NotIn": lambda part, whole: part not in whole,
}
_COLLECTIONS = (str, list, tuple, set, frozenset, dict, range, KeysView)
_MOST_CLUES, _MOST_MEMBERS, _KEPT_CALLS, _LONGEST = 200, 30, 3, 60
RAISED, REPEATS = "raised", ("twice", "often")

noted: dict[str, Any] = {
    "branches": set(),  # (site, what happened there)
    "boundaries": set(),  # (site, by how much two numbers differed), where that was at most 1
    "gaps": {},  # by site, by how much two whole numbers differed when they were last put in order
    "clues": set(),  # (an input, the site, "equal" or "near", what it was compared with)
    "numbers": set(),  # inputs that were read as numbers
    "fractions": set(),  # those that may have a decimal point
    "read_in_parts": set(),  # inputs of which a part was read as a number, or compared
    "separators": set(),  # (an input, what it was split at)
    "calls": {},  # by function, the arguments that it was given, as Python spells them
}


def spelt(value: Any) -> str:
    """The text by which a value is recognised as an input.

    The same for an input as for what is usually made of it: " 7", 7 and 7.0, or "Y" and "y".
    """
    if type(value) not in (str, int, float) or (type(value) is int and abs(value) > 2**63):
        return "\0"
    return str(value)[:_LONGEST].strip().lower().removesuffix(".0")


given = [spelt(each) for each in sys.argv[1:]]  # the inputs so far


def start(inputs: list[str]) -> None:
    """Forget what was done in loading the program."""
    given[:] = inputs
    for each in noted.values():
        each.clear()


def reached(site: str) -> None:
    """Notes that a block was entered: once, twice or often."""
    branches = noted["branches"]
    branches.add(
        (site, next((it for it in ("once", *REPEATS) if (site, it) not in branches), "once"))
    )


def raising(site: str, error: _Value) -> _Value:
    noted["branches"].add((site, RAISED))
    return error


def called(function: str, *args: Any) -> None:
    """Notes a function's arguments.

    The first calls and the last are kept, of those whose arguments are short to write.
    """
    calls = noted["calls"].setdefault(function, [])
    if _size(args, 0) <= _LONGEST * 2:
        calls.append(repr(args))
        del calls[_KEPT_CALLS:-_KEPT_CALLS]


def tested(site: str, value: Any) -> bool:
    """Notes which way a condition went, and returns that."""
    noted["branches"].add((site, str(result := bool(value))))
    return result


def compared(site: str, how: str, left: Any, right: Any, inputs: str) -> Any:
    """Makes a comparison, and notes its result and what an input was compared with.

    `inputs` has "l" if the left side could be an input, and "r" if the right could.
    """
    result = (_ORDERINGS.get(how) or _OTHERS[how])(left, right)
    if type(result) is bool:
        noted["branches"].add((site, f"{how} {result}"))
    if how in ("In", "NotIn"):
        if "l" in inputs:
            looked_up(site, left, right)
            _sought_among_inputs(site, left, right)
        return result
    are_numbers = {type(left), type(right)} <= {int, float}
    if how in _ORDERINGS and are_numbers and left in (right - 1, right, right + 1):
        noted["boundaries"].add((site, str(round(left - right))))
    if how in _ORDERINGS and type(left) is type(right) is int and abs(left - right) < 2**31:
        noted["gaps"][site] = left - right
    for one, other in ((left, right) if side == "l" else (right, left) for side in inputs):
        _note_clue(site, one, "near" if how in _ORDERINGS else "equal", other)
    return result


def looked_up(site: str, key: _Value, among: Any) -> _Value:
    """Notes the values among which an input was looked for, and returns the key."""
    _note_part(key)
    if isinstance(among, _COLLECTIONS) and spelt(key) in given:
        for member in islice(among, _MOST_MEMBERS):
            _note_clue(site, key, "equal", member)
    return key


def indexed(site: str, key: _Value, table: Any) -> _Value:
    return looked_up(site, key, table) if type(table) is dict else key


def as_number(text: _Value) -> _Value:
    """Notes that an input was read as a number, and returns it."""
    if spelt(text) in given:
        noted["numbers"].add(spelt(text))
    _note_part(text)
    return text


def as_fraction(text: _Value) -> _Value:
    """Notes that an input was read by `float`, and returns it."""
    if spelt(text) in given:
        noted["fractions"].add(spelt(text))
    return as_number(text)


def as_parts(text: _Value, separator: str) -> _Value:
    """Notes where an input was split, and returns it."""
    if spelt(text) in given:
        noted["separators"].add((spelt(text), separator))
    return text


def _sought_among_inputs(site: str, value: Any, among: Any) -> None:
    """Notes a value that is looked for among the inputs, as a secret's letter is."""
    is_small = type(among) in (list, set) and len(among) <= _MOST_MEMBERS
    if is_small and given and given[-1] in map(spelt, among):
        _note_clue(site, given[-1], "equal", value)


def _note_part(value: Any) -> None:
    split = (it for it, by in noted["separators"] if by and spelt(value) in it.split(by))
    noted["read_in_parts"].update(split if type(value) is str else ())


def _note_clue(site: str, value: Any, kind: str, other: Any) -> None:
    _note_part(value)
    is_wanted = spelt(value) in given and spelt(other).strip("\0") and len(str(other)) <= _LONGEST
    if is_wanted and len(noted["clues"]) < _MOST_CLUES:
        noted["clues"].add((spelt(value), site, kind, other))


def _size(value: Any, depth: int) -> float:
    """Roughly the length of its literal, which is endless if it has none."""
    if type(value) in (list, tuple, set, dict) and depth < 4 and len(value) < _LONGEST:
        parts = value.items() if type(value) is dict else value
        return 2 + sum(_size(each, depth + 1) + 2 for each in parts)
    is_plain = value is None or type(value) is bool or spelt(value) != "\0"
    return len(str(value)) if is_plain else float("inf")
