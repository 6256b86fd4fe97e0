"""Reads from a program's source what its process must know about its imports."""

import ast
import builtins
import difflib
import importlib
import re
import sys
from collections.abc import Collection, Iterable, Iterator

from harness.intake.program import Code
from harness.intake.source import SourceFile
from harness.intake.trees import bound_names, called_name, imported_modules, taken_from
from harness.runner.child.orders import Imports
from harness.runner.newer_library import ADDED

# Nearly any short name is one letter from some standard module, so only these are compared.
_OFTEN_USED = (
    "argparse collections copy csv dataclasses datetime decimal enum fractions functools itertools "
    "json math os pathlib random statistics string sys textwrap time typing"
)
_SHORTEST_TO_MISTYPE = 4
_ALIKE = 0.8
WINDOWS_ONLY = re.compile(
    r"winreg|_winapi|nt|msilib|win32\w+|pywin\w+|pythoncom|wmi|winotify|asyncio\.windows_.*"
    r"|ctypes\.(Win|WIN|oledll).*|signal\.CTRL_.*|subprocess\.(CREATE_|START).*|sys\.(get)?win.*"
)
_EXITS = ("exit", "quit", "_exit")
_NO_MERE_TRIAL = (ast.While, ast.For, ast.FunctionDef, ast.ClassDef)


def imports_of(code: Code, provided: Collection[str]) -> Imports:
    guarded = {
        (file.name, node.lineno)
        for file in code.files
        for node in optional_nodes(file)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    unbound = {file.name: _unbound(file) for file in code.files if _has_a_star(file)}
    misspelt = (it for it in _outside_modules(code, provided) if meant_by(it, code, provided))
    return Imports(
        frozenset(guarded), frozenset(misspelt), frozenset(_excused(code, provided)), unbound
    )


def course_aliases(code: Code, provided: Collection[str]) -> dict[str, str]:
    """The program's other names for the course's modules: in another case, or in a folder."""
    by_case = {name.lower(): name for name in provided}
    return {
        name: by_case[last]
        for file in code.files
        for name in imported_modules(file)
        if (last := name.rpartition(".")[2].lower()) in by_case and name not in provided
        if name.partition(".")[0] not in sys.stdlib_module_names
    }


def packages_in_use(code: Code, provided: Collection[str]) -> Iterator[str]:
    """The packages that the source reads from, and is not written to do without."""
    for name in _outside_modules(code, provided):
        if any(_relies_on(name, it) for it in code.files) and not meant_by(name, code, provided):
            yield name


def names_from(module: str, nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that importing the module binds. "*" stands for any."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from bound_names(it for it in node.names if _is_part_of(it.name, module))
        elif isinstance(node, ast.ImportFrom) and _is_part_of(node.module or "", module):
            yield from bound_names(node.names)


def _excused(code: Code, provided: Collection[str]) -> Iterator[str]:
    """What may be missing from a module that is here, through no fault of the program's.

    In the standard library that is what is newer, is for Windows, or is unused: editors add
    imports by themselves. A package may simply be another version.
    """
    own = {it.partition(".")[0].lower() for it in (*code.modules, *provided)}
    nodes = [node for file in code.files for node in file.nodes]
    read = {it.id for it in nodes if isinstance(it, ast.Name)} | {"*"}
    for node in (it for it in nodes if isinstance(it, ast.Import | ast.ImportFrom)):
        for alias in node.names:
            name = ".".join(filter(None, [getattr(node, "module", ""), alias.name]))
            top = name.partition(".")[0]
            if top not in sys.stdlib_module_names:
                yield from [name] if top.lower() not in own else []
            elif (
                name in ADDED
                or WINDOWS_ONLY.fullmatch(name)
                or (read.isdisjoint(bound_names([alias])) and not _is_mistyped_part(name))
            ):
                yield name


def _is_mistyped_part(name: str) -> bool:
    module, _, part = name.partition(".")
    if not part or module not in _OFTEN_USED.split():
        return False
    real = dir(importlib.import_module(module))
    return bool(difflib.get_close_matches(part.partition(".")[0], real, 1, _ALIKE))


def _is_part_of(name: str, module: str) -> bool:
    return f"{name}.".startswith(f"{module}.")


def _relies_on(module: str, file: SourceFile) -> bool:
    optional = {*optional_nodes(file)}
    given = {*names_from(module, (it for it in file.nodes if it not in optional))}
    return "*" in given or any(isinstance(it, ast.Name) and it.id in given for it in file.nodes)


def _outside_modules(code: Code, provided: Collection[str]) -> list[str]:
    """The top-level modules that are not the student's, the course's or the standard library's."""
    names = {name for file in code.files for name in imported_modules(file) if "." not in name}
    if names := names - sys.stdlib_module_names - {*provided}:
        names -= {it.partition(".")[0] for it in (*code.modules, *course_aliases(code, provided))}
    return sorted(names)


def meant_by(name: str, code: Code, provided: Collection[str]) -> str | None:
    """For a misspelt module: the course's, or a standard one that has all that is taken from it."""
    for meant in provided:
        if _is_one_typo_from(_letters(name), _letters(meant)):
            return meant
    if name.lower() in sys.stdlib_module_names:
        return name.lower()
    taken = taken_from(name, code.files)
    near = (it for it in _OFTEN_USED.split() if _is_one_typo_from(name.lower(), it))
    return next((it for it in near if taken <= {*dir(importlib.import_module(it))}), None)


def optional_nodes(file: SourceFile) -> Iterator[ast.AST]:
    """The body of each `try` that is there to let the program do without a module."""
    for node in file.nodes:
        if isinstance(node, ast.Try) and any(_carries_on(node, it) for it in node.handlers):
            yield from (it for statement in node.body for it in ast.walk(statement))


def _carries_on(attempt: ast.Try, handler: ast.ExceptHandler) -> bool:
    if any(isinstance(it, ast.Raise) or called_name(it) in _EXITS for it in ast.walk(handler)):
        return False
    caught = {getattr(it, "id", "") for it in ast.walk(handler.type)} if handler.type else None
    if caught and not caught.isdisjoint(("ImportError", "ModuleNotFoundError")):
        return True
    # One that catches everything may be wrapped round the whole program.
    inside = (it for statement in attempt.body for it in ast.walk(statement))
    is_broad = caught is None or not caught.isdisjoint(("Exception", "BaseException"))
    return is_broad and not any(
        isinstance(it, _NO_MERE_TRIAL) or called_name(it) == "input" for it in inside
    )


def _has_a_star(file: SourceFile) -> bool:
    return any(isinstance(node, ast.alias) and node.name == "*" for node in file.nodes)


def _unbound(file: SourceFile) -> tuple[str, ...]:
    """The names that it reads and never sets, which an `import *` may have been meant to give."""
    names = {it.id for it in file.nodes if isinstance(it, ast.Name) and it.id[0] != "_"}
    return tuple(sorted(names - {*bound_names(file.nodes), *dir(builtins)}))


def _letters(name: str) -> str:
    return name.lower().replace("_", "")


def _is_one_typo_from(typed: str, meant: str) -> bool:
    """The same, or with one letter added, dropped or changed, or two swapped."""
    if max(len(typed), len(meant)) < _SHORTEST_TO_MISTYPE:
        return sorted(typed) == sorted(meant)
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return typed[1:] in (meant, meant[1:]) or meant[1:] == typed or swapped == meant
