"""The reference's functions, standing in for a student's.

They run here in the grader and act on the child by messages, so that no part of the reference is
ever in a student's process.
"""

import ast
import builtins
import io
import random
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from types import CodeType, ModuleType
from typing import Any, NoReturn

from harness.runner import events
from harness.runner.child import steps
from harness.runner.child.values import decode, encode, refill
from harness.runner.observation import State

Habit = Callable[[Any, list[Any]], Any]


@dataclass(frozen=True)
class Cast:
    """Who plays which function in a run."""

    reference: str = ""
    provided: Mapping[str, Collection[str]] = field(default_factory=dict)  # functions by module
    replaced: frozenset[str] = frozenset()
    # What a stand-in reaches through the child. True where that is a stand-in again.
    called_back: Mapping[str, bool] = field(default_factory=dict)
    # Callers are written round the student's own way of returning, so a stand-in copies it.
    habits: Mapping[str, Habit] = field(default_factory=dict)
    # The top-level variables that a student's function uses in place of parameters.
    implied: Mapping[str, list[str]] = field(default_factory=dict)
    # For variables that the replaced functions would have made, so that others can still read them.
    defaults: Mapping[str, object] = field(default_factory=dict)


class Understudy:
    def __init__(
        self,
        cast: Cast,
        seed: int,
        exchange: Callable[[dict[str, Any]], events.Value],
        state: Callable[[], State],
    ) -> None:
        self._cast = cast
        self._exchange = exchange
        self._state = state
        self._screen = io.StringIO()
        self._arguments: list[list[Any]] = []
        self._modules = self._substitute_modules(seed)
        self._budget = steps.Budget(_give_up)
        hooks = {"input": self._input, "__import__": self._import, steps.STEP: self._budget.step}
        self._namespace: dict[str, Any] = {
            "__name__": "reference",
            "__builtins__": {**vars(builtins), **hooks},
        }
        # With no __main__ guard, loading stops at the first prompt.
        with redirect_stdout(io.StringIO()), suppress(Exception):
            exec(_compiled(cast.reference), self._namespace)
        self._functions = dict(self._namespace)
        self._namespace.update({name: partial(self._call, name) for name in cast.called_back})

    def perform(self, request: events.StandIn) -> dict[str, Any]:
        """Returns the last order for the child: what to return, or to use its own function."""
        self._take_state()
        args = [decode(arg) for arg in request.args]
        for position, alias in enumerate(request.aliases[: len(args)]):
            if alias in self._state() and alias in self._namespace:
                args[position] = self._namespace[alias]
        self._arguments.append(args)
        try:
            with redirect_stdout(self._screen):
                function = self._functions[request.name]
                # A student's version may be passed more than the reference's needs.
                result = function(*args[: function.__code__.co_argcount])
            if habit := self._cast.habits.get(request.name):
                result = habit(result, args)
            return self._order("return", value=encode(result))
        except (Exception, SystemExit):  # it was called in a way that only the student's allows
            self._take_screen()
            return {"do": "decline"}
        finally:
            self._arguments.pop()

    def _order(self, do: str, **details: Any) -> dict[str, Any]:
        shared = self._state().keys() & self._namespace.keys()
        return {
            "do": do,
            "text": self._take_screen(),
            "args": [encode(arg) for arg in self._arguments[-1]],
            "state": {name: encode(self._namespace[name]) for name in sorted(shared)},
            **details,
        }

    def _ask_child(self, do: str, args: Sequence[Any], **details: Any) -> Any:
        answer = self._exchange(self._order(do, **details, **{"with": list(map(encode, args))}))
        for arg, changed in zip(args, answer.args, strict=False):
            refill(arg, decode(changed))
        self._take_state()
        return decode(answer.value)

    def _input(self, prompt: object = "") -> Any:
        self._budget.renew()
        return self._ask_child("input", [str(prompt)])

    def _call(self, name: str, *args: Any) -> Any:
        return self._ask_child("call", args, name=name, replaced=self._cast.called_back.get(name))

    def _take_screen(self) -> str:
        text = self._screen.getvalue()
        self._screen.seek(0)
        self._screen.truncate()
        return text

    def _take_state(self) -> None:
        for name, value in self._state().items():
            if name in self._namespace and not refill(self._namespace[name], value):
                self._namespace[name] = decode(encode(value))

    def _substitute_modules(self, seed: int) -> dict[str, ModuleType]:
        generator = random.Random(seed)
        drawn = {name: getattr(generator, name) for name in random.__all__ if name.islower()}
        contents: dict[str, dict[str, Any]] = {
            "random": {**vars(random), **drawn},
            "time": {**vars(time), "sleep": lambda seconds: None},
        }
        for module, functions in self._cast.provided.items():
            contents[module] = {name: partial(self._call, name) for name in functions}
        modules = {name: ModuleType(name) for name in contents}
        for name, module_object in modules.items():
            vars(module_object).update(contents[name])
        return modules

    def _import(self, name: str, *args: Any, **named: Any) -> ModuleType:
        return self._modules.get(name) or __import__(name, *args, **named)


@cache
def _compiled(reference: str) -> CodeType:
    tree = ast.parse(reference)
    steps.count_steps(tree)
    return compile(tree, "reference", "exec", dont_inherit=True)


def _give_up(file: str, line: int) -> NoReturn:
    raise RuntimeError("the student's arguments keep the reference looping")
