"""Keeps a grader and its programs on one core, and finds a spare one, where the system allows it.

They take turns, thousands of times for each submission. Waking another core for each turn can
take longer than the turn. A fork server gets the cores of the thread that launches it.
"""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path


def cores() -> int:
    return len(_allowed()) or os.cpu_count() or 1


def keep_to_core(number: int) -> int | None:
    """Pin this worker, and return another core if there is one.

    Workers are numbered from 0, and take the cores in turn.
    """
    if not (allowed := _allowed()):
        return None
    _pin({core := allowed[number % len(allowed)]})
    return _other_than(core, allowed)


@contextmanager
def on_one_core() -> Iterator[None]:
    """Pin this thread for the block, to the same core each time."""
    if allowed := _allowed():
        _pin({_own_core(allowed)})
    try:
        yield
    finally:
        _pin({*allowed})


def move_to(core: int, process: int = 0) -> None:
    """Pin a process, or else this thread."""
    _pin({core}, process)


def spare_core() -> int | None:
    """A core that `on_one_core` leaves alone, unless the machine has work for every core now."""
    with suppress(OSError, ValueError, IndexError):
        running = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[0])
        if (allowed := _allowed()) and running < (os.cpu_count() or 1):
            return _other_than(_own_core(allowed), allowed)
    return None


def _allowed() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def _pin(to: set[int], process: int = 0) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setaffinity(process, to)


def _other_than(core: int, allowed: list[int]) -> int | None:
    return allowed[allowed.index(core) - 1] if len(allowed) > 1 else None


def _own_core(allowed: list[int]) -> int:
    return _first_core() if _first_core() in allowed else allowed[0]


@cache
def _first_core() -> int:
    """The system's own choice, so that several commands at once do not all take the same one."""
    return int(ctypes.CDLL(None).sched_getcpu())
