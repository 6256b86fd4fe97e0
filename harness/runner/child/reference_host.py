"""The reference's end of the link: runs its functions and classes as stand-ins for a student's.

It is a process of its own, contained like any other, in the same working folder as the student's.
Whatever the two programs must have in common is done in the student's process: printing, prompts,
random draws, the course's modules, and calls to the functions that the student has got right.
"""

from __future__ import annotations

import os
import random
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any, NoReturn

from .calling import fitted, in_order, keywords, most_positional
from .describe import Probe, is_enum_member
from .events import Ready, Transfer
from .host import Host
from .link import DeclinedError, Link
from .orders import Plan, Setup, StandIns
from .remote import RemoteClass


class ReferenceHost(Host):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._link: Link | None = None
        self._own: dict[str, Any] = {}  # the reference's names, before any is sent to the student's
        self._printed: list[tuple[bool, str]] = []
        self._shared: set[str] = set()
        self._classes_to_fetch: list[str] = []
        self._folder = os.getcwd()
        self._is_loading = False
        self.probe: Probe = self._probe
        self.count_transfer = self.meter.count_transfer
        self.operations: dict[str, Callable[..., Any]] = {
            "function": self._stand_in,
            "class": self._class,
        }

    def install(self) -> None:
        super().install()
        self._streams.show = self._keep_printed  # type: ignore[method-assign]
        for name in random.__all__:
            if name.islower():
                setattr(random, name, partial(self._draw, name, getattr(random, name)))

    def serve(self) -> NoReturn:
        while True:
            order = self.channel.receive()
            if isinstance(order, Plan):
                self._connect(order)
            else:
                self._answer(order)

    def find_class(self, name: str) -> Any:
        return self._namespaces.find_class(name)

    def variables(self) -> dict[str, Any]:
        """Only those that the student's program has: the reference keeps the others to itself."""
        return {n: it for n, it in self._namespaces.variables().items() if n in self._shared}

    def set_variable(self, name: str, value: Any) -> None:
        self._shared.add(name)
        self._namespaces.set_variable(name, value)

    def take_printed(self) -> list[tuple[bool, str]]:
        self._streams.flush()
        printed, self._printed = self._printed, []
        return printed

    def show_printed(self, printed: list[tuple[bool, str]]) -> None:
        """The student's side prints for itself."""

    def _connect(self, plan: Plan) -> None:
        assert plan.stand_ins
        self._link, self._printed, self._shared = None, [], set()
        self._plan: StandIns = plan.stand_ins
        self._start(plan)
        module = self._module("reference")
        self._is_loading = True
        self._load(module, self._open_harmlessly)
        self._is_loading = False
        self._streams.mute(False)
        self._own = dict(vars(module))
        self._link = Link(self.channel, self, 2, plan.stand_ins.falls_back)
        self._classes_to_fetch = [name for name in self._plan.called_back if self._is_class(name)]
        for name in self._plan.called_back.keys() - self._classes_to_fetch:
            vars(module)[name] = partial(self._call_back, name)
        for name in self._sources.provided:
            self._forward_module(name, vars(module))
        self.channel.emit(Ready(self._may_stay()))

    def _answer(self, request: Transfer) -> None:
        assert self._link
        self.meter.renew()
        self.channel.emit(self._link.answer(request))

    def _stand_in(
        self, name: str, values: tuple[Any, ...], names: tuple[str, ...], cwd: str
    ) -> Any:
        if name not in self._plan.functions and not self._plan.called_back.get(name):
            raise DeclinedError
        if cwd != self._folder:
            os.chdir(cwd)
            self._folder = cwd
        self._fetch_classes()
        function = self._own.get(name)
        args, named = fitted(function, values, names)
        # Its calls to itself need not leave this process.
        namespace = self._namespaces.all[0]
        outer, namespace[name] = namespace[name], function
        try:
            # A student's version may be passed more than the reference's needs.
            return function(*args[: most_positional(function)], **named)  # type: ignore[misc]
        except TypeError as error:
            if error.__traceback__ and not error.__traceback__.tb_next:  # too few arguments
                raise DeclinedError from None
            raise
        finally:
            namespace[name] = outer

    def _class(self, name: str) -> Any:
        if name not in self._plan.classes or not self._is_class(name):
            return None
        self._fetch_classes()
        return self._own[name]

    def _is_class(self, name: str) -> bool:
        """Exceptions and enumerations are matched by name instead."""
        kind = self._own.get(name)
        if not isinstance(kind, type) or issubclass(kind, BaseException):
            return False
        return not is_enum_member(kind)

    def _fetch_classes(self) -> None:
        """A stand-in makes objects of the student's own class, where that is a sound item."""
        assert self._link
        names, self._classes_to_fetch = self._classes_to_fetch, []
        for name in names:
            if not self._plan.called_back[name]:
                theirs = self._link.request("class", name)
                if theirs is not None:
                    self._namespaces.all[0][name] = RemoteClass(theirs, self._own[name])

    def _call_back(self, name: str, /, *args: Any, **named: Any) -> Any:
        assert self._link
        own = self._own[name]
        values, names = in_order(own, args, named), keywords(own, named)
        return self._link.request("call back", name, values, names)

    def _forward_module(self, name: str, namespace: dict[str, Any]) -> None:
        """The course's module keeps its state in the student's process."""
        assert self._link
        contents, request = vars(__import__(name)), self._link.request
        for member, value in list(contents.items()):
            if type(value) is FunctionType and value.__module__ == name:
                contents[member] = partial(request, "module", name, member, True)
                for spelling in [each for each, it in namespace.items() if it is value]:
                    namespace[spelling] = contents[member]
            elif type(value) in (list, dict, set, int, float) and member[:2] != "__":
                del contents[member]
        contents["__getattr__"] = lambda member: request("module", name, member, False)

    def _draw(self, name: str, own: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
        if not self._link:
            return own(*args, **named)
        return self._link.request("random", name, *args, **named)

    def _ask(self, prompt: str, echo: bool) -> str | None:
        if not self._link or self._loader.may_abandon:
            self._loader.abandon()
        try:
            line: str = self._link.request("input", prompt)
        except EOFError:
            return None
        self.meter.renew()
        return line

    def _keep_printed(self, descriptor: int, data: bytes) -> None:
        self._printed.append((descriptor == 2, data.decode("utf-8", "replace")))

    def _before_writing(self) -> None:
        if self._is_loading:
            raise PermissionError("the folder is the student's")
        super()._before_writing()

    def _open_harmlessly(self, file: Any, mode: str = "r", *args: Any, **named: Any) -> Any:
        """A reference with no `__main__` guard must not write over the student's files."""
        return self._open(os.devnull if set(mode) & set("wax+") else file, mode, *args, **named)
