"""Tells what a prompt asks for, whatever its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from harness.runner.observation import Prompt

PAUSE = "pause"
_LONGEST_CACHED = 1000  # characters
_PAUSE = re.compile(r"(?<!and )(?<!then )(press|hit|push|tap)\W+(the )?(enter|return|any)")


@dataclass(frozen=True, eq=False)
class Question:
    """One of the things that a program may ask."""

    name: str
    words: str  # a pattern to look for in the prompt's line, in lower case
    asked_by: str | None = None  # the function that should ask it
    samples: tuple[str, ...] = ()  # its words in the assignment


def question_of(prompt: Prompt, questions: Sequence[Question]) -> str | None:
    """A question's name, "pause" or None. It goes by the words, and then by who asks."""
    read = _by_its_words if len(prompt.line) <= _LONGEST_CACHED else _by_its_words.__wrapped__
    sampled, fitting, pauses = read(prompt.line, *questions)
    if sampled:
        return sampled.name
    askers = [it for it in questions if it.asked_by and prompt.within(it.asked_by)]
    if prompt.is_bare_wait and not askers:
        return PAUSE
    if pauses and not fitting:
        return PAUSE
    if len(fitting) != 1:
        fitting = askers
    prompt.is_unknown |= not fitting
    return fitting[0].name if fitting else None


@lru_cache(maxsize=256)
def _by_its_words(line: str, *questions: Question) -> tuple[Question | None, list[Question], bool]:
    """The question whose sample it is, those whose words it has, and whether it has a pause's."""
    line = line.strip()
    sampled = (q for q in questions for it in q.samples if line == it.strip().rpartition("\n")[2])
    rest, pauses = _PAUSE.subn("", line.lower())
    fitting = [each for each in questions if re.search(each.words, rest)]
    return next(sampled, None) if line else None, fitting, bool(pauses)
