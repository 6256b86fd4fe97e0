"""Runs a check once on one case, and keeps what it rested on and how it ended."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from harness.judge.endings import BadEnding
from harness.judge.failure import Failure, Undecided
from harness.judge.program import Program
from harness.judge.subject import RunOptions, Subject
from harness.judge.trail import Trail
from harness.runner.faults import retried
from harness.runner.observation import Run


@dataclass(frozen=True)
class Attempt:
    case: Any
    options: RunOptions
    trail: Trail
    trouble: Failure | Undecided | None
    # The attempt with no stand-ins, where that failed in just the same way.
    as_handed_in: "Attempt | None" = None

    @property
    def failure(self) -> Failure | None:
        return self.trouble if isinstance(self.trouble, Failure) else None

    @property
    def runs(self) -> list[Run]:
        return self.trail.runs

    @cached_property
    def own_calls(self) -> set[str]:
        """The student's watched functions that ran."""
        return {call.name for run in self.runs for call in run.calls if not call.stood_in}

    @cached_property
    def stood_in(self) -> set[str]:
        """The reference's functions and classes that took part."""
        return {name for run in self.runs for name in run.stood_in}


def attempt(
    subject: Subject,
    action: Callable[[Program, Any], object],
    case: Any,
    options: RunOptions | None = None,
) -> Attempt:
    """Run `action` on a case. If a run is spoilt, all of it starts again: answers have state."""
    chosen = options or RunOptions()

    def once() -> Attempt:
        trail = Trail(purpose=((getattr(action, "id", None), id(case)), 0))
        try:
            action(Program(subject, chosen, trail), case)
        except (Failure, Undecided) as trouble:
            subject.allowance.require_time_left()  # a check's own `except` may have hidden that
            if isinstance(trouble, Failure) and not isinstance(trouble, BadEnding):
                _say_what_could_not_be_compared(trouble, trail)
            return Attempt(case, chosen, trail, trouble.with_traceback(None))
        return Attempt(case, chosen, trail, None)

    return retried(once)


def _say_what_could_not_be_compared(failure: Failure, trail: Trail) -> None:
    values = (it for run in trail.runs + trail.reference_runs for it in run.uncomparable)
    reason = next((it.reason for it in values if it.was_compared), "")
    if reason not in failure.message:
        failure.message += f" {reason}"
