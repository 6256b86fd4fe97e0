"""Passes arguments between two versions of a function whose parameters may have other names."""

from __future__ import annotations

from typing import Any

_TAKES_ANY_NUMBER = 0x04


def in_order(function: Any, args: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    """All the arguments by position. `keywords` gives the names of the last of them."""
    return (*args, *(named[name] for name in keywords(function, named))) if named else args


def keywords(function: Any, named: dict[str, Any]) -> tuple[str, ...]:
    order = _parameters(function)
    return tuple(sorted(named, key=lambda name: order.index(name) if name in order else len(order)))


def fitted(
    function: Any, values: tuple[Any, ...], names: tuple[str, ...]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """The arguments for `function`: by name if it knows the names, and otherwise by position."""
    if names and set(names) <= set(_parameters(function)):
        return values[: -len(names)], dict(zip(names, values[-len(names) :]))
    return values, {}


def most_positional(function: Any) -> int | None:
    code = _code(function)
    return code.co_argcount if code and not code.co_flags & _TAKES_ANY_NUMBER else None


def _parameters(function: Any) -> tuple[str, ...]:
    code = _code(function)
    return tuple(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]) if code else ()


def _code(function: Any) -> Any:
    return getattr(getattr(function, "__wrapped__", function), "__code__", None)
