"""Finds the line of the main code that a fault in a whole game should point at."""

import ast
from collections.abc import Callable

from harness import Program

from .cards import PLAYER


def call_of(function: str, position: int = 0) -> Callable[[Program], ast.AST | None]:
    """The main code's first call to it, or with -1 its last. Failing that, the player's turn."""

    def find(program: Program) -> ast.AST | None:
        calls = program.source.calls_to(function) or program.source.calls_to(PLAYER)
        return calls[position] if calls else None

    return find


def start_of_the_hand(program: Program) -> ast.AST | None:
    """Where the list that holds the player's hand is first made."""
    turn = call_of(PLAYER)(program)
    names = {ast.unparse(it) for it in getattr(turn, "args", ())}
    made = (it for it in program.source.nodes if isinstance(it, ast.Assign))
    found = [it for it in made if ast.unparse(it.targets[0]) in names]
    return min(found, key=lambda it: it.lineno, default=turn)
