"""The self-check page: a warm check beside grade.py, and then 200 uploads within a minute.

The load is bounded, and goes only to a server that this starts on 127.0.0.1.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.faults import class_of
from benchmarks.measure import ROOT, measure, megabytes, target
from benchmarks.selfcheck_server import Server, serving

_COMPARED, _UPLOADS, _SECONDS = 24, 200, 55
_Files = Mapping[str, bytes]


def main() -> None:
    for game in ("blackjack", "go_fish"):
        with serving(game) as server:
            _warm_checks(game, server)
            if game == "blackjack":
                _deadline_night(game, server)
    print(f"Load average: {os.getloadavg()[0]:.1f}")


def _warm_checks(game: str, server: Server) -> None:
    """The server has seen none of these files. Each is timed both ways in turn."""
    pairs = [(_checked(server, it), _graded(game, it)) for it in class_of(game, _COMPARED)]
    for kind, own in (("right", pairs[::2]), ("faulty", pairs[1::2]), ("all", pairs)):
        warm, cold = (median(each) for each in zip(*own, strict=True))
        print(f"{game}, {kind}: a warm check {warm:.2f} s, grade.py {cold:.2f} s")
        target("  as a share of grade.py's time", median(a / b for a, b in own), most=0.5)


def _checked(server: Server, files: _Files) -> float:
    start = time.perf_counter()
    if (status := server.post("check", files, Accept="application/json").status) != 200:
        sys.exit(f"A check failed with status {status}")
    return time.perf_counter() - start


def _graded(game: str, files: _Files) -> float:
    with tempfile.TemporaryDirectory() as name:
        for file, data in files.items():
            (path := Path(name, "work", file)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        options = ["--one", "--assignment", game, "--out", f"{name}/out"]
        return measure([sys.executable, ROOT / "grade.py", f"{name}/work", *options]).wall


def _deadline_night(game: str, server: Server) -> None:
    """A lab behind one address, each student in a browser of their own."""
    start = time.perf_counter()

    def upload(number: int, files: _Files) -> tuple[str, float]:
        time.sleep(max(0, start + number * _SECONDS / _UPLOADS - time.perf_counter()))
        cookie = server.get().headers["Set-Cookie"].partition(";")[0]
        sent = time.perf_counter()
        answer = server.post("check", files, Accept="application/json", Cookie=cookie)
        is_told = answer.status in (429, 503) and answer.headers["Retry-After"]
        outcome = "answered" if answer.status == 200 else "told to wait" if is_told else "failed"
        return outcome, time.perf_counter() - sent

    memory = []
    with ThreadPoolExecutor(_UPLOADS) as threads:
        futures = [threads.submit(upload, *it) for it in enumerate(class_of(game, _UPLOADS))]
        while not all(each.done() for each in futures):
            memory.append(megabytes(server.process.pid))
            time.sleep(1)
    results = [each.result() for each in futures]
    counts = Counter(outcome for outcome, _ in results)
    for outcome, count in counts.items():
        waits = [seconds for kind, seconds in results if kind == outcome]
        print(f"{count} {outcome}: median {median(waits):.2f} s, longest {max(waits):.2f} s")
    target(f"{_UPLOADS} uploads: neither answered nor told", counts["failed"], most=0)
    third = len(memory) // 3
    early, middle, late = (median(memory[n * third : (n + 1) * third]) for n in range(3))
    print(f"megabytes, by thirds: {early:.0f}, {middle:.0f}, {late:.0f}; most {max(memory):.0f}")
    target("  the last third as a multiple of the second", late / middle, most=1.1)


if __name__ == "__main__":
    main()
