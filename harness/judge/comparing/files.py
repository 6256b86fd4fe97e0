"""Compares the files that a run wrote with those that the reference wrote."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace

from harness.judge.comparing.screens import Leniency, Turn, lines_of, paired_lines
from harness.judge.comparing.symptoms import Tally
from harness.judge.failure import Failure
from harness.runner.observation import Run
from harness.runner.values import same


def tally_files(
    tally: Tally,
    run: Run,
    model: Run,
    given: Mapping[str, bytes],
    is_named: Callable[[str], bool],
    rules: Leniency,
) -> None:
    """A file that only the student wrote counts if it `is_named` by the assignment."""
    rules = replace(rules, extra_lines=False, only=())
    for name in sorted({*model.files, *filter(is_named, run.files)}):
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
            _tally_contents(tally, name, wanted, found, rules, shows_work=name in run.files)


def _tally_contents(
    tally: Tally, name: str, wanted: object, found: object, rules: Leniency, shows_work: bool
) -> None:
    expected, actual = _text(wanted), _text(found)
    if wanted == found or (name.endswith(".json") and _is_same_json(expected, actual)):
        tally.is_partly_right |= shows_work and bool(wanted)
    elif expected is None or actual is None:
        failure = Failure(f"{name} does not hold what it should.", cause=f"contents of {name}")
        tally.add(failure, is_particular=False)
    else:
        pairs = paired_lines(lines_of(Turn(expected), rules), lines_of(Turn(actual), rules), rules)
        tally.add_lines(pairs, f"In the file {name},", shows_work=shows_work)


def _text(contents: object) -> str | None:
    try:
        text = contents.decode("utf-8-sig") if isinstance(contents, bytes) else "\0"
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text.replace("\r\n", "\n")


def _is_same_json(expected: str | None, actual: str | None) -> bool:
    try:
        return same(json.loads(actual or ""), json.loads(expected or ""))
    except (ValueError, RecursionError):
        return False
