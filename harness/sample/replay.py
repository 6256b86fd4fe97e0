"""Plays a sample's runs on the reference with some wording, and compares the two screens."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest

import msgspec

from harness.intake.program import Code
from harness.judge.adapting import adapted
from harness.judge.program import Program
from harness.judge.rubric import Loaded
from harness.judge.setting_ranges import with_settings_applied
from harness.judge.spec import Spec, read_source
from harness.judge.subject import Conditions, Subject
from harness.runner.observation import Call, Prompt, Run
from harness.runner.screen import on_screen
from harness.sample.lines import SampleLine, SampleRun, by_turn


def reworded(spec: Spec, changes: Mapping[str, str]) -> Loaded:
    """The rubric, with these messages changed."""
    rubric = msgspec.structs.replace(spec.rubric, wording={**spec.wording, **changes})
    return replace(spec.loaded, rubric=with_settings_applied(replace(spec.loaded, rubric=rubric)))


def replayed(
    spec: Spec, loaded: Loaded, runs: Sequence[SampleRun], conditions: Conditions
) -> list[Run]:
    """Plays each run's keys on the reference, as the rubric in `loaded` words it."""
    source = adapted(read_source(loaded, "reference", loaded.rubric.reference), loaded)
    code = Code.of_reference(source)
    with closing(Subject(spec, code, conditions)) as subject:
        return [
            Program(subject).run(
                keys=[it.key for it in run.lines if it.key], returns=run.returns, strict=False
            )
            for run in runs
        ]


def lines_of(run: Run) -> list[SampleLine]:
    """A run's screen as a sample's lines, without the blank ones."""
    lines, unfinished = [], ""
    for event in (it for it in run.events if not isinstance(it, Call)):
        *whole, unfinished = (unfinished + on_screen(event.text)).split("\n")
        lines += [SampleLine(0, it) for it in whole]
        if isinstance(event, Prompt):
            lines.append(SampleLine(0, unfinished, event.key))
            unfinished = ""
    return [it for it in (*lines, SampleLine(0, unfinished)) if it.shown]


def differences(sample: SampleRun, run: Run) -> Iterator[tuple[list[SampleLine], list[SampleLine]]]:
    """Each stretch of the sample that the reference does not print, and what it prints instead.

    The second has the number of the sample's line that it comes at.
    """
    sides = (sample.lines, lines_of(run))
    turns = ([[side[at] for at in it] for it in by_turn([it.key for it in side])] for side in sides)
    number = 0
    for theirs, ours in zip_longest(*turns, fillvalue=list[SampleLine]()):
        shown = [[it.shown for it in side] for side in (theirs, ours)]
        for _, a, b, c, d in SequenceMatcher(None, shown[0], shown[1], False).get_opcodes():
            number = theirs[min(a, len(theirs) - 1)].number if theirs else number
            is_past_the_end = not run.ended_well and a == len(theirs)
            if " ".join(shown[0][a:b]) != " ".join(shown[1][c:d]) and not is_past_the_end:
                yield theirs[a:b], [replace(it, number=number) for it in ours[c:d]]
