"""Writes a value as JSON data, whole or not at all. The grader's `values` reads it back.

Plain data stands as itself, and anything else as a dictionary with one key that says what it is.
An object is its classes and its attributes. None of the program's code runs, unless a `probe` is
given for reading properties and iterators.
"""

from __future__ import annotations

import _pickle
import io
import sys
from collections.abc import Callable
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from .events import Data

MOST_ITEMS = 500_000  # ten characters count as one
DEEPEST = 100
MOST_OBJECT_KEYS = 500  # objects in one set, or as one dictionary's keys
MOST_YIELDED = 2000
TOO_LARGE = {"too large": None}
FAILED = object()
# Calls a function of the program's out of sight. Returns its result, or FAILED.
Probe = Callable[[Callable[[], Any]], Any]

# The standard library's values, each with the arguments that make it again.
STANDARD: dict[tuple[str, str], Callable[[Any], list[Any]]] = {
    ("builtins", "complex"): lambda it: [repr(it)],
    ("builtins", "range"): lambda it: [it.start, it.stop, it.step],
    ("decimal", "Decimal"): lambda it: [str(it)],
    ("fractions", "Fraction"): lambda it: [it.numerator, it.denominator],
    ("datetime", "timedelta"): lambda it: [it.days, it.seconds, it.microseconds],
    ("datetime", "datetime"): lambda it: [it.isoformat()],
    ("datetime", "date"): lambda it: [it.isoformat()],
    ("datetime", "time"): lambda it: [it.isoformat()],
    ("pathlib", "PurePath"): lambda it: [str(it)],
}
_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
_NUMPY_SCALARS = ("bool", "int", "uint", "float", "complex")  # each equals a plain number
_NOT_CONTENT = ("__dict__", "__weakref__", "__orig_class__")
_HEAP_TYPE, _BASE_TYPE = 1 << 9, 1 << 10


class _TooLargeError(Exception):
    pass


def describe(value: Any, probe: Probe | None = None) -> Data:
    kind = type(value)
    if value is None or kind is bool or (kind is int and -(2**63) < value < 2**63):
        return value
    if kind is str and len(value) < MOST_ITEMS:
        return value
    if kind is list and len(value) < 1000 and 0 <= length_if_all_text(value) < MOST_ITEMS:
        return value[:]
    try:
        return _Describer(probe).describe(value)
    except (_TooLargeError, RecursionError, MemoryError):
        return TOO_LARGE


def length_if_all_text(items: list[Any]) -> int:
    """-1 if not. Four times as quick as looking at each type."""
    try:
        return len("".join(items))
    except TypeError:
        return -1
    except MemoryError:
        return sys.maxsize


def standard_form(value: Any) -> list[Any] | None:
    """The module, the class and the arguments of one of STANDARD."""
    for kind in type(value).__mro__:
        name = (str(kind.__module__).partition(".")[0], kind.__name__)
        if name in STANDARD:
            return [*name, *STANDARD[name](value)]
    return None


def is_enum_member(value: Any) -> bool:
    return any(kind.__module__ == "enum" for kind in type(value).__mro__)


