"""Finding the student's function that is meant for a missing one.

It earns nothing, but knowing it lets a stand-in take its place, so that its faults cost once.
"""

import ast
from collections.abc import Callable, Iterator
from contextlib import closing

from harness.judge.carry import attempt
from harness.judge.checks import Check
from harness.judge.source import Source
from harness.judge.subject import Subject, reference_of

_MOST_TRIALS = 8
_SHARE_TO_PASS = 0.4


def find_by_behaviour(
    subject: Subject, checks: list[Check], prepare: Callable[[Subject], None]
) -> None:
    trials = _MOST_TRIALS
    for name in subject.spec.functions:
        if subject.source.function(name) or subject.defines(name):
            continue
        own = [check for check in checks if check.of == name]
        for spelling in _candidates(subject, name) if own else ():
            if not trials or subject.hangs:
                return
            trials -= 1
            with closing(subject.copy()) as trial:
                trial.take_as(name, spelling, earning=True)
                trial.seconds_left = subject.seconds_left / _MOST_TRIALS
                prepare(trial)
                fits = _passes_enough(trial, own)
            if trial.hangs:
                return
            if fits:
                subject.take_as(name, spelling, earning=False)
                break


def _candidates(subject: Subject, name: str) -> Iterator[str]:
    """Those with the right parameters, that call nothing that the reference's does not."""
    model = reference_of(subject.spec, subject.conditions).source
    allowed = _leads_to(subject, model, name)
    for spelling, (_, node) in sorted(subject.code.functions.items()):
        fits = len(node.args.args) == len(subject.spec.functions[name].args.args)
        spare = spelling not in subject.spellings
        if fits and spare and _leads_to(subject, subject.source, spelling) <= allowed:
            yield spelling


def _leads_to(subject: Subject, source: Source, function: str) -> set[str]:
    reached: set[str] = set()
    waiting = [function]
    while waiting:
        names = {node.id for node in source.reach(waiting.pop()) if isinstance(node, ast.Name)}
        new = {subject.spellings[name] for name in names & subject.spellings.keys()} - reached
        reached |= new
        waiting += new
    return reached


def _passes_enough(trial: Subject, checks: list[Check]) -> bool:
    room = (1 - _SHARE_TO_PASS) * sum(check.weight for check in checks)
    for check in checks:
        if attempt(trial, check, check.cases[0]).trouble:
            room -= check.weight
        if room < 0 or trial.hangs:
            return False
    return True
