"""The dictionary of points, under any name."""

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
    found = [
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
            found += (
                [Dictionary(name, entries, node, is_local=True)] if _is_of_points(entries) else []
            )
    used = {
        getattr(it, "id", None) or getattr(it, "attr", "") for it in program.source.reach(SCORE)
    }

    def likelihood(table: Dictionary) -> tuple[bool, int]:
        return table.name in used, sum(table.by_rank.get(it) == POINTS[it] for it in RANKS)

    return max(found, key=likelihood, default=None)


def _is_of_points(value: Any) -> bool:
    entries = value.items() if isinstance(value, dict) else []
    ranks = [key for key, points in entries if str(key).upper() in RANKS and str(points).isdigit()]
    return len(ranks) >= 4


def points_in_use(program: Program) -> dict[str, int]:
    """A table inside a function cannot be stood in for, so totals are held to that table."""
    table = dictionary_of(program)
    own = table.by_rank if table and table.is_local else {}
    return {rank: own[rank] if isinstance(own.get(rank), int) else POINTS[rank] for rank in RANKS}


def state_with_points(program: Program, points: dict[str, int]) -> dict[str, Any]:
    """The state in which the student's table has these points, under their own keys too."""
    if table := dictionary_of(program):
        own = {key: points.get(str(key).upper(), 0) for key in table.entries}
        return {} if table.is_local else {table.name: own | points}
    looked_up = [it.value for it in program.source.reach(SCORE) if isinstance(it, ast.Subscript)]
    names = [it.id for it in looked_up if isinstance(it, ast.Name)]
    return dict.fromkeys(names[:1], points)


def stand_in(program: Program) -> dict[str, Any]:
    """The right table, when this attempt is to have one."""
    return state_with_points(program, POINTS) if program.is_replaced(ITEM) else {}


def _required(program: Program) -> Dictionary:
    if not (table := dictionary_of(program)):
        raise Failure("There is no dictionary that turns each rank into its points.")
    return table


@check(ITEM, costs=5)
def dictionary(program: Program) -> None:
    """A dictionary turns each rank into its points.

    Make one below user and comp, with the ranks as keys and their points as values.
    """
    table = _required(program)
    program.exhibit("The dictionary", f"{table.name}, at line {getattr(table.at, 'lineno', '?')}")


@check(ITEM, costs={"several wrong": 2.5, "one wrong": 1.5, "two swapped": 1}, needs=dictionary)
def values(program: Program) -> None:
    """Every rank has the right points, such as 2 for twos and {ace_points} for aces.

    A number is worth itself, and J, Q and K are worth {jack_points}, {queen_points} and
    {king_points}. Give all thirteen ranks an entry, and write the points without quotes.
    """
    table = _required(program)
    if wrong := {it: table.by_rank.get(it) for it in RANKS if table.by_rank.get(it) != POINTS[it]}:
        swapped = len(wrong) == 2 and list(wrong.values())[::-1] == [POINTS[it] for it in wrong]
        raise Failure(
            f"{table.name} does not have the right points for {', '.join(wrong)}.",
            expected=repr({it: POINTS[it] for it in wrong}),
            actual=repr({it: points for it, points in wrong.items() if it in table.by_rank}),
            at=table.at,
            degree="two swapped"
            if swapped
            else "one wrong"
            if len(wrong) == 1
            else "several wrong",
        )


@check(ITEM, costs=1.5, needs=dictionary)
def top_level(program: Program) -> None:
    """The dictionary stands outside the functions.

    A variable made in a function is gone when the function returns. Move it up to user and comp.
    """
    if (table := _required(program)).is_local:
        raise Failure(f"{table.name} exists only inside a function.", at=table.at)


@check(ITEM, costs=2.5, needs=dictionary)
def keys(program: Program) -> None:
    """A card can be looked up in the dictionary.

    Write each key just as the card is written in the deck: '7' is not 7, and 'K' is not 'k'.
    """
    table = _required(program)
    odd = [key for key in table.entries if key not in RANKS and str(key).upper() in RANKS]
    error = act(program, SCORE, OVER).ending.error if odd and program.defines(SCORE) else None
    if error and error.is_a("KeyError"):
        problem = f"{table.name} has the key {odd[0]!r}, but the card is {str(odd[0]).upper()!r}."
        raise Failure(problem, at=table.at)


@diagnosis(values)
def ace_is_low(program: Program) -> bool:
    """An ace is worth 1.

    In this game a book of aces is worth more. Look up its points in the assignment.
    """
    return _required(program).by_rank == {**POINTS, "A": 1}
