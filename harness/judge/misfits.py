"""Finds the first value in a TOML table that does not fit its type, and says what would."""

from typing import Any, NamedTuple, get_args, get_type_hints

import msgspec
from msgspec import inspect

from harness.errors import did_you_mean

_SIMPLE: dict[type, str] = {
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.StrType: "text in quotes",
    inspect.DateTimeType: "a date and a time, such as 2030-03-01T17:00:00",
    inspect.DictType: "a table",
    inspect.StructType: "a table",
}


class Misfit(NamedTuple):
    """The keys and positions that lead to a wrong value, and what is wrong with it."""

    path: tuple[str | int, ...]
    cause: str


def misfit(value: Any, kind: Any, path: tuple[str | int, ...] = ()) -> Misfit | None:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        inner = _inside(value, kind, path)
        if inner is None and isinstance(error.__cause__, ValueError):  # from a __post_init__
            return Misfit(path, f"{error.__cause__}.")
        return inner or Misfit(path, _wanted(value, inspect.type_info(kind), path))
    return None


def _inside(value: Any, kind: Any, path: tuple[str | int, ...]) -> Misfit | None:
    """The first misfit among the keys or members of a value."""
    info, parts = inspect.type_info(kind), list[tuple[str | int, Any, Any]]()
    if isinstance(info, inspect.UnionType):
        return next(filter(None, (_inside(value, it, path) for it in get_args(kind))), None)
    if isinstance(info, inspect.StructType) and isinstance(value, dict):
        hints = get_type_hints(kind, include_extras=True)
        for key in (it for it in value if it not in hints):
            return Misfit((*path, key), f"there is no such key.{did_you_mean(key, hints)}")
        for key in (it.name for it in info.fields if it.required and it.name not in value):
            return Misfit((*path, key), "this key is required.")
        parts = [(key, it, hints[key]) for key, it in value.items()]
    elif isinstance(info, inspect.DictType) and isinstance(value, dict):
        parts = [(key, it, get_args(kind)[1]) for key, it in value.items()]
    elif isinstance(info, inspect.CollectionType) and isinstance(value, list | tuple):
        parts = [(at, it, get_args(kind)[0]) for at, it in enumerate(value)]
    return next(filter(None, (misfit(it, of, (*path, key)) for key, it, of in parts)), None)


def _wanted(value: Any, info: inspect.Type, path: tuple[str | int, ...]) -> str:
    if isinstance(getattr(info, "item_type", None), inspect.StructType):
        return f"head each of these tables with [[{path[-1]}]], in double brackets."
    shown = "a table" if isinstance(value, dict) else msgspec.json.encode(value).decode()[:60]
    return f"give {_described(info)}, not {shown}."


def _described(info: inspect.Type) -> str:
    if isinstance(info, inspect.UnionType):
        kinds = (it for it in info.types if not isinstance(it, inspect.NoneType))
        return " or ".join(map(_described, kinds))
    if isinstance(info, inspect.LiteralType):
        return " or ".join(f'"{it}"' for it in info.values)
    if isinstance(info, inspect.CollectionType):
        return "a list in square brackets"
    if isinstance(info, inspect.FloatType) and info.lt is not None:
        return f"a number from {info.ge} up to, but not including, {info.lt}"
    return _SIMPLE.get(type(info), "another kind of value")
