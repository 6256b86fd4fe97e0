"""The card module, the games that are played, and the files beside the checks."""

import random
from itertools import combinations_with_replacement

import playing_cards
from harness.judge.suite import module_of
from tests.specs.blackjack.edits import (
    SOURCE,
    SPEC,
)
from tests.support import (
    ROOT,
    as_dialogue_file,
    loaded,
)

cards, dialogues, driving, totals = (
    module_of(SPEC, it) for it in ("cards", "dialogues", "driving", "totals")
)


def test_the_sample_output_is_what_the_reference_prints():
    with loaded(SOURCE, "blackjack") as program:
        game = dialogues.Round(("TH", "4H", "QD"), ("KS", "6S", "9C"), early_stands=True)
        screen = as_dialogue_file(driving.played(program, dialogues.Dialogue((game,))).run)
    assert screen == (ROOT / "specs/blackjack/sample_output.txt").read_text()


def test_the_wording_file_and_the_reference_agree():
    assert (ROOT / "reference/blackjack.py").read_text() == SOURCE


def test_the_card_module_deals_a_shuffle_of_the_courses_order():
    expected = [face + suit for suit in "HDSC" for face in "A23456789TJQK"]
    random.Random(4).shuffle(expected)
    random.seed(4)
    playing_cards.reset_deck()
    assert [playing_cards.deal_one_card() for _ in expected] == expected


def test_every_reachable_combination_of_points_is_totalled():
    hands = [hand for group in totals.groups().values() for hand in group]
    tried = {tuple(sorted(cards.POINTS[card[0]] for card in hand)) for hand in hands}
    for size in range(4, 9):
        for points in combinations_with_replacement(range(1, 11), size):
            one_deck = all(points.count(value) <= 4 for value in range(1, 10))
            assert (points in tried) == (one_deck and sum(points[:-1]) <= 21), points
    assert sum(len(hand) <= 3 for hand in hands) == 13 + 13**2 + 13**3


def test_shuffled_dialogues_are_legal_and_follow_the_seed():
    assert len(dialogues.with_games(0)) >= 46
    assert dialogues.with_games(1) != dialogues.with_games(2)
    games = (each for seed in range(50) for each in dialogues.with_games(seed))
    assert all(game.is_legal for each in games for game in each.rounds)


def test_cards_are_found_however_they_are_written():
    text = "10 of Hearts | King of spades, 'TD' [A♣] 4-Clubs; has 2 cards, as AS does"
    assert cards.mentioned(text) == ["TH", "KS", "TD", "AC", "4C", "AS"]
