"""Python values as JSON and back, without running any of the student's code."""

from __future__ import annotations

from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEEPEST = 4
_MOST_ITEMS = 2000
_LONGEST_TEXT = 20_000


class Opaque:
    """A value that is not plain data. Only its description crosses over."""

    def __init__(self, description: str) -> None:
        self.description = description

    def __repr__(self) -> str:
        return self.description

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and other.description == self.description

    def __hash__(self) -> int:
        return hash(self.description)


def encode(value: Any, depth: int = 0) -> Any:
    kind = type(value)
    if value is None or kind is bool or (kind is int and abs(value) < 2**63):
        return value
    if kind is list and len(value) <= _MOST_ITEMS and _is_all_text(value):
        return value[:]
    if isinstance(value, str):
        return value[:_LONGEST_TEXT]
    if isinstance(value, int) and value.bit_length() < 10_000:
        return {"int": hex(value)}
    if isinstance(value, float):
        return {"float": float.__repr__(value)}
    if isinstance(value, Opaque):
        return {"opaque": value.description}
    if depth >= _DEEPEST or not isinstance(value, (list, tuple, set, frozenset, dict)):
        return {"opaque": f"<{kind.__name__}>"}
    room = _MOST_ITEMS >> (3 * depth)  # a list that holds itself must stay small
    if isinstance(value, dict):
        pairs = islice(value.items(), room)
        return {"dict": [[encode(k, depth + 1), encode(v, depth + 1)] for k, v in pairs]}
    items = [encode(item, depth + 1) for item in islice(value, room)]
    if isinstance(value, list):
        return items
    return {"tuple": items} if isinstance(value, tuple) else {"set": sorted(items, key=repr)}


def decode(data: Any) -> Any:
    """Raises ValueError or TypeError on what `encode` could not have written."""
    if type(data) is list:
        flat = _is_all_text(data) or set(map(type, data)) == {int}
        return data if flat else [decode(item) for item in data]
    if type(data) is not dict:
        return data
    [(kind, content)] = data.items()
    if kind == "dict":
        return {_hashable(decode(key)): decode(value) for key, value in content}
    if kind == "set":
        return {_hashable(decode(item)) for item in content}
    if kind == "tuple":
        return tuple(decode(item) for item in content)
    if kind == "int":
        return int(content[:2600], 16)
    return float(content) if kind == "float" else Opaque(str(content))


def _is_all_text(items: list[Any]) -> bool:
    try:
        "".join(items)  # four times as quick as looking at each type
    except TypeError:
        return False
    return True


def _hashable(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_hashable, value))
    return frozenset(value) if isinstance(value, set) else value


def refill(target: Any, value: Any) -> bool:
    """Give a list, set or dictionary new contents, so that every alias sees them."""
    if isinstance(target, list) and isinstance(value, list):
        target[:] = value
    elif any(isinstance(target, kind) and isinstance(value, kind) for kind in (dict, set)):
        contents = value.copy()
        target.clear()
        target.update(contents)
    else:
        return False
    return True
