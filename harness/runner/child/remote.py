"""An object that lives in the other process: `Remote` passes on what is done to it, and `perform`
does it there."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any

from .arguments import with_attributes
from .calling import in_order

Request = Callable[..., Any]  # given an operation's name and its arguments

_BY_FUNCTION: dict[str, Callable[..., Any]] = {
    **{f"__{it.__name__}__": it for it in (str, repr, format, len, iter, next, reversed, bool)},
    **{f"__{it.__name__}__": it for it in (hash, int, float, abs, round, dir)},
    **{
        f"__{name}__": getattr(operator, name)
        for name in ("getitem", "setitem", "delitem", "contains", "index", "neg", "pos", "invert")
    },
    "__call__": lambda target, /, *args, **named: target(*args, **named),
    "__copy__": copy.copy,
    "__instancecheck__": lambda kind, value: isinstance(value, kind),
    "__enter__": lambda target: target.__enter__(),
    "__exit__": lambda target, *error: target.__exit__(None, None, None),
    "__fairdeal_make__": with_attributes,
}
_ARITHMETIC = "add sub mul truediv floordiv mod pow and or xor matmul"
# Only the object's own method is tried for these. Python then asks the other operand itself.
_OPERATORS = [
    *(f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i")),
    *(f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge")),
]
_OPEN_TO_READ = ("__name__", "__qualname__")


class Remote:
    __slots__ = ("__own", "__request")

    def __init__(self, request: Request, own: Any) -> None:
        """`own` is this side's class of the same name, if there is one."""
        object.__setattr__(self, "_Remote__request", request)
        object.__setattr__(self, "_Remote__own", own)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return self.__own or Remote  # so that isinstance takes it for one of this side's

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__request("object", self, "get", name)
        except AttributeError:
            member = getattr(self.__own, name, None)  # a helper that only this side's class has
            if type(member) in (FunctionType, property):
                return member.__get__(self)  # type: ignore[union-attr]
            if member is not None:
                return member
            raise

    def __setattr__(self, name: str, value: Any) -> None:
        self.__request("object", self, "set", name, value)

    def __delattr__(self, name: str) -> None:
        self.__request("object", self, "delete", name)

    def __deepcopy__(self, memo: object) -> Any:
        return self.__request("object", self, "deep copy")

    def __fairdeal_describe__(self, thorough: bool) -> Any:
        return self.__request("describe", self, thorough)

    def __fairdeal_send__(self, name: str, /, *args: Any, **named: Any) -> Any:
        return self.__request("object", self, name, *args, **named)


class RemoteClass:
    """A class of the other side's, under the name of one of this side's."""

    def __init__(self, remote: Any, own: Any) -> None:
        self.__remote = remote
        self.__own = own

    def __call__(self, *args: Any, **named: Any) -> Any:
        try:
            return self.__remote(*args, **named)
        except TypeError:  # the names of parameters are this side's own choice
            if not (named and self.__own):
                raise
        return self.__remote(*in_order(self.__own.__init__, args, named))

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(self.__remote, name)
        except AttributeError:
            member = getattr(self.__own, name)  # one that only this side's class has
        is_class_method = getattr(member, "__self__", None) is self.__own
        return MethodType(member.__func__, self) if is_class_method else member

    def __instancecheck__(self, value: Any) -> bool:
        if type(value) is Remote:
            return isinstance(value, self.__remote)
        return isinstance(self.__own, type) and isinstance(value, self.__own)

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        """Inheritance cannot cross processes, so a subclass builds on this side's own class."""
        return (self.__own or object,)

    def __or__(self, other: object) -> Any:  # in a type hint
        return object

    __ror__ = __getitem__ = __or__

    def __fairdeal_own__(self) -> Any:
        return self.__own


def perform(target: Any, action: str, /, *args: Any, **named: Any) -> Any:
    """Do to an object what the other side did to its Remote."""
    if action in _BY_FUNCTION:
        return _BY_FUNCTION[action](target, *args, **named)
    if action in _OPERATORS:
        method = getattr(type(target), action, None)
        return method(target, *args) if method else NotImplemented
    if action == "deep copy":
        return copy.deepcopy(target)
    name = args[0]
    is_contents = name == "__dict__" and not callable(target)
    if type(name) is not str or (
        name[:2] == "__" and name not in _OPEN_TO_READ and not is_contents
    ):
        raise AttributeError(name)  # these lead to a function's code and globals
    return {"get": getattr, "set": setattr, "delete": delattr}[action](target, *args)  # type: ignore[operator]


def _passing_on(name: str) -> Callable[..., Any]:
    return lambda remote, /, *args, **named: remote.__fairdeal_send__(name, *args, **named)


for _name in (*_BY_FUNCTION, *_OPERATORS):
    setattr(Remote, _name, _passing_on(_name))
