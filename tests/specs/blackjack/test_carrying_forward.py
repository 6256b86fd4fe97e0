"""A fault in a Blackjack function costs that function alone."""

from itertools import combinations

import pytest

from tests.specs.blackjack.edits import (
    DEALER_PLAYS,
    NO_ACES,
    grade,
)
from tests.support import (
    charged,
    explanations,
    graded,
    lost,
)


def test_an_ace_fault_is_explained_once_by_its_smallest_hand_and_carried_forward():
    result = grade(*NO_ACES)
    [shown] = explanations(result)
    assert shown.message == "get_hand_total(['AH', '2D', '9S']) returned 22, expected 12."
    assert charged(result) == {"get_hand_total.ace-drops": 6}
    [program] = [item for item in result.items if item.name == "program"]
    assert {name for check in program.checks for name in check.given_working} == {"get_hand_total"}


@pytest.mark.slow
def test_a_faulty_display_hand_that_hides_the_dealers_card_costs_only_itself():
    hides = "    hand = hand[:1] if hiding and hiding.pop() else hand\n    names = "
    edits = ("dealer_hand[:1]", "hiding.append(1) or dealer_hand", "    names = ", hides)
    slips = ('"10" if card[0] == "T" else card[0]', "card[0]")
    assert lost(grade(*edits, *slips, "SUITS = ", "hiding = []\nSUITS = ")) == {"display_hand"}


@pytest.mark.slow
def test_a_faulty_turn_that_reports_through_a_global_costs_only_itself():
    draws_on_17 = ("DEALER_STANDS = 17", "DEALER_STANDS = 18\nlast = 0")
    reports = (
        "BUSTS)\n    return total\n\n\ndef settle",
        "BUSTS)\n    global last\n    last = total\ndef settle",
    )
    reads = (DEALER_PLAYS, "    play_dealer_hand(dealer_hand)\n    dealer_total = last")
    assert lost(grade(*draws_on_17, *reports, *reads)) == {"play_dealer_hand"}
    one_game = grade(*draws_on_17, *reports, *reads, "get_play_choice(AGAIN_PROMPT)", "'n'")
    assert charged(one_game) == {
        "play_dealer_hand.stands-on-17": 3,
        "play_dealer_hand.returns-total": 2.5,
        "program.plays-again": 4.5,
    }


PLAYER_USES_A_GLOBAL = (
    *("PLAYER_BUSTS)\n    return total", "PLAYER_BUSTS)\n    global last\n    last = total"),
    *("player_total = play_player_hand(player_hand)", "play_player_hand(player_hand)"),
    *("    if player_total > BLACKJACK:", "    player_total = last\n    if last > BLACKJACK:"),
    *("SUITS = ", "last = 0\nSUITS = "),
)
OTHER_FAULTS = {
    "get_hand_total.ace-drops": (6, NO_ACES),
    "program.both-bust": (3, ("if last > BLACKJACK:", "if last > BLACKJACK >= dealer_total:")),
    "output.wording": (0.5, ("was fun!", "was fun")),
}


@pytest.mark.parametrize(
    "faults",
    [
        pytest.param(faults, marks=[pytest.mark.slow] * (size < 3), id=" ".join(faults))
        for size in (1, 2, 3)
        for faults in combinations(OTHER_FAULTS, size)
    ],
)
def test_other_faults_cost_their_own_price_beside_a_turn_that_reports_through_a_global(faults):
    result = grade(*PLAYER_USES_A_GLOBAL, *(edit for it in faults for edit in OTHER_FAULTS[it][1]))
    prices = {it: OTHER_FAULTS[it][0] for it in faults}
    assert charged(result) == {"play_player_hand.returns-total": 2.5, **prices}


@pytest.mark.slow
def test_a_crash_beyond_a_question_that_cannot_be_left_costs_what_it_does_alone():
    result = grade(
        *('choice != "y" and choice != "n"', 'choice != "y" or choice != "n"'),
        *('if __name__ == "__main__":', "if True:"),
        *("    print(GAMES_PLAYED.format(count=len(verdicts)))", "    print('' + len(verdicts))"),
    )
    assert charged(result) == {"get_play_choice.can-be-left": 6, "program.finishes": 4}


