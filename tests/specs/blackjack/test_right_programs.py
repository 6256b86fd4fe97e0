"""Unusual ways of writing Blackjack that lose nothing."""

from itertools import chain

import pytest

from harness.judge.course_modules import altered_copies
from tests.specs.blackjack.edits import (
    SOURCE,
    SPEC,
    grade,
)
from tests.support import (
    ROOT,
    conditions,
    edited,
    graded,
)

CARDS = (ROOT / "playing_cards.py").read_text()
ALTERED_CARDS = edited(CARDS, "pop(0)", "pop()")
OPENING = "    verdicts = []"
SHOWS_OFF = "print('A of Spades and K of Hearts: Dealer Wins!'); display_hand('Test', ['9H', '8H'])"
WRAPPER = """import playing_cards as cards
dealt = []
def deal_one_card():
    dealt.append(cards.deal_one_card())
    return dealt[-1]"""
ODDITIES = {
    "questions before the first": (
        OPENING,
        f"    input('Ready? '); input('See the rules (y/n)? ')\n{OPENING}",
    ),
    "hands and verdicts before the first question": (OPENING, f"    {SHOWS_OFF}\n{OPENING}"),
    "two functions by the other spelling, of which the later is right": (
        *("display_hand", "diplay_hand"),
        *("def get_hand_total(", "def diplay_hand(text, hand):\n    pass\ndef get_hand_total("),
    ),
    "a wrapper with the card module's own name": (
        *("playing_cards.deal_one_card()", "(deal_one_card() and dealt[-1])"),
        *("import playing_cards", WRAPPER),
    ),
}


def test_all_the_oddities_together_get_full_marks():
    assert grade(*chain(*ODDITIES.values())).score == 100


@pytest.mark.slow
@pytest.mark.parametrize("name", ODDITIES)
def test_each_oddity_alone_gets_full_marks(name):
    assert grade(*ODDITIES[name]).score == 100


def test_a_table_that_is_filled_once_a_game_has_begun_is_there_for_the_functions():
    fills = "print(START)\n    for suit in SPELT:\n        SUITS[suit] = SPELT[suit]"
    assert grade("SUITS = ", "SUITS = {}\nSPELT = ", "print(START)", fills).score == 100


def test_an_altered_card_module_is_not_used_and_goes_to_review():
    result = graded("blackjack", {"game.py": SOURCE, "playing_cards.py": ALTERED_CARDS})
    assert (result.score, len(result.review)) == (100, 1)


def test_a_card_module_that_deals_as_ours_does_is_not_called_altered():
    reworded = edited(CARDS, '"""Take', '"""Get').encode()
    assert list(altered_copies(SPEC, {"playing_cards.py": reworded}, conditions())) == []
