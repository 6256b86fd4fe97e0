"""Compiles counting into a program, so that `meter` can tell which loop keeps running.

Each turn of a loop that may not end, and each call, is a step. Each loop also says when it is
entered. Both call built-in methods, which costs a program little.
"""

from __future__ import annotations

import ast
from collections.abc import Collection
from typing import NamedTuple

STEP, CHECK, ENTER = "__fairdeal_step__", "__fairdeal_check__", "__fairdeal_enter__"
_GROWING = ("append", "extend", "insert")
_BOUNDLESS = ("count", "cycle", "repeat", "iter")
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


class Loop(NamedTuple):
    key: str
    first: int
    last: int
    may_not_end: bool
    is_while: bool


def instrumented(statement: ast.stmt, file: str, loops: list[Loop]) -> list[ast.stmt]:
    """The statements to run in its place. Its loops are added to `loops`, inner ones first."""
    is_loop = isinstance(statement, (ast.While, ast.For))
    counted = isinstance(statement, ast.While) or (
        isinstance(statement, ast.For) and _may_not_end(statement)
    )
    for field in _BLOCKS:
        if isinstance(block := getattr(statement, field, None), list):
            block[:] = [it for each in block for it in instrumented(each, file, loops)]
    body = getattr(statement, "body", [])
    if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef)):
        body.insert(ast.get_docstring(statement, clean=False) is not None, _step(statement))
    if not is_loop:
        return [statement]
    key = f"{file}:{statement.lineno}"
    loops.append(
        Loop(key, statement.lineno, body[-1].end_lineno, counted, isinstance(statement, ast.While))
    )
    if counted:
        body.insert(0, _step(statement))
    return [_placed(ast.Expr(_call(ENTER, ast.Constant(key))), statement), statement]


def _may_not_end(loop: ast.For) -> bool:
    """Others end by themselves, and a long one over a range is a common way to pause."""
    sources = {getattr(it, "id", None) or getattr(it, "attr", None) for it in ast.walk(loop.iter)}
    if "range" in sources:
        return False
    inside = (node for statement in loop.body for node in ast.walk(statement))
    may_grow = any(getattr(it, "attr", "") in _GROWING or _extends(it, sources) for it in inside)
    return may_grow or not sources.isdisjoint(_BOUNDLESS)


def _extends(node: ast.AST, names: Collection[object]) -> bool:
    return isinstance(node, ast.AugAssign) and getattr(node.target, "id", "") in names


def _step(owner: ast.stmt) -> ast.stmt:
    return _placed(ast.Expr(ast.BoolOp(ast.And(), [_call(STEP), _call(CHECK)])), owner)


def _call(name: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(args), [])


def _placed(statement: ast.stmt, owner: ast.stmt) -> ast.stmt:
    place = {"lineno": owner.lineno, "end_lineno": owner.lineno, "col_offset": 0}
    for node in ast.walk(statement):
        vars(node).update(place, end_col_offset=0)
    return statement
