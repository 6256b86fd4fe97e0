"""Docstrings and type hints, on every function."""

import ast
from collections.abc import Callable, Iterator

from harness import Failure, Program, Undecided, check

ITEM = "style"
_MOST_NAMED = 6


def _functions(program: Program) -> list[ast.FunctionDef]:
    functions = [it for it in program.source.nodes if isinstance(it, ast.FunctionDef)]
    return sorted(functions, key=lambda it: it.lineno)


def _parameters(function: ast.FunctionDef) -> list[ast.arg]:
    named = [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]
    return [it for it in named if it.arg not in ("self", "cls")]


def _returned(node: ast.AST) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return) and child.value and ast.unparse(child.value) != "None":
            yield child.value
        elif not isinstance(child, ast.FunctionDef | ast.ClassDef | ast.expr):
            yield from _returned(child)


def _require(
    functions: list[ast.FunctionDef],
    has_it: Callable[[ast.FunctionDef], object],
    what: str,
    share: float = 1,
) -> None:
    if not functions:
        raise Undecided(f"No function could have {what}.")
    without = [it for it in functions if not has_it(it)]
    if len(without) > (1 - share) * len(functions):
        more = f" and {len(without) - _MOST_NAMED} more" if len(without) > _MOST_NAMED else ""
        names = ", ".join(it.name for it in without[:_MOST_NAMED]) + more
        raise Failure(f"These functions are without {what}: {names}.", at=without[0], cause=what)


@check(ITEM, cases={"every function": 1, "at least half of the functions": 0.5})
def docstrings(program: Program, share: float) -> None:
    """A docstring on"""
    _require(_functions(program), ast.get_docstring, "a docstring", share)


@check(ITEM)
def parameter_hints(program: Program) -> None:
    """A type hint on every parameter."""
    _require(
        list(filter(_parameters, _functions(program))),
        lambda function: all(it.annotation for it in _parameters(function)),
        "hints on their parameters",
    )


@check(ITEM)
def return_hints(program: Program) -> None:
    """A type hint on every function that returns a value."""
    returning = [it for it in _functions(program) if any(_returned(it))]
    _require(returning, lambda function: function.returns, "a hint for what they return")
