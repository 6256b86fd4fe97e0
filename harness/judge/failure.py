"""The two ways in which a check ends without passing: a Failure, or Undecided."""

import ast
from collections.abc import Callable, Collection, Mapping, Sequence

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


class Undecided(Exception):
    """The case shows nothing either way, because a fault charged elsewhere got in first."""

    def __init__(self, *args: object, because: str | None = None) -> None:
        """because: the id of the requirement whose fault that is, where the check knows."""
        super().__init__(*args)
        self.because = because
