"""Tells a program that was written for Python 2 from one in Python 3 that has a slip."""

import re

from harness.intake.source import SourceFile

_STRING_OR_COMMENT = re.compile(
    r"""#.*|("{3}|'{3})(?s:.*?)(?:\1|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
)
_F_STRING = re.compile(r'\bf""')
# How Python 2 says a thing, and how Python 3 does. One use among many of the other is a slip.
_SIGNS = (
    ("print without brackets", r'(?:^|[:;])[ \t]*print[ \t]+(?:[\w"]|>>)', r"\bprint ?\("),
    ("raw_input", r"(?<![\w.])raw_input ?\(", r"\binput ?\("),
    ("xrange", r"(?<![\w.])xrange ?\(", r"\b(?:range|input) ?\("),
)
_BROUGHT_BACK = re.compile(r"\b(?:def|import) (?:raw_input|xrange)\b|\b(?:raw_input|xrange) ?=")


def sign_of(file: SourceFile) -> tuple[str, int] | None:
    """What shows that the file is Python 2, and on which line."""
    code = _STRING_OR_COMMENT.sub(lambda it: _emptied(it[0]), file.text)
    if _F_STRING.search(code) or (not file.broken and _BROUGHT_BACK.search(code)):
        return None
    for sign, old, new in _SIGNS:
        uses = list(re.finditer(old, code, re.MULTILINE))
        if len(uses) > len(re.findall(new, code)):
            return sign, code.count("\n", 0, uses[0].end()) + 1
    return None


def _emptied(token: str) -> str:
    return "" if token[0] == "#" else '""' + "\n" * token.count("\n")
