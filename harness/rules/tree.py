"""A program's syntax trees, to be walked upwards."""

import ast
from collections.abc import Iterator
from functools import cached_property

from harness.intake.program import Code

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
LOOPS = (ast.While, ast.For, ast.AsyncFor)
TRIES = (ast.Try, ast.TryStar)


class Tree:
    """Every node of a program, with the way up from each."""

    def __init__(self, code: Code) -> None:
        self.nodes = [node for file in code.files for node in file.nodes]

    @cached_property
    def _parents(self) -> dict[ast.AST, tuple[ast.AST, str]]:
        return {
            child: (node, field)
            for node in self.nodes
            for field, value in ast.iter_fields(node)
            for child in (value if isinstance(value, list) else [value])
            if isinstance(child, ast.AST)
        }

    def ancestors(self, node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
        """Each enclosing node, innermost first, with the field that leads back down."""
        while node in self._parents:
            node, field = self._parents[node]
            yield node, field

    def scopes(self, node: ast.AST) -> list[ast.AST]:
        """Where a name here is looked up, innermost first. A method does not see its class's."""
        kinds = (*FUNCTIONS, ast.ClassDef, ast.Module)
        inner, *outer = (parent for parent, _ in self.ancestors(node) if isinstance(parent, kinds))
        return [inner, *(scope for scope in outer if not isinstance(scope, ast.ClassDef))]

    def in_loop(self, node: ast.AST) -> bool:
        for parent, field in self.ancestors(node):
            if isinstance(parent, FUNCTIONS):
                break
            if isinstance(parent, LOOPS) and field == "body":
                return True
        return False