class _Describer:
    def __init__(self, probe: Probe | None) -> None:
        self._probe = probe
        self._room = MOST_ITEMS
        self._path: list[int] = []
        self._in_an_object = False

    def describe(self, value: Any) -> Data:
        self._use(1)
        kind = type(value)  # not isinstance, which would ask the object for its class
        if value is None or kind is bool:
            return value
        if issubclass(kind, str):
            self._use(str.__len__(value) // 10)
            return str.__str__(value)
        if issubclass(kind, int):
            self._use(int.bit_length(value) // 4)
            return int.__int__(value) if int.bit_length(value) < 63 else {"int": hex(value)}
        if issubclass(kind, float):
            return {"float": float.__repr__(value)}
        if issubclass(kind, (bytes, bytearray)):
            self._use(len(value) // 5)
            return {"bytes": value.hex()}
        if id(value) in self._path:
            return {"cycle": len(self._path) - self._path.index(id(value))}
        if len(self._path) >= DEEPEST:
            raise _TooLargeError
        self._path.append(id(value))
        try:
            return self._compound(value, kind)
        finally:
            self._path.pop()

    def _compound(self, value: Any, kind: type) -> Data:
        if issubclass(kind, list):
            return self._all(list.copy(value))
        if issubclass(kind, tuple):
            return {"tuple": self._all(tuple.__iter__(value))}
        if issubclass(kind, dict):
            base = kind if kind.__module__ == "collections" else dict  # OrderedDict has an order
            return {"dict": [self._keys(list(base.keys(value))), self._all(base.values(value))]}
        if issubclass(kind, (set, frozenset)):
            items = (set if issubclass(kind, set) else frozenset).__iter__(value)
            return {"set": sorted(self._keys(list(items)), key=repr)}
        if "__fairdeal_describe__" in vars(kind):  # it lives in the other process
            return value.__fairdeal_describe__(self._probe is not None)
        if kind.__module__ == "numpy" and kind.__name__.startswith(_NUMPY_SCALARS):
            return self.describe(value.item())
        if form := standard_form(value):
            return {"standard": self._all(form)}
        if issubclass(kind, (type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)):
            return _by_name(value, kind)
        return self._object(value, kind)

    def _object(self, value: Any, kind: type) -> Data:
        classes = [it.__name__ for it in kind.__mro__[:-1]] or ["object"]
        if is_enum_member(value):
            return {"member": [classes[0], str(value._name_)]}
        stored, computed = _attributes(value, kind), {}
        if issubclass(kind, BaseException):
            computed["args"] = self.describe(value.args)
        elif issubclass(kind, _VIEWS) or (kind.__module__, classes[0]) == ("collections", "deque"):
            computed["items"] = self._all(value)
        elif not is_written_in_python(kind):
            return self._built_in(value, kind)
        is_outermost, self._in_an_object = not self._in_an_object, True
        described = {name: self.describe(it) for name, it in stored.items()}
        computed.update(self._properties(value, kind))
        self._in_an_object = not is_outermost
        return {
            "object": [classes, described, computed, self._pickled(value) if is_outermost else ""]
        }

    def _pickled(self, value: Any) -> str:
        """So that a check can pass the object back with nothing lost."""
        data = self._probe(lambda: _pickle.dumps(value)) if self._probe else FAILED
        if type(data) is not bytes or len(data) > self._room:
            return ""
        self._use(len(data) // 50)
        return data.hex()

    def _properties(self, value: Any, kind: type) -> dict[str, Data]:
        """Not those of what a property gives, which may go on for ever."""
        probe, found = self._probe, {}
        if not probe:
            return {}
        members = {name: it for each in kind.__mro__[::-1] for name, it in vars(each).items()}
        self._probe = None
        for name, member in members.items():
            if type(member) is property and not name.startswith("_"):
                result = probe(lambda name=name: getattr(value, name))  # type: ignore[misc]
                if result is not FAILED:
                    found[name] = self.describe(result)
        self._probe = probe
        return found

    def _built_in(self, value: Any, kind: type) -> Data:
        if self._probe and hasattr(kind, "__next__") and not issubclass(kind, io.IOBase):
            items: list[Any] = []
            if (error := self._probe(lambda: _drain(value, items))) is not FAILED:
                if len(items) > MOST_YIELDED:
                    raise _TooLargeError
                fields = {"items": self._all(items), "then_raises": error}
                return {"object": [["iterator"], {}, fields, ""]}
        return {"opaque": kind.__name__}

    def _keys(self, keys: list[Any]) -> list[Data]:
        described = self._all(keys)
        if len(keys) > MOST_OBJECT_KEYS and sum(map(holds_an_object, described)) > MOST_OBJECT_KEYS:
            raise _TooLargeError
        return described

    def _all(self, items: Any) -> list[Data]:
        if type(items) is list and (length := length_if_all_text(items)) >= 0:
            self._use(len(items) + length // 10)
            return items
        return [self.describe(item) for item in items]

    def _use(self, items: int) -> None:
        self._room -= items
        if self._room < 0:
            raise _TooLargeError


def _drain(iterator: Any, items: list[Any]) -> str | None:
    """Returns the name of the exception that it ends with, if any."""
    try:
        items.extend(islice(iterator, MOST_YIELDED + 1))
    except Exception as error:
        return type(error).__name__
    return None


def holds_an_object(key: Data) -> bool:
    if type(key) is not dict:
        return False
    return "object" in key or any(map(holds_an_object, key.get("tuple") or key.get("set") or ()))


def is_written_in_python(kind: type) -> bool:
    """Whether a class has no part in C, so that an object's attributes are all of it."""
    if kind is object or kind.__name__ == "SimpleNamespace":
        return True
    return all(
        it.__flags__ & _HEAP_TYPE and type(vars(it).get("__new__")) is not BuiltinFunctionType
        for it in kind.__mro__[:-1]
    ) and bool(kind.__flags__ & _BASE_TYPE)


def _attributes(value: Any, kind: type) -> dict[str, Any]:
    found = {}
    for each in kind.__mro__[::-1]:
        for name, member in vars(each).items() if "__slots__" in vars(each) else ():
            if type(member) is MemberDescriptorType and name not in _NOT_CONTENT:
                try:
                    found[name] = member.__get__(value)
                except AttributeError:  # a slot that was never filled
                    continue
    if kind.__dictoffset__:
        found.update(object.__getattribute__(value, "__dict__"))
    return {
        name: it for name, it in found.items() if type(name) is str and name not in _NOT_CONTENT
    }


def _by_name(value: Any, kind: type) -> Data:
    """What is made inside a function can differ under one name, so it cannot be compared."""
    name = value.__name__ if issubclass(kind, ModuleType) else getattr(value, "__qualname__", "<")
    what = "class" if issubclass(kind, type) else kind.__name__
    return {"opaque": what} if "<" in name else {"named": [what, name]}
