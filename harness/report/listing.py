"""A student's source files as highlighted lines, with remarks at the lines they concern."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import Any, NamedTuple

from markupsafe import Markup
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype

from harness import phrases
from harness.report.deductions import BEFORE_OVERRIDE, Deduction
from harness.results import Place, Result
from harness.text import printable

# The lexer can take quadratic time, and no first-year program is this long.
_LONGEST_HIGHLIGHTED = 40_000
_MOST_LINES = 3_000
_TAB = 4
_DEEPEST_INDENT = 8  # in tabs
_LEXER = PythonLexer()
_STYLES = (
    (Comment, "c"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (String, "s"),
    (Number, "n"),
    (Name.Function, "f"),
    (Name.Class, "f"),
)


class Remark(NamedTuple):
    """A note beside a line of source. `costly` is whether marks were lost for it."""

    label: str
    text: str
    costly: bool


class SourceLine(NamedTuple):
    number: int
    html: Markup
    indent: int
    remarks: list[Remark]


class ListedFile(NamedTuple):
    name: str
    lines: list[SourceLine]
    left_out: int


class Listing:
    """A result's source files, as a page shows them."""

    def __init__(self, result: Result, deductions: list[Deduction]) -> None:
        remarks: dict[Place, list[Remark]] = defaultdict(list)
        for place, remark in dict.fromkeys(_remarks(result, deductions)):
            remarks[place].append(remark)
        self.files = [_listed_file(name, text, remarks) for name, text in result.sources.items()]

    def anchor(self, place: Place) -> str | None:
        """The id of a line's element. None where the page does not show that line."""
        for position, file in enumerate(self.files, 1):
            if file.name == place.file and 0 < place.line <= len(file.lines):
                return f"file{position}-line{place.line}"
        return None


def indentation(line: str) -> int:
    """A line's indentation in columns. The rest of a line that wraps is set in by as much."""
    spaced = line.expandtabs(_TAB)
    return len(spaced) - len(spaced.lstrip(" "))


def hanging(columns: int) -> str:
    """The class for that indentation. The sites' content policy allows no style attribute."""
    return f"indent-{min(math.ceil(columns / _TAB), _DEEPEST_INDENT)}"


def _remarks(result: Result, deductions: list[Deduction]) -> Iterator[tuple[Place, Remark]]:
    for flag in result.flags:
        if not flag.penalised:
            remark = Remark("Noted, costs nothing", phrases.construct(flag.rule), costly=False)
            yield Place(flag.file, flag.line), remark
    for comment in result.comments:
        if comment.place:
            cost = f", costs {phrases.number(comment.cost)}" if comment.cost else ""
            yield comment.place, Remark(f"Tutor{cost}", comment.text, costly=bool(comment.cost))
    for each in deductions:
        label = f"{each.label}, {BEFORE_OVERRIDE}" if each.overridden else each.label
        for place in each.places:
            yield place, Remark(label, each.shown.message, costly=not each.overridden)
        for row in each.shown.differences:
            if row.place:
                text = f'Expected "{row.expected}"' if row.expected else "This line is extra."
                yield row.place, Remark(label, text, costly=not each.overridden)
        for hint in each.hints:
            if hint.place:
                yield hint.place, Remark("Hint", hint.title, costly=False)


def lines_of(text: str, first: int, last: int) -> list[SourceLine]:
    """Some of a file's lines, counted from 1.

    Highlighted from the start of the file, where a long string may have begun.
    """
    # Tab stops would move with the hanging indent.
    kept = [line.expandtabs(_TAB) for line in _lines(text)[:last]]
    shown = _highlighted(printable("\n".join(kept)))
    return [
        SourceLine(number, Markup(html), indentation(line), [])
        for number, (line, html) in enumerate(zip(kept, shown, strict=False), 1)
        if number >= first
    ]


def _lines(text: str) -> list[str]:
    # Only these end a line for Python, so only these keep its line numbers.
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _listed_file(name: str, text: str, remarks: dict[Place, list[Remark]]) -> ListedFile:
    lines = lines_of(text, 1, _MOST_LINES)
    for line in lines:
        line.remarks.extend(remarks.get(Place(name, line.number), ()))
    return ListedFile(name, lines, len(_lines(text)) - len(lines))


@cache
def _style(token: Any) -> str | None:
    return next((style for kind, style in _STYLES if is_token_subtype(token, kind)), None)


def _highlighted(source: str) -> list[str]:
    """The HTML of each line."""
    if len(source) > _LONGEST_HIGHLIGHTED:
        return escape(source).split("\n")
    pieces = []
    for _, token, text in _LEXER.get_tokens_unprocessed(source):
        html = escape(text, quote=False)
        if style := _style(token):
            opening = f'<span class="{style}">'
            html = opening + html.replace("\n", f"</span>\n{opening}") + "</span>"
        pieces.append(html)
    return "".join(pieces).split("\n")
