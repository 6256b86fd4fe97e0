"""Fairdeal beside check50, plain pexpect and a bare fork, and then on whole classes."""

import argparse
import itertools
import platform
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import dialogues, selfcheck
from benchmarks.faults import class_of
from benchmarks.measure import ROOT, Cost, measure, target, typical
from harness.batch.pool import cores

_DIALOGUES = {"pexpect": 10, "floor": 400, "fairdeal": 400, "fairdeal-forking": 400}  # a worker
_CHECK50_DIALOGUES = 10
_CLASS, _SELF_CHECKS, _REPEATS = 48, 15, range(3)
_OUTS = itertools.count()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("check50", type=Path, help="the check50 command, in its own environment")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--quick", action="store_true", help="leave out the class of 1,500")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {options.jobs} workers")
    with tempfile.TemporaryDirectory() as name:
        folder, jobs = Path(name), options.jobs
        costs = dict(_dialogues(folder, options.check50.absolute(), jobs))
        check50, floor = costs["check50"].wall, costs["floor"].wall
        for runner in ("fairdeal", "fairdeal-forking"):
            target(f"{runner}: times faster than check50", check50 / costs[runner].wall, least=50)
            target(f"{runner}: times the floor", costs[runner].wall / floor, most=2.5)
        for game, most in (("blackjack", 2), ("go_fish", 4)):
            submissions = _write_class(folder / game, game, _CLASS)
            cost = typical(_grade(submissions, jobs) for _ in _REPEATS).each_of(_CLASS)
            _show(f"{game}, a submission in a class", cost)
            target("  in check50 dialogues", cost.wall / check50, most=most)
            alone = sorted(submissions.iterdir())[:_SELF_CHECKS]
            cost = typical(_grade(each, jobs) for each in alone)
            _show(f"{game}, a self-check", cost)
            target("  in check50 dialogues", cost.wall / check50, most=5)
        selfcheck.main()
        if not options.quick:
            _scale(folder, jobs)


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
        _show(f"{runner}, a dialogue", cost)
        yield runner, cost


def _scale(folder: Path, jobs: int) -> None:
    walls = []
    for size in (150, 1500):
        cost = _grade(_write_class(folder / str(size), "blackjack", size), jobs, memory=True)
        print(f"blackjack, a class of {size}: {cost.wall:.0f} s", flush=True)
        target("  megabytes, all processes together", cost.megabytes, most=300)
        walls.append(cost.wall)
    target("1,500 as a multiple of 150", walls[1] / walls[0], least=8.5, most=11.5)


def _write_class(folder: Path, game: str, size: int) -> Path:
    for number, files in enumerate(class_of(game, size)):
        for name, data in files.items():
            file = folder / f"student-{number:04}" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
    return folder


def _grade(path: Path, jobs: int, *, memory: bool = False) -> Cost:
    out = next(it for it in path.parents if it.parent == Path(tempfile.gettempdir()))
    options = ["--out", str(out / f"out-{next(_OUTS)}"), "--jobs", str(jobs)]
    return measure([sys.executable, ROOT / "grade.py", path, *options], memory=memory)


def _show(label: str, cost: Cost) -> None:
    print(f"{label:<44}{cost.wall * 1000:>9.1f} ms wall{cost.cpu * 1000:>9.1f} ms CPU", flush=True)


main()
