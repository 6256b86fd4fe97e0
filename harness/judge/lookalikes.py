"""Finds the student's function that is meant for a missing one.

Where marks go by weight it earns nothing, but knowing it lets a stand-in take its place, so that
its faults cost once. In a priced assignment it is renamed instead, by `mending`.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import closing

from harness.judge.attempts import attempt
from harness.judge.checks import Check
from harness.judge.source import Source
from harness.judge.subject import Subject, reference_of

_MOST_TRIALS = 8
_SHARE_TO_PASS = 0.4


def find_by_behaviour(
    subject: Subject, checks: list[Check], prepare: Callable[[Subject], None]
) -> None:
    """Tries spare functions on each missing one's checks, and notes the first that fits."""
    trials = _MOST_TRIALS
    for name in subject.spec.functions:
        if subject.known.source.function(name) or subject.defines(name):
            continue
        own = [check for check in checks if check.of == name]
        for spelling in candidates(subject, name) if own else ():
            if not trials:
                return
            trials -= 1
            with closing(subject.copy()) as trial:
                trial.take_as(name, spelling, earning=True)
                prepare(trial)
                fits = _passes_enough(trial, own)
            if fits:
                subject.take_as(name, spelling, earning=False)
                break


def candidates(subject: Subject, name: str) -> Iterator[str]:
    """The student's spare functions that could be meant for this one.

    They have the right parameters, and call nothing that the reference's does not.
    """
    model = reference_of(subject.spec, subject.conditions).known.source
    allowed = _leads_to(subject, model, name)
    for spelling, (_, node) in sorted(subject.known.code.functions.items()):
        fits = len(node.args.args) == len(subject.spec.functions[name].args.args)
        spare = spelling not in subject.known.spellings
        if fits and spare and _leads_to(subject, subject.known.source, spelling) <= allowed:
            yield spelling


def _leads_to(subject: Subject, source: Source, function: str) -> set[str]:
    """The watched functions that a function uses, directly or not."""
    reached: set[str] = set()
    waiting = [function]
    while waiting:
        names = {node.id for node in source.reach(waiting.pop()) if isinstance(node, ast.Name)}
        new = {
            subject.known.spellings[name] for name in names & subject.known.spellings.keys()
        } - reached
        reached |= new
        waiting += new
    return reached


def _passes_enough(trial: Subject, checks: list[Check]) -> bool:
    room = (1 - _SHARE_TO_PASS) * sum(check.weight for check in checks)
    for check in checks:
        if attempt(trial, check, check.cases[0]).trouble:
            room -= check.weight
        if room < 0:
            return False
    return True
