"""Prefetching runs on a spare core changes no result, and leaves nothing behind."""

import multiprocessing
import os
import sys
import tempfile
import time
from dataclasses import replace

import psutil
import pytest

from benchmarks.faults import PROGRAMS, files_in
from harness.judge import prefetching
from harness.judge.marking import Marker
from harness.judge.subject import close_references
from harness.runner.prefetched import Prefetched
from tests.support import conditions, graded, subject_for, write_spec

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a spare core")
SAMPLES = sorted(PROGRAMS.glob("*/faulty/*/"))[::5] + sorted(PROGRAMS.glob("*/right/*/"))[::13]
REFERENCE = "def half(n):\n    return n // 2\ndef quarter(n):\n    return half(half(n))\n"
CHECKS = """
@check("half", cases=range(40))
def halves(program, n):
    "Halves."
    program.expect("half", n, returns=n // 2)

@check("quarter", cases=range(40))
def quarters(program, n):
    "Quarters."
    print("from a check")
    program.expect("quarter", n, returns=n // 4)
"""


def with_a_spare_core():
    return replace(conditions(), spare_core=min(os.sched_getaffinity(0)))


@pytest.fixture
def spec(tmp_path):
    return write_spec(tmp_path / "spec", REFERENCE, CHECKS, ["half", "quarter"])


@pytest.fixture
def replays(monkeypatch):
    """Has the grader wait for the fork to do all that it can, at the start and after each fault.

    It gives the logs that the grader then finds.
    """
    found, idle_with = [], multiprocessing.Value("i", -1, lock=False)  # how many faults
    start, catch_up = prefetching._start, prefetching._Prefetcher._has_new_fault
    find, verdicts_on = Prefetched.find, Marker._verdicts_on

    def starting(*args):
        idle_with.value = -1
        return start(*args)

    def catching_up(prefetcher, *, wait):
        if wait:
            idle_with.value = len(prefetcher._subject.noted.faulty)
        return catch_up(prefetcher, wait=wait)

    def waiting(marker, *args):
        subject = marker.subject
        while subject.runner.prefetched and idle_with.value < len(subject.noted.faulty):
            find(subject.runner.prefetched, b"")  # or the socket would fill up
            time.sleep(0.005)
        return verdicts_on(marker, *args)

    def finding(prefetched, key):
        found.extend(filter(None, [log := find(prefetched, key)]))
        return log

    monkeypatch.setattr(prefetching, "_NICENESS", 0)  # other tests keep the cores busy
    monkeypatch.setattr(prefetching, "_start", starting)
    monkeypatch.setattr(prefetching._Prefetcher, "_has_new_fault", catching_up)
    monkeypatch.setattr(Marker, "_verdicts_on", waiting)
    monkeypatch.setattr(Prefetched, "find", finding)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("folder", SAMPLES, ids=lambda it: f"{it.parts[-3]}-{it.name}")
def test_a_sample_programs_result_is_the_same(folder, replays):
    game, files = folder.parts[-3], files_in(folder)
    assert graded(game, files, with_a_spare_core()) == graded(game, files)
    assert replays


def test_every_run_of_a_right_program_can_be_replayed(spec, replays, capfd):
    assert graded(spec, REFERENCE, with_a_spare_core()).score == 4
    assert len(replays) == 80
    assert capfd.readouterr().out.count("from a check") == 40


def test_a_fault_has_the_runs_with_its_stand_in_prefetched(spec, replays):
    source = REFERENCE.replace("n // 2", "n // 3")
    result = graded(spec, source, with_a_spare_core())
    assert (result.score, result) == (2, graded(spec, source))
    assert sum(any(event is None for _, event in log.events) for log in replays) > 30


def test_a_check_that_raises_out_of_its_turn_does_not_stop_the_others(tmp_path, replays):
    last = """
@check("quarter")
def counts_on_the_others(program):
    "Raises unless half has been judged."
    program.is_faulty("half") or 1 / 0
"""
    spec = write_spec(tmp_path, REFERENCE, CHECKS + last, ["half", "quarter"])
    with subject_for(REFERENCE.replace("n // 2", "n // 3"), spec, with_a_spare_core()) as subject:
        Marker(subject).judge_all()
    assert len(replays) > 30


def test_a_hang_in_the_fork_is_ended_with_it(spec, monkeypatch):
    """The grader stops at the first case of `quarter`, and only the fork reaches the last."""
    source = REFERENCE.replace("return half(half(n))", "return sum(range(10**11 * (n == 39))) - 1")
    close_references()
    graded(spec, REFERENCE)  # so that the launcher is there already
    before = psutil.Process().children(recursive=True)
    monkeypatch.setattr(tempfile, "tempdir", tempfile.mkdtemp())
    os.chmod(tempfile.tempdir, 0o711)
    assert graded(spec, source, with_a_spare_core()).score == 2
    assert {*psutil.Process().children(recursive=True)} <= {*before}
    os.rmdir(tempfile.tempdir)  # which has to be empty


@pytest.mark.parametrize("broken", [(os, "fork"), (prefetching._Prefetcher, "run")])
def test_the_grader_does_without_a_fork_that_fails(spec, monkeypatch, broken):
    def fail(*_):
        raise OSError("no more processes")

    monkeypatch.setattr(*broken, fail)
    assert graded(spec, REFERENCE, with_a_spare_core()).score == 4
