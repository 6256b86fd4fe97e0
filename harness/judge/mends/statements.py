"""Proposes statements to take out or respell: one that crashes at the start, and test calls."""

import ast
import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterator

from harness.intake.program import Code
from harness.intake.source import SourceFile
from harness.intake.trees import bound_names, called_name, is_main_guard, stored_names
from harness.judge.mends import counters
from harness.judge.mends.edits import Edit, edited, replacing, start_of, text_of
from harness.runner.imports import meant_by
from harness.runner.observation import Ending

_REMOVABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Import, ast.ImportFrom, ast.Assert)


def without_crash(code: Code, crash: Ending, provided: Collection[str]) -> dict[str, str]:
    """The new text of the file, with the statement that crashed put right.

    A misspelt name or module is spelt as it was meant, and a counter gets the `global` or the first
    value that it lacks. Otherwise the statement is taken out.
    """
    for file in (it for it in code.files if crash.place and it.name == crash.place.file):
        line = crash.place.line if crash.place else 0
        is_unset = crash.error and crash.error.is_a("NameError")
        if is_unset and (setting := counters.set_up(file, line)):
            return edited(code, [setting])
        missing = crash.error.missing if crash.error and is_unset else ""
        absent = crash.error.missing if crash.error and crash.error.is_a("ImportError") else ""
        here = [it for it in file.nodes if isinstance(it, _REMOVABLE) and _spans(it, line)][:1]
        if missing in (names := _defined(code)):  # it is only defined too late
            return {}
        if close := difflib.get_close_matches(missing, sorted(names), 1, 0.75):
            # With no simple statement on the line, it is in the test of an if or a loop.
            on_the_line = (it for it in file.nodes if start_of(it)[0] == line)
            nodes = ast.walk(here[0]) if here else on_the_line
            uses = (it for it in nodes if getattr(it, "id", None) == missing)
            return edited(code, (replacing(file, it, close[0]) for it in uses))
        for statement in here:
            if absent and (meant := meant_by(absent, code, provided)) not in (None, absent):
                return edited(code, _respelt(file, statement, absent, str(meant)))
            return edited(code, [replacing(file, statement, "pass")])
    return {}


def without_test_calls(code: Code, functions: Collection[str], entry: str | None) -> dict[str, str]:
    """Takes out the top-level calls of required functions that the program does not need.

    Those are the ones that stand above a definition or the `__main__` guard, or beside the call of
    `entry`, and any other whose arguments are all written out.
    """
    file, edits = code.main, list[Edit]()
    body = [each for it in file.tree.body for each in (it.body if is_main_guard(it) else [it])]
    starts = [it for it in body if entry in {*_called(it)} and not isinstance(it, ast.FunctionDef)]
    definitions = [it for it in body if isinstance(it, ast.FunctionDef)]
    guards = list(filter(is_main_guard, file.tree.body))
    last = max((it.lineno for it in (*definitions, *guards, *starts)), default=0)
    early = [it for it in body if it.lineno < last and it not in starts]
    fixed = {*code.functions, *_literals(file, body)}
    for statement in (it for it in body if it not in starts[-1:]):
        calls = [
            it
            for it in ast.walk(statement)
            if isinstance(it, ast.Call) and called_name(it) in functions
        ]
        is_written_out = all(_is_written_out(it, fixed) for it in calls)
        if calls and (statement.lineno < last or starts or is_written_out):
            edits += [replacing(file, it, "pass") for it in _trial(statement, file, early)]
    return edited(code, edits)


def _respelt(file: SourceFile, statement: ast.stmt, typed: str, meant: str) -> Iterator[Edit]:
    """Puts a module's name right in an import, and wherever the file goes on to use that name."""
    spelt = re.sub(rf"\b{typed}\b", meant, text_of(file, statement), count=1)
    yield replacing(file, statement, spelt)
    if isinstance(statement, ast.Import) and typed in bound_names(statement.names):
        uses = (it for it in file.nodes if isinstance(it, ast.Name) and it.id == typed)
        yield from (replacing(file, it, meant) for it in uses)


def _trial(statement: ast.stmt, file: SourceFile, early: list[ast.stmt]) -> list[ast.stmt]:
    """The statement if it only tries something out, with any of `early` that show its result."""
    if not isinstance(statement, ast.Assign):
        return [statement] if isinstance(statement, ast.Expr | ast.Assert) else []
    names = {getattr(it, "id", "") for target in statement.targets for it in ast.walk(target)}
    reads = {
        it
        for it in _global_names(file.tree)
        if it.id in names and isinstance(it.ctx, ast.Load) and it.lineno != statement.lineno
    }
    shows = [
        it for it in early if isinstance(it, ast.Expr | ast.Assert) and reads & {*ast.walk(it)}
    ]
    is_only_shown = reads <= {node for it in shows for node in ast.walk(it)}
    return [statement, *shows] if is_only_shown else []


def _global_names(node: ast.AST, local: frozenset[str] = frozenset()) -> Iterator[ast.Name]:
    """Each use of a top-level name.

    Leaves out a function's own variables, which may share a name with one at the top level.
    """
    if isinstance(node, ast.FunctionDef):
        inside = list(ast.walk(node))
        declared = {name for it in inside if isinstance(it, ast.Global) for name in it.names}
        local |= {
            *stored_names(inside),
            *(it.arg for it in inside if isinstance(it, ast.arg)),
        } - declared
    if isinstance(node, ast.Name) and node.id not in local:
        yield node
    for child in ast.iter_child_nodes(node):
        yield from _global_names(child, local)


def _literals(file: SourceFile, body: list[ast.stmt]) -> Iterator[str]:
    """The variables that are set once, to a value that is written out and is not empty."""
    times_set = Counter(stored_names(_global_names(file.tree)))
    for statement in body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if times_set[name] == 1:
                kinds = set(map(type, ast.walk(value)))
                yield from [name] if ast.Constant in kinds and ast.Name not in kinds else []


def _is_written_out(call: ast.Call, fixed: Collection[str]) -> bool:
    """Whether a call has arguments, and they are all literals or `fixed` names.

    A call with no arguments is as likely to be the program's own.
    """
    names = (it for arg in call.args for it in ast.walk(arg) if isinstance(it, ast.Name))
    return bool(call.args) and all(it.id in fixed for it in names)


def _called(statement: ast.stmt) -> Iterator[str]:
    return filter(None, map(called_name, ast.walk(statement)))


def _spans(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)


def _defined(code: Code) -> set[str]:
    nodes = [node for file in code.files for node in file.nodes]
    imported = {it.asname or it.name for it in nodes if isinstance(it, ast.alias)}
    return {*code.functions, *stored_names(nodes), *imported, "print", "input", "True", "False"}
