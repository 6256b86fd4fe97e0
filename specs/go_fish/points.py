"""The dictionary of points, under any name."""

import ast
from dataclasses import dataclass
from typing import Any

from harness import Failure, Program, Undecided, check, diagnosis, remembered

from .cards import POINTS, RANKS, ending
from .names import can_be_driven
from .table import Dictionary, act

ITEM = "points"


@dataclass(frozen=True)
class Table:
    name: str
    entries: dict[Any, Any]
    at: ast.AST | None
    is_local: bool = False

    @property
    def by_rank(self) -> dict[str, Any]:
        return {str(key).upper(): value for key, value in self.entries.items()}

    def holding(self, points: dict[str, int]) -> Dictionary:
        """Its name and other values for it, under the student's own keys too."""
        own = {key: points.get(str(key).upper(), 0) for key in self.entries}
        return self.name, tuple({**own, **points}.items())


@remembered
def table_of(program: Program) -> Table | None:
    assigned = {
        target.id: node
        for node in reversed(program.source.nodes)
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for target in getattr(node, "targets", None) or [getattr(node, "target", None)]
        if isinstance(target, ast.Name)
    }
    found = [Table(n, it, assigned.get(n)) for n, it in program.variables.items() if _is_table(it)]
    for name, node in assigned.items():
        if name not in program.variables and isinstance(node.value, ast.Dict):
            try:
                entries = ast.literal_eval(node.value)
            except (ValueError, TypeError):
                continue
            found += [Table(name, entries, node, is_local=True)] if _is_table(entries) else []
    used = {
        getattr(it, "id", None) or getattr(it, "attr", "") for it in program.source.reach("score")
    }

    def likelihood(table: Table) -> tuple[bool, int]:
        return table.name in used, sum(table.by_rank.get(it) == POINTS[it] for it in RANKS)

    return max(found, key=likelihood, default=None)


def _is_table(value: Any) -> bool:
    entries = value.items() if isinstance(value, dict) else []
    ranks = [key for key, points in entries if str(key).upper() in RANKS and str(points).isdigit()]
    return len(ranks) >= 4


def points_in_use(program: Program) -> dict[str, int]:
    """A table inside a function cannot be stood in for, so totals are held to that table."""
    table = table_of(program)
    own = table.by_rank if table and table.is_local else {}
    return {rank: own[rank] if isinstance(own.get(rank), int) else POINTS[rank] for rank in RANKS}


def stand_in(program: Program) -> Dictionary | None:
    """The right table under the student's name for it, when this attempt is to have one."""
    if not program.is_replaced(ITEM):
        return None
    if table := table_of(program):
        return None if table.is_local else table.holding(POINTS)
    looked_up = [it.value for it in program.source.reach("score") if isinstance(it, ast.Subscript)]
    names = [it.id for it in looked_up if isinstance(it, ast.Name)]
    return (names[0], tuple(POINTS.items())) if names else None


def _table(program: Program) -> Table:
    if not (table := table_of(program)):
        raise Failure("There is no dictionary that turns each rank into its points.", cause="none")
    return table


@check(ITEM, cases={"2 to 10": RANKS[:9], "J, Q and K": RANKS[9:12], "A": RANKS[12:]})
def values(program: Program, ranks: tuple[str, ...]) -> None:
    """Gives the right points for"""
    table = _table(program)
    for rank in ranks:
        if rank not in table.by_rank:
            raise Failure(f"{table.name} has no entry for {rank!r}.", at=table.at)
        if (points := table.by_rank[rank]) != POINTS[rank]:
            message = f"{table.name} makes a book of {rank} worth {points!r}, not {POINTS[rank]}."
            raise Failure(message, expected=str(POINTS[rank]), actual=repr(points), at=table.at)


@check(ITEM)
def usable(program: Program) -> None:
    """Stands outside the functions, and can be looked up by card."""
    table = _table(program)
    program.exhibit("The dictionary", f"{table.name}, at line {getattr(table.at, 'lineno', '?')}")
    if table.is_local:
        message = f"{table.name} exists only inside a function. It belongs with user and comp."
        raise Failure(message, at=table.at)
    if odd := [key for key in table.entries if key not in RANKS and str(key).upper() in RANKS]:
        if not (program.defines("score") and can_be_driven(program)):
            raise Undecided("Nothing looks it up.")
        error = act(program, "score", ending("2 3 4")).ending.error
        if error and error.is_a("KeyError"):
            card = str(odd[0]).upper()
            raise Failure(
                f"{table.name} has the key {odd[0]!r}, but the card is {card!r}.", at=table.at
            )


@diagnosis(ITEM)
def ace_is_low(program: Program) -> ast.AST | bool:
    """An ace is worth 1.

    In this game aces are the highest cards, one above kings.
    """
    table = table_of(program)
    return (table.at or True) if table and table.by_rank == {**POINTS, "A": 1} else False


@diagnosis(ITEM)
def inside_a_function(program: Program) -> ast.AST | None:
    """The dictionary is made inside a function.

    A variable made in a function is gone when the function returns. The assignment wants this one
    at the top level, where the whole program can use it.
    """
    table = table_of(program)
    return table.at if table and table.is_local else None
