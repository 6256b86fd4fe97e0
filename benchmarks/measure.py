"""Wall time, processor time and memory of a command and all that it starts."""

import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

ROOT = Path(__file__).resolve().parents[1]
# As on a user's machine, where Python keeps what it has compiled.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float = 0  # the most that all its processes held at once, shared pages counted once

    def beyond(self, start_up: "Cost") -> "Cost":
        return Cost(self.wall - start_up.wall, self.cpu - start_up.cpu)

    def each_of(self, count: int) -> "Cost":
        return Cost(self.wall / count, self.cpu / count, self.megabytes)


def measure(
    command: Sequence[str | Path],
    folder: Path = ROOT,
    extra: Mapping[str, str] | None = None,
    *,
    memory: bool = False,
) -> Cost:
    environment = {name: it for name, it in os.environ.items() if name not in _UNSET}
    _adopt_orphans()
    others = set(psutil.Process().children(recursive=True))
    before, start, most = os.times(), time.perf_counter(), 0.0
    with subprocess.Popen(
        command, cwd=folder, env={**environment, **(extra or {})}, stdout=subprocess.DEVNULL
    ) as process:
        while memory and sys.platform == "linux" and process.poll() is None:
            most = max(most, megabytes(process.pid))
            time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed with status {process.returncode}")
    wall = time.perf_counter() - start
    _wait_for_orphans(but=others)
    return Cost(wall, sum(os.times()[2:4]) - sum(before[2:4]), most)


def _adopt_orphans() -> None:
    """A process's time is counted only if its parent waits for it, and some outlive theirs."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _wait_for_orphans(but: set[psutil.Process]) -> None:
    while orphans := set(psutil.Process().children()) - but:
        if psutil.wait_procs(orphans, timeout=10)[1]:
            sys.exit("The command left a process running.")


def typical(measured: Iterable[Cost]) -> Cost:
    costs = list(measured)
    return Cost(median(it.wall for it in costs), median(it.cpu for it in costs))


def show(label: str, cost: Cost) -> None:
    print(f"{label:<44}{cost.wall * 1000:>9.1f} ms wall{cost.cpu * 1000:>9.1f} ms CPU", flush=True)


def target(label: str, figure: float, least: float = 0, most: float = float("inf")) -> None:
    bounds = [f"at least {least:g}"] * bool(least) + [f"at most {most:g}"] * (most < float("inf"))
    verdict = "met" if least <= figure <= most else "MISSED"
    print(f"{label:<44}{figure:>9.2f}   {verdict}: {' and '.join(bounds)}", flush=True)


def megabytes(pid: int) -> float:
    try:
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
    return own + sum(megabytes(int(child)) for child in children)
