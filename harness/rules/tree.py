"""A syntax tree that can be walked upwards."""

import ast
from collections.abc import Iterator
from functools import cached_property

from harness.intake.source import SourceFile

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class Tree:
    def __init__(self, file: SourceFile) -> None:
        self.file = file

    @cached_property
    def _parents(self) -> dict[ast.AST, tuple[ast.AST, str]]:
        return {
            child: (node, field)
            for node in self.file.nodes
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
        """The enclosing functions, innermost first, and then the module."""
        return [p for p, _ in self.ancestors(node) if isinstance(p, (*FUNCTIONS, ast.Module))]

    def in_loop(self, node: ast.AST) -> bool:
        for parent, field in self.ancestors(node):
            if isinstance(parent, FUNCTIONS):
                break
            if isinstance(parent, ast.While | ast.For | ast.AsyncFor) and field == "body":
                return True
        return False
