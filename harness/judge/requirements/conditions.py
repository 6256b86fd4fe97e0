"""The hint for a condition with a value that is compared with nothing, as in `a == "y" or "Y"`."""

import ast
from collections.abc import Collection, Iterator

from harness.judge.checks import Checks, Diagnosis, diagnosis
from harness.judge.program import Program


def uncompared_value(first: Checks, *others: Checks, among: Collection[str] = ()) -> Diagnosis:
    """The hint for these requirements of one function, or of the whole program.

    With `among`, only those values count, in any letter case: no other could have broken them.
    """
    function, wanted = first.first.of, {it.lower() for it in among}

    def value_is_not_compared(program: Program) -> ast.AST | None:
        """Each side of an "or" or an "and" has to be a whole test.

        Python reads x == "a" or "b" as (x == "a") or ("b"), and "b" by itself always counts as
        true. Nor does x == ("a" or "b") try both. On the line given, compare each value in full,
        as in x == "a" or x == "b", or write x in ["a", "b"].
        """
        found = _uncompared(_code_of(program, function))
        relevant = (it for it in found if not wanted or str(it.value).lower() in wanted)
        return min(relevant, key=lambda it: it.lineno, default=None)

    return diagnosis(first, *others)(value_is_not_compared)


def _code_of(program: Program, function: str) -> list[ast.AST]:
    """A function and its helpers or, where it is none, all but the functions found faulty."""
    source = program.source
    if source.function(function):
        return source.reach(function)
    defined = (it for it in source.nodes if isinstance(it, ast.FunctionDef))
    inside = {node for it in defined if program.is_faulty(it.name) for node in ast.walk(it)}
    return [it for it in source.nodes if it not in inside]


def _uncompared(nodes: list[ast.AST]) -> Iterator[ast.Constant]:
    """Each literal that stands alone in an `or` or an `and`, where a comparison was meant."""
    # `x == 1 and "one" or "many"` chooses a value, and is no mistake.
    choices = {
        node
        for it in nodes
        if isinstance(it, ast.BoolOp) and isinstance(it.op, ast.Or)
        for node in it.values[:-1]
        if isinstance(node, ast.BoolOp)
    }
    for node in nodes:
        if isinstance(node, ast.BoolOp) and node not in choices:
            if any(isinstance(it, ast.Compare) for it in node.values):
                yield from _literals(node)
        elif isinstance(node, ast.Compare):
            for side in (it for it in (node.left, *node.comparators) if isinstance(it, ast.BoolOp)):
                # With a variable, as in `(typed or "n") == "y"`, the literal is a default.
                if len(literals := _literals(side)) == len(side.values):
                    yield from literals


def _literals(node: ast.BoolOp) -> list[ast.Constant]:
    constants = (it for it in node.values if isinstance(it, ast.Constant))
    return [it for it in constants if type(it.value) in (str, int) and it.value]
