"""Mending a statement of the main code that crashes."""

import pytest

from tests.specs.blackjack.edits import grade
from tests.support import charged, check_of


@pytest.mark.slow
def test_counts_that_lack_a_global_are_declared_and_the_rest_is_marked():
    result = grade(
        *("import playing_cards", "import playing_cards\nturns = cards = 0"),
        *("    print(START)", "    print(START)\n    turns += 1\n    cards = cards + 4"),
        *("verdicts.count(PUSH)", "0"),
    )
    assert charged(result) == {"program.gets-through": 10, "program.counts": 2}
    assert "global turns, cards" in check_of(result, "program.gets-through").explanation.mend


@pytest.mark.slow
def test_a_crash_between_the_first_prompt_and_the_deal_costs_no_more_than_a_slip():
    result = grade("    print(START)", "    print(START, rounds_so_far)\n    print(START)")
    assert charged(result) == {"program.gets-through": 10}


@pytest.mark.slow
def test_a_misspelt_name_is_mended_in_the_test_of_a_loop_too():
    result = grade('    while choice == "y":', '    while chioce == "y":')
    assert charged(result) == {"program.gets-through": 10}
    assert '+    while choice == "y"' in check_of(result, "program.gets-through").explanation.mend
