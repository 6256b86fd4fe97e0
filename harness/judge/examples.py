"""Picks the runs from which a finding can be played: the student's, and the reference's like it.

The reference only ever repeats its own runs. What was sent to a student's program may hold objects
which that program made, and those must not reach the reference's process.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from harness.judge.attempts import Attempt, attempt
from harness.judge.checks import Check
from harness.judge.explain import reference_run, run_under_the_same_check, shown_in
from harness.judge.recording import Recording
from harness.judge.subject import Subject, reference_of
from harness.runner import scenario as steps
from harness.runner.child import orders
from harness.runner.observation import Call, Prompt, Run
from harness.runner.values import same


@dataclass(frozen=True)
class Example:
    model: Recording
    yours: Recording | None = None  # without it, the student's program is given the model's run
    part: range | None = None  # the student's prompts, if the model's run is just one of its calls


def example_of(subject: Subject, check: Check, decided: Attempt) -> Example | None:
    """The run that the report shows. None if there is none, as for a check of the source."""
    decided = decided.as_handed_in or decided
    seen = shown_in(decided)
    run = seen.run if isinstance(seen, Call) else seen
    if not (seen and run and run in subject.recordings):
        return None
    model = reference_run(subject, check, decided, seen)
    model = model or run_under_the_same_check(subject, check, decided, run)
    recordings = reference_of(subject.spec, subject.conditions).recordings
    if model is None or model not in recordings:
        return None
    example = Example(recordings[model], subject.recordings[run])
    if not _can_be_played(subject.recordings[run]):
        return _one_call_of_the_batch(example, run, model)
    if isinstance(seen, Call) and seen.inside and model.label.startswith(f"{seen.name}("):
        first = sum(prompt.position < seen.position for prompt in run.prompts)
        inside = sum(isinstance(event, Prompt) for event in seen.events)
        return replace(example, part=range(first, first + inside))
    return example if _can_be_played(example.model) else None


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


def _one_call_of_the_batch(example: Example, run: Run, model: Run) -> Example | None:
    """The first that gave another value than the reference's."""
    assert example.yours
    [batch, *_], [theirs, *_] = example.yours.scenario.steps, example.model.scenario.steps
    if not isinstance(batch, orders.Each) or batch != theirs:
        return None
    try:
        calls = orders.read(batch.calls)
    except KeyError:  # its arguments are more than plain data
        return None
    results = zip(calls, run.values, model.values, strict=False)
    if (args := next((it for it, *pair in results if not same(*pair)), None)) is None:
        return None

    def alone(recording: Recording) -> Recording:
        label = f"{batch.function}({', '.join(map(repr, args))})"
        call = replace(recording.scenario, steps=[steps.call(batch.function, *args)], label=label)
        return replace(recording, scenario=call)

    return Example(alone(example.model), alone(example.yours))
