"""A program's source, for checks on how it is written. Nothing here runs it."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from harness.intake.program import Code
from harness.intake.trees import called_name
from harness.results import Place


class Source:
    """The syntax trees of a program, with its functions found by the assignment's names."""

    def __init__(self, code: Code, spellings: Mapping[str, str]) -> None:
        self._code = code
        self._spellings = spellings

    @cached_property
    def text(self) -> str:
        """Every file of the student's that the program imports, as handed in."""
        return "\n".join(file.text for file in self._code.files)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every syntax-tree node, leaving out the blocks that do not parse."""
        broken = {name for file in self._code.files for *_, name in file.broken}
        return [
            node
            for file in self._code.files
            for node in file.nodes
            if not (isinstance(node, ast.FunctionDef) and node.name in broken)
        ]

    def function(self, name: str) -> ast.FunctionDef | None:
        """A function's definition, by the assignment's name for it."""
        others = [spelling for spelling, meant in self._spellings.items() if meant == name]
        found = filter(None, map(self._code.functions.get, (name, *others)))
        return next((node for _, node in found), None)

    def calls_to(self, name: str) -> list[ast.Call]:
        """The calls to a function in the order written, but for those in required functions."""
        required = filter(None, map(self.function, self._spellings))
        inside = {node for it in required for node in ast.walk(it)}
        calls = (it for it in self.nodes if isinstance(it, ast.Call) and it not in inside)
        found = (it for it in calls if self._spellings.get(called_name(it) or "") == name)
        return sorted(found, key=lambda it: it.lineno)

    def place(self, node: ast.AST) -> Place | None:
        return place_of(node, self._code)

    def inherits_from(self, name: str) -> bool:
        """Whether any class of the student's is built on this one."""
        bases = (it for node in self.nodes if isinstance(node, ast.ClassDef) for it in node.bases)
        return any(getattr(base, "id", "") == name for base in bases)

    def subclasses_naming(self, base: str) -> set[str]:
        """The classes that call this one's methods on themselves, as `Base.__init__(self)` does."""
        return {
            node.name
            for node in self.nodes
            if isinstance(node, ast.ClassDef) and node.name != base and _calls_on_self(node, base)
        }

    def reach(self, name: str) -> list[ast.AST]:
        """The nodes of a function, and of the student's own helpers that it calls."""
        helpers = {
            node.name: node
            for node in self.nodes
            if isinstance(node, ast.FunctionDef) and node.name not in self._spellings
        }
        waiting, reached = list(filter(None, [self.function(name)])), []
        while waiting:
            for node in ast.walk(waiting.pop(0)):
                reached.append(node)
                if (called := called_name(node)) and called in helpers:
                    waiting.append(helpers.pop(called))
        return reached


def _calls_on_self(node: ast.ClassDef, base: str) -> bool:
    for method in (it for it in node.body if isinstance(it, ast.FunctionDef) and it.args.args):
        for each in ast.walk(method):
            match each:
                case ast.Call(ast.Attribute(ast.Name(owner)), [ast.Name(first), *_]):
                    if (owner, first) == (base, method.args.args[0].arg):
                        return True
    return False


def declared_globals(nodes: list[ast.AST]) -> dict[str, object]:
    """The names that these nodes declare global, each with the first literal that it is given."""
    names = [name for node in nodes if isinstance(node, ast.Global) for name in node.names]
    found: dict[str, object] = dict.fromkeys(names)
    for node in reversed(nodes):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if name in found:
                with suppress(ValueError, TypeError):
                    found[name] = ast.literal_eval(node.value)
    return found


def returned_values(node: ast.AST) -> Iterator[ast.expr]:
    """What a function's own return statements give, apart from None."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            is_none = isinstance(child.value, ast.Constant) and child.value.value is None
            yield from [child.value] if child.value and not is_none else []
        elif not isinstance(child, ast.FunctionDef | ast.ClassDef | ast.expr):
            yield from returned_values(child)


def returned_parameter(function: ast.FunctionDef | None) -> int | None:
    """The position of the parameter that is all that a function ever returns, if one is."""
    if function is None:
        return None
    returned = {getattr(it, "id", None) for it in returned_values(function)}
    return next((at for at, it in enumerate(function.args.args) if returned == {it.arg}), None)


def place_of(node: ast.AST | None, code: Code) -> Place | None:
    line = getattr(node, "lineno", None)
    return next(
        (Place(file.name, line) for file in code.files if line and node in file.nodes), None
    )
