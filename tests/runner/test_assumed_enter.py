"""A process may stop waiting at a pause, and no run can tell."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.runner.faults import WrongAssumption, retried
from harness.runner.scenario import END_OF_INPUT, Budget, Reply, Scenario, typing
from tests.support import runner_for

PAUSES = """
total = 0
for turn in range(6):
    typed = input(f"Turn {turn}: ")
    print(repr(typed), total)
    with open("log.txt", "a") as log: log.write(typed + ".")
"""
ENDINGS = ["", "sum(range(10**12))", "import os; os.close(1); os.abort()", "while True: input()"]
ANSWERS = st.sampled_from(["", "", "", "", "x", END_OF_INPUT, Reply(state={"total": 5})])


def seen(source, keys, fresh):
    budget = Budget(seconds=0.2)
    with runner_for(source) as runner:
        run = retried(lambda: runner.run(Scenario(keys=typing(keys), fresh=fresh, budget=budget)))
    return run.screen, run.keys, run.ending, run.files


@settings(max_examples=30)
@given(st.lists(ANSWERS, min_size=2, max_size=8))
def test_any_answers_give_the_run_of_a_process_that_always_waits(keys):
    assert seen(PAUSES, keys, fresh=False) == seen(PAUSES, keys, fresh=True)


@pytest.mark.parametrize("ending", ENDINGS)
def test_no_prompt_is_lost_however_the_program_ends(ending):
    screen, keys, *rest = seen(PAUSES + ending, [""] * 9, fresh=False)
    assert "Turn 5: " in screen
    assert (screen, keys, *rest) == seen(PAUSES + ending, [""] * 9, fresh=True)


def test_a_runner_that_was_wrong_once_assumes_no_more():
    with runner_for(PAUSES) as runner:

        def run():
            return runner.run(Scenario(keys=typing(["", "", "x"]), fresh=False))

        with pytest.raises(WrongAssumption):
            run()
        assert run().files == {"log.txt": b"..x."}
