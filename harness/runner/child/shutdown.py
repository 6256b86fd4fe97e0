"""Does what Python does as a program ends, since the process itself ends without it."""

from __future__ import annotations

import atexit
import gc
import io
import sys
from collections.abc import Iterable
from typing import Any


def exit_status(request: SystemExit) -> tuple[int, str]:
    """The status that exit() gives the shell, and the message that it prints."""
    code = request.code
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFF, ""
    try:
        return 1, f"{code}\n"
    except Exception:
        return 1, "\n"


def show_crash(error: BaseException) -> None:
    """Call the program's own excepthook, if it has one. The grader is told of the exception."""
    if sys.excepthook is not sys.__excepthook__:
        try:
            sys.excepthook(type(error), error, error.__traceback__)
        except Exception:
            return


def finish_work() -> None:
    """Wait for threads, and run what was registered with atexit."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    try:
        atexit._run_exitfuncs()
    except BaseException:  # Python 3.9 raises the last one again
        return


def flush_files(known: Iterable[Any] | None = None) -> None:
    """Flush the open files. Unless they are all `known`, it has to search every object."""
    for each in gc.get_objects() if known is None else list(known):
        if type(each) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            try:
                each.flush()
            except (OSError, ValueError, RuntimeError):
                continue
