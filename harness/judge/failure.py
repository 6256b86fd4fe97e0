"""The ways in which a check ends without passing: a Failure, Undecided, or a SpecError."""

import ast
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from harness.results import Difference
from harness.runner.observation import Call, Run


class Failure(Exception):
    """The student's program is wrong. Any other exception is a fault in the check."""

    def __init__(
        self,
        message: str,
        *,
        expected: str | None = None,
        actual: str | None = None,
        given: Mapping[str, str] | None = None,
        seen: Run | Call | None = None,
        at: ast.AST | None = None,
        cause: str | None = None,
        within: Collection[str] = (),
        reference: Callable[[], Run] | None = None,
        final: bool = False,
        degree: str | None = None,
        differences: Sequence[Difference] = (),
    ) -> None:
        """
        given: the set-up, by label, such as the cards.
        seen: the run or call whose transcript shows it; by default, the check's last run.
        at: the student's code to point at.
        cause: failures of an item with one cause are explained once.
        within: functions whose known faults could account for this.
        reference: the reference in the same position; by default, under the same check.
        final: no other function's fault can have caused this, so try no stand-ins.
        degree: which of the requirement's `costs` applies; by default, the dearest.
        differences: a table of expected beside actual, to show in place of transcripts.
        """
        super().__init__(message)
        self.message = message
        self.expected = expected
        self.actual = actual
        self.given = dict(given or {})
        self.seen = seen
        self.at = at
        self.cause = cause
        self.within = within
        self.reference = reference
        self.final = final
        self.degree = degree
        self.differences = list(differences)
        self.mismatch: Mismatch | None = None  # set where it came of a comparison

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Symptom:
    """One difference from the reference. Its failure's `cause` names it."""

    failure: Failure
    is_particular: bool  # two different mistakes would hardly both give it
    source: str = ""  # of a wrong value: the function, method or attribute that gave it


@dataclass(frozen=True)
class Mismatch:
    """All that one run did differently from the reference."""

    symptoms: tuple[Symptom, ...]
    is_complete: bool  # it took all its keys, or got to its last statement
    is_partly_right: bool
    follows: tuple[str, ...] = ()  # causes, of which any one would account for all of it

    def new_failures(self, known: Collection[str]) -> list[Failure]:
        """Those that earlier findings, with these causes, do not account for.

        A run with nothing right in it may have a mistake of its own behind a common symptom. Such a
        one comes last, since a finding is better explained by what no other has shown.
        """
        failures = [
            it.failure
            for it in self.symptoms
            if it.failure.cause not in known or not (it.is_particular or self.is_partly_right)
        ]
        return sorted(failures, key=lambda it: it.cause in known)


class SpecError(Exception):
    """A check asks for something that cannot be meant. The message is for its author."""


class Undecided(Exception):
    """The case shows nothing either way, because a fault charged elsewhere got in first."""

    def __init__(self, *args: object, because: str | None = None) -> None:
        """because: the requirement or the function whose fault that is, where the check knows."""
        super().__init__(*args)
        self.because = because
