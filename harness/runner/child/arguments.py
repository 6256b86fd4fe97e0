"""Opens the values that a check passes in, making each object again from the program's class."""

from __future__ import annotations

import _pickle
import io
from collections.abc import Callable
from typing import Any

from .orders import Packed


def make_object(name: str, attributes: dict[str, Any], member: str | None, pickled: bytes) -> Any:
    """Stands in a pickle for one of the program's objects. `unpack` puts the real one in."""
    raise NotImplementedError


def unpack(packed: Packed, find: Callable[[str], Any]) -> Any:
    """`find` gives what a name means at the program's top level."""
    reader = _Reader(io.BytesIO(packed))
    reader.find = find
    return reader.load()


class _Reader(_pickle.Unpickler):
    find: Callable[[str], Any]

    def find_class(self, module: str, name: str) -> Any:
        return self._make if name == make_object.__name__ else super().find_class(module, name)

    def _make(
        self, name: str, attributes: dict[str, Any], member: str | None, pickled: bytes
    ) -> Any:
        if pickled:
            return _pickle.loads(pickled)
        kind = self.find(name)
        if member is not None:
            return getattr(kind, member)
        if not isinstance(kind, type):  # a stand-in for the class
            return kind.__fairdeal_make__(attributes)
        return with_attributes(kind, attributes)


def with_attributes(kind: type, attributes: dict[str, Any]) -> Any:
    made: Any = object.__new__(kind)
    for name, value in attributes.items():
        object.__setattr__(made, name, value)
    return made
