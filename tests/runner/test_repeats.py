"""A loop is stopped early only if it can be proved endless."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.results import Place
from harness.runner.scenario import Budget, Reply, Scenario
from tests.support import runner_for

# With this much, nothing but a proof can stop a loop before the test's own limit.
BOUNDLESS = Budget(seconds=110, output_bytes=2**25)
TURNS = 30_000  # well past the point at which a repeat is looked for


def run(source, **scenario):
    with runner_for(source) as runner:
        return runner.run(Scenario(budget=BOUNDLESS, **scenario))


@pytest.mark.parametrize(
    ("source", "kind", "line"),
    [
        ("total = 16\nwhile total < 17: pass", "endless", 2),
        ("key = 'x'\nwhile key != 'h': print('Invalid')", "flooded", 2),
        ("n = 0\nwhile n < 5: n = (n + 1) % 3", "endless", 2),
        ("def make_change(h): return len(h)\nwhile make_change(['A']) < 5: pass", "endless", 2),
        ("def f(hand):\n while hand: hand = hand[:]\nwhile True: f([1.5])", "endless", 2),
        ("while True:\n n = 0\n while n < 3: n += 1", "endless", 1),
        ("from random import randint\nclass A: n = 1\na = A()\nwhile a.n: pass", "endless", 4),
    ],
)
def test_a_loop_that_comes_back_to_the_same_state_is_confirmed_at_once(source, kind, line):
    seen = run(source)
    assert (seen.ending.kind, seen.ending.place) == (kind, Place("program.py", line))
    assert seen.confirmed == {("program.py", line): kind}


def test_the_report_still_shows_what_such_a_loop_printed():
    assert run("while True: print('Invalid')").output.startswith("Invalid\n" * 100)


# Each defines more(), which is true for a long time. Each keeps count in another place.
HIDING_PLACES = [
    "left = [N]\ndef more():\n left[0] -= 1\n return left[0]",
    "def more(left=[N]):\n left[0] -= 1\n return left[0]",
    "def make(left):\n def more():\n  nonlocal left\n  left -= 1\n  return left\n return more\n"
    "more = make(N)",
    "def make_change(left=[N]):\n left[0] -= 1\n return left[0]\ndef more(): return make_change()",
    "class A: left = N\ndef more():\n A.left -= 1\n return A.left",
    "class A:\n left = N\n def more(self):\n  self.left -= 1\n  return self.left\nmore = A().more",
    "items = iter(range(N, -1, -1))\ndef more(): return next(items)",
    "more = ([0] + [1] * N).pop",
    "import functools\nmore = functools.partial(next, iter(range(N, -1, -1)))",
    "import time\nend = time.time() + N / 100\ndef more(): return time.time() < end",
    "import random\ndef more(): return random.random() > 1 / N",
    "import random\nchance = random.Random(1)\ndef more(): return chance.random() > 1 / N",
    "def more():\n with open('n', 'a') as f: f.write('x')\n"
    " for _ in range(9): idle()\n with open('n') as f: return len(f.read()) < N / 20\n"
    "def idle(): pass",
    "__left = [N]\ndef more():\n __left[0] -= 1\n return __left[0]",
    "import helper\nmore = helper.more",
]
LOOPS = [
    "while more(): pass",
    "def go():\n while more(): pass\ngo()",
    "going = True\nwhile going:\n n = 0\n while n < 2: n += 1\n going = bool(more())",
]


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_long_loop_ends_wherever_it_keeps_count(place):
    files = {
        "program.py": f"N = {TURNS}\n{place}\n{LOOPS[0]}",
        "helper.py": f"N = {TURNS}\n{HIDING_PLACES[0]}",
    }
    assert run(files).ending.kind == "finished"


@settings(derandomize=True, database=None, deadline=None, max_examples=10)
@given(st.sampled_from(HIDING_PLACES[:10]), st.sampled_from(LOOPS), st.integers(3000, TURNS))
def test_however_long_and_however_it_is_nested(place, loop, turns):
    assert run(f"N = {turns}\n{place}\n{loop}").ending.kind == "finished"


@pytest.mark.parametrize(
    "source",
    [
        "def once():\n going = True\n while going: going = False\nfor _ in [0] * 30_000: once()",
        "def ones():\n while True: yield 1\nfor _ in zip([0] * 30_000, ones()): pass",
    ],
)
def test_a_loop_that_is_left_between_its_turns_has_not_repeated(source):
    assert run(source).ending.kind == "finished"


def test_results_that_the_grader_supplies_count_as_progress():
    given = Reply(returns={"make_change": [1] * 3000 + [0]})
    source = "def make_change(): pass\nwhile make_change(): pass"
    assert run(source, first=given).ending.kind == "finished"
