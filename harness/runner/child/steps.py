"""A step counter compiled into loops and functions. It stops at the same place on every run."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Collection
from types import FrameType

STEP = "__fairdeal_step__"
STEPS_BETWEEN_PROMPTS = 500_000
_TURNS_OF_A_SUSPECT = 200  # for a loop that has already run for ever in another check
_STEPS_TO_FIND_THE_LOOP = 300
_GROWING = ("append", "extend", "insert")
_BOUNDLESS = ("count", "cycle", "repeat", "iter")


def count_steps(tree: ast.Module) -> None:
    """A loop's step carries its line; a function's carries 0."""
    for node in ast.walk(tree):
        if isinstance(node, ast.While) or (isinstance(node, ast.For) and _may_not_end(node)):
            node.body.insert(0, _step(node, node.lineno))
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            node.body.insert(ast.get_docstring(node, clean=False) is not None, _step(node, 0))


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


def _step(owner: ast.stmt, line: int) -> ast.stmt:
    statement = ast.Expr(ast.Call(ast.Name(STEP, ast.Load()), [ast.Constant(line)], []))
    for node in ast.walk(statement):
        vars(node).update(
            lineno=owner.lineno, end_lineno=owner.lineno, col_offset=0, end_col_offset=0
        )
    return statement


class Budget:
    """Calls `on_spent` with the file and line to blame, and again at every later step."""

    def __init__(self, on_spent: Callable[[str, int], None]) -> None:
        self._on_spent = on_spent
        self.suspects: Collection[int] = ()
        self._left = 0
        self.renew()

    def renew(self, steps: int = STEPS_BETWEEN_PROMPTS) -> None:
        if self._left <= 0:
            self._seen: list[tuple[bool, int, int, str]] = []
            self._watch_for = _STEPS_TO_FIND_THE_LOOP
        self._left, self._suspect_turns = steps, 0

    def spend(self, at_once: bool = False) -> None:
        self._left = 0
        if at_once:
            self._watch_for = 0

    def step(self, line: int) -> None:
        self._left -= 1
        if line in self.suspects:
            self._suspect_turns += 1
            if self._suspect_turns > _TURNS_OF_A_SUSPECT:
                self._on_spent(sys._getframe(1).f_code.co_filename, line)
        if self._left < 0:
            self._overrun(sys._getframe(1), line)

    def _overrun(self, frame: FrameType, line: int) -> None:
        """The loop to blame is the outermost one that is still turning."""
        depth, outer = 0, frame.f_back
        while outer:
            depth, outer = depth + 1, outer.f_back
        self._seen.append((not line, depth, line or frame.f_lineno, frame.f_code.co_filename))
        if len(self._seen) > self._watch_for:
            self._seen = [min(self._seen)]
            self._watch_for = 0
            self._on_spent(self._seen[0][3], self._seen[0][2])
