"""Keeps a grader and its programs on one core, where the system allows it.

They take turns, thousands of times for each submission. Waking another core for each turn can
take longer than the turn. A fork server gets the cores of the thread that launches it.
"""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def keep_to_core(number: int) -> int | None:
    """Pin this worker, and return another core if there is one.

    Workers are numbered from 0, and take the cores in turn.
    """
    if sys.platform != "linux":
        return None
    allowed = sorted(os.sched_getaffinity(0))
    with suppress(OSError):
        os.sched_setaffinity(0, {allowed[number % len(allowed)]})
    return _other_than(allowed[number % len(allowed)], allowed)


@contextmanager
def on_one_core() -> Iterator[int | None]:
    """Pin this thread for the block, to the same core each time. It gives another, if any."""
    if sys.platform != "linux":
        yield None
        return
    allowed = sorted(os.sched_getaffinity(0))
    core = _first_core() if _first_core() in allowed else allowed[0]
    with on_core(core):
        yield _other_than(core, allowed)


@contextmanager
def on_core(core: int) -> Iterator[None]:
    """Pin this thread for the block."""
    assert sys.platform == "linux"
    before = os.sched_getaffinity(0)
    with suppress(OSError):
        os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        with suppress(OSError):
            os.sched_setaffinity(0, before)


def _other_than(core: int, allowed: list[int]) -> int | None:
    return allowed[allowed.index(core) - 1] if len(allowed) > 1 else None


@cache
def _first_core() -> int:
    """The system's own choice, so that several commands at once do not all take the same one."""
    return int(ctypes.CDLL(None).sched_getcpu())
