"""Proposes the `global` or the first value that a variable lacks when it is updated."""

import ast
from collections.abc import Iterable

from harness.intake.source import SourceFile
from harness.intake.trees import stored_names
from harness.judge.mends.edits import Edit, start_of

# No line may move, so the new statement shares a line with one of these.
_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Import, ast.ImportFrom)


def set_up(file: SourceFile, line: int) -> Edit | None:
    """For a line that found a variable unset. The others of its scope are mended with it."""
    functions = [it for it in file.tree.body if isinstance(it, ast.FunctionDef)]
    outside = [it for it in file.tree.body if it not in functions]
    for function in (it for it in functions if it.lineno <= line <= (it.end_lineno or 0)):
        return _declared(file, function, outside, line) or _started(file, function.body, line)
    return _started(file, outside, line)


def _declared(
    file: SourceFile, function: ast.FunctionDef, outside: list[ast.stmt], line: int
) -> Edit | None:
    """Declares the top-level variables that the function reads before it sets them."""
    nodes, names = list(ast.walk(function)), _names([function])
    updated = {it.target for it in nodes if isinstance(it, ast.AugAssign)}
    hiding = ({*stored_names(names)} & {*stored_names(_names(outside))}) - _not_its_own(nodes)
    first_lines = {it.id: it.lineno for it in reversed(names)}
    read = (it for it in names if isinstance(it.ctx, ast.Load) or it in updated)
    early = [it for it in read if it.id in hiding and it.lineno == first_lines[it.id]]
    unset = dict.fromkeys(it.id for it in early)
    if not any(it.id in unset and it.lineno == line for it in names):
        return None
    return _before(file, nodes, early[0], f"global {', '.join(unset)}")


def _started(file: SourceFile, body: list[ast.stmt], line: int) -> Edit | None:
    """Starts at 0 the variables that are only ever counted up."""
    counts = {it for statement in body for node in ast.walk(statement) if (it := _counted(node))}
    anywhere = {it for node in file.nodes if (it := _counted(node))}
    given = set(stored_names(it for it in _names(file.tree.body) if it not in anywhere))
    given |= _not_its_own(file.nodes)
    unset = sorted((it for it in counts if it.id not in given), key=start_of)
    if not any(it.lineno == line for it in unset):
        return None
    return _before(file, body, unset[0], " = ".join([*dict.fromkeys(it.id for it in unset), "0"]))


def _counted(node: ast.AST) -> ast.Name | None:
    """The variable in `games += 1` or `games = games + 1`."""
    match node:
        case ast.AugAssign(ast.Name() as name, ast.Add(), ast.Constant(1)):
            return name
        case ast.Assign([ast.Name() as name], ast.BinOp(ast.Name(old), ast.Add(), ast.Constant(1))):
            return name if old == name.id else None
    return None


def _before(file: SourceFile, nodes: Iterable[ast.AST], use: ast.Name, text: str) -> Edit | None:
    """Puts a statement in front of the last of these that starts no later than `use`."""
    starts = (start_of(it) for it in nodes if isinstance(it, _SIMPLE))
    at = max((it for it in starts if it <= start_of(use)), default=None)
    return Edit(file.name, at, at, f"{text}; ") if at else None


def _names(body: Iterable[ast.AST]) -> list[ast.Name]:
    nodes = (node for it in body for node in ast.walk(it))
    return sorted((it for it in nodes if isinstance(it, ast.Name)), key=start_of)


def _not_its_own(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that get their value from elsewhere: parameters, and those declared global."""
    listed = list(nodes)
    declared = {name for it in listed if isinstance(it, ast.Global) for name in it.names}
    return declared | {it.arg for it in listed if isinstance(it, ast.arg)}
