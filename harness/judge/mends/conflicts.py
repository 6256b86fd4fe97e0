"""Resolves the conflicts that a merge left marked in a file, without moving any line."""

import re

_MARKER = re.compile(r"[ \t]*(?:([<|>])\1{6}(?: .*)?|(=)={6} *)")
_EDGE = re.compile(r"^[ \t]*(?:<{7}|>{7})(?: |$)", re.MULTILINE)


def first_line(text: str) -> int | None:
    """Where the first marker is, if there is one."""
    found = _EDGE.search(text)
    return text.count("\n", 0, found.start()) + 1 if found else None


def resolved(text: str, *, keep_first: bool) -> str:
    """With the markers blanked, and one of the two versions in each whole conflict."""
    if not _EDGE.search(text):
        return text
    lines = text.split("\n")
    seen: dict[str, int] = {}
    for at, line in enumerate(lines):
        if not (marker := _MARKER.fullmatch(line)):
            continue
        sign, lines[at] = marker[1] or marker[2], ""
        seen = {sign: at} if sign == "<" else seen | {sign: at}
        if sign == ">" and {"<", "="} <= seen.keys():
            # Between | and = is the version that both began from.
            start, end = (seen.get("|", seen["="]), at) if keep_first else (seen["<"], seen["="])
            lines[start:end] = [""] * (end - start)
            seen = {}
    return "\n".join(lines)
