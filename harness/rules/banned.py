"""The ways of leaving a loop that an assignment can ban."""

import ast
import builtins
from collections.abc import Iterator
from typing import NamedTuple

from harness.intake.program import Code
from harness.intake.source import SourceFile
from harness.rules.exits import exits, is_last_act
from harness.rules.tree import FUNCTIONS, Tree

RULES = ("break", "continue", "exit", "return-in-loop", "raise-out-of-loop")


class Finding(NamedTuple):
    file: str
    line: int
    rule: str
    harmless: bool = False  # an exit where the program ends anyway


def find(code: Code) -> list[Finding]:
    trees = {file.name: Tree(file) for file in code.files}
    found = {each for file in code.files for each in _in_file(file, trees)}
    return sorted(found)


def _in_file(file: SourceFile, trees: dict[str, Tree]) -> Iterator[Finding]:
    tree = trees[file.name]
    leaving = set(exits(tree))
    for node in file.nodes:
        if node in leaving:
            assert isinstance(node, ast.Call | ast.Raise)
            harmless = is_last_act(node, tree, list(trees.values()))
            yield Finding(file.name, node.lineno, "exit", harmless)
        elif isinstance(node, ast.Break):
            yield Finding(file.name, node.lineno, "break")
        elif isinstance(node, ast.Continue):
            yield Finding(file.name, node.lineno, "continue")
        elif isinstance(node, ast.Return) and tree.in_loop(node):
            yield Finding(file.name, node.lineno, "return-in-loop")
        elif isinstance(node, ast.Raise) and _caught_round_a_loop(node, tree):
            yield Finding(file.name, node.lineno, "raise-out-of-loop")


def _caught_round_a_loop(node: ast.Raise, tree: Tree) -> bool:
    raised = _lineage(node.exc, tree)
    left_a_loop = False
    for parent, field in tree.ancestors(node):
        if isinstance(parent, FUNCTIONS):
            break
        if field != "body":
            continue
        if isinstance(parent, ast.While | ast.For):
            left_a_loop = True
        elif any(
            caught is None or raised is None or caught in raised for caught in _caught(parent)
        ):
            return left_a_loop
    return False


def _caught(node: ast.AST) -> Iterator[str | None]:
    """The exceptions that a `try` or `with suppress` stops; None stands for all."""
    kinds: list[ast.expr | None] = []
    if isinstance(node, ast.Try):
        for handler in node.handlers:
            kinds += handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    elif isinstance(node, ast.With):
        for item in node.items:
            if isinstance(item.context_expr, ast.Call) and _name(item.context_expr) == "suppress":
                kinds += item.context_expr.args
    return map(_name, kinds)


def _lineage(raised: ast.expr | None, tree: Tree) -> set[str] | None:
    """The raised class and its bases by name, or None where the source does not say."""
    classes = {node.name: node for node in tree.file.nodes if isinstance(node, ast.ClassDef)}
    names: set[str] = set()
    waiting = [_name(raised)]
    while waiting:
        name = waiting.pop()
        if name is None:
            return None
        if name in classes:
            waiting += [_name(base) for base in classes.pop(name).bases]
        elif isinstance(standard := getattr(builtins, name, None), type):
            names.update(base.__name__ for base in standard.__mro__)
        elif name not in names:
            return None
        names.add(name)
    return names


def _name(node: ast.expr | None) -> str | None:
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "id", None) or getattr(node, "attr", None)
