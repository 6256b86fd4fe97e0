"""The lines and runs of a sample, which an assignment's `sample_reader` takes and gives."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any


@dataclass(frozen=True)
class SampleLine:
    number: int  # in the file, or 0 for a prompt that the sample does not show
    text: str
    key: str | None = None  # what was typed after the text
    blanks_above: int = 0
    follows_heading: bool = False
    may_be_a_header: bool = False  # it is found only at the breaks between pages

    @property
    def shown(self) -> str:
        """As on the screen, with runs of spaces closed up."""
        return spaced(f"{self.text} {self.key or ''}")

    @property
    def shape(self) -> str:
        return shape_of(self.text)


@dataclass(frozen=True)
class SampleRun:
    """One run of the program. Given these keys and `returns`, the reference should print it."""

    lines: Sequence[SampleLine]
    returns: Mapping[str, Sequence[Any]] = field(default_factory=dict)


def spaced(text: str) -> str:
    return " ".join(text.split())


def shape_of(text: str) -> str:
    """What a line has in common with other lines of the same message."""
    return re.sub(r"\d+", "0", spaced(text))


@lru_cache(maxsize=4096)
def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, spaced(one).lower()[:200], spaced(other).lower()[:200]).ratio()


def by_turn(keys: Sequence[str | None]) -> list[range]:
    """The positions of some lines, split after each one at which a key was typed."""
    stops = [at for at, key in enumerate(keys, 1) if key is not None]
    return list(map(range, [0, *stops], [*stops, len(keys)]))
