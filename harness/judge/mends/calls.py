"""Proposes the function that was meant, for calls to a name that nothing defines."""

import ast
import builtins
import difflib
from collections.abc import Iterator

from harness.intake.program import Code
from harness.intake.trees import bound_names
from harness.judge import prices
from harness.judge.mends.edits import edited, replacing
from harness.judge.mends.interfaces import Proposal
from harness.judge.spec import Spec
from harness.results import Place

_LIKENESS = 0.87  # above that of two functions that differ by a word, such as get_hit and get_bet


def respellings(spec: Spec, code: Code) -> Iterator[tuple[str, Proposal]]:
    """Each required function that is called by a misspelt or a former name, with the mend."""
    nodes = [(file, node) for file in code.files for node in file.nodes]
    defined = {*bound_names(node for _, node in nodes), *vars(builtins)}
    defined.update(node.arg for _, node in nodes if isinstance(node, ast.arg))
    undefined = [
        (file, node.func, _meant_by(spec, node.func.id))
        for file, node in nodes
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        if node.func.id not in defined
    ]
    own = {spec.spellings[it]: it for it in code.functions if it in spec.spellings}
    for name, spelling in own.items():
        calls = [(file, it) for file, it, meant in undefined if meant == name]
        if calls:
            file, first = min(calls, key=lambda it: it[1].lineno)
            message = f"There is a call to {first.id}, but your function is called {spelling}."
            texts = edited(code, (replacing(*it, spelling) for it in calls))
            yield name, Proposal(prices.NAME, message, texts, place=Place(file.name, first.lineno))


def _meant_by(spec: Spec, typed: str) -> str | None:
    known = {**spec.rubric.names, **spec.spellings}
    close = difflib.get_close_matches(typed.lower(), sorted(known), 1, _LIKENESS)
    return known.get(typed) or (known[close[0]] if close else None)
