"""The student's end of the link: sends calls to the reference, and does what that asks in return.

A stand-in prints, prompts, draws random numbers and calls the student's sound functions through
this process, so that the program sees what it would see if the function were its own.
"""

from __future__ import annotations

import builtins
import io
import os
import random
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, Protocol

from .calling import fitted, in_order, keywords
from .channel import Channel
from .describe import Probe
from .events import Speaker, StoodIn
from .link import DeclinedError, Link
from .meter import Meter
from .namespaces import Namespaces, undefined
from .orders import AS_TEXT, OWN, StandIns
from .remote import RemoteClass

DECLINED = object()


class Calls(Protocol):
    """The part of a Watcher that stand-ins call back through."""

    functions: dict[str, Callable[..., Any]]

    def call(self, name: str, own: Any, args: tuple[Any, ...], named: dict[str, Any]) -> Any: ...


class StandInCaller:
    def __init__(
        self,
        plan: StandIns,
        channel: Channel,
        meter: Meter,
        namespaces: Namespaces,
        calls: Calls,
        probe: Probe,
    ) -> None:
        self._plan = plan
        self._channel = channel
        self._namespaces = namespaces
        self._calls = calls
        self._used: set[str] = set()
        self._raised: tuple[BaseException, str] | None = None
        self._called_back = self._is_supplied = False
        self._supplied: list[str] = []
        self.functions = plan.while_loading  # until `supply`
        self.probe = probe
        self.find_class = namespaces.find_class
        self.variables = namespaces.variables
        self.set_variable = namespaces.set_variable
        self.count_transfer = meter.count_transfer
        self.operations: dict[str, Callable[..., Any]] = {
            "call back": self._call_back,
            "class": namespaces.find_class,
            "module": _in_module,
            "random": lambda name, /, *args, **named: getattr(random, name)(*args, **named),
            "input": lambda prompt: self._as_stand_in(input, prompt),
        }
        self._link = Link(channel, self, 1, falls_back=False)

    def supply(self) -> None:
        """Define what the student has not, as built-ins, which any name of theirs comes before."""
        self.functions = self._plan.functions
        names: dict[str, Any] = dict(self._plan.defaults)
        for name in self._plan.functions:
            names[name] = lambda *args, _name=name, **named: self._calls.call(
                _name, None, args, named
            )
        names = {name: it for name, it in names.items() if not hasattr(builtins, name)}
        names.update((name, self._class(name, None)) for name in sorted(self._plan.classes))
        self._supplied, self._is_supplied = list(names), True
        vars(builtins).update(names)
        for namespace in self._namespaces.all:
            self.replace_classes(namespace)

    def withdraw(self) -> None:
        for name in self._supplied:
            vars(builtins).pop(name, None)

    def replace_classes(self, namespace: dict[str, Any]) -> None:
        for name in self._plan.classes if self._is_supplied else ():
            if issubclass(type(own := namespace.get(name)), type):
                namespace[name] = self._class(name, own)

    def call(
        self, name: str, own: Any, args: tuple[Any, ...], named: dict[str, Any], number: int
    ) -> Any:
        """The stand-in's result, or DECLINED if it cannot take these arguments."""
        by_the_student, self._called_back = not self._called_back, False
        values = in_order(own, args, named)
        if not values and name in self._plan.implied:
            held = {it: n[it] for n in self._namespaces.all[::-1] for it in n}
            values = tuple(held[it] for it in self._plan.implied[name] if it in held)
        shape = self._plan.return_shapes.get(name) if by_the_student else None
        request = ("function", name, values, keywords(own, named), os.getcwd())
        try:
            if shape == AS_TEXT:
                with redirect_stdout(io.StringIO()) as printed:
                    self._link.request(*request)
                result, shape = printed.getvalue().removesuffix("\n"), None
            else:
                result = self._link.request(*request)
        except DeclinedError:
            self._channel.emit(StoodIn(name, number, "declined"))
            return DECLINED
        except BaseException as error:
            if self._link.came_from_the_other_side(error):
                self._raised = error, name
                self._channel.emit(StoodIn(name, number, "raised"))
            raise
        self._note_use(name)
        if not isinstance(shape, tuple):
            return values[shape] if isinstance(shape, int) and shape < len(values) else result
        parts = list(own(*args, **named)) if OWN in shape else [result] * len(shape)
        for place, source in enumerate(shape):
            if source != OWN:
                parts[place] = values[source] if source in range(len(values)) else result  # type: ignore[index]
        return tuple(parts)

    def raiser_of(self, error: BaseException) -> str:
        return self._raised[1] if self._raised and self._raised[0] is error else ""

    def take_printed(self) -> list[tuple[bool, str]]:
        return []

    def show_printed(self, printed: list[tuple[bool, str]]) -> None:
        for is_stderr, text in printed:
            self._as_stand_in((sys.stderr if is_stderr else sys.stdout).write, text)

    def _as_stand_in(self, action: Callable[[Any], Any], argument: Any) -> Any:
        self._channel.emit(Speaker(True))
        try:
            return action(argument)
        finally:
            self._channel.emit(Speaker(False))

    def _call_back(self, name: str, values: tuple[Any, ...], names: tuple[str, ...]) -> Any:
        own = None if self._plan.called_back[name] else self._calls.functions.get(name)
        if own is None and not self._plan.called_back[name]:
            raise undefined(name)
        self._called_back = own is None
        try:
            if own is None:
                return self._calls.call(name, None, *_by_name(values, names))
            return self._calls.call(name, own, *fitted(own, values, names))
        finally:
            self._called_back = False

    def _class(self, name: str, own: Any) -> Any:
        try:
            remote = self._link.request("class", name)
        except DeclinedError:
            remote = None
        if remote is None:
            return own
        self._note_use(name)
        return RemoteClass(remote, own)

    def _note_use(self, name: str) -> None:
        if name not in self._used:
            self._used.add(name)
            self._channel.emit(StoodIn(name, -1, "used"))


def _by_name(
    values: tuple[Any, ...], names: tuple[str, ...]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    first = len(values) - len(names)
    return values[:first], dict(zip(names, values[first:]))


def _in_module(module: str, name: str, is_call: bool, /, *args: Any, **named: Any) -> Any:
    found = getattr(__import__(module), name)  # the student may never have imported it
    return found(*args, **named) if is_call else found
