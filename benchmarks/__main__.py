"""Runs the benchmarks that are named, or all of them, and prints each figure beside its target."""

import argparse
import os
import platform
from collections.abc import Callable
from pathlib import Path

from benchmarks import desk, gradings, runners, selfcheck, shares
from benchmarks.measure import ROOT
from harness.runner.cores import cores


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "released": lambda: gradings.beside_the_release(options.jobs),
        "shares": shares.main,
        "dialogues": lambda: runners.compare(options.check50.absolute(), options.jobs),
        "selfcheck": selfcheck.main,
        "desk": desk.main,
        "scale": lambda: gradings.large_classes(options.jobs),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"one of {', '.join(parts)}")
    parser.add_argument("--quick", action="store_true", help="leave out scale, the long part")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--check50", type=Path, default=ROOT / ".venv/check50/bin/check50")
    options = parser.parse_args()
    for unknown in (it for it in options.parts if it not in parts):
        parser.error(f"there is no part called {unknown}. Choose from {', '.join(parts)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {options.jobs} workers")
    for name in options.parts or parts:
        if not (options.quick and name == "scale"):
            print(f"\n== {name} (load average {os.getloadavg()[0]:.1f})", flush=True)
            parts[name]()


main()
