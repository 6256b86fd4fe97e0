"""One end of the link between a student's program and the reference that stands in for part of it.

The two processes take turns, as caller and callee do. Each turn is a Transfer, which the grader
passes on. It is a request, or the outcome of the latest request that is still open, and it brings
along what has changed meanwhile: shared values (`sharing`), watched variables, and printed text.
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable
from typing import Any, Protocol

from .channel import Channel
from .describe import Probe, describe
from .events import Data, Transfer
from .remote import perform
from .sharing import Sharing

_ATTRIBUTES_OF_ERRORS = ("errno", "strerror", "filename", "code", "name", "value")
_MOST_NESTED_DESCRIPTIONS = 10


class DeclinedError(RuntimeError):
    """The reference cannot take this call."""


class Side(Protocol):
    """What a link needs of the program at its own end."""

    operations: dict[str, Callable[..., Any]]  # what the other side may ask for, by name
    probe: Probe

    def find_class(self, name: str) -> Any: ...
    def variables(self) -> dict[str, Any]: ...
    def set_variable(self, name: str, value: Any) -> None: ...
    def take_printed(self) -> list[tuple[bool, str]]: ...
    def show_printed(self, printed: list[tuple[bool, str]]) -> None: ...
    def count_transfer(self) -> None: ...


class Link:
    def __init__(self, channel: Channel, side: Side, first_number: int, falls_back: bool) -> None:
        """With `falls_back`, this side declines a call of a function where it would raise."""
        self._channel = channel
        self._side = side
        self._falls_back = falls_back
        self._sharing = Sharing(first_number, self.request, side.find_class)
        self._agreed: dict[str, Data] = {}  # the variables, as both sides last knew them
        self._describing = 0
        self._sent: list[BaseException] = []
        self._received: list[tuple[BaseException, int]] = []  # each with the sender's index

    def request(self, operation: str, /, *args: Any, **named: Any) -> Any:
        """Have the other side do something, and do what it asks of this side meanwhile."""
        self._side.count_transfer()
        with self._channel.turn:
            pack = self._sharing.pack
            payload = [operation, list(map(pack, args)), {n: pack(it) for n, it in named.items()}]
            reply: Transfer = self._channel.exchange(self._transfer("request", payload))
            while reply.kind == "request":
                reply = self._channel.exchange(self.answer(reply))
            is_raw = operation == "describe" or reply.kind == "decline"
            read = self._error if reply.kind == "raise" else self._sharing.unpack
            outcome = self._take(reply, (lambda data: data) if is_raw else read)
        if reply.kind == "return":
            return outcome
        raise DeclinedError("the stand-in could not go on") if is_raw else outcome

    def answer(self, request: Transfer) -> Transfer:
        return self._transfer(*self._carry_out(request))

    def came_from_the_other_side(self, error: BaseException) -> bool:
        return any(error is each for each, _ in self._received)

    def _carry_out(self, request: Transfer) -> tuple[Any, Data]:
        """Apart from `answer`, so that the arguments are let go before the reply is made."""
        operation, args, named = self._take(request, self._unpack_request)
        if operation == "describe":
            return "return", self._describe(*args)
        try:
            action = perform if operation == "object" else self._side.operations[operation]
            return "return", self._sharing.pack(action(*args, **named))
        except BaseException as error:
            is_own = not self.came_from_the_other_side(error)
            gives_up = type(error) is DeclinedError or (self._falls_back and is_own)
            if operation != "function" or not gives_up:
                return "raise", self._pack_error(error)
        self._sharing.undo()
        self._side.take_printed()
        return "decline", None

    def _describe(self, value: Any, thorough: bool) -> Data:
        if self._describing >= _MOST_NESTED_DESCRIPTIONS:  # each side's objects hold the other's
            return {"too large": None}
        self._describing += 1
        try:
            return describe(value, self._side.probe if thorough else None)
        finally:
            self._describing -= 1

    def _unpack_request(self, payload: Data) -> tuple[str, list[Any], dict[str, Any]]:
        operation, args, named = payload
        unpack = self._sharing.unpack
        return operation, list(map(unpack, args)), {n: unpack(it) for n, it in named.items()}

    def _transfer(self, kind: Any, payload: Data) -> Transfer:
        sharing, changed = self._sharing, {}
        for name, value in self._side.variables().items() if kind != "decline" else ():
            if (packed := sharing.pack(value)) != self._agreed.get(name, NotImplemented):
                changed[name] = self._agreed[name] = packed
        contents, unused = sharing.changes(), sharing.unused()
        sharing.release(unused)
        return Transfer(kind, payload, contents, unused, changed, self._side.take_printed())

    def _take(self, transfer: Transfer, read: Callable[[Data], Any]) -> Any:
        self._sharing.apply(transfer.contents)
        for name, packed in transfer.variables.items():
            self._agreed[name] = packed
            self._side.set_variable(name, self._sharing.unpack(packed))
        payload = read(transfer.payload)
        self._sharing.release(transfer.released)
        if transfer.printed:
            self._side.show_printed(transfer.printed)
        return payload

    def _pack_error(self, error: BaseException) -> Data:
        for each, index in self._received:
            if each is error:
                return index
        self._sent.append(error)
        attributes = {name: getattr(error, name, None) for name in _ATTRIBUTES_OF_ERRORS}
        attributes = {name: it for name, it in attributes.items() if it is not None}
        attributes.update((name, it) for name, it in vars(error).items() if name[:2] != "__")
        return [
            len(self._sent) - 1,
            [[kind.__module__, kind.__name__] for kind in type(error).__mro__[:-1]],
            self._sharing.pack(error.args),
            {name: self._sharing.pack(it) for name, it in attributes.items()},
        ]

    def _error(self, data: Data) -> BaseException:
        """One of this side's own that is coming back, or else a copy in this side's classes."""
        if type(data) is int:
            return self._sent[data]
        index, classes, args, attributes = data
        kind: Any = BaseException
        for module, name in reversed(classes):
            found = self._side.find_class(name) or getattr(sys.modules.get(module), name, None)
            is_error = isinstance(found, type) and issubclass(found, BaseException)
            if is_error or not hasattr(builtins, name):
                kind = found if is_error else type(name, (kind,), {})
        error: BaseException = kind.__new__(kind)
        error.args = self._sharing.unpack(args)
        for name, value in attributes.items():
            object.__setattr__(error, name, self._sharing.unpack(value))
        self._received.append((error, index))
        return error
