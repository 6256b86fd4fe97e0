"""Tells whether one example differs from the reference in just the ways that another does."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from harness.judge.comparing.examples import Step, steps_of
from harness.judge.comparing.runs import screen_pairs
from harness.judge.comparing.screens import Leniency
from harness.judge.comparing.symptoms import numbers_in, wording_edits
from harness.runner.observation import Run
from harness.runner.values import same

_ROUNDED = -2  # the exponent of a number that may have been rounded for showing


class Deviation(NamedTuple):
    """One line, value or exception that is not the reference's. A side that has none is empty."""

    expected: str
    actual: str
    is_an_exception: bool = False  # what the student's did

    @property
    def is_an_answer(self) -> bool:
        """Whether the student's gave something, which code that does nothing would not."""
        return not self.is_an_exception and self.actual not in ("", repr(None))


def deviations(run: Run, model: Run, leniency: Leniency | None) -> list[list[Deviation]] | None:
    """Those of each statement, or None if there is more to the runs than statements can show.

    Without `leniency`, what is printed is not compared.
    """
    is_whole = run.ended_well and model.ended_well and len(run.outcomes) == len(model.outcomes)
    if not is_whole or run.keys != model.keys or run.files or model.files:
        return None
    steps = zip(steps_of(run), steps_of(model), strict=True)
    return [list(_of_a_statement(ours, theirs, leniency)) for ours, theirs in steps][:-1]


def are_explained(own: Sequence[list[Deviation]], witnessed: Sequence[list[Deviation]]) -> bool:
    """Whether there are some, and each has its like in the witness, at the same statement."""
    if len(own) != len(witnessed) or not any(own):
        return False
    return all(
        any(_is_like(it, other) for other in theirs)
        for ours, theirs in zip(own, witnessed, strict=True)
        for it in ours
    )


def _of_a_statement(ours: Step, theirs: Step, leniency: Leniency | None) -> Iterator[Deviation]:
    turns = screen_pairs(ours.events, theirs.events, leniency, "") if leniency else []
    for pair in (it for turn in turns for it in turn if not it.is_same):
        yield Deviation(pair.expected or "", pair.actual or "")
    error, wanted = (it.ending.error if it.ending else None for it in (ours, theirs))
    is_right = error.is_a(wanted.name) if error and wanted else not (error or wanted)
    if not (is_right and same(ours.value, theirs.value)):
        yield Deviation(
            f"raises {wanted.name}" if wanted else repr(theirs.value),
            f"raises {error.name}" if error else repr(ours.value),
            bool(error),
        )


def _is_like(own: Deviation, other: Deviation) -> bool:
    """Whether it has only the other's changes of wording, and only its errors in numbers."""
    if own == other:
        return True
    errors, known = _wrong_numbers(own), _wrong_numbers(other)
    edits = wording_edits(own.expected, own.actual)
    if errors is None or known is None or not (own.expected and own.actual and (errors or edits)):
        return False
    is_worded_alike = edits <= wording_edits(other.expected, other.actual)
    return is_worded_alike and all(any(_is_as_far_out(it, by) for by in known) for it in errors)


def _wrong_numbers(deviation: Deviation) -> list[tuple[Decimal, Decimal]] | None:
    """Each that is due, with the one in its place. None if they cannot be paired."""
    right, given = numbers_in(deviation.expected), numbers_in(deviation.actual)
    pairs = zip(right, given, strict=False)
    return [it for it in pairs if it[0] != it[1]] if len(right) == len(given) else None


def _is_as_far_out(own: tuple[Decimal, Decimal], other: tuple[Decimal, Decimal]) -> bool:
    """By the same amount, or by the same factor."""
    (right, given), (due, found) = own, other
    followed = [right + found - due, *([right * found / due] if due and found else [])]
    exponent = int(given.as_tuple().exponent)
    slack = 10.0**exponent if exponent <= _ROUNDED else 0
    return any(math.isclose(given, it, rel_tol=1e-9, abs_tol=slack) for it in followed)
