"""Runs a file one top-level statement at a time: as a script, or only for what it defines.

Loading for definitions leaves out any statement that prompts, crashes or does not end, which is why
a program needs no `__main__` guard. Names that functions need and that are still unset then get
their first assignment, wherever it stands.
"""

from __future__ import annotations

from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any, NoReturn

from .channel import Channel
from .compiler import Compiled, Statement
from .describe import FAILED
from .events import Error, Line, Skipped
from .meter import Meter
from .orders import Loading

_ANY_ANSWER = "1"  # it passes for a name and for a number


class Abandoned(BaseException):
    """Unwinds one statement. Every later step raises it again, so no `except:` can keep it."""


class Loader:
    def __init__(
        self,
        channel: Channel,
        meter: Meter,
        report: Callable[[BaseException], tuple[Error, int]],
        adopt: Callable[[dict[str, Any]], None],
    ) -> None:
        """`report` describes an exception, and counts the student's frames that it came through."""
        self._channel = channel
        self._meter = meter
        self._report = report
        self._adopt = adopt
        self.may_abandon = False  # whether trouble ends one statement or call, and not the run
        self.skips_crashes = False
        self.keys: list[str] = []  # for the next prompts
        self.stuck: list[Line] = []
        self._abandoned = self._overran = self._left_something_out = False

    def start(self, loading: Loading) -> None:
        self.keys, self.stuck = list(loading.keys), list(loading.stuck)
        self._left_something_out = False

    def execute(self, compiled: Compiled, module: ModuleType) -> None:
        namespace, loading = vars(module), self.may_abandon
        stuck = [line for file, line in self.stuck if file == compiled.file]
        for statement in compiled.statements:
            if not loading:
                self._run(statement, namespace)
            elif not (statement.deletes or any(line in statement.lines for line in stuck)):
                self._attempt(statement.code, namespace)
                if self._overran:
                    self.stuck.append((compiled.file, statement.lines[0]))
            if statement.may_bind:
                self._adopt(namespace)
        for names, wanted, code in compiled.unreached if loading else ():
            if not (names <= namespace.keys() or wanted <= namespace.keys()):
                keys, self.keys, self._left_something_out = self.keys, [_ANY_ANSWER], True
                self._attempt(code, namespace)
                self.keys = keys

    def abandon(self, overran: bool = False) -> NoReturn:
        self._overran = self._overran or (overran and not self._abandoned)
        self._abandoned = True
        self._meter.interrupt(self.abandon)
        raise Abandoned

    def renew(self) -> bool:
        """Start a new budget. Returns whether what came before was abandoned."""
        abandoned, self._abandoned = self._abandoned, False
        self._meter.renew()
        return abandoned

    def probe(self, action: Callable[[], Any]) -> Any:
        before, self.may_abandon = self.may_abandon, True
        try:
            result = action()
        except BaseException:
            result = FAILED
        self.may_abandon = before
        return FAILED if self._abandoned and self.renew() else result

    def _attempt(self, code: CodeType, namespace: dict[str, Any]) -> None:
        self._overran = False
        try:
            exec(code, namespace)
        except BaseException as error:
            if isinstance(error, MemoryError) and self._meter.endless_loop():
                self._overran = True
            # After a statement is left out, a crash may be the loader's doing.
            elif isinstance(error, Exception) and not (self._left_something_out or self._abandoned):
                self._channel.emit(Skipped(self._report(error)[0], True))
            self._left_something_out = True
        self._left_something_out |= self.renew()

    def _run(self, statement: Statement, namespace: dict[str, Any]) -> None:
        try:
            exec(statement.code, namespace)
        except Exception as error:
            if not (self.skips_crashes and statement.is_simple) or isinstance(error, MemoryError):
                raise
            described, frames = self._report(error)
            if frames != 1 or described.stand_in:
                raise
            self._channel.emit(Skipped(described, False))
