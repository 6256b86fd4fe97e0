"""Calls to a required function by a name that nothing defines."""

import pytest

from harness.intake.program import Code
from harness.judge.mends.calls import respellings
from tests.specs.blackjack.edits import SPEC, grade
from tests.support import charged

DEFINED = "def get_hit_choice(): pass\ndef display_hand(text, hand): pass\n"


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ("get_hit_choise()", ["get_hit_choice"]),
        ("Get_Hit_Choice()", ["get_hit_choice"]),
        ("diplay_hand('', [])", ["display_hand"]),
        ("get_play_choice('')", []),
        ("get_bet_choice()", []),
        ("display_hands = print\ndisplay_hands()", []),
    ],
)
def test_only_a_near_spelling_of_a_function_that_was_written_is_respelt(code, meant):
    assert [name for name, _ in respellings(SPEC, Code.of_reference(DEFINED + code))] == meant


@pytest.mark.slow
def test_a_misspelt_call_costs_a_name_wherever_it_stands():
    result = grade("display_hand(DEALER_HAND", "diplay_hand(DEALER_HAND")
    assert charged(result) == {"display_hand.name": 2}
    [source], [finding] = result.sources.values(), result.findings
    assert "diplay_hand(" in source.split("\n")[finding.place.line - 1]
