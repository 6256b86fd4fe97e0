"""What one dialogue costs in Fairdeal, beside check50, plain pexpect and a bare fork."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import dialogues
from benchmarks.measure import Cost, measure, show, target, typical

_DIALOGUES = {"pexpect": 10, "floor": 400, "fairdeal": 400, "fairdeal-forking": 400}  # a worker
_CHECK50_DIALOGUES = 10
_REPEATS = range(3)


def compare(check50: Path, jobs: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        walls = {runner: cost.wall for runner, cost in _dialogues(Path(name), check50, jobs)}
    for runner in ("fairdeal", "fairdeal-forking"):
        target(f"{runner}: times faster than check50", walls["check50"] / walls[runner], least=50)
        target(f"{runner}: times the floor", walls[runner] / walls["floor"], most=2.5)


def _dialogues(folder: Path, check50: Path, jobs: int) -> Iterator[tuple[str, Cost]]:
    """What one more dialogue costs: a run of one for each worker is taken off as start-up."""
    program = folder / "program"
    dialogues.write_program(program)

    def play(runner: str, count: int) -> Cost:
        if runner != "check50":
            module = ["-m", "benchmarks.dialogues", runner, str(count), str(jobs)]
            return typical(measure([sys.executable, *module, program]) for _ in _REPEATS)
        dialogues.write_check50(checks := folder / f"checks-{count}", count)
        workers = {"CHECK50_WORKERS": str(jobs)}
        command: list[str | Path] = [check50, "--dev", checks, "-o", "json"]
        return typical(measure(command, program, workers) for _ in _REPEATS)

    for runner, each in {"check50": _CHECK50_DIALOGUES, **_DIALOGUES}.items():
        cost = play(runner, (each + 1) * jobs).beyond(play(runner, jobs)).each_of(each * jobs)
        show(f"{runner}, a dialogue", cost)
        yield runner, cost
