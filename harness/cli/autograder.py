"""What a Gradescope container runs, given the folder that holds source, submission and results."""

import json
import sys
import traceback
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness import phrases
from harness.batch import startup
from harness.errors import RefusedError, UsageError
from harness.files import write_whole
from harness.intake.submission import Contents
from harness.judge.grading import grade
from harness.judge.spec import Spec
from harness.judge.subject import Conditions
from harness.judge.suite import checks_of
from harness.judge.unmarked import unmarked
from harness.report import gradescope, next_step
from harness.results import Result
from harness.text import printable

_SUBMISSION = "submission"
_HELD = f"{phrases.HELD} {gradescope.PLACEHOLDER}"


def run(root: Path) -> None:
    """Writes results.json after each stage, so that the last one stands if the next fails."""

    def write(results: dict[str, Any]) -> None:
        write_whole(root / "results" / "results.json", json.dumps(results, indent=1).encode())

    write(gradescope.waiting(_HELD))
    try:
        for results in _stages(root):
            write(results)
    except (UsageError, RefusedError) as error:
        write(gradescope.waiting(f"{_HELD} {printable(str(error))}"))
    except Exception:
        traceback.print_exc()


def _stages(root: Path) -> Iterator[dict[str, Any]]:
    """The results without the hidden checks, if there are any, and then the whole results."""
    if not any((root / "submission").iterdir()):
        yield gradescope.waiting(f"{phrases.MISSING}\nWhat to do: {next_step.HAND_IN}")
        return
    assignment = str(root / "source/specs/assignment")
    reading, [spec] = startup.read(root / "submission", assignment, "one")
    conditions = startup.conditions_for([spec], 0, None, [root])
    layers, gaps = startup.probe(spec, conditions)
    print(f"Containment: {', '.join(layers)}.", *gaps)  # only staff see what is printed
    contents, hidden = reading.submissions[0].read(), _hidden_prices(spec, conditions.seed)
    [preview] = grade(_SUBMISSION, contents, [spec], replace(conditions, is_selfcheck=bool(hidden)))
    result = preview
    if hidden and preview.score is not None:
        unfinished = unmarked(_SUBMISSION, spec, "The marking did not finish.", "grader fault")
        yield gradescope.results(preview, unfinished, hidden)
        result = _with_hidden_checks(contents, spec, conditions)
    for reason in result.review:
        print(f"Review: {printable(reason)}")
    yield gradescope.results(preview, result, hidden)


def _hidden_prices(spec: Spec, seed: int) -> dict[str, float]:
    """For each item that has hidden checks, the sum of their prices."""
    prices = defaultdict[str, float](float)
    for check in checks_of(spec, seed):
        if check.hidden and not check.is_off:
            prices[check.item] += check.price
    return dict(prices)


def _with_hidden_checks(contents: Contents, spec: Spec, conditions: Conditions) -> Result:
    """The real result. An error holds it, since the message could give a hidden check away."""
    try:
        return grade(_SUBMISSION, contents, [spec], conditions)[0]
    except (UsageError, RefusedError) as error:
        hold = error.hold if isinstance(error, RefusedError) else "grader fault"
        return unmarked(_SUBMISSION, spec, str(error), hold)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
