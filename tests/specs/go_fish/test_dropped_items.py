"""A function that is dropped, or was never written, need not be called."""

import pytest

from harness.judge.guide import guide_of
from tests.specs.go_fish.edits import SOURCE, between, grade
from tests.support import charged, edited, graded, slow
from tests.variants import spec_of, variant

UNCALLED = {
    "score": ("    score()\n", ""),
    "play_again": ("    if play_again():\n        game()\n", ""),
    "display": ("        display()\n", ""),
}


def unwritten(function):
    return *UNCALLED[function], between(f"def {function}(", "\n\n\n"), ""


@pytest.mark.parametrize("function", ["score", *slow("play_again")])
def test_a_function_that_is_neither_written_nor_called_costs_only_its_own_marks(function):
    assert charged(grade(*unwritten(function))) == {f"{function}.defined": 10}


@pytest.mark.slow
@pytest.mark.parametrize("function", UNCALLED)
def test_a_dropped_function_need_not_be_called_even_if_it_is_there(tmp_path, function):
    ours = variant(tmp_path, "go-fish", marks={function: "off"})
    assert charged(graded(ours, edited(SOURCE, *UNCALLED[function]))) == {}


def test_the_guide_leaves_out_what_is_dropped_with_an_item(tmp_path):
    renamed = variant(tmp_path, "go-fish", names={"game": "play", "display": "show"})
    spec = spec_of(tmp_path, renamed, marks={"show": "off", "points": "off", "score": "off"})
    ids = {it.id for item in guide_of(spec).items for it in item.requirements}
    assert "play.plays-again" in ids and ids.isdisjoint({"play.displays", "play.scores"})
