"""Undoes what a word processor does to code: its spaces, curly quotes, dashes and capitals."""

import re
from collections.abc import Iterator

from harness.intake.salvage import compiles
from harness.intake.wrappers import prose

_SPACES = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2005\u2009\u202f", " ")
    | dict.fromkeys("\xad\u200b\ufeff", "")
    | {"\u2011": "-", "\u2028": "\n", "\x0b": "\n"}
)
_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u201a", "\"\"\"'''")
_SIGNS = str.maketrans(
    {"\u2013": "-", "\u2212": "-", "\u2014": "--", "\u2026": "...", "\u2192": "-->"}
    | {"\uf0e0": "-->", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="}
)
_APOSTROPHE = re.compile(r"(?<=[a-z])\u2019(?=(?:s|t|d|m|re|ll|ve)\b)")
_FIRST_WORD = re.compile(r"([ \t]*)([A-Z][a-z0-9_]*)\b")
_KEYWORD = re.compile(
    r"\s*(?:(?:Def|Class|If|Elif|Else|For|While|Try|Except|Finally|With)\b.*:\s*$"
    r"|Import [\w.]+\s*$|From [\w.]+ import |Print ?\(|Input ?\(|Main\("
    r"|(?<=\s)(?:Return|Break|Continue|Pass|Global|Raise)\b)"
)
_STRING_OR_COMMENT = re.compile(r""""[^"\n]*"?|'[^'\n]*'?|#.*""")


def code(text: str) -> str | None:
    """The program in a document's text, changed as little as will let it compile."""
    for version in _versions(text.translate(_SPACES)):
        for spaced in dict.fromkeys([version, version.expandtabs(4)]):
            if compiles(program := prose.commented_out(spaced)):
                return program
    return None


def _versions(text: str) -> Iterator[str]:
    """The text with more and more of a word processor's changes undone."""
    # Pasted code is left as it was, but for any word that was retyped.
    yield _APOSTROPHE.sub("'", text)
    yield text
    typed = text.translate(_SIGNS).replace(") -->", ") ->")
    yield _without_capitals(typed.translate(_QUOTES))
    yield _without_capitals(_APOSTROPHE.sub(r"\\'", typed).translate(_QUOTES))


def _without_capitals(text: str) -> str:
    """Lower a line's first letter where the word is a keyword, or is used only in lower case."""
    used = set(re.findall(r"(?<=\S) *\b(\w+)", _STRING_OR_COMMENT.sub("", text)))
    statement, lines = prose.StatementTracker(), []
    for line in text.split("\n"):
        if not statement.is_open and (first := _FIRST_WORD.match(line)):
            word = first[2]
            is_variable = prose.is_code(line) and word.lower() in used and word not in used
            if is_variable or _KEYWORD.match(line):
                line = first[1] + word.lower() + line[first.end() :]
        if statement.is_open or prose.is_code(line):
            statement.add(line)
        lines.append(line)
    return "\n".join(lines)
