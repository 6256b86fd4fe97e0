"""The quick budget is only a suspicion, and what is blamed is the code that kept running."""

from dataclasses import replace

import pytest

from harness.errors import RefusedError
from harness.results import Place
from harness.runner.scenario import Budget, Scenario, each
from tests.support import CHANGE, RIGHT, explanations, graded, hurried, lost, runner_for, write_spec

SHORT = hurried().budget


def run(source, budget=SHORT, **scenario):
    with runner_for(source) as runner:
        return runner.run(Scenario(budget=budget, **scenario))


@pytest.mark.parametrize(
    "source",
    [
        "n = 0\nwhile n < 3_000_000: n += 1",
        "for n in range(100_000): print('line', n)",
        "def make_change(n): return n < 2 or make_change(n - 1) + make_change(n - 2)\n"
        "make_change(27)",
        "import select\nselect.select([], [], [], 0.7)",
    ],
)
def test_long_work_that_ends_is_allowed(source):
    seen = run(source, Budget())
    assert (seen.ending.kind, seen.confirmed) == ("finished", {})


# None comes back to the same state, so none can be proved endless.
HANGS = [
    ("x = 1\nwhile True:\n while x % 1000: x += 1\n x += 1", "endless", 2),
    ("def f(x):\n while True: x += 1\nwhile True:\n f(0)", "endless", 2),
    ("import time\nwhile True: time.sleep(1)", "endless", 2),
    ("x = []\nwhile True: x.append(' ' * 500 + str(x[:0]))", "endless", 2),
    ("x = 0\nfor n in range(10**12): x += 1", "timed out", 2),
    ("x = 0\ndef f(n):\n return n < 2 or f(n - 1) + f(n - 2)\nwhile True: f(90)", "timed out", 2),
    ("x = 0\nwhile True: print('spam'); x += 1", "flooded", 2),
    ("x = 0\nsum(range(10**12))", "timed out", 2),
    ("import threading\nthreading.Event().wait()", "timed out", 2),
]


@pytest.mark.parametrize(("source", "kind", "line"), HANGS)
@pytest.mark.slow
def test_a_hang_is_confirmed_once_and_then_presumed_with_the_same_result(source, kind, line):
    first = run(source)
    # With this much time, only the earlier confirmation can stop it before the test's own limit.
    patient = SHORT._replace(seconds=110, blocked_seconds=110, output_bytes=2**25)
    later = run(source, patient._replace(confirmed=tuple(first.confirmed.items())))
    assert first.confirmed == {("program.py", line): kind}
    assert (first.presumed, later.presumed, later.confirmed) == (False, True, {})
    assert (first.ending.kind, first.ending.place) == (kind, Place("program.py", line))
    assert (later.ending, later.output) == (first.ending, first.output)


def test_a_confirmed_loop_may_still_run_often_and_beside_other_long_work():
    source = """def count(n):
    while n != 0: n -= 1
for _ in range(30): count(100_000)
n = 0
while n < 3_000_000: n += 1
"""
    budget = Budget(confirmed=((("program.py", 2), "endless"),))
    assert run(source, budget).ending.kind == "finished"


def test_an_endless_call_in_a_batch_spoils_no_other():
    source = "def f(n):\n while n != 0: n -= 1\n return n"
    values = run(source, steps=[each("f", [(-1,), (-2,), (300,), (10**6,)])]).values
    assert list(map(repr, values)) == ["<no answer>", "<no answer>", "0", "0"]


TRIANGLE = "def triangle(n):\n t = 0\n while n > 0: t += n; n -= 1\n return t"


def test_a_case_that_is_long_for_the_reference_too_gets_its_own_confirmation(tmp_path):
    checks = """@check("triangle", cases={"below": -1, "long": 30_000})
def adds(program, n): program.expect("triangle", n, returns=max(0, n) * (n + 1) // 2)"""
    spec = write_spec(tmp_path, TRIANGLE, checks, ["triangle"])
    [item] = graded(spec, TRIANGLE.replace(">", "!="), hurried(quick_steps=10_000)).items
    assert [it.passed for it in item.checks] == [False, True]


def test_a_hang_inside_one_built_in_call_costs_its_function_and_names_the_line():
    stuck = RIGHT.replace(b"    result = []", b"    result = sum(range(10**12))")
    result = graded(CHANGE, stuck, hurried())
    assert lost(result) == {"make_change"}
    assert {(it.message.split(" ", 1)[1], it.place.line) for it in explanations(result)} == {
        ("was still running at the time limit.", 2)
    }


def test_a_hang_at_the_top_level_leaves_the_functions_gradable():
    assert lost(graded(CHANGE, b"sum(range(10**12))\n" + RIGHT, hurried())) == {"program"}


def test_a_program_that_is_slow_throughout_is_held_and_not_marked():
    with pytest.raises(RefusedError, match="too slow to grade"):
        graded(CHANGE, b"open\n" + RIGHT, replace(hurried(), seconds=0.001))
