"""Grading the Go Fish reference with edits, and ways of making those."""

from harness.judge import spec as specs
from tests.support import edited, graded

SPEC = specs.named("go-fish")
SOURCE = SPEC.reference
REVERSED = "return bool(deck) or any(it.count(n) < 4 for it in (user, comp) for n in set(it))"


def grade(*edits):
    return graded("go-fish", edited(SOURCE, *edits))


def between(start, end):
    return SOURCE[SOURCE.index(start) : SOURCE.index(end, SOURCE.index(start))]


def body(function, code):
    """The edit that gives a function another body."""
    _, docstring, rest = between(f"def {function}(", "\n\n\n").split("\n", 2)
    return f"{docstring}\n{rest}", f"{docstring}\n    {code}"
