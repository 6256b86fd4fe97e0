"""Tells what a prompt asks for, whatever its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness.runner.observation import Prompt

PAUSE = "pause"
_PAUSE = re.compile(r"(?<!and )(?<!then )(press|hit|push|tap)\W+(the )?(enter|return|any)")


@dataclass(frozen=True)
class Question:
    """One of the things that a program may ask."""

    name: str
    words: str  # a pattern to look for in the prompt's line, in lower case
    asked_by: str | None = None  # the function that should ask it
    samples: tuple[str, ...] = ()  # its words in the assignment


def question_of(prompt: Prompt, questions: Sequence[Question]) -> str | None:
    """A question's name, "pause" or None. It goes by the words, and then by who asks."""
    line = prompt.line.strip()
    for each in questions:
        if line and line in (it.strip().rpartition("\n")[2] for it in each.samples):
            return each.name
    askers = [it for it in questions if it.asked_by and prompt.within(it.asked_by)]
    if prompt.is_bare_wait and not askers:
        return PAUSE
    rest, pauses = _PAUSE.subn("", line.lower())
    fitting = [each for each in questions if re.search(each.words, rest)]
    if pauses and not fitting:
        return PAUSE
    if len(fitting) != 1:
        fitting = askers
    prompt.is_unknown |= not fitting
    return fitting[0].name if fitting else None
