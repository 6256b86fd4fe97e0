"""Proposes the right name for a class that is missing, or for a method that is missing from it."""

import ast
from collections.abc import Collection, Iterable, Iterator

from harness.intake.program import Code
from harness.judge.knowledge import closest
from harness.judge.mends.interfaces import Proposal, renaming
from harness.judge.spec import Spec

_MOST_SPARE = 3


def proposals(spec: Spec, code: Code, name: str) -> Iterator[Proposal]:
    classes = _classes(node for file in code.files for node in file.tree.body)
    if name not in classes:
        spare = [it for it in classes if it not in spec.reference_words]
        yield from (renaming(code, it, name, "class") for it in _likeliest(name, spare))
        return
    own, wanted = _methods(classes[name]), _methods(_classes(ast.parse(spec.reference).body)[name])
    for missing in (it for it in wanted if it not in own):
        spare = [it for it in own if it not in wanted and own[it] == wanted[missing]]
        yield from (renaming(code, it, missing, "method") for it in _likeliest(missing, spare))


def _likeliest(name: str, spare: Collection[str]) -> list[str]:
    return [near] if (near := closest(name, spare)) else list(spare)[:_MOST_SPARE]


def _classes(nodes: Iterable[ast.AST]) -> dict[str, ast.ClassDef]:
    return {it.name: it for it in nodes if isinstance(it, ast.ClassDef)}


def _methods(node: ast.ClassDef) -> dict[str, int]:
    """Each with its number of parameters."""
    return {it.name: len(it.args.args) for it in node.body if isinstance(it, ast.FunctionDef)}
