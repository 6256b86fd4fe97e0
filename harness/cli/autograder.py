"""What a Gradescope container runs, given the folder that holds source, submission and results."""

import json
import sys
import traceback
from pathlib import Path
from typing import Any

from harness import phrases
from harness.batch import startup
from harness.errors import RefusedError, UsageError
from harness.files import write_whole
from harness.judge.grading import grade
from harness.report import gradescope, next_step
from harness.text import printable


def run(root: Path) -> None:
    def write(results: dict[str, Any]) -> None:
        write_whole(root / "results" / "results.json", json.dumps(results, indent=1).encode())

    held = f"{phrases.HELD} {gradescope.PLACEHOLDER}"
    write(gradescope.waiting(held))  # it stands if anything below fails
    try:
        write(_graded(root))
    except (UsageError, RefusedError) as error:
        write(gradescope.waiting(f"{held} {printable(str(error))}"))
    except Exception:
        traceback.print_exc()


def _graded(root: Path) -> dict[str, Any]:
    if not any((root / "submission").iterdir()):
        return gradescope.waiting(f"{phrases.MISSING}\nWhat to do: {next_step.HAND_IN}")
    reading, specs = startup.read(root / "submission", str(root / "source/specs/assignment"), "one")
    conditions = startup.conditions_for(specs, 0, None, [root])
    layers, gaps = startup.probe(specs[0], conditions)
    [result] = grade("submission", reading.submissions[0].read(), specs, conditions)
    # Only staff see what is printed.
    print(f"Containment: {', '.join(layers)}.", *gaps)
    for reason in result.review:
        print(f"Review: {printable(reason)}")
    return gradescope.results(result)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
