"""Which lines of one program also stand in another, whatever their names, strings and comments."""

import keyword
import re

_TOGETHER = 3  # lines in a row; single lines are alike by chance
_TOKEN = re.compile(r"""#.*|"[^"]*"?|'[^']*'?|\w+|\S""")


def matching_lines(text: str, other: str) -> dict[int, int]:
    """By line number, the number of its match in `other`. The order of the parts does not count."""
    starts: dict[tuple[str, ...], list[int]] = {}
    for numbers, shapes in _stretches(other):
        starts.setdefault(shapes, numbers)
    matches: dict[int, int] = {}
    for numbers, shapes in _stretches(text):
        for ours, theirs in zip(numbers, starts.get(shapes, ()), strict=False):
            matches.setdefault(ours, theirs)
    return matches


def _stretches(text: str) -> list[tuple[list[int], tuple[str, ...]]]:
    """Each few lines of code in a row: their numbers, and their shapes."""
    lines = [(n, shape) for n, line in enumerate(text.split("\n"), 1) if (shape := _shape(line))]
    windows = (lines[at : at + _TOGETHER] for at in range(len(lines) - _TOGETHER + 1))
    return [([n for n, _ in each], tuple(shape for _, shape in each)) for each in windows]


def _shape(line: str) -> str:
    """A line's tokens, with every name alike and every string alike.

    Empty for a line with no code, or with nothing but a string.
    """
    shape = " ".join(_kind(it) for it in _TOKEN.findall(line) if not it.startswith("#"))
    return shape if shape.strip('" ') else ""


def _kind(token: str) -> str:
    if token[0] in "'\"":
        return '"'
    return "name" if token.isidentifier() and not keyword.iskeyword(token) else token
