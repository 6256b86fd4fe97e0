"""Where a grading's time goes: into each kind of run, and outside the runs."""

import gc
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from unittest.mock import patch

from benchmarks.faults import class_of
from harness.batch import startup
from harness.intake.submission import Contents
from harness.judge import spec as specs
from harness.judge.grading import grade
from harness.runner.child.orders import Each, Script
from harness.runner.cores import on_one_core
from harness.runner.observation import Run
from harness.runner.runner import Runner
from harness.runner.scenario import Scenario

_CLASS = 36
_KINDS = ("whole programs", "single calls", "batches of calls", "new processes", "with stand-ins")


def main() -> None:
    gc.set_threshold(50_000, 5, 5)  # as the command does
    for game in ("blackjack", "go_fish"):
        submissions = list(class_of(game, _CLASS))
        _totals(game, submissions[:1])  # the reference's runs, which a class shares
        for name, group in (("right", submissions[::2]), ("one fault", submissions[1::2])):
            each = {key: total / len(group) for key, total in _totals(game, group).items()}
            print(f"{game}, {name}: {each['ms']:.0f} ms, {each['own ms']:.0f} of them the grader's")
            print(f"  {each['calls']:.0f} watched calls and {each['prompts']:.0f} prompts")
            for kind in (it for it in _KINDS if it in each):
                print(f"  {kind:<20}{each[f'{kind} ms']:>6.0f} ms{each[kind]:>6.0f} runs")
            in_runs = sum(each.get(f"{kind} ms", 0) for kind in _KINDS)
            print(f"  {'outside the runs':<20}{each['ms'] - in_runs:>6.0f} ms", flush=True)


def _totals(game: str, submissions: Iterable[Mapping[str, bytes]]) -> dict[str, float]:
    spec, totals, plain_run = specs.named(game), defaultdict[str, float](float), Runner.run
    conditions = startup.conditions_for([spec], 0, None)

    def timed(runner: Runner, scenario: Scenario) -> Run:
        start, run = time.perf_counter(), plain_run(runner, scenario)
        kind = _kind_of(scenario, run)
        totals[f"{kind} ms"] += 1000 * (time.perf_counter() - start)
        for name, count in ((kind, 1), ("calls", len(run.calls)), ("prompts", len(run.prompts))):
            totals[name] += count
        return run

    start, own_start = time.perf_counter(), time.process_time()
    with on_one_core(), patch.object(Runner, "run", timed):
        for files in submissions:
            grade("timed", Contents(files=dict(files)), [spec], conditions)
    wall, own = time.perf_counter() - start, time.process_time() - own_start
    return {**totals, "ms": 1000 * wall, "own ms": 1000 * own}


def _kind_of(scenario: Scenario, run: Run) -> str:
    if scenario.stand_ins:
        return "with stand-ins"
    if run.is_fresh:
        return "new processes"
    kinds: dict[type, str] = {Script: "whole programs", Each: "batches of calls"}
    return kinds.get(type(scenario.steps[0]), "single calls")
