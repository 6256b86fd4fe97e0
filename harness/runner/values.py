"""A program's values as a check sees them, and how two of them are compared.

Plain data and the standard library's values arrive as themselves. An object arrives as an
`Instance`, which compares by content. What could not be carried over whole equals nothing, so that
it can never pass for something else.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import isclose, isnan
from typing import Any

from harness.runner.child import describe
from harness.runner.child.events import Data
from harness.runner.child.sharing import make_standard

_UNDERSCORES = re.compile(r"^_(\w+?__)?_*")  # with the class's name, where Python has mangled it
_MOST_BITS_SHOWN = 14_000  # Python refuses to print a longer number


class Instance:
    """An object: the names of its classes, and its attributes, which can be read from it.

    Two are equal if they are of one class by name, and have the same attributes. Beside one of the
    reference's, a student's may be of a subclass, have more attributes, and have its own names for
    those that the reference keeps private. A property counts as an attribute.
    """

    def __init__(
        self,
        classes: list[str],
        stored: dict[str, Any],
        computed: dict[str, Any],
        of_reference: bool,
        pickled: bytes = b"",
    ) -> None:
        self._classes = classes
        self._pickled = pickled  # only ever opened by the process of the program that made it
        self._stored = stored
        self._public = {name: it for name, it in stored.items() if name[:1] != "_"} | computed
        plain = {_UNDERSCORES.sub("", name): it for name, it in stored.items() if name[:1] == "_"}
        self._private = {name: it for name, it in plain.items() if name not in self._public}
        self._computed = computed
        self._of_reference = of_reference

    def __getattr__(self, name: str) -> Any:
        try:
            return (vars(self)["_private"] | vars(self)["_stored"] | vars(self)["_public"])[name]
        except KeyError:
            raise AttributeError(name) from None

    def __repr__(self) -> str:
        fields = (f"{name}={it!r}" for name, it in (self._public | self._private).items())
        return f"{self._classes[0]}({', '.join(fields)})"

    def __hash__(self) -> int:
        return 0  # equal ones need have no field in common

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Instance):
            return False
        if self._of_reference != other._of_reference:
            model, made = (self, other) if self._of_reference else (other, self)
            return model._classes[0] in made._classes and model._is_met_by(made)
        ours, theirs = self._private | self._public, other._private | other._public
        return self._classes[0] == other._classes[0] and same(ours, theirs)

    def _is_met_by(self, other: "Instance") -> bool:
        left, renamed = other._private | other._public, []
        for name, value in (self._public | self._private).items():
            if name in left:
                if not same(left.pop(name), value):
                    return False
            elif name in self._public:
                return False
            elif not any(same(value, shown) for shown in self._computed.values()):
                renamed.append(value)
        for value in renamed:
            if not (alike := [name for name in left if same(left[name], value)]):
                return False
            del left[alike[0]]
        return True


@dataclass(frozen=True, repr=False)
class Member:
    """Of an enumeration."""

    enumeration: str
    name: str

    def __repr__(self) -> str:
        return f"{self.enumeration}.{self.name}"


@dataclass(frozen=True, repr=False)
class Named:
    """A function, a class or a module, which is known by its name."""

    kind: str
    name: str

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"


@dataclass(frozen=True, repr=False)
class Cycle:
    """Leads back to the value that is this many levels above it."""

    levels: int

    def __repr__(self) -> str:
        return "..."


@dataclass(frozen=True)
class Twin:
    """A set's second or later object of the same content, which must not merge with the first."""

    value: Any
    number: int


class Uncomparable:
    """A value whose content did not cross over. It equals nothing, not even itself."""

    def __init__(self, kind: str | None) -> None:
        """With no `kind`, it was too large."""
        self.kind = kind
        self.was_compared = False

    def __repr__(self) -> str:
        return f"<{self.kind}>" if self.kind else "<a value too large to compare>"

    def __eq__(self, other: object) -> bool:
        self.was_compared = True
        return False

    def __hash__(self) -> int:
        return id(self)

    @property
    def reason(self) -> str:
        if self.kind:
            return f"A {self.kind} cannot be compared by its content."
        return (
            f"A value was too large to compare. The limits are {describe.MOST_ITEMS:,} items, "
            f"{describe.DEEPEST} levels and {describe.MOST_YIELDED:,} items from an iterator."
        )


