"""Reads simple facts from syntax trees: what is imported, what is bound and what is called."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TypeGuard

from harness.intake.source import SourceFile

_IMPORT_LINE = re.compile(r"^[ \t]*((?:import|from) [\w .,*]{1,300})", re.MULTILINE)


def imported_modules(file: SourceFile) -> Iterator[str]:
    """Each dotted name that may be a module, and its parents."""
    package = PurePosixPath(file.name).parent.name
    for node in (*file.nodes, *_imports_set_aside(file)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = ".".join(filter(None, [package if node.level else "", node.module]))
            names = [f"{base}.{alias.name}" for alias in node.names]
        else:
            continue
        for name in names:
            parts = name.split(".")
            yield from (".".join(parts[:length]) for length in range(1, len(parts) + 1))


def _imports_set_aside(file: SourceFile) -> Iterator[ast.stmt]:
    """The import statements in the blocks that do not parse.

    A block that does not parse may yet be mended, or be run by a newer Python.
    """
    for line in _IMPORT_LINE.findall(file.text) if file.broken else ():
        with suppress(SyntaxError):
            yield from ast.parse(line).body if line not in file.runnable else ()


def taken_from(module: str, files: Iterable[SourceFile]) -> set[str]:
    """The names that these files import from a module, or read as its attributes."""
    nodes = [node for file in files for node in file.nodes]
    imports = (alias for it in nodes if isinstance(it, ast.Import) for alias in it.names)
    spellings = {alias.asname or module for alias in imports if alias.name == module}
    taken: set[str] = set()
    for node in nodes:
        match node:
            case ast.ImportFrom(module=name, names=aliases) if name == module:
                taken.update(alias.name for alias in aliases)
            case ast.Attribute(value=ast.Name(id=name), attr=attribute) if name in spellings:
                taken.add(attribute)
    return taken - {"*"}


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these nodes assign, define or import."""
    for node in nodes:
        match node:
            case ast.Name(ctx=ast.Store()):
                yield node.id
            case ast.FunctionDef() | ast.ClassDef():
                yield node.name
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]


def stored_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The variable that each of these nodes assigns, where it is one that does."""
    return (it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store))


def called_name(node: ast.AST) -> str | None:
    """The last name of what a call calls, as "pop" for `deck.pop()`. None for any other node."""
    if not isinstance(node, ast.Call):
        return None
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)


def opens_a_file(node: ast.AST) -> bool:
    return called_name(node) in ("open", "read_text", "read_bytes")


def is_main_guard(statement: ast.stmt) -> TypeGuard[ast.If]:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)
