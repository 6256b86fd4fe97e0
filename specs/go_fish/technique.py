"""Looks in the source for the ways of writing that the assignment names."""

import ast
from collections.abc import Iterator

from harness import Program, Run

from .lists import spellings

_WAYS_TO_DROP_REPEATS = {"set", "frozenset", "fromkeys", "Counter"}
RANDOM_INDEXES = ("randint", "randrange")


def use_of(program: Program, function: str, *names: str) -> ast.AST | None:
    """Where it first uses a variable, function or method with one of these names."""
    nodes = program.source.reach(function)
    return next((it for it in nodes if getattr(it, "id", getattr(it, "attr", "")) in names), None)


def index_out_of_range(program: Program, run: Run) -> bool:
    """Whether a function that picks by a random index crashed on one, before it called a helper."""
    error = run.ending.error
    if not (error and run.calls and not run.call.calls):
        return False
    is_outside = error.is_a("IndexError") or "empty range" in error.message
    return is_outside and bool(use_of(program, run.call.name, *RANDOM_INDEXES))


def loops_over_every_card(program: Program, function: str) -> Iterator[ast.AST]:
    """Loops straight over a hand, which meet each rank as often as it is held."""
    hands = spellings(program, ("user", "comp"))
    nodes = program.source.reach(function)
    making_sets = {part for node in nodes if _is_a_set(node) for part in ast.walk(node)}
    for node in nodes:
        looped = getattr(node, "iter", None)
        adds = any(getattr(part, "attr", "") == "add" for part in ast.walk(node) if looped)
        if getattr(looped, "id", "") in hands and looped and not (adds or node in making_sets):
            yield looped


def makes_a_set(program: Program, function: str) -> bool:
    return any(map(_is_a_set, program.source.reach(function)))


def _is_a_set(node: ast.AST) -> bool:
    called = getattr(getattr(node, "func", None), "id", None)
    return called in ("set", "frozenset") or isinstance(node, ast.SetComp | ast.Set)


def drops_repeats(program: Program, function: str) -> bool:
    """By any means, such as skipping a card that is already in a list."""
    hands = spellings(program)
    for node in program.source.reach(function):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in _WAYS_TO_DROP_REPEATS:
                return True
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(id=name)]):
                if name not in hands:
                    return True
            case ast.SetComp() | ast.DictComp() | ast.Dict() | ast.Set():
                return True
    return False


def assignments_to_the_lists(program: Program, function: str) -> Iterator[ast.AST]:
    lists = spellings(program)
    for node in program.source.reach(function):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            target = node.value if isinstance(node, ast.Subscript) else node
            if isinstance(target, ast.Name) and target.id in lists:
                yield node
