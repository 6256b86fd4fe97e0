"""Diffs, such as a mend's or a tutor's edit: making one, and its lines to show."""

import difflib
import re
from typing import Literal, NamedTuple

CAPTION = "The rest was marked with this change"
_HUNK = re.compile(r"^@@ \S+ \+(\d+)\S* @@$")
_KINDS: dict[str, Literal["removed", "added"]] = {"-": "removed", "+": "added"}


class MendLine(NamedTuple):
    kind: Literal["place", "removed", "added", "kept"]
    text: str  # with its sign


def diff(before: str, after: str) -> str:
    """Each change with a line either side, under its line number in `after`."""
    old, new = (text.split("\n") if text else [] for text in (before, after))
    changes = difflib.unified_diff(old, new, n=1)
    return "\n".join(_HUNK.sub(r"@@ line \1 @@", it.rstrip("\n")) for it in list(changes)[2:])


def mend_lines(mend: str) -> list[MendLine]:
    return [
        MendLine("place", line.strip("@ "))
        if line.startswith("@@")
        else MendLine(_KINDS.get(line[:1], "kept"), f"{line[:1]} {line[1:]}")
        for line in mend.rstrip("\n").split("\n")
    ]
