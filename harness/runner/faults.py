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
    """A process took Enter for granted at a prompt, and may have been wrong to.

    Its runner lets no later process do so, so this comes at most once for each.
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
