"""Tells lines of Python from the words round them, such as a title or a program's output."""

import re
from dataclasses import dataclass

_CODE = re.compile(
    r"""@\w | [rf]?(?:"{3}|'{3})
    | (?:def|class|if|elif|else|for|while|try|except|finally|with|match|async)\b
    | (?:import|from|pass|del|assert|raise|global|return|print)\b
    | [\w.]+[(\[] | [a-z_][\w.]*[ ]\(                                  # a call, or an item
    | [\w.]+(?:,[ ]?[\w.]+)*(?::[ ]?[\w.]+(?:\[.*\])?)?[ ]*[-+*/%]{0,2}=  # an assignment
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(r"""#.*|"{3}|'{3}|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|[][(){}]""")
_PROGRAM = re.compile(r"^[ \t]*def[ \t]+\w+ ?\(|^[^#\n]*\b(?:print|input) ?\(", re.MULTILINE)
_LONGEST_LOOKED_AT = 300


@dataclass
class StatementTracker:
    """Follows code a line at a time, to tell whether the next line must carry on from it."""

    _brackets: int = 0
    _quotes: str = ""
    _backslash: bool = False

    @property
    def is_open(self) -> bool:
        return self._brackets > 0 or bool(self._quotes) or self._backslash

    def add(self, line: str) -> None:
        self._backslash, at = line.endswith("\\"), 0
        while True:
            if self._quotes:
                if (end := line.find(self._quotes, at)) < 0:
                    return
                self._quotes, at = "", end + 3
            if not (token := _TOKEN.search(line, at)):
                return
            at = token.end()
            if token[0] in ('"""', "'''"):
                self._quotes = token[0]
            self._brackets += (token[0] in "([{") - (token[0] in ")]}")


def is_code(line: str) -> bool:
    """Whether a statement may begin like this."""
    return bool(_CODE.match(line.lstrip()[:_LONGEST_LOOKED_AT]))


def has_code(text: str) -> bool:
    return any(map(is_code, text.split("\n")))


def is_program(text: str) -> bool:
    """Whether it defines a function, prints or asks."""
    return bool(_PROGRAM.search(text))


def commented_out(text: str) -> str:
    """The text with its code moved to the margin, and each line of prose made a comment."""
    lines = text.split("\n")
    first = next(filter(is_code, lines), "")
    margin = first[: len(first) - len(first.lstrip())]
    statement, in_prose, kept = StatementTracker(), True, []
    for line in (it.removeprefix(margin) for it in lines):
        if not statement.is_open and line.lstrip()[:1] not in ("", "#"):
            in_prose = not is_code(line) and (in_prose or not line[0].isspace())
            line = f"# {line}" if in_prose else line
        statement.add(line)
        kept.append(line)
    return "\n".join(kept)