@pytest.mark.slow
def test_a_stand_in_returns_the_list_if_the_callers_expect_that():
    result = grade(
        *("< DEALER_STANDS", "<= DEALER_STANDS"),
        *("print(DEALER_BUSTS)\n    return total", "print(DEALER_BUSTS)\n    return dealer_hand"),
        *("= play_dealer_hand(dealer_hand)", "= get_hand_total(play_dealer_hand(dealer_hand))"),
    )
    assert lost(result) == {"play_dealer_hand"}


def test_a_stand_in_returns_the_total_if_only_the_function_takes_the_list_for_its_result():
    result = grade("DEALER_BUSTS)\n    return total", "DEALER_BUSTS)\n    return dealer_hand")
    assert charged(result) == {"play_dealer_hand.returns-total": 2.5}


@pytest.mark.slow
def test_a_stand_in_returns_the_list_for_a_function_that_crashes_before_it_does():
    result = grade(
        *("while total < DEALER_STANDS", "while dealer_hand < DEALER_STANDS"),
        *("print(DEALER_BUSTS)\n    return total", "print(DEALER_BUSTS)\n    return dealer_hand"),
        *("= play_dealer_hand(dealer_hand)", "= get_hand_total(play_dealer_hand(dealer_hand))"),
    )
    assert lost(result) == {"play_dealer_hand"}


@pytest.mark.slow
def test_a_function_with_no_parameter_earns_part_marks_and_can_be_stood_in_for():
    result = grade(
        *("< DEALER_STANDS", "<= DEALER_STANDS"),
        *("def play_dealer_hand(dealer_hand: list[str])", "def play_dealer_hand()"),
        *("= play_dealer_hand(dealer_hand)", "= play_dealer_hand()"),
        *("    print(START)", "    global dealer_hand\n    print(START)"),
    )
    assert charged(result) == {"play_dealer_hand.parameters": 2, "play_dealer_hand.stands-on-17": 3}


@pytest.mark.parametrize("name", ["get_hand_totl", "add_up"])
@pytest.mark.slow
def test_a_faulty_function_under_another_name_costs_only_its_own_marks(name):
    result = grade(*NO_ACES, "get_hand_total", name)
    assert charged(result) == {"get_hand_total.name": 2, "get_hand_total.ace-drops": 6}
    assert f"Yours is called {name}." in explanations(result)[0].message


@pytest.mark.slow
def test_a_stand_in_leaves_nothing_of_the_reference_in_the_students_process():
    snoop = """import gc, playing_cards
def get_hand_total(hand): return 0
def display_hand(text, hand):
    total = get_hand_total(hand)
    names = [str(it.__code__.co_varnames) for it in gc.get_objects() if hasattr(it, "__code__")]
    raise ValueError(total, any("high_" + "aces" in it for it in names))
"""
    messages = [it.message for it in explanations(graded("blackjack", snoop))]
    assert any("ValueError: (13, False)" in message for message in messages)


@pytest.mark.parametrize(
    ("limit", "message", "costs"),
    [
        (20, "PLAYER_BUSTS", {"play_player_hand.announces-bust": 2}),
        (22, "PLAYER_BUSTS", {"play_player_hand.stops-on-a-bust": 4.5}),
        (22, "", {"play_player_hand.stops-on-a-bust": 4.5, "play_player_hand.announces-bust": 2}),
    ],
)
@pytest.mark.slow
def test_a_bust_that_is_tested_one_point_out_is_one_mistake(limit, message, costs):
    result = grade(
        *("total <= BLACKJACK and not standing", f"total <= {limit} and not standing"),
        *("BLACKJACK:\n        print(PLAYER_BUSTS)", f"{limit}:\n        print({message})"),
    )
    assert charged(result) == costs
