"""Proposes statements to take out or respell: one that crashes at the start, and test calls."""

import ast
import difflib
from collections.abc import Collection, Iterator
from typing import TypeGuard

from harness.intake.program import Code, called_name
from harness.intake.source import SourceFile
from harness.judge.mends.edits import Edit, edited, replacing
from harness.runner.observation import Ending

_REMOVABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Import, ast.ImportFrom, ast.Assert)


def without_crash(code: Code, crash: Ending) -> dict[str, str]:
    """A misspelt name is spelt as it was defined. Otherwise the statement is taken out."""
    for file in (it for it in code.files if crash.place and it.name == crash.place.file):
        line = crash.place.line if crash.place else 0
        here = [it for it in file.nodes if isinstance(it, _REMOVABLE) and _spans(it, line)]
        missing = crash.error.missing if crash.error and crash.error.is_a("NameError") else ""
        for statement in here[:1]:
            uses = [it for it in ast.walk(statement) if getattr(it, "id", None) == missing]
            if missing in (names := _defined(code)):  # it is only defined too late
                return {}
            if close := difflib.get_close_matches(missing, sorted(names), 1, 0.75):
                return edited(code, (replacing(file, it, close[0]) for it in uses))
            return edited(code, [replacing(file, statement, "pass")])
    return {}


def without_test_calls(code: Code, functions: Collection[str], entry: str | None) -> dict[str, str]:
    """Takes out the top-level calls of required functions that the program does not need.

    Those are the ones that stand above a definition or the call of `entry`, and any other whose
    arguments are all written out.
    """
    file, edits = code.main, list[Edit]()
    body = [each for it in file.tree.body for each in (it.body if _is_guard(it) else [it])]
    starts = [it for it in body if entry in {*_called(it)} and not isinstance(it, ast.FunctionDef)]
    definitions = [it for it in body if isinstance(it, ast.FunctionDef)]
    last = max((it.lineno for it in (*definitions, *starts)), default=0)
    for statement in (it for it in body if it not in starts[-1:]):
        calls = [
            it
            for it in ast.walk(statement)
            if isinstance(it, ast.Call) and called_name(it) in functions
        ]
        is_test = statement.lineno < last or bool(starts) or all(map(_is_written_out, calls))
        if calls and is_test and _only_tries(statement, file):
            edits.append(replacing(file, statement, "pass"))
    return edited(code, edits)


def _only_tries(statement: ast.stmt, file: SourceFile) -> bool:
    """An assignment does if nothing reads what it sets."""
    if not isinstance(statement, ast.Assign):
        return isinstance(statement, ast.Expr | ast.Assert)
    names = {getattr(it, "id", "") for it in statement.targets}
    return not any(
        isinstance(it, ast.Name) and it.id in names and isinstance(it.ctx, ast.Load)
        for it in file.nodes
    )


def _is_written_out(call: ast.Call) -> bool:
    return not any(isinstance(it, ast.Name) for arg in call.args for it in ast.walk(arg))


def _is_guard(statement: ast.stmt) -> TypeGuard[ast.If]:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def _called(statement: ast.stmt) -> Iterator[str]:
    return filter(None, map(called_name, ast.walk(statement)))


def _spans(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)


def _defined(code: Code) -> set[str]:
    nodes = [node for file in code.files for node in file.nodes]
    stored = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    imported = {it.asname or it.name for it in nodes if isinstance(it, ast.alias)}
    return {*code.functions, *stored, *imported, "print", "input", "True", "False"}
