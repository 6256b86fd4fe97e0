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


def retried(action: Callable[[], _Result]) -> _Result:
    """Raises MachineError if the fault will not go away."""
    for _ in range(_TRIES):
        try:
            return action()
        except MachineFault as fault:
            cause = str(fault)
    raise MachineError(cause)
