"""Proves that a `while` loop is endless, by finding the program in the same state at two turns.

The state is every value that the loop can reach, and all that it has taken from outside: answers,
random numbers, the time and files. Anything that cannot be read whole, such as an iterator, means
that there is no proof. The loop then gets its full budget, as any other does.
"""

from __future__ import annotations

import gc
import random
from collections.abc import Callable, Collection, Hashable
from types import (
    BuiltinFunctionType,
    CellType,
    FrameType,
    FunctionType,
    GetSetDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from .describe import is_written_in_python

_MOST_VALUES = 5000
_ATOMS = (type(None), bool, int, str, bytes, range)
_SEQUENCES = (list, tuple, set, frozenset)
_HOLDERS = (CellType, MethodType, staticmethod, classmethod, property)
_SET_BY_PYTHON = ("__annotations__", "__builtins__", "__loader__", "__spec__")
_SHARED_GENERATOR = vars(random)["_inst"]


class _UnreadableError(Exception):
    pass


class Repeats:
    def __init__(
        self,
        files: Collection[str],
        is_own_module: Callable[[str], bool],
        unwrapped: Callable[[Any], Any],
        taken: Callable[[], Hashable],
    ) -> None:
        """`files` are the program's and the course's. Other modules must keep no state.

        unwrapped: gives the function inside a watched one.
        taken: changes whenever the program takes anything from outside.
        """
        self._files = files
        self._is_own_module = is_own_module
        self._unwrapped = unwrapped
        self._taken = taken
        self._found: list[Any] = []
        self._numbers: dict[int, int] = {}  # by id, so that two names for one list show as that

    def state(self, frame: FrameType) -> Hashable | None:
        """Equal for two moments only if the same will follow each. None if it cannot be read."""
        self._found, self._numbers = [], {}
        try:
            self._add_names(frame.f_globals)
            if frame.f_locals is not frame.f_globals:
                self._add_items(frame.f_locals)
        except (_UnreadableError, RecursionError):
            return None
        return self._taken(), _SHARED_GENERATOR.getstate(), tuple(self._found)

    def _add(self, value: Any) -> None:
        kind, found = type(value), self._found
        if len(found) > _MOST_VALUES:
            raise _UnreadableError
        if kind in _ATOMS or kind is float:
            found.append((kind, value.hex() if kind is float else value))
        elif self._is_new(value):
            found.append(id(kind))
            self._add_contents(value, kind)
            found.append(None)

    def _is_new(self, value: Any) -> bool:
        if id(value) in self._numbers:
            self._found.append(self._numbers[id(value)])
            return False
        self._numbers[id(value)] = len(self._numbers)
        return True

    def _add_contents(self, value: Any, kind: type) -> None:
        if kind in _SEQUENCES or kind in _HOLDERS:
            for each in value if kind in _SEQUENCES else gc.get_referents(value):
                self._add(each)
        elif kind is dict:
            self._add_items(value)
        elif kind is FunctionType:
            self._add_function(value)
        elif kind is BuiltinFunctionType:
            self._found.append(value.__name__)
            self._add(value.__self__)
        elif kind is ModuleType and self._is_own_module(value.__name__):
            self._add_names(vars(value))
        elif kind is type and self._is_own_module(value.__module__):
            self._add(value.__bases__)
            self._add_items(vars(value))
        elif kind in (ModuleType, type, GetSetDescriptorType) or value is _SHARED_GENERATOR:
            self._found.append(id(value))
        elif type(kind) is type and self._is_own_object(kind):
            self._add(kind)
            self._add_items(object.__getattribute__(value, "__dict__"))
        else:
            raise _UnreadableError

    def _add_function(self, function: Any) -> None:
        self._found.append(id(function.__code__))
        if (inner := self._unwrapped(function)) is not function:
            self._add(inner)
        elif function.__code__.co_filename in self._files:
            self._add_names(function.__globals__)
            for name in ("__defaults__", "__kwdefaults__", "__closure__", "__dict__"):
                self._add(getattr(function, name))
        elif function.__closure__:
            raise _UnreadableError

    def _is_own_object(self, kind: type) -> bool:
        has_slots = any("__slots__" in vars(each) for each in kind.__mro__)
        return self._is_own_module(kind.__module__) and is_written_in_python(kind) and not has_slots

    def _add_names(self, namespace: dict[str, Any]) -> None:
        """A module's, but for those that Python sets."""
        if self._is_new(namespace):
            self._add_items({n: it for n, it in namespace.items() if n not in _SET_BY_PYTHON})

    def _add_items(self, mapping: Any) -> None:
        for key, value in mapping.items():
            self._add(key)
            self._add(value)
