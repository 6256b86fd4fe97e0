"""Finds out which message the reference prints where, by running it with markers for its words."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from harness.sample.lines import SampleLine
from harness.text import spaced

_MARKER = re.compile(r"@\((\w+)((?:\|\w+=(?:@\(\w+\)@|[^|@]*))*)\)@")
_INNER = re.compile(r"@\((\w+)\)@")


@dataclass(frozen=True)
class Slot:
    """A line of the reference's output."""

    message: str  # or "" for a line that no message is part of
    values: Mapping[str, str]  # by blank
    inner: tuple[str, str] | None  # a blank, and the message that fills it
    tail: str  # what the reference itself adds to the line
    key: str | None


def marker(message: str, blanks: Collection[str]) -> str:
    """A text to stand for a message, in which the reference fills in the values of its blanks."""
    return f"@({message}{''.join(f'|{it}={{{it}}}' for it in blanks)})@"


def slot_of(line: SampleLine) -> Slot:
    """Reads the marker, if any, in a line that the reference printed."""
    if not (found := _MARKER.match(text := line.text.strip())):
        return Slot("", {}, None, spaced(text), line.key)
    values = dict(it.split("=", 1) for it in found[2].split("|")[1:])
    inner = [(blank, it[1]) for blank, value in values.items() if (it := _INNER.fullmatch(value))]
    plain = {blank: value for blank, value in values.items() if blank not in dict(inner)}
    return Slot(found[1], plain, next(iter(inner), None), spaced(text[found.end() :]), line.key)
