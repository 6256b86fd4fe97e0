"""record: a person plays the reference, and what they type becomes a `[[run]]`."""

import math
import secrets
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from harness.batch import adding_runs, startup
from harness.batch.inputs import Input, seeded_draws, table_text, unused_title
from harness.cli.console import say, warn
from harness.cli.person import Person
from harness.errors import MachineError, UsageError
from harness.intake.program import Code
from harness.judge import spec as specs
from harness.judge.comparing.setup import padded
from harness.judge.endings import BadEnding
from harness.judge.spec import Spec
from harness.judge.subject import Conditions
from harness.runner.faults import MachineFault
from harness.runner.observation import END_OF_INPUT_KEY, Prompt, Run
from harness.runner.runner import Installation, Runner
from harness.runner.scenario import END_OF_INPUT, Reply, Scenario

_MOST_ENDS = 3  # of the input, in a row


def record(
    folder: str,
    args: Sequence[str],
    files: Sequence[Path],
    title: str | None,
    costs: float | None,
    item: str | None,
    seed: int | None,
) -> None:
    spec = specs.named(folder)
    adding_runs.require_editable(spec)
    item, placed = adding_runs.item_for(spec, item), adding_runs.placed_files(spec, files)
    titles = [table.title for table in spec.rubric.tables]
    if title is not None and (
        title != unused_title(title, titles) or not any(map(str.isalnum, title))
    ):
        raise UsageError("--title: say in a few words what is required, as no other table does.")
    if costs is not None and not 0 < costs < math.inf:
        raise UsageError(f"--costs: {costs:g} is not a price. Give more than 0.")
    draws = seeded_draws(secrets.randbelow(2**32) if seed is None else seed)
    given = Input(tuple(args), tuple(placed), draws if padded((), spec) else ())
    if sys.stdin.isatty():
        say("Recording. Ctrl-D ends the program's input, and Ctrl-C gives up.", "dim")
    try:
        run = _play(spec, given, placed, startup.conditions_for([spec], 0, None))
    except KeyboardInterrupt:
        say("\nNothing was recorded.")
        raise click.Abort from None
    given = _typed(given.taken_by(run), run)
    fails = run.ended_well and bool(run.ending.status)
    heading = {
        "item": item,
        "title": title or unused_title(given.title(fails), titles),
        "costs": costs or adding_runs.usual_cost(spec, item),
        "compare": ["status"] * fails,
    }
    adding_runs.add_run(spec, item, table := table_text(heading, given), placed)
    say(f"\nAdded to {spec.file}:\n\n{table}".rstrip())
    if item not in spec.rubric.marks:
        say(f"\n{item} is a new item under [marks]. Check what it is worth.")


def _play(spec: Spec, given: Input, files: dict[str, bytes], conditions: Conditions) -> Run:
    """Runs the reference, with a person answering its prompts."""
    person = Person()

    def answer(prompt: Prompt) -> str | Reply | None:
        if prompt.run.keys[-_MOST_ENDS:] == [END_OF_INPUT_KEY] * _MOST_ENDS:
            return None
        key = person(prompt)
        if key is not None and not sys.stdin.isatty():
            say(key)  # as a terminal would have
        return END_OF_INPUT if key in (None, END_OF_INPUT_KEY) else key

    scenario = Scenario(
        arguments=given.args,
        files={Path(name).name: data for name, data in files.items()},
        keys=answer,
        draws=padded(given.draws, spec),
    )
    code = Code.of_reference(spec.reference)
    installation = Installation(code, provided=spec.provided, data=spec.data)
    with closing(Runner(installation, conditions.sandbox)) as runner:
        try:
            run = runner.run(scenario)
        except MachineFault as fault:  # a person's game cannot be played again for them
            raise MachineError(str(fault)) from None
    if not _was_left_waiting(run):
        person.show(run)
    return run


def _was_left_waiting(run: Run) -> bool:
    """Whether the input ended, and the reference is not written for that."""
    error = run.ending.error
    return bool(error and error.is_a("EOFError") and run.keys[-1:] == [END_OF_INPUT_KEY])


def _typed(given: Input, run: Run) -> Input:
    """The input to record. Raises UsageError if this is no run to ask of students."""
    if _was_left_waiting(run) and len(given.keys) > 1:
        warn("The reference was still asking, so the run stops at that prompt.")
        return replace(given, keys=given.keys[:-1])
    if run.ended_well:
        return given
    if _was_left_waiting(run):
        problem = "The input ended before anything was typed."
    elif run.ending.kind == "stopped":
        problem = "The reference goes on asking after the input has ended."
    else:
        place = f" (line {run.ending.place.line})" if run.ending.place else ""
        problem = BadEnding(run, subject="The reference").message.removesuffix(".") + f"{place}."
    raise UsageError(f"{problem} Nothing was recorded.")
