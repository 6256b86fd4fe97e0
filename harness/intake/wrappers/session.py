"""Takes what was typed out of a saved session of IDLE, Python's own shell or IPython.

IDLE has saved its shell in three ways: up to 3.9 with `>>>` before a statement's first line alone,
in early 3.10 with no prompts, and since then with `...` before each further line as well.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from harness.intake.salvage import compiles
from harness.intake.wrappers import prose

_PROMPT = re.compile(r">>>(?!>) ?|In \[\d+\]: ?")
_CONTINUATION = re.compile(r"\.\.\.(?: |$)| +\.\.\.: ?")
_CALL = re.compile(r"[\w.]+ ?(?:\(|$)")
_IN_A_BLOCK = re.compile(r"\s+\S|.*:\s*(?:#|$)")
_FUNCTION = re.compile(r"^def +(\w+)", re.MULTILINE)


@dataclass
class _Turn:
    """What was typed at one prompt, and the shell's answer."""

    typed: list[str] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)
    statement: prose.StatementTracker = field(default_factory=prose.StatementTracker)

    @property
    def text(self) -> str:
        return "\n".join(self.typed)

    def type(self, line: str) -> None:
        self.typed.append(line)
        self.statement.add(line)

    def goes_on_with(self, line: str) -> bool:
        """For a line with no prompt, which old IDLE gives to typing and to output alike."""
        if self.answer or re.match(r"\w*(?:Syntax|Indentation|Tab)Error: ", line):
            return False
        if self.statement.is_open or not line.strip():
            return True
        if _CALL.match(self.typed[0]) and not self.typed[0].rstrip().endswith(":"):
            return False
        # A blank line ends a block, unless code follows it.
        is_in_a_block = line[0].isspace() and _IN_A_BLOCK.match(self.typed[-1]) is not None
        return is_in_a_block or prose.is_code(line) or line.lstrip().startswith("#")

    def was_mistyped(self) -> bool:
        """Whether the shell turned it down at once, so that it had no effect."""
        answer = "\n".join(self.answer)
        if re.search(r"^(?:Syntax|Indentation|Tab)Error", answer, re.MULTILINE):
            return not compiles(self.text)
        is_one_line = "\n" not in self.text.strip()
        return is_one_line and "\nNameError" in answer and answer.count('File "') == 1


def code(text: str) -> str | None:
    """The statements as one program, or None if a function was never typed without a mistake."""
    text = text.replace("\xa0", " ")  # as from a web page
    lines = text.split("\n")
    if not any(map(_PROMPT.match, lines)):
        return prose.commented_out(text)
    turns = _turns(lines)
    program = "\n".join(turn.text for turn in turns if not turn.was_mistyped())
    tried = {name for turn in turns for name in _FUNCTION.findall(turn.text)}
    return program if tried <= set(_FUNCTION.findall(program)) else None


def _turns(lines: list[str]) -> list[_Turn]:
    turns: list[_Turn] = []
    has_dots = any(_PROMPT.match(a) and _CONTINUATION.match(b) for a, b in pairwise(lines))
    for line in lines:
        if prompt := _PROMPT.match(line):
            turns.append(_Turn())
            turns[-1].type(line[prompt.end() :])
        elif not turns:
            continue  # the banner
        elif has_dots and (dots := _CONTINUATION.match(line)) and not turns[-1].answer:
            turns[-1].type(line[dots.end() :])
        elif not has_dots and turns[-1].goes_on_with(line):
            turns[-1].type(line)
        else:
            turns[-1].answer.append(line)
    return turns
