"""A mend's diff as lines to show."""

from typing import Literal, NamedTuple

CAPTION = "The rest was marked with this change"
_KINDS: dict[str, Literal["removed", "added"]] = {"-": "removed", "+": "added"}


class MendLine(NamedTuple):
    kind: Literal["place", "removed", "added", "kept"]
    text: str  # with its sign


def mend_lines(mend: str) -> list[MendLine]:
    return [
        MendLine("place", line.strip("@ "))
        if line.startswith("@@")
        else MendLine(_KINDS.get(line[:1], "kept"), f"{line[:1]} {line[1:]}")
        for line in mend.rstrip("\n").split("\n")
    ]
