"""Follows an error through, from a method to another that builds on it.

Neither a method nor a base class has a stand-in. So the example is run again with the part that it
builds on in its place: a witness. If the example is wrong just where the witness is, and in just
the same way, then it has done the right thing with a wrong result.
"""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from harness.judge.comparing.setup import statements_in

_Classes = dict[str, ast.ClassDef]
_SPECIAL = {"print": "__str__", "str": "__str__", "repr": "__repr__", "len": "__len__"}
_MOST_METHODS = 3


class Witness(NamedTuple):
    """An example's statements, with a part that they build on in the place of what they test."""

    code: str
    classes: tuple[str, ...]  # those of which one must be at fault
    method: str | None = None  # None where it is a base class that they build on

    @property
    def causes(self) -> tuple[str, ...]:
        """Of which an earlier failure must have one."""
        return (through(self.method),) if self.method else tuple(map(through, self.classes))


def through(part: str) -> str:
    """The cause of what is wrong only because this class or method is."""
    return f"through {part}"


def witnesses(reference: str, code: str) -> Iterator[Witness]:
    """With base classes for their subclasses, and then with each method that its methods call."""
    classes = {it.name: it for it in ast.parse(reference).body if isinstance(it, ast.ClassDef)}
    statements = [ast.parse(it).body[0] for it in statements_in(code)]
    called = (it.func for each in statements for it in ast.walk(each) if isinstance(it, ast.Call))
    made = dict.fromkeys(it.id for it in called if isinstance(it, ast.Name) and it.id in classes)
    lines = [_with_bases(classes[it], classes) for it in made]
    if bases := tuple(dict.fromkeys(it.name for line in lines for it in line[1:])):
        based = (_AsBases(classes).visit(deepcopy(it)) for it in statements)
        yield Witness("\n".join(map(ast.unparse, based)), bases)
    members = [it for line in lines for each in line for it in each.body]
    methods = [it for it in members if isinstance(it, ast.FunctionDef)]
    uses = [_uses(it, methods) for it in statements]
    for name in list(dict.fromkeys(name for each in uses for name in each))[:_MOST_METHODS]:
        pairs = zip(uses, statements, strict=True)
        asked = (own.get(name) or ast.unparse(it) for own, it in pairs)
        yield Witness("\n".join(asked), (*made, *bases), name)


def _with_bases(node: ast.ClassDef, classes: _Classes) -> list[ast.ClassDef]:
    """Itself, and then the reference's classes that it builds on, the nearest first."""
    bases = (classes.get(ast.unparse(it)) for it in node.bases)
    base = next((it for it in bases if it and it.lineno < node.lineno), None)
    return [node, *(_with_bases(base, classes) if base else ())]


class _AsBases(ast.NodeTransformer):
    """Makes each object of a subclass as one of its base, from what the reference passes up."""

    def __init__(self, classes: _Classes) -> None:
        self._classes = classes

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        own = self._classes.get(ast.unparse(node.func))
        if not (own and (bases := _with_bases(own, self._classes)[1:])):
            return node
        node.func = ast.Name(bases[0].name)
        for method in own.body:
            if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                with suppress(StopIteration):
                    return _passed_up(node, method)
        return node


def _passed_up(call: ast.Call, constructor: ast.FunctionDef) -> ast.Call:
    """The call, with what the constructor gives its base's. Raises StopIteration if nothing."""
    calls = (it for it in ast.walk(constructor) if isinstance(it, ast.Call))
    up = deepcopy(next(it for it in calls if getattr(it.func, "attr", "") == "__init__"))
    own, *names = (it.arg for it in constructor.args.args)
    values = dict(zip(names[::-1], constructor.args.defaults[::-1], strict=False))
    values |= dict(zip(names, call.args, strict=False))
    values |= {it.arg: it.value for it in call.keywords if it.arg}
    args = [it for it in up.args if ast.unparse(it) != own]
    filled: ast.Call = _Filling(values).visit(ast.Call(ast.Constant(None), args, up.keywords))
    filled.func = call.func
    return filled


class _Filling(ast.NodeTransformer):
    def __init__(self, values: dict[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._values.get(node.id, node)


def _uses(statement: ast.stmt, methods: Sequence[ast.FunctionDef]) -> dict[str, str]:
    """By name, a statement for each thing that this one's method asks of its own object."""
    match statement:
        case ast.Expr(ast.Call(ast.Name(function), [ast.Name(owner)])) if function in _SPECIAL:
            name = _SPECIAL[function]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), name))):
            pass
        case ast.Expr(ast.Attribute(ast.Name(owner), name)):
            pass
        case _:
            return {}
    plain = {it.name: it for it in methods if len(it.args.args) == 1 and it.name != name}
    nodes = (node for it in methods if it.name == name for node in ast.walk(it))
    read = (it for it in nodes if isinstance(it, ast.Attribute) and ast.unparse(it.value) == "self")
    return {
        it.attr: f"{owner}.{it.attr}{'' if _is_a_property(plain[it.attr]) else '()'}"
        for it in read
        if it.attr in plain
    }


def _is_a_property(method: ast.FunctionDef) -> bool:
    return "property" in map(ast.unparse, method.decorator_list)
