"""The lines and runs of a sample, which an assignment's `sample_reader` takes and gives."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from harness.text import spaced

_NARROWEST_PAGE = 30  # columns
_WORDS_OF_PROSE = 14  # in a line


@dataclass(frozen=True)
class SampleLine:
    """One line of a sample, or of the reference's screen."""

    number: int  # in the file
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


def shape_of(text: str) -> str:
    """What a line has in common with other lines of the same message."""
    return re.sub(r"\d+", "0", spaced(text))


@lru_cache(maxsize=4096)
def likeness(one: str, other: str) -> float:
    """How alike two lines are, from 0 to 1, whatever their case and spacing."""
    return SequenceMatcher(None, spaced(one).lower()[:200], spaced(other).lower()[:200]).ratio()


def is_wrapped(before: str, line: SampleLine, width: int) -> bool:
    """Whether a sentence goes on in this line, whose first word would not have fitted above."""
    is_full = len(f"{before} {line.text.split()[0]}") > max(0.9 * width, _NARROWEST_PAGE)
    is_open = before.count("(") > before.count(")") or before.count("[") > before.count("]")
    goes_on = re.search(r"[a-z,]$", before) and re.match(r"[a-z(\[]", line.text.lstrip())
    return is_full and not line.blanks_above and bool(is_open or goes_on)


def is_prose(line: SampleLine) -> bool:
    return len(re.findall(r"[^\W\d]{2,}", line.text)) >= _WORDS_OF_PROSE


def by_turn(keys: Sequence[str | None]) -> list[range]:
    """The positions of some lines, split after each one at which a key was typed."""
    stops = [at for at, key in enumerate(keys, 1) if key is not None]
    return list(map(range, [0, *stops], [*stops, len(keys)]))
