"""A run that is replayed from its log is the run that the program would have made."""

import socket
import sys
from contextlib import closing, contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.runner import cores
from harness.runner.faults import WrongAssumption, retried
from harness.runner.prefetched import Prefetched
from harness.runner.scenario import END_OF_INPUT, Budget, Reply, Scenario, typing
from harness.runner.spare_runner import NotPrefetchable, SpareRunner
from tests.support import runner_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a spare core")
TURNS = """
import os, random
total = 0
print(os.getcwd(), object(), random.random())
for turn in range(4):
    typed = input(f"Turn {turn}: ")
    print(repr(typed), total)
    if typed == "save":
        open("saved.txt", "w").write(str(turn))
    if typed == "signal":
        os.kill(os.getpid(), 0)
    while typed == "hang":
        total += 1
"""
ANSWERS = st.sampled_from(["", "", "", "x", "save", END_OF_INPUT, Reply(state={"total": 5})])


@contextmanager
def runners():
    """The grader's, and a spare one that sends to it."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with ours, theirs, runner_for(TURNS) as runner, closing(SpareRunner(runner)) as spare:
        runner.prefetched, spare.prefetched = Prefetched(ours), Prefetched(theirs)
        yield runner, spare


def play(runner, keys, **more):
    given = {"fresh": False, "budget": Budget(seconds=0.2), **more}
    run = runner.run(Scenario(keys=typing(keys), **given))
    return run.screen, run.keys, run.ending, run.files


def has_run_the_program(runner):
    return bool(runner._servers)


@settings(max_examples=40)
@given(st.lists(ANSWERS, max_size=5), st.lists(ANSWERS, max_size=2), st.integers(0, 5))
def test_whatever_was_prefetched_the_run_is_that_of_a_fresh_process(keys, others, shared):
    with runners() as (runner, spare):
        retried(lambda: play(spare, keys[:shared] + others))
        assert retried(lambda: play(runner, keys)) == play(runner, keys, fresh=True)


@pytest.mark.parametrize("keys", [["a", "b", "c", "d"], ["save"], [""] * 4, [END_OF_INPUT]])
def test_the_same_answers_need_no_process(keys):
    with runners() as (runner, spare):
        assert play(spare, keys) == play(runner, keys)
        assert not has_run_the_program(runner)


def test_a_log_with_other_answers_is_tried_only_once():
    with runners() as (runner, spare):
        play(spare, ["a", "b"])
        with pytest.raises(WrongAssumption):
            play(runner, ["a", "z"])
        assert "'z'" in play(runner, ["a", "z"])[0]


@pytest.mark.parametrize(
    "other", [{"seed": 1}, {"files": {"a": b""}}, {"purpose": "another case"}, {"fresh": True}]
)
def test_a_log_serves_only_its_own_scenario(other):
    with runners() as (runner, spare):
        play(spare, ["a"])
        play(runner, ["a"], **other)
        assert has_run_the_program(runner)


@pytest.mark.parametrize("key", ["signal", "hang"])
def test_a_run_that_is_denied_something_or_hangs_is_made_again(key):
    with runners() as (runner, spare):
        play(spare, [key])
        play(runner, [key])
        assert has_run_the_program(runner)


def test_a_fresh_run_is_never_prefetched():
    with runners() as (_, spare), pytest.raises(NotPrefetchable):
        play(spare, ["a"], fresh=True)


@pytest.mark.parametrize(
    ("running", "allowed", "spare"), [(1, {4, 6}, 4), (8, {4, 6}, None), (1, {6}, None)]
)
def test_a_core_is_spare_only_if_it_is_allowed_and_one_is_idle(
    monkeypatch, running, allowed, spare
):
    monkeypatch.setattr(cores.Path, "read_text", lambda _: f"0.52 0.58 0.59 {running}/412 9000\n")
    monkeypatch.setattr(cores.os, "cpu_count", lambda: 8)
    monkeypatch.setattr(cores.os, "sched_getaffinity", lambda _: allowed)
    monkeypatch.setattr(cores, "_first_core", lambda: 6)
    assert cores.spare_core() == spare
