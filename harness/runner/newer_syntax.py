"""Tells syntax that a later Python accepts from a slip, on a machine that has no later Python.

Each string is read by the rules of Python 3.14, and the rest of the text is searched with the
strings blanked out. Anything found is checked by parsing its parts, so that a slip does not pass.
"""

import ast
import re
import warnings
from collections.abc import Iterator

from harness.runner.newer_library import Newer

# A prefix cannot follow a quote here, or 'don't' would end in a t-string.
_OPENING = r"""(?:(?<![\w'"])((?i:[bfrtu]{1,2})))?('''|\"\"\"|'|")"""
_COMMENT_OR_OPENING = re.compile(f"#.*|{_OPENING}")
_GAP = r"(?:\s|#.*\n)*"
_AFTER_AN_EXPRESSION = re.compile(rf"={_GAP}(?=[!:}}])|!(?!=)|[:}}]")
_CONVERSION = re.compile(f"(?:={_GAP})?(?:![rsa]{_GAP})?")
_NAMED_CHARACTER = re.compile(r"\\N\{[\w -]+\}")
_MOST_NESTED = 12
_LONGEST_FIELD = 1000
_MOST_STRINGS_IN_DOUBT = 200

_PARAMETER = r"\*{0,2}[^\W\d]\w* *(?::(?:[^][=,\n(]|\[[^]\n]*\]|\([^)\n]*\))+)?"
_WITH_DEFAULT = rf"{_PARAMETER}(?:=(?:[^][,\n]|\[[^]\n]*\])+)?"
_GENERIC = r"[ \t]*(?:(?:async +)?def +\w+ *{0} *\(|class +\w+ *{0} *[(:]|type +\w+ *{0} *=)"
_ERROR = r"(?:\w+\.)*[A-Z]\w+"  # in Python 2, a comma came before a variable
_STATEMENTS = [
    (12, "a type statement", r"[ \t]*type +[^\W\d]\w* *=(?!=)"),
    (12, "type parameters", _GENERIC.format(rf"\[{_WITH_DEFAULT}(?:, *{_WITH_DEFAULT})*\]")),
    (
        13,
        "a type parameter's default",
        _GENERIC.format(rf"\[(?:{_PARAMETER}, *)*{_PARAMETER}=.+\]"),
    ),
    (14, "except without brackets", rf"[ \t]*except\*? +{_ERROR}(?: *, *{_ERROR})+ *:"),
]
_LONGEST_LINE = 200


class _SlipError(Exception):
    """No Python reads this string."""


def newer_syntax(text: str) -> Iterator[Newer]:
    """Its uses of later syntax. Only those that this Python cannot parse are sure to be found."""
    pieces, at, doubts = [], 0, 0
    while (found := _COMMENT_OR_OPENING.search(text, at)) and doubts < _MOST_STRINGS_IN_DOUBT:
        pieces.append(text[at : found.start()])
        at = found.end()
        if not found[2]:
            continue
        try:
            at, has_template = _string(text, found, 0)
        except _SlipError:
            doubts += 1
            at = text.find("\n", at) % (len(text) + 1)
            continue
        literal = text[found.start() : at]
        pieces.append("_" + "\n" * literal.count("\n"))
        if text[at : at + 1].isalnum():  # a quote is missing, and the rest is inside out
            continue
        if has_template or ("f" in (found[1] or "").lower() and not _parses(literal)):
            line = text.count("\n", 0, found.start()) + 1
            doubts += 1
            if has_template:
                yield Newer(14, f"a t-string on line {line}")
            else:
                yield Newer(12, f"the f-string on line {line}")
    for line, code in enumerate("".join([*pieces, text[at:]]).split("\n"), 1):
        for minor, what, pattern in _STATEMENTS:
            if re.match(pattern, code[:_LONGEST_LINE]):
                yield Newer(minor, f"{what} on line {line}")


def _string(text: str, opening: re.Match[str], depth: int) -> tuple[int, bool]:
    """Where the string ends, and whether it is or holds a t-string."""
    prefix, quote, at = (opening[1] or "").lower(), opening[2], opening.end()
    has_fields, has_template = prefix.strip("r") in ("f", "t"), prefix.strip("r") == "t"
    while not text.startswith(quote, at):
        character = text[at : at + 1]
        if not character or (character == "\n" and len(quote) == 1):
            raise _SlipError
        if character == "\\":
            named = "r" not in prefix and _NAMED_CHARACTER.match(text, at)
            at = named.end() if named else at + 1 + (text[at + 1 : at + 2] not in "{}")
        elif not has_fields or character not in "{}":
            at += 1
        elif text.startswith(character * 2, at):
            at += 2
        elif character == "{":
            at, holds_template = _field(text, at + 1, quote, depth + 1)
            has_template |= holds_template
        else:
            raise _SlipError
    return at + len(quote), has_template


def _field(text: str, at: int, quote: str, depth: int) -> tuple[int, bool]:
    """From just after a `{` to just after its `}`."""
    if depth > _MOST_NESTED:
        raise _SlipError
    at, has_template = _expression(text, at, depth)
    if conversion := _CONVERSION.match(text, at):
        at = conversion.end()
    has_format = text.startswith(":", at)
    while not text.startswith("}", at):
        if not has_format or at >= len(text) or text.startswith(quote, at):
            raise _SlipError
        at = _field(text, at + 1, quote, depth + 1)[0] if text[at] == "{" else at + 1
    return at + 1, has_template


def _expression(text: str, at: int, depth: int) -> tuple[int, bool]:
    """It must parse, with an empty string in place of each of its own."""
    code, brackets, has_template = "", 0, False
    while brackets or not _AFTER_AN_EXPRESSION.match(text, at):
        if at >= len(text) or len(code) > _LONGEST_FIELD or brackets < 0:
            raise _SlipError
        found = _COMMENT_OR_OPENING.match(text, at)
        if found and found[2]:
            at, holds_template = _string(text, found, depth)
            code, has_template = f"{code}'' ", has_template or holds_template
        elif found:
            at = found.end()
        else:
            brackets += (text[at] in "([{") - (text[at] in ")]}")
            code, at = code + text[at], at + 1
    if not (code.strip() and _parses(code)):
        raise _SlipError
    return at, has_template


def _parses(expression: str) -> bool:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            ast.parse(f"({expression})", mode="eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
    return True
