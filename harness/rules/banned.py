"""Finds each use of the ways of leaving a loop that an assignment can ban."""

import ast
import builtins
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from harness.intake.program import Code
from harness.rules.exits import FinalExits, exits
from harness.rules.tree import FUNCTIONS, LOOPS, TRIES, Tree

RULES = ("break", "continue", "exit", "return-in-loop", "raise-out-of-loop")


class Use(NamedTuple):
    """One place where a program uses a construct that can be banned."""

    file: str
    line: int
    rule: str
    harmless: bool = False  # an exit where the program ends anyway


def find(code: Code) -> list[Use]:
    """Every use in the program, by file and line, whether or not the assignment bans it."""
    tree = Tree(code)
    leaving = exits(code, tree)
    final = FinalExits(tree, leaving)
    classes = {node.name: node for node in tree.nodes if isinstance(node, ast.ClassDef)}
    found = set()
    for file in code.files:
        for node in file.nodes:
            if isinstance(node, ast.Call | ast.Raise) and node in leaving:
                found.add(Use(file.name, node.lineno, "exit", final.is_last_act(node)))
            elif isinstance(node, ast.Break):
                found.add(Use(file.name, node.lineno, "break"))
            elif isinstance(node, ast.Continue):
                found.add(Use(file.name, node.lineno, "continue"))
            elif isinstance(node, ast.Return) and tree.in_loop(node):
                found.add(Use(file.name, node.lineno, "return-in-loop"))
            elif isinstance(node, ast.Raise) and _caught_round_a_loop(node, tree, classes):
                found.add(Use(file.name, node.lineno, "raise-out-of-loop"))
    return sorted(found)


def _caught_round_a_loop(node: ast.Raise, tree: Tree, classes: Mapping[str, ast.ClassDef]) -> bool:
    """Whether it leaves a loop, and is caught outside it in the same function."""
    raised = _lineage(_raised(node, tree), classes)
    left_a_loop = False
    for parent, field in tree.ancestors(node):
        if isinstance(parent, FUNCTIONS):
            break
        if field != "body":
            continue
        if isinstance(parent, LOOPS):
            left_a_loop = True
        elif not raised.isdisjoint(_caught(parent)):
            return left_a_loop
    return False


def _raised(node: ast.Raise, tree: Tree) -> list[str]:
    """What is raised, by name. In a handler, that may be what the handler caught."""
    for parent, _ in tree.ancestors(node):
        if isinstance(parent, ast.ExceptHandler) and (
            node.exc is None or _name(node.exc) == parent.name
        ):
            return _handled(parent)
    # With nothing to raise again, a bare `raise` is an error of its own.
    return [_name(node.exc) if node.exc else "RuntimeError"]


def _handled(handler: ast.ExceptHandler) -> list[str]:
    kinds = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return [_name(kind) if kind else "BaseException" for kind in kinds]


def _caught(node: ast.AST) -> Iterator[str]:
    """The exceptions that a `try` or `with suppress` stops."""
    if isinstance(node, TRIES):
        for handler in node.handlers:
            yield from _handled(handler)
    elif isinstance(node, ast.With):
        for item in node.items:
            if isinstance(item.context_expr, ast.Call) and _name(item.context_expr) == "suppress":
                yield from map(_name, item.context_expr.args)


def _lineage(raised: list[str], classes: Mapping[str, ast.ClassDef]) -> set[str]:
    """The classes and their bases by name. One that the source does not show is an Exception."""
    names: set[str] = set()
    while raised:
        name = raised.pop()
        if name in names:
            continue
        names.add(name)
        if name in classes:
            raised += map(_name, classes[name].bases)
        elif isinstance(standard := getattr(builtins, name, None), type):
            names.update(base.__name__ for base in standard.__mro__)
        else:
            raised.append("Exception")
    return names


def _name(node: ast.expr) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "id", "") or getattr(node, "attr", "")
