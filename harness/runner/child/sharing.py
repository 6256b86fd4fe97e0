"""Lets two processes use the same values, as two parts of one program would.

What cannot change is copied. A list, dictionary, set or deque is mirrored: each side has a copy,
and whichever has changed it sends its new contents when it hands over control. Any other object
stays where it was made, and the other side gets a `Remote` for it. Mirrors and remotes have
numbers, odd on one side and even on the other, and are released when the side that got them lets
go.
"""

from __future__ import annotations

import sys
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any, cast

from .describe import STANDARD, is_enum_member, length_if_all_text, standard_form
from .events import Data
from .remote import Remote, Request

_MIRRORED: dict[str, Any] = {
    it.__name__: it for it in (list, dict, set, deque, Counter, OrderedDict, defaultdict)
}
_TYPES_BY_NAME: dict[str, Any] = {
    **_MIRRORED,
    "NotImplemented": NotImplemented,
    **{it.__name__: it for it in (int, float, str, bool, tuple, frozenset, bytes)},
}
_NEVER_SHARED = (CodeType, FrameType, TracebackType, ModuleType)  # they would lead to the source
_COSTLY_TO_SEND = 100  # items. A mirror of more is kept in case it is passed again.


class Sharing:
    def __init__(self, first_number: int, request: Request, find_class: Callable[[str], Any]):
        """`find_class` gives this side's class of a name, or None."""
        self._next = first_number
        self._request = request
        self._find_class = find_class
        self._values: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}  # by id
        self._agreed: dict[int, Data] = {}  # each mirror's contents, as both sides last knew them
        self._unsent: list[int] = []
        self._is_filling = False

    def pack(self, value: Any) -> Data:
        kind = type(value)
        if value is None or kind in (bool, str) or (kind is int and abs(value) < 2**63):
            return value
        if id(value) in self._numbers:
            number = self._numbers[id(value)]
            if number in self._agreed or kind is Remote:
                return ["known", number]
        if kind is int or kind is float or kind is bytes:
            return [kind.__name__, hex(value) if kind is int else value.hex()]
        if kind is tuple or kind is frozenset:
            return [kind.__name__, *map(self.pack, value)]
        if _MIRRORED.get(kind.__name__) is kind:
            self._unsent.append(number := self._add(value))
            self._agreed[number] = None
            return ["known", number]
        return self._pack_object(value, kind)

    def unpack(self, data: Data) -> Any:
        if type(data) is not list:
            return data
        tag, *rest = data
        if tag == "known":
            return self._values[rest[0]]
        if tag == "object":
            return self._object(*rest)
        if tag == "standard":
            return make_standard(*map(self.unpack, rest))
        if tag == "record":
            return self._record(rest[0], rest[1], [self.unpack(it) for it in rest[2:]])
        if tag in ("tuple", "frozenset"):
            return _TYPES_BY_NAME[tag](map(self.unpack, rest))
        if tag == "type":
            return _TYPES_BY_NAME[rest[0]]
        return int(rest[0], 16) if tag == "int" else _TYPES_BY_NAME[tag].fromhex(rest[0])

    def changes(self) -> list[Data]:
        """The mirrors that the other side must make or refill. Call it after the last `pack`."""
        waiting = self._unsent if self._is_filling else list(self._agreed)
        self._unsent, changes = [], []
        while waiting:
            for number in waiting:
                if (contents := self._contents(self._values[number])) != self._agreed[number]:
                    self._agreed[number] = contents
                    changes.append([number, type(self._values[number]).__name__, contents])
            waiting, self._unsent = self._unsent, []
        return changes

    def apply(self, changes: list[Data]) -> None:
        for number, kind, contents in changes:
            if number not in self._values:
                self._add(
                    deque(maxlen=contents[0]) if kind == "deque" else _MIRRORED[kind](), number
                )
            self._agreed[number] = contents
        self._fill([number for number, _, _ in changes])

    def undo(self) -> None:
        """Put every mirror back as it was last agreed."""
        self._fill(list(self._agreed))

    def unused(self) -> list[int]:
        """The numbers of what nothing on this side refers to, for the other side to release."""
        found: list[int] = []
        alone = _references({0: []}, 0)
        for number in [] if self._is_filling else list(self._values):
            if _references(self._values, number) > alone:
                continue
            is_ours = number % 2 == self._next % 2
            if number not in self._agreed:
                found += [] if is_ours else [number]
            elif is_ours or len(self._values[number]) <= _COSTLY_TO_SEND:
                found.append(number)
        return found

    def release(self, numbers: list[int]) -> None:
        for number in numbers:
            del self._numbers[id(self._values.pop(number))]
            self._agreed.pop(number, None)

    def _add(self, value: Any, number: int | None = None) -> int:
        if number is None:
            number, self._next = self._next, self._next + 2
        self._values[number], self._numbers[id(value)] = value, number
        return number

    def _pack_object(self, value: Any, kind: type) -> Data:
        if kind is type(NotImplemented):
            return ["type", "NotImplemented"]
        if issubclass(kind, _NEVER_SHARED):
            return None
        if kind is type and value in _TYPES_BY_NAME.values():
            return ["type", value.__name__]
        if form := standard_form(value):
            return ["standard", *map(self.pack, form)]
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return ["record", kind.__name__, list(value._fields), *map(self.pack, value)]
        number = self._numbers.get(id(value)) or self._add(value)
        member = value._name_ if is_enum_member(value) else None
        return ["object", number, [it.__name__ for it in kind.__mro__[:-1]], member]

    def _object(self, number: int, classes: list[str], member: str | None) -> Any:
        own = next(filter(None, map(self._find_class, classes)), None)
        if member is not None and member in getattr(own, "__members__", ()):
            return getattr(own, member)
        if number not in self._values:
            self._add(Remote(self._request, own), number)
        return self._values[number]

    def _record(self, name: str, fields: list[str], values: list[Any]) -> Any:
        kind, make = self._find_class(name), cast(Any, namedtuple)
        if getattr(kind, "_fields", None) != tuple(fields):
            kind = make(name, fields, rename=True)
        return kind._make(values)

    def _contents(self, mirror: Any) -> Data:
        kind = type(mirror)
        if kind is list:
            return mirror[:] if length_if_all_text(mirror) >= 0 else list(map(self.pack, mirror))
        if kind is set:
            return list(map(self.pack, mirror))
        if kind is deque:
            return [mirror.maxlen, *map(self.pack, mirror)]
        factory = self.pack(getattr(mirror, "default_factory", None))
        return [factory, list(map(self.pack, mirror)), list(map(self.pack, mirror.values()))]

    def _fill(self, numbers: list[int]) -> None:
        # Hashing a remote key hands over control, and half-filled mirrors must not go with it.
        was_filling, self._is_filling = self._is_filling, True
        try:
            for number in numbers:
                self._fill_one(self._values[number], self._agreed[number])
                if type(self._values[number]) is set:  # its order may differ on this side
                    self._agreed[number] = self._contents(self._values[number])
        finally:
            self._is_filling = was_filling

    def _fill_one(self, mirror: Any, contents: Data) -> None:
        kind = type(mirror)
        if kind is list:
            mirror[:] = (
                contents if length_if_all_text(contents) >= 0 else map(self.unpack, contents)
            )
            return
        mirror.clear()
        if kind is set:
            mirror.update(map(self.unpack, contents))
        elif kind is deque:
            mirror.extend(map(self.unpack, contents[1:]))
        else:
            if kind is defaultdict:
                mirror.default_factory = self.unpack(contents[0])
            for key, value in zip(contents[1], contents[2]):
                mirror[self.unpack(key)] = self.unpack(value)


def make_standard(module: str, name: str, *args: Any) -> Any:
    """The value that `describe.standard_form` wrote."""
    if (module, name) not in STANDARD:
        raise ValueError(f"{module}.{name} is not a standard value")
    kind = getattr(__import__(module), "Path" if module == "pathlib" else name)
    return getattr(kind, "fromisoformat", kind)(*args)


def _references(values: dict[int, Any], number: int) -> int:
    return sys.getrefcount(values[number])
