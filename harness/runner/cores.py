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


def keep_to_core(number: int) -> None:
    """Pin this worker. Workers are numbered from 0, and take the cores in turn."""
    if sys.platform == "linux":
        allowed = sorted(os.sched_getaffinity(0))
        with suppress(OSError):
            os.sched_setaffinity(0, {allowed[number % len(allowed)]})


@contextmanager
def on_one_core() -> Iterator[None]:
    """Pin this thread for the block, to the same core each time."""
    if sys.platform != "linux":
        yield
        return
    allowed = os.sched_getaffinity(0)
    with suppress(OSError):
        os.sched_setaffinity(0, allowed & {_first_core()} or allowed)
    try:
        yield
    finally:
        with suppress(OSError):
            os.sched_setaffinity(0, allowed)


@cache
def _first_core() -> int:
    """The system's own choice, so that several commands at once do not all take the same one."""
    return int(ctypes.CDLL(None).sched_getcpu())
