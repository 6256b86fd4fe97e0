"""The requirements that functions have docstrings and type hints, read from the source."""

import ast
from collections.abc import Callable

from harness import phrases
from harness.judge.checks import Checks, check
from harness.judge.failure import Failure
from harness.judge.program import Program
from harness.judge.source import returned_values

_A_FEW = 1 / 3  # of the functions


def style_requirements(
    item: str, *, no_docstrings: float = 3, no_hints: float = 2, a_few: float = 1
) -> list[Checks]:
    """Having some is a requirement of its own, so that a few gaps never cost the whole item."""

    @check(item, costs=no_docstrings)
    def docstrings(program: Program) -> None:
        """Functions have docstrings.

        Put a sentence in triple quotes under each def line. A comment is not a docstring.
        """
        if not any(map(ast.get_docstring, functions := _functions(program))):
            raise Failure("No function has a docstring.", at=next(iter(functions), None))

    @check(
        item, costs={"many are": (no_docstrings + a_few) / 2, "a few are": a_few}, needs=docstrings
    )
    def every_docstring(program: Program) -> None:
        """No function is without a docstring.

        Say what each of these does, in triple quotes under its def line.
        """
        _require(program, ast.get_docstring, "a docstring")

    @check(item, costs=no_hints)
    def hints(program: Program) -> None:
        """Functions have type hints.

        Give the type of each parameter and of each result, as in def half(n: int) -> float.
        """
        functions = _functions(program)
        lacking = [it for it in functions if not _is_hinted(it)]
        if not functions or (lacking and not any(map(_has_a_hint, functions))):
            raise Failure("No function has a type hint.", at=next(iter(lacking), None))

    @check(item, costs=a_few, needs=hints)
    def every_hint(program: Program) -> None:
        """Every parameter has a type hint, and so does every function that returns a value.

        Add the missing ones. A function that returns nothing does not need -> None.
        """
        _require(program, _is_hinted, "some type hints")

    return [docstrings, every_docstring, hints, every_hint]


def _functions(program: Program) -> list[ast.FunctionDef]:
    functions = [it for it in program.source.nodes if isinstance(it, ast.FunctionDef)]
    return sorted(functions, key=lambda it: it.lineno)


def _parameters(function: ast.FunctionDef) -> list[ast.arg]:
    named = [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]
    return [it for it in named if it.arg not in ("self", "cls")]


def _has_a_hint(function: ast.FunctionDef) -> bool:
    return bool(function.returns) or any(it.annotation for it in _parameters(function))


def _is_hinted(function: ast.FunctionDef) -> bool:
    has_result = function.returns or not any(returned_values(function))
    return bool(has_result) and all(it.annotation for it in _parameters(function))


def _require(program: Program, has_it: Callable[[ast.FunctionDef], object], what: str) -> None:
    functions = _functions(program)
    if without := [it for it in functions if not has_it(it)]:
        names = phrases.first_few([it.name for it in without])
        degree = "many are" if len(without) > max(2, _A_FEW * len(functions)) else "a few are"
        raise Failure(
            f"{names} {'lacks' if len(without) == 1 else 'lack'} {what}.",
            at=without[0],
            degree=degree,
        )
