"""Tells whether a program could put a line of text together from the strings in its source."""

import re
from collections.abc import Iterable

from harness.text import without_escapes

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[-+ #\d.]*[sdirf]")
_NUMBER_OR_SPACE = re.compile(r"\d+| ")


def can_be_assembled(text: str, strings: Iterable[str]) -> bool:
    """Whether it is some of the strings end to end, with any spaces and numbers between them.

    A string that has placeholders counts as its parts, since other strings may fill those.
    """
    split = (part for it in strings for part in _PLACEHOLDER.split(without_escapes(it)))
    parts = {it for it in map(str.strip, split) if it and it in text}
    reached = {0}
    for at in range(len(text)):
        if at in reached:
            reached.update(at + len(it) for it in parts if text.startswith(it, at))
            if filler := _NUMBER_OR_SPACE.match(text, at):
                reached.add(filler.end())
    return len(text) in reached
