import threading
from types import SimpleNamespace

import pytest

from harness.errors import RefusedError
from harness.judge import grading, subject
from harness.runner.floor import Floor
from tests.support import CHANGE, RIGHT, explanations, graded, lost

STUCK = b"sum(range(10**11))"


@pytest.fixture
def runs(monkeypatch):
    """Whether each run that reached its time limit was alone. The limits are cut short."""
    seen = SimpleNamespace(timed_out=[])
    plain = subject.Runner.run

    def run(runner, scenario, cast, seconds):
        result = plain(runner, scenario, cast, seconds)
        seen.timed_out += [seconds >= 0.3] if result.ending.kind == "timed out" else []
        return result

    monkeypatch.setattr(subject.Runner, "run", run)
    monkeypatch.setattr(subject, "_LIMITS", (0.1, 2))
    return seen


def test_a_slow_run_costs_nothing_once_it_passes_alone(runs):
    slow = b"import select\n" + RIGHT.replace(
        b"    if amount ==",
        b"    if amount == 0: select.select([], [], [], 0.25)\n    if amount ==",
    )
    assert graded(CHANGE, slow).score == 20
    assert runs.timed_out and not any(runs.timed_out)


def test_a_hang_inside_one_built_in_call_costs_its_function_and_names_the_line(runs):
    result = graded(CHANGE, RIGHT.replace(b"    result = []", b"    result = " + STUCK))
    assert lost(result) == {"make_change"}
    assert {(it.message.split(" ", 1)[1], it.place.line) for it in explanations(result)} == {
        ("was still running at the time limit.", 2)
    }
    assert runs.timed_out[:2] == [False, True]
    assert sum(runs.timed_out) <= 4


def test_a_hang_at_the_top_level_leaves_the_functions_gradable(runs):
    assert lost(graded(CHANGE, STUCK + b"\n" + RIGHT)) == {"program"}


def test_being_alone_waits_for_the_others(tmp_path):
    order, floor = [], Floor(tmp_path)

    def alone():
        with floor.taken(alone=True):
            order.append("alone")

    with floor.taken(alone=False), floor.taken(alone=False):
        waiter = threading.Thread(target=alone)
        waiter.start()
        waiter.join(0.1)
        order.append("together")
    waiter.join()
    assert order == ["together", "alone"]


def test_a_program_that_is_slow_throughout_is_refused_and_not_marked(monkeypatch):
    monkeypatch.setattr(grading, "SECONDS_FOR_A_PROGRAM", 0)
    with pytest.raises(RefusedError, match="too slow to grade"):
        graded(CHANGE, RIGHT)
