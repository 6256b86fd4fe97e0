"""Picks the runs from which a finding can be played: the student's, and the reference's like it.

The reference repeats a run of its own where it can. A call to a student's function may hold objects
which that program made, and those must never reach the reference's process.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from harness.judge.attempts import Attempt, attempt
from harness.judge.checks import Check
from harness.judge.explain import counterpart, reference_run, shown_in
from harness.judge.recording import Recording
from harness.judge.subject import Subject, reference_of
from harness.runner import scenario as steps
from harness.runner.child import orders
from harness.runner.observation import Call, Prompt, Run
from harness.runner.scenario import Script
from harness.runner.values import same

_WORDS_COMPARED = 200


@dataclass(frozen=True)
class Example:
    """The recorded runs that a student can play side by side on the self-check page."""

    model: Recording
    yours: Recording | None = None  # without it, the student's program is given the model's run
    part: range | None = None  # the student's prompts, if the model's run is just one of its calls


def example_of(subject: Subject, check: Check, decided: Attempt) -> Example | None:
    """The run that the report shows. None if there is none, as for a check of the source."""
    decided = decided.as_handed_in or decided
    seen = shown_in(decided)
    run = seen.run if isinstance(seen, Call) else seen
    if not (seen and run and (yours := subject.recordings.get(run))):
        return None
    reference = reference_of(subject.spec, subject.conditions)
    if decided.failure and decided.failure.reference:
        theirs = list(filter(None, [reference_run(subject, check, decided, seen)]))
    else:
        runs = attempt(reference, check, decided.case).runs
        same = counterpart(run, runs)
        theirs = [same] if same else [each for each in reversed(runs) if each.label == run.label]
    recorded = {it: reference.recordings[it] for it in theirs if it in reference.recordings}
    if not recorded:
        return _the_same_call(yours)
    model = max(recorded, key=lambda it: _likeness(yours, recorded[it]))
    example = Example(recorded[model], yours)
    if not _can_be_played(yours):
        return _one_call_of_the_batch(example, run, model)
    if isinstance(seen, Call) and seen.inside and model.label.startswith(f"{seen.name}("):
        first = sum(prompt.position < seen.position for prompt in run.prompts)
        inside = sum(isinstance(event, Prompt) for event in seen.events)
        return replace(example, part=range(first, first + inside))
    return example


def sample_of(subject: Subject, checks: Iterable[Check]) -> Example | None:
    """The reference's run under the first of these checks that makes one."""
    reference = reference_of(subject.spec, subject.conditions)
    for check in checks:
        for run in reversed(attempt(reference, check, check.cases[0]).runs):
            if _can_be_played(reference.recordings[run]):
                return Example(reference.recordings[run])
    return None


def _can_be_played(recording: Recording) -> bool:
    return not isinstance(recording.scenario.steps[0], orders.Each | orders.Inspect)


def _likeness(one: Recording, other: Recording) -> float:
    """How alike the inputs of two runs are, from 0 to 1.

    A check may make many runs, and need not make the same ones of every program.
    """

    def words(it: Recording) -> list[str]:
        given = it.scenario.seed, it.scenario.arguments, it.replies, it.scenario.first, it.after
        return re.findall(r"\w+", repr(given))[:_WORDS_COMPARED]

    return SequenceMatcher(None, words(one), words(other), autojunk=False).ratio()


def _plain_data(packed: bytes) -> list[Any] | None:
    """Unpacks a call's arguments. None if they hold an object of the program's own class."""
    try:
        return list(orders.read(packed))
    except KeyError:  # it names a class
        return None


def _the_same_call(yours: Recording) -> Example | None:
    """An example that gives the reference the student's own run.

    For a call that the check makes only of a program that has gone wrong.
    """
    step = yours.scenario.steps[0]
    if isinstance(step, Script):
        return Example(yours, yours)
    if not isinstance(step, orders.Call) or _plain_data(step.args) is None:
        return None
    scenario = replace(yours.scenario, steps=[step._replace(passed=None)])
    return Example(replace(yours, scenario=scenario), yours)


def _one_call_of_the_batch(example: Example, run: Run, model: Run) -> Example | None:
    """An example of the first call in a batch that gave a wrong value."""
    assert example.yours
    [batch, *_], [theirs, *_] = example.yours.scenario.steps, example.model.scenario.steps
    if not isinstance(batch, orders.Each) or batch != theirs:
        return None
    results = zip(_plain_data(batch.calls) or (), run.values, model.values, strict=False)
    if (args := next((it for it, *pair in results if not same(*pair)), None)) is None:
        return None

    def alone(recording: Recording) -> Recording:
        label = f"{batch.function}({', '.join(map(repr, args))})"
        call = replace(recording.scenario, steps=[steps.call(batch.function, *args)], label=label)
        return replace(recording, scenario=call)

    return Example(alone(example.model), alone(example.yours))
