"""Whole runs of grade.py: beside the first release, and on large classes."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.faults import class_of
from benchmarks.measure import ROOT, Cost, measure, show, target, typical

_RELEASE = "19a8e07"
_CLASS, _SELF_CHECKS = 36, 8


def beside_the_release(jobs: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        trees = _unpack_release(Path(name, _RELEASE)), ROOT
        for game in ("blackjack", "go_fish"):
            submissions = _write_class(Path(name, game), game, _CLASS)
            alone = sorted(submissions.iterdir())[:_SELF_CHECKS]
            _in_turn(trees, alone[:1], jobs)  # so that Python has compiled both trees
            costs = _in_turn(trees, [submissions] * 2, jobs)
            label = f"{game}, each in a class"
            _compare(label, [typical(its).each_of(_CLASS) for its in costs], most=0.7)
            costs = _in_turn(trees, alone, jobs)
            _compare(f"{game}, a self-check", list(map(typical, costs)), most=0.6)


def large_classes(jobs: int) -> None:
    walls = []
    for size in (150, 1500):
        with tempfile.TemporaryDirectory() as name:
            submissions = _write_class(Path(name, "class"), "blackjack", size)
            cost = _grade(ROOT, submissions, jobs, memory=True)
        print(f"blackjack, a class of {size}: {cost.wall:.0f} s", flush=True)
        target("  megabytes, all processes together", cost.megabytes, most=300)
        walls.append(cost.wall)
    target("1,500 as a multiple of 150", walls[1] / walls[0], least=8.5, most=11.5)


def _in_turn(trees: tuple[Path, Path], paths: list[Path], jobs: int) -> list[list[Cost]]:
    """Each tree's costs. They take turns to go first, so that the machine's drift cancels."""
    costs: dict[Path, list[Cost]] = {tree: [] for tree in trees}
    for number, path in enumerate(paths):
        for tree in trees[::-1] if number % 2 else trees:
            costs[tree].append(_grade(tree, path, jobs))
    return list(costs.values())


def _compare(label: str, costs: list[Cost], most: float) -> None:
    released, today = costs
    show(f"{label}, {_RELEASE}", released)
    show(f"{label}, today", today)
    in_cpu = f"{today.cpu / released.cpu:.2f} in CPU time"
    target(f"  today's share ({in_cpu})", today.wall / released.wall, most=most)


def _unpack_release(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", _RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(f"This part needs a clone that has commit {_RELEASE}. {archive.stderr.decode()}")
    folder.mkdir()
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


def _write_class(folder: Path, game: str, size: int) -> Path:
    for number, files in enumerate(class_of(game, size)):
        for name, data in files.items():
            file = folder / f"student-{number:04}" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
    return folder


def _grade(tree: Path, path: Path, jobs: int, *, memory: bool = False) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        options = ["--out", f"{name}/results", "--jobs", str(jobs)]
        return measure([sys.executable, tree / "grade.py", path, *options], tree, memory=memory)
