"""Makes up arguments for a parameter. A kind of argument is known by one sample of it."""

import ast
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from harness.batch.search.guesses import FRACTIONS, Guesser, usual_for
from harness.batch.search.trying import Trier

_SAMPLES = {"int": 1, "float": 1.5, "str": "", "bool": True}
_LISTS = ("list", "sequence", "iterable", "collection")
_ANY_KIND: tuple[Any, ...] = (1, "", [1], [""], {"": 1}, [[1]], (1, 1), [(1, 1)])


@dataclass(frozen=True, repr=False)
class Made:
    """An object of one of the reference's classes."""

    name: str
    args: tuple[Any, ...] = ()

    def __repr__(self) -> str:
        return call_text(self.name, self.args)


def call_text(function: str, args: Collection[Any]) -> str:
    return f"{function}({', '.join(map(literal, args))})"


def literal(value: Any) -> str:
    """As `repr`, but the same on every run."""
    return (
        f"{{{', '.join(sorted(map(repr, value)))}}}"
        if value and type(value) is set
        else repr(value)
    )


def kinds_of(parameter: ast.arg, default: ast.expr | None, classes: Collection[str]) -> list[Any]:
    """A sample of each kind of argument that a parameter may take, the likeliest first."""
    if (declared := _declared(parameter.annotation, classes)) is not None:
        return [declared]
    with suppress(ValueError):
        if default and type(sample := ast.literal_eval(default)) in (int, float, str, bool):
            return [sample]
    name = parameter.arg
    objects = [Made(it) for it in classes if it.lower() in name.replace("_", "") or name == "other"]
    if usual := usual_for(name):
        likely = [usual[0]]
    elif name.endswith("s") and isinstance(next(iter(usual_for(name[:-1])), None), str):
        likely = [[""]]
    elif re.search("matrix|grid|rows|table", name):
        likely = [[[1]]]
    elif re.search("list|lst|nums|numbers|items|values|scores|marks|grades", name):
        likely = [[1]]
    else:
        likely = [[""]] if re.search("(word|letter|name)s_", name) else []
    return [*objects, *likely, *(it for it in _ANY_KIND if it not in likely)]


def is_a_flag(parameter: ast.arg, function: ast.FunctionDef) -> bool:
    """Whether it has no annotation, and the function only ever tests whether it is true."""
    nodes = list(ast.walk(function))
    tests = [it.test for it in nodes if isinstance(it, ast.If | ast.IfExp | ast.While)]
    for test in tests:  # it grows
        match test:
            case ast.BoolOp(_, parts):
                tests += parts
            case ast.UnaryOp(ast.Not(), part):
                tests.append(part)
    uses = [it for it in nodes if isinstance(it, ast.Name) and it.id == parameter.arg]
    return bool(uses) and not parameter.annotation and all(it in tests for it in uses)


def _declared(annotation: ast.expr | None, classes: Collection[str]) -> Any:
    """A sample of the type in an annotation, or None if it is not understood."""
    match annotation:
        case ast.Constant(str(name)) | ast.Name(name) | ast.Attribute(attr=name):
            return Made(name) if name in classes else _SAMPLES.get(name)
        case ast.BinOp(left=left):  # `int | None`
            return _declared(left, classes)
        case ast.Subscript(ast.Name(name) | ast.Attribute(attr=name), inner):
            parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            samples = [_declared(it, classes) for it in parts if ast.unparse(it) != "..."]
            if None in samples:
                return None
            match name.lower(), samples:
                case "dict" | "mapping", [key, value] if not isinstance(key, list | dict | set):
                    return {key: value}
                case "tuple", _:
                    return tuple(samples * (3 if len(samples) < len(parts) else 1))
                case "set", [int() | str() as member]:
                    return {member}
                case "optional", [sample]:
                    return sample
                case kind, [_] if kind in _LISTS:
                    return samples
    return None


class ArgumentMaker:
    """Makes up new arguments of the same kind as a sample."""

    def __init__(self, trier: Trier, guesser: Guesser) -> None:
        self._chance = trier.chance
        self._clues = trier.clues
        self._guesser = guesser
        self.constructors: dict[str, list[tuple[Any, ...]]] = {}  # by class, arguments that work

    def argument(self, slot: str, sample: Any, is_seen: bool) -> Any:
        """A value for a slot: one of its clues, or one like the sample.

        Where `sample` was really seen, its text may have a form that a guess would not keep.
        """
        chance = self._chance
        clue = self._guesser.clue(slot, None, type(sample) in (int, float))
        if clue is not None and chance.random() < 0.5:
            return clue
        if isinstance(sample, str) and not is_seen:
            return "" if chance.random() < 0.1 else self._guesser.key(slot, None)
        if type(sample) in (list, dict, set) and chance.random() < 0.1:
            return type(sample)()
        return self._like(sample, slot, is_seen)

    def _like(self, sample: Any, slot: str, is_seen: bool) -> Any:
        chance, name = self._chance, self._clues[slot].question
        usual = usual_for(name) or usual_for(name.removesuffix("s"))
        many = range(chance.choice((1, 2, 3, 3, 4, 5)))
        match sample:
            case bool():
                return chance.random() < 0.5
            case int():
                return int(self._guesser.number(slot, [it for it in usual if type(it) is int]))
            case float():
                return self._guesser.number(slot, FRACTIONS)
            case str() if not is_seen:
                texts = [it for it in usual if isinstance(it, str)]
                return chance.choice(texts) if texts else self._guesser.text()
            case Made(name=kind) if self.constructors.get(kind):
                return Made(kind, chance.choice(self.constructors[kind]))
            case tuple():
                return tuple(self._like(each, slot, is_seen) for each in sample)
            case [list(row), *_] if row and not is_seen:
                return [[self._like(it, slot, False) for it in row[:1] * 3] for _ in many]
            case list() | set() if sample:
                members = sorted(sample, key=repr)
                return type(sample)(self._like(chance.choice(members), slot, is_seen) for _ in many)
            case dict() if sample and not is_seen:
                key, value = next(iter(sample.items()))
                return {self._like(key, "", False): self._like(value, "", False) for _ in many}
        return sample
