"""Fails a call that did not return or raise what a check expects."""

from harness.judge.endings import BadEnding
from harness.judge.failure import Failure
from harness.runner.observation import Run
from harness.runner.values import same


def require_returned(run: Run, expected: object) -> None:
    if not same(run.returned, expected):
        raise Failure(
            f"{run.label} returned {run.returned!r}, expected {expected!r}.",
            expected=repr(expected),
            actual=repr(run.returned),
        )


def require_raised(run: Run, name: str) -> None:
    error = run.ending.error
    if run.ending.kind == "finished":
        raise Failure(f"{run.label} should raise {name}, but it returned {run.returned!r}.")
    if name == "SystemExit" and run.ending.kind == "exited":
        return
    if not (error and error.is_a(name) and run.calls):
        failure = BadEnding(run)
        failure.message += f" It should raise {name}."
        raise failure
