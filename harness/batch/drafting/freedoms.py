"""Finds what a drafted table should leave free, because right programs differ on it."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from harness.batch.drafting.numbers import printed
from harness.batch.inputs import Input
from harness.batch.search.trying import Trier, Try
from harness.intake.trees import called_name
from harness.judge.source import returned_values


def refuses_in_silence(trier: Trier, tried: Try) -> bool:
    """Whether the reference passes over some key without a word. A student's may say why."""
    return any(_without_a_refused_key(trier, tried))


def without_refused_keys(trier: Trier, tried: Try) -> Try:
    while less := next(_without_a_refused_key(trier, tried), None):
        tried = less
    return tried


def has_no_use_for_none(trier: Trier, given: Input) -> bool:
    """Whether an example calls what returns nothing, and has no other None for an answer.

    A student's may as well return something then, such as the new balance.
    """
    functions = [it for it in trier.nodes if isinstance(it, ast.FunctionDef)]
    procedures = {it.name for it in functions}
    procedures -= {it.name for it in functions if any(returned_values(it))}
    outcomes = trier.run(given).run.outcomes[-len(given.code) :]
    pairs = zip((ast.parse(it).body[0] for it in given.code), outcomes, strict=False)
    empty = (it for it, outcome in pairs if outcome.value is None and not outcome.error)
    names = {called_name(it.value) for it in empty if isinstance(it, ast.Expr)} - {"print"}
    return bool(names) and names <= procedures


def gives_a_list(tried: Try) -> bool:
    """Whether an example has a list of several things for an answer, and has not sorted it."""
    code = tried.input.code
    pairs = zip(code, tried.run.outcomes[-len(code) :], strict=False)
    values = (outcome.value for it, outcome in pairs if not it.startswith("sorted("))
    return any(isinstance(it, list) and len(it) > 1 for it in values)


def _without_a_refused_key(trier: Trier, tried: Try) -> Iterator[Try]:
    """The try without each key that is asked for again at once, and that changes nothing."""
    keys = tried.input.keys
    for at, again in enumerate(tried.run.prompts[1:]):
        if again.shown.strip() == again.line.strip():
            less = trier.run(replace(tried.input, keys=keys[:at] + keys[at + 1 :]))
            if less.run.ended_well and _effect(less) == _effect(tried):
                yield less


def _effect(tried: Try) -> object:
    """All that came of it but its prompts, which may have been printed."""
    run = tried.run
    prompts = {it.line.strip() for it in run.prompts}
    lines = [it for it in printed(run).split("\n") if it.strip() not in prompts]
    return lines, repr([it.value for it in run.outcomes]), run.files, run.ending.status
