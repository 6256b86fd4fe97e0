"""Errors that are the user's to put right, as opposed to faults in Fairdeal."""

import difflib
from collections.abc import Collection
from typing import Literal

# Why a submission is held for a person. Each kind has its own advice for the student.
Hold = Literal[
    "several programs",
    "not recognised",
    "grader fault",
    "too slow",
    "too large",
    "unreadable",
    "no program",
    "python 2",
    "merge conflict",
    "package",
    "python",
    "question",
    "missing file",
]


class UsageError(Exception):
    """The call or its input cannot be used. The message names the cause."""


class RefusedError(Exception):
    """One submission cannot be read, or is past a limit. It is held; the run goes on."""

    def __init__(self, message: str, hold: Hold = "unreadable") -> None:
        super().__init__(message)
        self.hold = hold


class MachineError(RefusedError):
    """The machine kept spoiling one submission's runs. It is held, and graded again next time."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "grader fault")


def did_you_mean(word: str, known: Collection[str]) -> str:
    """A sentence that suggests a close word, for the end of a message. Empty if none is."""
    by_lower = {each.lower(): each for each in known}
    close = difflib.get_close_matches(word.lower(), list(by_lower), 1)
    return f' Did you mean "{by_lower[close[0]]}"?' if close else ""
