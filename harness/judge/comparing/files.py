"""Compares the files that a run wrote with those that the reference wrote."""

import csv
import io
import json
from dataclasses import replace

from harness.judge.comparing.screens import Leniency, Turn, lines_of, paired_lines
from harness.judge.comparing.setup import Setup
from harness.judge.comparing.symptoms import Tally
from harness.judge.failure import Failure
from harness.judge.spec import Spec
from harness.runner.observation import Run
from harness.runner.values import same


def tally_files(
    tally: Tally, run: Run, model: Run, spec: Spec, setup: Setup, leniency: Leniency
) -> None:
    """A file that only the student wrote counts if the assignment names it."""
    leniency, given = replace(leniency, extra_lines=False, only=()), spec.data | dict(setup.files)
    typed = "\n".join([*setup.args, *setup.keys, *given, setup.code or ""])
    named = (name for name in run.files if spec.names_file(name) or name in typed)
    for name in sorted({*model.files, *named}):
        wanted, found = (it.files.get(name, given.get(name)) for it in (model, run))
        if wanted is None and found:
            problem = (
                "should have been removed" if name in given else "should not have been written"
            )
            tally.add(Failure(f"{name} {problem}.", cause="extra file"), is_particular=False)
        elif wanted is not None and found is None:
            problem = "was removed" if name in given else "was not written"
            tally.add(Failure(f"{name} {problem}.", cause="missing file"), is_particular=False)
        elif wanted is not None:
            _tally_contents(tally, name, wanted, found, leniency, shows_work=name in run.files)


def _tally_contents(
    tally: Tally, name: str, wanted: object, found: object, leniency: Leniency, shows_work: bool
) -> None:
    expected, actual = _text(wanted), _text(found)
    if wanted == found or _is_same_data(name, expected or "", actual or ""):
        tally.is_partly_right |= shows_work and bool(wanted)
    elif expected is None or actual is None:
        failure = Failure(f"{name} does not hold what it should.", cause=f"contents of {name}")
        tally.add(failure, is_particular=False)
    else:
        pairs = paired_lines(
            lines_of(Turn(expected), leniency), lines_of(Turn(actual), leniency), leniency
        )
        tally.add_lines(pairs, f"In the file {name},", shows_work=shows_work)


def _text(contents: object) -> str | None:
    try:
        text = contents.decode("utf-8-sig") if isinstance(contents, bytes) else "\0"
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text.replace("\r\n", "\n")


def _is_same_data(name: str, expected: str, actual: str) -> bool:
    """However it is quoted or laid out."""
    try:
        if name.lower().endswith(".csv") and expected:
            wanted, found = (list(csv.reader(io.StringIO(it))) for it in (expected, actual))
            return wanted == found
        return name.lower().endswith(".json") and same(json.loads(actual), json.loads(expected))
    except (ValueError, RecursionError, csv.Error):
        return False
