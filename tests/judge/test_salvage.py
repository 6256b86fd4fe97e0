"""A mistake in one place leaves the rest gradable."""

import pytest

from harness.results import Place
from tests.support import CHANGE, FAULTY, RIGHT, edited, explanations, graded, lost

SOURCE = RIGHT.decode()


def test_a_syntax_error_costs_its_function_and_is_shown_at_its_line():
    result = graded(CHANGE, edited(SOURCE, "2, 1):", "2, 1)"))
    [shown] = explanations(result)
    assert (lost(result), result.score) == ({"make_change"}, 10)
    assert shown.message == "make_change cannot run, because of a syntax error: expected ':'."
    assert shown.place == Place("program.py", 3)
    assert "syntax error at line 3" in result.review[0]


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("print('Lab ' + 4)", "TypeError"),
        ("print('Lab 4'", "syntax error at line 1"),
        ("def unused(:\n    pass", "syntax error at line 1"),
        ("import randon", "No module named 'randon'"),
    ],
)
def test_a_mistake_outside_the_functions_costs_part_of_the_whole_program(mistake, said):
    result = graded(CHANGE, f"{mistake}\n{SOURCE}")
    assert (lost(result), result.score) == ({"program"}, 18.75)
    assert said in result.review[0]
    assert explanations(result)[0].place.line == 1


def test_a_caller_that_is_adapted_to_a_quirk_is_judged_as_submitted():
    as_text = edited(
        SOURCE,
        "[value] *",
        "[str(value)] *",
        "map(str, make_change(amount))",
        "make_change(amount)",
    )
    result = graded(CHANGE, as_text)
    assert lost(result) == {"make_change"}
    assert not any(check.given_working for item in result.items for check in item.checks)


def test_a_stand_in_earns_nothing_for_the_function_that_it_replaces():
    result = graded(CHANGE, SOURCE[SOURCE.index("def describe_change") :])
    assert {item.name: item.score for item in result.items} == {
        "make_change": 0,
        "describe_change": 5,
        "program": 5,
    }


def test_a_callers_own_fault_still_costs_when_its_helper_is_faulty():
    result = graded(CHANGE, FAULTY.replace(b'" + "', b'", "'))
    assert lost(result) == {"make_change", "describe_change"}


def test_two_real_candidates_are_held_and_no_file_is_missing():
    held = graded(CHANGE, {"one.py": RIGHT, "two.py": FAULTY})
    missing = graded(CHANGE, {})
    assert [(it.status, it.score) for it in (held, missing)] == [("held", None), ("missing", None)]
    assert "one.py, two.py" in held.review[0]