class NoAnswer:
    """What a call in a batch gave if it did not return.

    It equals the reference's if it raised that class of exception, or a subclass.
    """

    def __init__(self, classes: list[str], of_reference: bool) -> None:
        self.classes = classes  # of its exception; none if it did not end, or was not made
        self.of_reference = of_reference

    def __repr__(self) -> str:
        return f"<no answer: {self.classes[0]}>" if self.classes else "<no answer>"

    def __eq__(self, other: object) -> bool:
        if not (isinstance(other, NoAnswer) and self.classes and other.classes):
            return False
        model, made = (self, other) if self.of_reference else (other, self)
        return model.classes[0] in (made.classes if model.of_reference else made.classes[:1])

    def __hash__(self) -> int:
        return 0


class LongInt(int):
    def __repr__(self) -> str:
        return f"<a whole number of about {round(self.bit_length() * 0.30103):,} digits>"


class Reader:
    """Turns what `describe` wrote into values."""

    def __init__(self, of_reference: bool = False) -> None:
        self._of_reference = of_reference
        self.uncomparable: list[Uncomparable] = []

    def read(self, data: Data) -> Any:
        """Raises ValueError, TypeError or the like on what `describe` could not have written."""
        if type(data) is list:
            flat = describe.length_if_all_text(data) >= 0 or set(map(type, data)) == {int}
            return data if flat else list(map(self.read, data))
        if type(data) is not dict:
            return data
        [(kind, content)] = data.items()
        match kind:
            case "float":
                return float(content)
            case "int":
                number = int(content, 16)
                return LongInt(number) if number.bit_length() > _MOST_BITS_SHOWN else number
            case "tuple":
                return tuple(self.read(list(content)))
            case "dict":
                return dict(zip(self._keys(content[0]), self.read(list(content[1])), strict=True))
            case "set":
                return set(self._keys(content))
            case "bytes":
                return bytes.fromhex(content)
            case "standard":
                value = make_standard(*self.read(list(content)))
                hash(value)  # refuses a signalling NaN, which cannot be compared
                return value
        return self._read_other(kind, content)

    def _read_other(self, kind: str, content: Any) -> Any:
        match kind:
            case "object":
                [first, *others], *parts, pickled = content
                classes, pickled = _names([first, *others]), bytes.fromhex(pickled)
                stored, computed = ({n: self.read(it) for n, it in dict(p).items()} for p in parts)
                return Instance(classes, stored, computed, self._of_reference, pickled)
            case "member":
                return Member(*_names(content))
            case "named":
                return Named(*_names(content))
            case "cycle":
                return Cycle(int(content))
            case "no answer":
                return NoAnswer(_names(content or []), self._of_reference)
            case "opaque" | "too large":
                self.uncomparable.append(Uncomparable(content and str(content)[:100]))
                return self.uncomparable[-1]
        raise ValueError(f"there is no kind of value called {kind}")

    def _keys(self, keys: list[Data]) -> Iterator[Any]:
        if sum(map(describe.holds_an_object, keys)) > describe.MOST_OBJECT_KEYS:
            raise ValueError("too many objects to compare with each other")
        seen: dict[Any, int] = {}
        for key in map(_hashable, self.read(list(keys))):
            seen[key] = twins = seen.get(key, -1) + 1
            yield Twin(key, twins) if twins else key


def same(actual: Any, expected: Any) -> bool:
    """As `==`, but floats may differ by rounding, and True is not 1."""
    if isinstance(actual, bool) or isinstance(expected, bool):
        return actual is expected
    if {type(actual), type(expected)} in ({float}, {float, int}):
        try:
            close = isclose(actual, expected, abs_tol=1e-12) or (isnan(actual) and isnan(expected))
        except OverflowError:
            close = False
        return close
    if isinstance(expected, list | tuple) and type(actual) is type(expected):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    if isinstance(expected, dict) and isinstance(actual, dict) and actual.keys() == expected.keys():
        return all(same(actual[key], expected[key]) for key in expected)
    return bool(actual == expected)


def construction(value: Instance | Member, for_a_student: bool) -> tuple[Any, ...]:
    """The arguments for `make_object`. A student's own object goes back exactly as it was."""
    if isinstance(value, Member):
        return value.enumeration, {}, value.name, b""
    if for_a_student and value._pickled and not value._of_reference:
        return "", {}, None, value._pickled
    return value._classes[0], value._stored, None, b""


def _names(names: Any) -> list[str]:
    return [str(name)[:200] for name in names]


def _hashable(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_hashable, value))
    return frozenset(value) if isinstance(value, set) else value
