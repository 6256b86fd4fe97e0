"""Finds the method that first left an example's objects unlike the reference's.

A method has no stand-in, so its fault would show again in every example that uses it. To find it,
the example is run once more, with its variables read after each statement.
"""

import ast
import textwrap
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from harness.judge.comparing.setup import Setup, statements_in
from harness.judge.spec import Spec
from harness.runner.observation import Run
from harness.runner.values import Instance, same

Play = Callable[[Setup], Run]


class FaultyMethod(NamedTuple):
    position: int  # among the statements
    cause: str  # for whatever goes wrong after it


def first_faulty_method(
    setup: Setup, play: Play, play_reference: Play, required: Collection[str]
) -> FaultyMethod | None:
    """None where the objects are alike throughout, or are stored in another way from the start.

    A new object is wrong, and not just stored in another way, if a `required` attribute is.
    """
    statements = statements_in(setup.code or "")
    if not any(_method_called(it) or (required and _made(it)) for it in statements[:-1]):
        return None
    probed = replace(setup, code=_with_readings(statements))
    ours, theirs = play(probed).outcomes, play_reference(probed).outcomes
    was_alike = False
    for at, (own, model) in enumerate(zip(ours[1::2], theirs[1::2], strict=False)):
        if own.error or model.error:
            return None
        pairs = [it for it in zip(own.value, model.value, strict=False) if type(it[1]) is Instance]
        if not all(same(*pair) for pair in pairs):
            is_new = _made(statements[at]) and not _method_called(statements[at])
            if is_new and (wrong := _wrong_attribute(pairs, required)):
                return FaultyMethod(at, f"after {wrong} starts wrong")
            method, refuses = _method_called(statements[at]), bool(theirs[2 * at].error)
            is_found = was_alike and method and bool(ours[2 * at].error) == refuses
            return FaultyMethod(at, f"after {method}{' refuses' * refuses}") if is_found else None
        was_alike = bool(pairs)
    return None


@cache
def attributes_read(spec: Spec) -> frozenset[str]:
    """Those that a statement of some example reads, so that students must have them."""
    trees = (ast.parse(textwrap.dedent(it.code)) for it in spec.rubric.example)
    values = (it.value for tree in trees for it in tree.body if isinstance(it, ast.Expr))
    return frozenset(it.attr for it in values if isinstance(it, ast.Attribute))


def _wrong_attribute(pairs: Sequence[tuple[object, object]], names: Collection[str]) -> str | None:
    for name in sorted(names):
        for pair in pairs:
            values = [getattr(it, name) for it in pair if hasattr(it, name)]
            if len(values) == len(pair) and not same(*values):
                return name
    return None


def _made(statement: str) -> bool:
    """Whether it keeps the result of a call, as it does in making an object."""
    node = ast.parse(statement).body[0]
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Call)


def _with_readings(statements: Sequence[str]) -> str:
    lines, names = [], dict[str, None]()
    for statement in statements:
        targets = getattr(ast.parse(statement).body[0], "targets", ())
        names.update((it.id, None) for it in targets if isinstance(it, ast.Name))
        lines += [statement, f"[{', '.join(names)}]"]
    return "\n".join(lines)


def _method_called(statement: str) -> str | None:
    """In `box.items().clear()` it is `items`, for `clear` is not the student's."""
    called = (it.func for it in ast.walk(ast.parse(statement)) if isinstance(it, ast.Call))
    methods = [it for it in called if isinstance(it, ast.Attribute)]
    methods.sort(key=lambda it: isinstance(it.value, ast.Call))
    return methods[0].attr if methods else None
