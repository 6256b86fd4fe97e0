"""Finds the three lists of cards, which a program may have renamed."""

import ast
import re
from collections.abc import Iterable
from typing import Any

from harness import Failure, Program, Undecided, check, preparation, remembered

from .cards import LISTS, RANKS

_LIKELY = {
    "comp": r"comp|cpu|bot|opp|enemy|rival|their|\bai|_ai|dealer",
    "user": r"user|player|human|my|your|\bme\b",
}


@preparation
def follow_renaming(program: Program) -> None:
    if not any(isinstance(node, ast.FunctionDef) for node in program.source.nodes):
        return
    found = _lists(program)
    renamed = {name: spelling for name, spelling in found.items() if spelling != name}
    for name, spelling in renamed.items():
        program.rename(name, spelling)
    if renamed:
        pairs = ", ".join(f"{spelling} as {name}" for name, spelling in renamed.items())
        program.review(f"The program has its own names. It was graded by taking {pairs}.")
    if len(found) < len(LISTS):
        program.review(
            "With a list of cards not found, most checks could not be driven. Mark by hand."
        )


@check("program", costs=2)
def lists(program: Program) -> None:
    """Keeps the cards in three top-level lists: user, comp and deck.

    Keep those lists as part one has them. Most functions are marked by putting cards into them.
    """
    if lost := [name for name in LISTS if name not in _lists(program)]:
        raise Failure(f"No top-level list of ranks could be found for {', '.join(lost)}.")


def can_be_driven(program: Program) -> bool:
    return len(_lists(program)) == len(LISTS)


def require_lists(program: Program) -> None:
    if not can_be_driven(program):
        raise Undecided("The lists were not found, so no cards could be set.", because=lists.id)


def loaded_lists(program: Program) -> dict[str, list[Any]]:
    """The three lists as they are once the file has been loaded."""
    return {name: program.variables[spelling] for name, spelling in _lists(program).items()}


def spellings(program: Program, names: Iterable[str] = LISTS) -> set[str]:
    """What the assignment calls these lists, and what the program does."""
    return {it for name in names for it in (name, _lists(program).get(name, name))}


@remembered
def _lists(program: Program) -> dict[str, str]:
    lists = {name: it for name, it in program.variables.items() if isinstance(it, list)}
    # A faulty deal may have put anything into the hands while the file was loaded.
    found: dict[str, str] = {name: name for name in ("user", "comp") if name in lists}
    # A few wrong cards are a fault. A deck of some other kind of card cannot be driven.
    lists = {n: it for n, it in lists.items() if 2 * sum(c in RANKS for c in it) >= len(it)}
    found |= {"deck": "deck"} if "deck" in lists else {}
    for name in ("deck", "comp", "user"):
        spare = [it for it in lists if it not in found.values()]
        if name == "deck":
            fits = [it for it in spare if len(lists[it]) > 2 * len(RANKS)]
        else:
            fits = [it for it in spare if re.search(_LIKELY[name], it.lower())]
            fits = [it for it in fits if "book" not in it.lower()] if len(fits) > 1 else fits
        if name not in found and len(fits) == 1:
            found[name] = fits[0]
    return found
