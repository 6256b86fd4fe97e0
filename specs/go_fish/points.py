"""Finds the dictionary of points under any name, checks it, and can stand in for it."""

import ast
from dataclasses import dataclass
from typing import Any

from harness import Failure, Program, check, diagnosis, remembered

from .cards import OVER, POINTS, RANKS
from .driving import act
from .names import SCORE

ITEM = "points"


@dataclass(frozen=True)
class Dictionary:
    name: str
    entries: dict[Any, Any]
    at: ast.AST | None
    is_local: bool = False

    @property
    def by_rank(self) -> dict[str, Any]:
        return {str(key).upper(): value for key, value in self.entries.items()}


@remembered
def dictionary_of(program: Program) -> Dictionary | None:
    assigned = {
        target.id: node
        for node in reversed(program.source.nodes)
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for target in getattr(node, "targets", None) or [getattr(node, "target", None)]
        if isinstance(target, ast.Name)
    }
    candidates = [
        Dictionary(n, it, assigned.get(n))
        for n, it in program.variables.items()
        if _is_of_points(it)
    ]
    for name, node in assigned.items():
        if name not in program.variables and isinstance(node.value, ast.Dict):
            try:
                entries = ast.literal_eval(node.value)
            except (ValueError, TypeError):
                continue
            candidates += (
                [Dictionary(name, entries, node, is_local=True)] if _is_of_points(entries) else []
            )
    used = {
        getattr(it, "id", None) or getattr(it, "attr", "") for it in program.source.reach(SCORE)
    }

    def likelihood(found: Dictionary) -> tuple[bool, int]:
        return found.name in used, sum(found.by_rank.get(it) == POINTS[it] for it in RANKS)

    return max(candidates, key=likelihood, default=None)


def _is_of_points(value: Any) -> bool:
    entries = value.items() if isinstance(value, dict) else []
    ranks = [key for key, points in entries if str(key).upper() in RANKS and str(points).isdigit()]
    return len(ranks) >= 4


def points_in_use(program: Program) -> dict[str, int]:
    """A dictionary inside a function cannot be stood in for, so totals are held to its points."""
    found = dictionary_of(program)
    own = found.by_rank if found and found.is_local and not program.is_replaced(SCORE) else {}
    return {rank: own[rank] if isinstance(own.get(rank), int) else POINTS[rank] for rank in RANKS}


def state_with_points(program: Program, points: dict[str, int]) -> dict[str, Any]:
    """The state in which the student's dictionary has these points, under their own keys too."""
    if found := dictionary_of(program):
        own = {key: points.get(str(key).upper(), 0) for key in found.entries}
        return {} if found.is_local else {found.name: own | points}
    looked_up = [it.value for it in program.source.reach(SCORE) if isinstance(it, ast.Subscript)]
    names = [it.id for it in looked_up if isinstance(it, ast.Name)]
    return dict.fromkeys(names[:1], points)


def stand_in(program: Program) -> dict[str, Any]:
    """The right dictionary, when this attempt is to have one."""
    return state_with_points(program, POINTS) if program.is_replaced(ITEM) else {}


def _required(program: Program) -> Dictionary:
    if not (found := dictionary_of(program)):
        raise Failure("There is no dictionary that turns each rank into its points.")
    return found


@check(ITEM, costs=5)
def dictionary(program: Program) -> None:
    """A dictionary turns each rank into its points.

    Make one below user and comp, with the ranks as keys and their points as values.
    """
    found = _required(program)
    program.exhibit("The dictionary", f"{found.name}, at line {getattr(found.at, 'lineno', '?')}")


@check(
    ITEM,
    costs={"several ranks are wrong": 2.5, "one rank is wrong": 1.5, "two ranks are swapped": 1},
    needs=dictionary,
)
def values(program: Program) -> None:
    """Every rank has the right points, such as 2 for twos and {ace_points} for aces.

    A number is worth itself, and J, Q and K are worth {jack_points}, {queen_points} and
    {king_points}. Give all thirteen ranks an entry, and write the points without quotes.
    """
    found = _required(program)
    if wrong := {it: found.by_rank.get(it) for it in RANKS if found.by_rank.get(it) != POINTS[it]}:
        swapped = len(wrong) == 2 and list(wrong.values())[::-1] == [POINTS[it] for it in wrong]
        degree = "one rank is wrong" if len(wrong) == 1 else "several ranks are wrong"
        raise Failure(
            f"{found.name} does not have the right points for {', '.join(wrong)}.",
            expected=repr({it: POINTS[it] for it in wrong}),
            actual=repr({it: points for it, points in wrong.items() if it in found.by_rank}),
            at=found.at,
            degree="two ranks are swapped" if swapped else degree,
        )


@check(ITEM, costs=1.5, needs=dictionary)
def top_level(program: Program) -> None:
    """The dictionary stands outside the functions.

    A variable made in a function is gone when the function returns. Move it up to user and comp.
    """
    if (found := _required(program)).is_local:
        raise Failure(f"{found.name} exists only inside a function.", at=found.at)


@check(ITEM, costs=2.5, needs=dictionary)
def keys(program: Program) -> None:
    """A card can be looked up in the dictionary.

    Write each key just as the card is written in the deck: '7' is not 7, and 'K' is not 'k'.
    """
    found = _required(program)
    odd = [key for key in found.entries if key not in RANKS and str(key).upper() in RANKS]
    error = act(program, SCORE, OVER).ending.error if odd and program.defines(SCORE) else None
    if error and error.is_a("KeyError"):
        problem = f"{found.name} has the key {odd[0]!r}, but the card is {str(odd[0]).upper()!r}."
        raise Failure(problem, at=found.at)


@diagnosis(values)
def ace_is_low(program: Program) -> bool:
    """An ace is worth 1.

    In this game a book of aces is worth more. Look up its points in the assignment.
    """
    return _required(program).by_rank == {**POINTS, "A": 1}
