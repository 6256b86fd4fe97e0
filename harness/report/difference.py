"""Finds the first word or sign at which two texts differ."""

import re
from typing import NamedTuple

from harness.text import shared_start

_WORD_OR_SIGN = re.compile(r"\w+|.", re.DOTALL)
_NAMES = {"": "nothing more", " ": "a space", "\t": "a tab", "\n": "a new line"}
_SYMBOLS = {" ": "\N{OPEN BOX}", "\t": "\N{RIGHTWARDS ARROW}", "\n": "\N{PILCROW SIGN}\n"}


class Side(NamedTuple):
    """One of the two texts, split at the first difference."""

    before: str
    differing: str  # a whole word or number, or one other character; empty at the end of the text
    after: str

    @property
    def visible(self) -> str:
        return _SYMBOLS.get(self.differing, self.differing)

    @property
    def named(self) -> str:
        return _NAMES.get(self.differing, f'"{self.differing}"')


class FirstDifference(NamedTuple):
    expected: Side
    actual: Side

    @property
    def sentence(self) -> str:
        """Empty where the texts differ from the start, which needs no pointing out."""
        if not self.expected.before or self.expected == self.actual:
            return ""
        return f"First difference: expected {self.expected.named}, found {self.actual.named}."


def first_difference(expected: str, actual: str) -> FirstDifference:
    words = [_WORD_OR_SIGN.findall(text) for text in (expected, actual)]
    shared = shared_start(*words)
    return FirstDifference(*(_split(side, shared) for side in words))


def _split(words: list[str], at: int) -> Side:
    return Side("".join(words[:at]), "".join(words[at : at + 1]), "".join(words[at + 1 :]))
