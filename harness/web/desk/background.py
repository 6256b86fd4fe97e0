"""Work that is too long for a page to wait on, done in a process of its own."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar

from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.publish import republish
from harness.errors import RefusedError, UsageError

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_QUIET_SECONDS = 1.5  # with no new decision, before the reports are made again
_MOST_SECONDS_BEHIND = 30


def in_another_process(
    function: Callable[_Arguments, _Value], *args: _Arguments.args, **named: _Arguments.kwargs
) -> _Value:
    """Calls a function in a new process, and waits for its value.

    It is started afresh, since a fork of a threaded server can inherit a held lock.
    """
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_answer, args=(theirs, function, args, named))
    with ours:
        with theirs:
            process.start()
        try:
            value, problem = ours.recv()
        except EOFError:
            value, problem = None, "Fairdeal failed. The desk's terminal may say why."
    process.join()
    if problem:
        raise UsageError(problem)
    result: _Value = value
    return result


def _answer(
    connection: Connection, function: Callable[..., object], args: Any, named: dict[str, Any]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C stops the desk, which then waits for this
    try:
        answer = function(*args, **named), ""
    except (UsageError, RefusedError, OSError) as error:
        answer = None, str(error)
    try:
        connection.send(answer)
    except BrokenPipeError:
        return


class Rebuilder:
    """Keeps the folder's static reports up with the decisions, once for a burst of them."""

    def __init__(self, folder: ResultsFolder) -> None:
        self.problem = ""  # why the last attempt failed
        self._folder = folder
        self._changed = threading.Condition()
        self._asked: list[float] = []  # when, for each request that is not yet met
        self._is_closing = False
        self._thread = threading.Thread(target=self._keep_up, daemon=True)
        self._thread.start()

    def ask(self) -> None:
        """Has the reports made again soon. It does not wait."""
        with self._changed:
            self._asked = [*self._asked[:1], time.monotonic()]
            self._changed.notify()

    def close(self) -> None:
        """Stops, once any rebuild that was asked for is done."""
        with self._changed:
            self._is_closing = True
            self._changed.notify()
        self._thread.join()

    def _keep_up(self) -> None:
        while self._wait_until_due():
            try:
                in_another_process(_rebuild, self._folder)
            except (UsageError, OSError) as error:
                self.problem = str(error)
            else:
                self.problem = ""

    def _wait_until_due(self) -> bool:
        """Waits until a rebuild is due. False if it is closing, and none is."""
        with self._changed:
            self._changed.wait_for(lambda: self._asked or self._is_closing)
            while not self._is_closing:
                due = min(self._asked[0] + _MOST_SECONDS_BEHIND, self._asked[-1] + _QUIET_SECONDS)
                if due <= time.monotonic():
                    break
                self._changed.wait(due - time.monotonic())
            is_due, self._asked = bool(self._asked), []
            return is_due


def _rebuild(folder: ResultsFolder) -> None:
    os.nice(10)
    republish(Classroom(folder))
