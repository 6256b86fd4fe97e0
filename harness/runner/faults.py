"""Retries what a fault of the machine has spoilt, so that it never becomes a student's mark."""

from collections.abc import Callable
from typing import TypeVar

from harness.errors import MachineError

_TRIES = 3
_Result = TypeVar("_Result")


class MachineFault(BaseException):
    """A run came to nothing through no fault of the program's.

    Not an Exception, so that it passes through a check's own `except`.
    """


class WrongAssumption(BaseException):
    """A run went ahead on an answer that the check may not give: Enter, or a prefetched one.

    The runner does not assume that again, so trying again comes to an end.
    """


def retried(action: Callable[[], _Result]) -> _Result:
    """Raises MachineError if a fault will not go away."""
    faults: list[str] = []
    while len(faults) < _TRIES:
        try:
            return action()
        except MachineFault as fault:
            faults.append(str(fault))
        except WrongAssumption:
            continue
    raise MachineError(faults[-1])
