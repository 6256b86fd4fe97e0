"""Reporting calls to the functions that an assignment names, and the variables that it names."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable
from functools import update_wrapper
from types import FunctionType, MethodType

from .channel import Channel
from .values import decode, encode, refill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    _Function = Callable[..., Any]

_DECLINED = object()


class Watcher:
    def __init__(self, channel: Channel, names: dict[str, str]) -> None:
        self._channel = channel
        self._names = names  # the student's spelling, to the assignment's
        self._wrappers: set[_Function] = set()
        self._spelt: set[str] = set()
        self._reported: dict[str, Any] = {}
        self._depth = 0
        self.functions: dict[str, _Function] = {}
        self.namespaces: list[dict[str, Any]] = []
        self.variables: dict[str, str] = {}  # the assignment's name, to the student's
        self.stand_ins: set[str] = set()
        self.implied: dict[str, list[str]] = {}
        self.pause_after: set[str] = set()
        self.returns: dict[str, list[Any]] = {}
        self.quiet = False

    def decorator(self, spelling: str | None) -> Callable[[_Function], _Function]:
        return (lambda function: self._wrap(spelling, function)) if spelling else self._leave_alone

    def adopt(self, namespace: dict[str, Any]) -> None:
        """Watch functions that got their name from an assignment or an import."""
        for spelling in self._names:
            value = namespace.get(spelling)
            if isinstance(value, (FunctionType, MethodType)) and value not in self._wrappers:
                namespace[spelling] = self._wrap(spelling, value)

    def supply(self, names: list[str]) -> None:
        """Put in stand-ins, also where the student has no function of that name."""
        self.stand_ins = set(names)
        for name in names:
            vars(builtins)[name] = lambda *args, _name=name, **named: self.call(
                _name, None, args, named
            )

    def changes(self) -> dict[str, Any] | None:
        changed = None
        for name in self.variables:
            namespace = self._home(name)
            value = encode(namespace[self.variables[name]]) if namespace else None
            if value != self._reported.get(name):
                changed = changed or {}
                changed[name] = self._reported[name] = value
        return changed

    def apply(self, reply: dict[str, Any]) -> None:
        for name, value in reply.get("state", {}).items():
            self.assign(name, decode(value))
        for name, values in reply.get("returns", {}).items():
            self.returns[name] = [decode(value) for value in reversed(values)]

    def assign(self, name: str, value: Any) -> Any:
        """Returns the object that the variable now holds."""
        spelling = self.variables.get(name, name)
        namespace = self._home(name) or self.namespaces[0]
        if not refill(namespace.get(spelling), value):
            namespace[spelling] = value
        return namespace[spelling]

    def call(
        self, name: str, own: _Function | None, args: tuple[Any, ...], named: dict[str, Any]
    ) -> Any:
        replaced = own is None or name in self.stand_ins
        values = _in_order(own, args, named) if named else args
        if self.quiet:
            return self._invoke(name, own, replaced, args, named, values)
        depth, self._depth = self._depth, self._depth + 1
        emit = self._channel.emit
        try:
            emit("enter", name, _all(values), self._aliases(values), depth, self.changes())
            result = self._invoke(name, own, replaced, args, named, values)
        except BaseException:
            emit("unwind", depth)
            raise
        finally:
            self._depth = depth
        event = ("leave", depth, encode(result), _all(values), self.changes())
        if name in self.pause_after:
            self.apply(self._channel.exchange(*event))
        else:
            emit(*event)
        return result

    def _invoke(
        self,
        name: str,
        own: _Function | None,
        replaced: bool,
        args: tuple[Any, ...],
        named: dict[str, Any],
        values: tuple[Any, ...],
    ) -> Any:
        if self.returns.get(name):
            return self.returns[name].pop()
        if replaced:
            if not values:
                homes = ((it, self._home(it)) for it in self.implied.get(name, ()))
                values = tuple(home[it] for it, home in homes if home)
            result = self._stand_in(name, values)
            if result is not _DECLINED:
                return result
        if own is None:
            raise NameError(f"name {name!r} is not defined")
        return own(*args, **named)

    def _stand_in(self, name: str, values: tuple[Any, ...]) -> Any:
        """The grader runs the reference's function, and tells us what it does."""
        exchange = self._channel.exchange
        order = exchange("stand_in", name, _all(values), self._aliases(values), self.changes())
        while order["do"] != "decline":
            sys.stdout.write(order["text"])
            for value, changed in zip(values, order["args"]):
                refill(value, decode(changed))
            self.apply(order)
            if order["do"] == "return":
                return decode(order["value"])
            args = tuple(map(decode, order["with"]))
            if order["do"] == "input":
                result = input(*args)
            else:
                own = None if order["replaced"] else self.functions.get(order["name"])
                if own is None and not order["replaced"]:
                    raise NameError(f"name {order['name']!r} is not defined")
                result = self.call(order["name"], own, args, {})
            order = exchange("value", encode(result), _all(args), self.changes())
        return _DECLINED

    def _wrap(self, spelling: str, function: _Function) -> _Function:
        name = self._names[spelling]

        def watched(*args: Any, **named: Any) -> Any:
            return self.call(name, function, args, named)

        self._spelt.add(spelling)
        if spelling == name or name not in self._spelt:  # the assignment's own spelling wins
            self.functions[name] = function
        self._wrappers.add(watched)
        return update_wrapper(watched, function)

    def _leave_alone(self, function: _Function) -> _Function:
        self._wrappers.add(function)
        return function

    def _home(self, name: str) -> dict[str, Any] | None:
        spelling = self.variables.get(name, name)
        for namespace in self.namespaces:
            if spelling in namespace:
                return namespace
        return None

    def _aliases(self, values: tuple[Any, ...]) -> list[str | None]:
        """For each argument, the watched variable that it is."""
        if not values or not self.variables:
            return []
        homes = ((name, self._home(name)) for name in self.variables)
        held = [(home[self.variables[name]], name) for name, home in homes if home]
        mutable = [pair for pair in held if isinstance(pair[0], (list, dict, set))]
        return [next((name for it, name in mutable if it is value), None) for value in values]


def _all(values: tuple[Any, ...]) -> list[Any]:
    return [encode(value) for value in values]


def _in_order(own: Any, args: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    """Parameter names are the student's choice, so arguments are reported by position."""
    order = getattr(getattr(own, "__code__", None), "co_varnames", ())
    names = sorted(named, key=lambda name: order.index(name) if name in order else len(order))
    return (*args, *(named[name] for name in names))
