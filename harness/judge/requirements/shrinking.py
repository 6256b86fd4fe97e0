"""Gives simpler cases to try in place of one that failed."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any


def simpler(is_allowed: Callable[[Any], object] = bool) -> Callable[[Any], Iterator[Any]]:
    """For a check's `shrink`: the case with one element left out, or one True made False.

    It looks inside lists, tuples and dataclasses, and keeps the cases that `is_allowed` accepts.
    """
    return lambda case: filter(is_allowed, _simpler(case))


def _simpler(value: Any) -> Iterator[Any]:
    if value is True:
        yield False
    elif is_dataclass(value) and not isinstance(value, type):
        for name in (each.name for each in fields(value)):
            yield from (replace(value, **{name: it}) for it in _simpler(getattr(value, name)))
    elif type(value) in (list, tuple):
        for at in reversed(range(len(value))):
            yield value[:at] + value[at + 1 :]
        for at, each in enumerate(value):
            yield from (value[:at] + type(value)([it]) + value[at + 1 :] for it in _simpler(each))
