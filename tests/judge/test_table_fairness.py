"""Faults of a function's interface, and `needs`, where tables alone do the marking."""

import pytest

from tests.support import charged, edited, graded

MODEL = """
SHELF = ["atlas", "almanac", "bible"]

def starts(title, letter):
    return title[0] == letter

def show(letter):
    print(" ".join(it for it in SHELF if starts(it, letter)))

def kind(year):
    return "leap" if year % 4 == 0 and (year % 100 or year % 400 == 0) else "common"
"""
RUBRIC = """
name = "shelf"
reference = "reference.py"
marks = {starts = 10, show = 10, kind = 30}
example = [
  {item = "starts", title = "s", costs = 10, code = "starts('ab', 'a'); starts('ab', 'b')"},
  {item = "show", title = "p", costs = 10, code = "show('a'); show('b')"},
  {item = "kind", title = "first", costs = 10, code = "kind(2000)"},
  {item = "kind", title = "second", costs = 10, code = "kind(2023)", needs = ["first"]},
  {item = "kind", title = "third", costs = 10, code = "kind(2400)", needs = ["first"]},
]
"""
LISTED = '" ".join(it for it in SHELF if starts(it, letter))'
CASES = {
    "returns its text, and its caller prints it": (
        (
            f"print({LISTED})",
            f"return {LISTED}\n\ndef menu():\n    print(show('a'))",
        ),
        {"show.prints": 1},
    ),
    "returns a wrong text": (
        (
            f"print({LISTED})",
            "return 'none'\n\ndef menu():\n    print(show('a'))",
        ),
        {"show.p": 10},
    ),
    "an extra parameter for a list": (
        (
            "(title, letter):\n    return",
            "(title, letter, lent):\n    return title not in lent and",
            "(it, letter)",
            "(it, letter, [])",
        ),
        {"starts.parameters": 1},
    ),
    "an extra parameter for a global": (
        ("def show(letter)", "def show(letter, SHELF)"),
        {"show.parameters": 1},
    ),
    "wrong only on the table that others need": (
        (" or year % 400 == 0", ""),
        {"kind.first": 10},
    ),
    "wrong on all of them": (('"leap" if', '"long" if', '"common"', '"short"'), {"kind.first": 30}),
}


@pytest.mark.parametrize(("edits", "costs"), CASES.values(), ids=CASES)
def test_a_mistake_costs_its_own_price(tmp_path, edits, costs):
    (tmp_path / "reference.py").write_text(MODEL)
    (tmp_path / "rubric.toml").write_text(RUBRIC)
    result = graded(tmp_path, edited(MODEL, *edits))
    assert charged(result) == costs
