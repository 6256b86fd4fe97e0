"""Reports calls to the functions that an assignment names, and sends some to their stand-ins.

Each such function is wrapped where it is defined. The wrapper takes no part of the program's
recursion limit, and is taken off once there is nothing more to report, so that a function that
recurses a million times runs as it would alone.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from types import FrameType, FunctionType, MethodType
from typing import Any

from .arguments import unpack
from .calling import in_order
from .channel import Channel
from .describe import Probe, describe
from .events import Enter, Leave, Unrecorded, Unwind
from .meter import STEPS_IN_A_RECORDED_CALL, Meter
from .namespaces import Namespaces, undefined
from .orders import Answer
from .stand_ins import DECLINED, StandInCaller

_Function = Callable[..., Any]
# What is reported of one function in one run.
MOST_CALLS, MOST_BYTES = 10_000, 4 * 2**20
_FRAMES_TO_REPORT = 500
_COPIED = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")
_get_limit, _set_limit = sys.getrecursionlimit, sys.setrecursionlimit


class Watcher:
    def __init__(
        self, channel: Channel, meter: Meter, namespaces: Namespaces, names: dict[str, str]
    ) -> None:
        self._channel = channel
        self._meter = meter
        self._namespaces = namespaces
        self._names = names  # the program's spelling, to the assignment's
        self._spelt: set[str] = set()
        self._wrappers: dict[_Function, _Function] = {}  # each with the function inside it
        self._unwrapped: list[tuple[dict[str, Any], str, _Function]] = []
        self._returns: dict[str, list[Any]] = {}
        self._numbered = 0
        self._calls: dict[str, int] = {}
        self._bytes: dict[str, int] = {}
        self._unrecorded: set[str] = set()
        self.functions: dict[str, _Function] = {}
        self.stand_ins: StandInCaller | None = None
        self.pause_after: frozenset[str] = frozenset()
        self.recorded_once: frozenset[str] = frozenset()
        self.quiet = False

    def decorator(self, spelling: str | None) -> Callable[[_Function], _Function]:
        return (lambda function: self._wrap(spelling, function)) if spelling else self._leave_alone

    def adopt(self, namespace: dict[str, Any]) -> None:
        """Watch functions that got their name from an assignment or an import."""
        for spelling in self._names:
            value = namespace.get(spelling)
            if type(value) in (FunctionType, MethodType) and value not in self._wrappers:
                namespace[spelling] = self._wrap(spelling, value)
        if self.stand_ins:
            self.stand_ins.replace_classes(namespace)

    def unwrapped(self, function: _Function) -> _Function:
        return self._wrappers.get(function, function)

    @property
    def results_left(self) -> int:
        """How many of the results that the grader gave for functions to return are unused."""
        return sum(map(len, self._returns.values()))

    def apply(self, answer: Answer) -> None:
        find = self._namespaces.find
        for name, value in unpack(answer.state, find).items() if answer.state else ():
            self._namespaces.refill(name, value)
        if answer.returns:
            self._returns.update((n, it[::-1]) for n, it in unpack(answer.returns, find).items())
            self.watch_again()

    def watch_again(self) -> None:
        """Put back the wrappers that were taken off."""
        for namespace, spelling, wrapper in self._unwrapped:
            namespace[spelling] = wrapper
        self._unwrapped.clear()

    def call(
        self,
        name: str,
        own: _Function | None,
        args: tuple[Any, ...],
        named: dict[str, Any],
        probe: Probe | None = None,
    ) -> Any:
        """Make and report one call, to `own` or its stand-in. A step's own call has a `probe`."""
        stand_ins = self.stand_ins
        replaced = bool(stand_ins and (own is None or name in stand_ins.functions))
        given = self._returns.get(name)
        recorded = not self.quiet and (name not in self._unrecorded or name in self.pause_after)
        values = in_order(own, args, named) if named else args
        # This frame and the wrapper's are not the program's, nor are those that report.
        _set_limit(_get_limit() + 2 + _FRAMES_TO_REPORT)
        number, lent = -1, 2 + _FRAMES_TO_REPORT
        try:
            if recorded:
                number = self._enter(name, values, replaced and not given)
            result = given.pop() if given else DECLINED
            if stand_ins and replaced and result is DECLINED:
                result = stand_ins.call(name, own, args, named, number)
            if result is DECLINED:
                replaced = False
                if own is None:
                    raise undefined(name)
                _set_limit(_get_limit() - _FRAMES_TO_REPORT)
                lent = 2
                try:
                    result = own(*args, **named)
                finally:
                    _set_limit(_get_limit() + _FRAMES_TO_REPORT)
                    lent = 2 + _FRAMES_TO_REPORT
            if recorded:
                self._leave(number, name, result, values, probe)
            return result
        except BaseException:
            if number >= 0:
                self._channel.emit(Unwind(number))
            raise
        finally:
            try:  # noqa: SIM105 - the program may have lowered the limit meanwhile
                _set_limit(_get_limit() - lent)
            except (RecursionError, ValueError):
                pass

    def running(self, frames: Iterable[FrameType]) -> list[str]:
        """The student's own watched functions that these frames are calls of."""
        calls = (frame.f_locals for frame in frames if frame.f_code is Watcher.call.__code__)
        return list(dict.fromkeys(it["name"] for it in calls if not it.get("replaced")))

    def _enter(self, name: str, values: tuple[Any, ...], stand_in: bool) -> int:
        self._meter.spend(STEPS_IN_A_RECORDED_CALL)
        number, self._numbered = self._numbered, self._numbered + 1
        args = list(map(describe, values))
        aliases = self._namespaces.aliases(values) if values else []
        event = Enter(number, name, args, aliases, stand_in, self._namespaces.changes())
        size = self._bytes[name] = self._bytes.get(name, 0) + self._channel.emit(event)
        calls = self._calls[name] = self._calls.get(name, 0) + 1
        is_enough = name in self.recorded_once or calls >= MOST_CALLS or size >= MOST_BYTES
        if is_enough and name not in self._unrecorded:
            self._unrecorded.add(name)
            self._channel.emit(Unrecorded(name))
        return number

    def _leave(
        self, number: int, name: str, result: Any, values: tuple[Any, ...], probe: Probe | None
    ) -> None:
        args, changes = list(map(describe, values)), self._namespaces.changes()
        event = Leave(number, describe(result, probe), args, changes)
        if name in self.pause_after:
            self.apply(self._channel.exchange(event))
        else:
            self._bytes[name] += self._channel.emit(event)

    def _wrap(self, spelling: str, function: Any) -> _Function:
        name = self._names[spelling]

        def watched(*args: Any, **named: Any) -> Any:
            if self.quiet or name in self._unrecorded:
                self._unwrap(spelling, watched, function)
            return self.call(name, function, args, named)

        for attribute in _COPIED:
            if hasattr(function, attribute):
                setattr(watched, attribute, getattr(function, attribute))
        if type(function) is FunctionType:
            watched.__dict__ = function.__dict__
        else:  # such as the methods that lru_cache gives it
            public = (it for it in dir(function) if not it.startswith("_"))
            vars(watched).update((it, getattr(function, it, None)) for it in public)
        self._spelt.add(spelling)
        if spelling == name or name not in self._spelt:  # the assignment's own spelling wins
            self.functions[name] = function
        self._wrappers[watched] = function
        return watched

    def _unwrap(self, spelling: str, wrapper: _Function, function: _Function) -> None:
        name = self._names[spelling]
        replaced = self.stand_ins and name in self.stand_ins.functions
        # Only for a call from the function itself: another caller might store what it finds.
        is_recursive = sys._getframe(2).f_code is getattr(function, "__code__", None)
        if is_recursive and not (replaced or name in self.pause_after or self._returns.get(name)):
            for namespace in self._namespaces.all:
                if namespace.get(spelling) is wrapper:
                    namespace[spelling] = function
                    self._wrappers[function] = function
                    self._unwrapped.append((namespace, spelling, wrapper))

    def _leave_alone(self, function: _Function) -> _Function:
        self._wrappers[function] = function
        return function
