"""Where Blackjack's findings point, what they say, and the penalties beside them."""

import pytest

from benchmarks.faults import PROGRAMS, files_in
from tests.specs.blackjack.edits import (
    DEMOTE,
    grade,
)
from tests.support import (
    charged,
    explanations,
    graded,
    hints,
    lost,
)


@pytest.mark.parametrize(
    ("item", "edits"),
    [
        ("play_dealer_hand", ("< DEALER_STANDS:", "< DEALER_STANDS and len(dealer_hand) < 9:")),
        (
            "play_player_hand",
            ("total >= LOWEST_STAND", "max(total, get_hand_total(player_hand[:2])) >= 15"),
        ),
    ],
)
@pytest.mark.slow
def test_a_fault_that_needs_a_rare_hand_is_found(item, edits):
    assert lost(grade(*edits)) == {item}


@pytest.mark.slow
def test_a_tab_that_could_be_either_width_is_read_in_the_students_favour():
    shows = "display_hand(DEALER_HAND, dealer_hand)\n        total = get_hand_total(dealer_hand)"
    tabbed = "total = get_hand_total(dealer_hand)\n\tdisplay_hand(DEALER_HAND, dealer_hand)"
    assert charged(grade(shows, tabbed)) == {"program.starts": 10}


@pytest.mark.slow
def test_hands_that_are_never_emptied_are_one_finding_at_the_line_that_makes_them():
    result = grade(
        *("    player_hand = [", "    global player_hand\n    player_hand += ["),
        *("import playing_cards", "import playing_cards\nplayer_hand = []"),
    )
    assert [(it.id, it.place.line) for it in result.findings] == [("program.starts-afresh", 4)]


def test_a_fault_that_matches_no_misconception_gets_no_hint():
    result = grade(DEMOTE, DEMOTE.replace(":", " and len(hand) < 9:"))
    assert (lost(result), hints(result)) == ({"get_hand_total"}, set())


def test_a_whole_game_is_shrunk_to_the_fewest_rounds_that_show_the_fault():
    [shown] = explanations(grade("len(verdicts))", "min(len(verdicts), 2))"))
    assert shown.message == "The program counted 2 games played, but it was 3."
    assert shown.keys.count("y") == 3


def test_penalties_come_off_the_total_up_to_their_limit():
    result = grade(
        *("standing = True", "break"),
        *("print(CANNOT_STAND)", "print(CANNOT_STAND)\n                continue"),
        *("    verdicts = []", "    verdicts = []\n    if verdicts:\n        exit()"),
    )
    assert (lost(result), result.score) == (set(), 80)
    assert [flag.rule for flag in result.flags if flag.penalised] == ["break", "continue", "exit"]


def test_the_model_answer_is_shown_on_the_cards_of_the_finding():
    """Its check plays many games, and makes more runs of this program than of the reference."""
    result = graded("blackjack", files_in(PROGRAMS / "blackjack" / "faulty" / "half-finished"))
    [shown] = [c.explanation for it in result.items for c in it.checks if c.id == "program.winner"]
    assert shown.given["player's cards"] == "10 of Hearts, 7 of Diamonds (17)"
    assert "Dealer: 19  Player: 17" in "".join(chunk.text for chunk in shown.reference)


@pytest.mark.slow
def test_a_program_that_announces_no_result_is_not_sent_to_review_for_its_words():
    result = grade("print(RESULT.format(", "(RESULT.format(")
    assert (charged(result), result.review) == ({"program.winner": 8}, [])


@pytest.mark.parametrize("game", ["BLACKJACK == mine == theirs", "BLACKJACK == theirs > mine"])
@pytest.mark.slow
def test_a_count_that_a_rare_result_sets_to_one_is_seen(game):
    result = grade(
        "        verdict = settle_blackjack(player_hand, dealer_hand)",
        "        verdict = settle_blackjack(player_hand, dealer_hand)\n"
        "        mine, theirs = get_hand_total(player_hand), get_hand_total(dealer_hand)\n"
        f"        if {game}:\n"
        "            forgotten[verdict] = verdicts.count(verdict)",
        *("    verdicts = []\n", "", "SUITS = ", "verdicts, forgotten = [], {}\nSUITS = "),
        *("verdicts.count(PUSH)", "verdicts.count(PUSH) - forgotten.get(PUSH, 0)"),
        *("count(DEALER_WINS)", "count(DEALER_WINS) - forgotten.get(DEALER_WINS, 0)"),
    )
    assert charged(result) == {"program.counts": 2}


@pytest.mark.slow
def test_a_low_stand_is_tried_twice():
    result = grade(
        "                print(CANNOT_STAND)\n",
        "                print(CANNOT_STAND)\n"
        "                if get_hit_choice() == 's':\n"
        "                    standing = True\n"
        "            if not standing:\n",
        *("            player_hand.append", "                player_hand.append"),
        *('            display_hand("\\n" + PLAYER', '                display_hand("\\n" + PLAYER'),
    )
    assert charged(result) == {"play_player_hand.goes-on-after-a-refusal": 3}


@pytest.mark.slow
def test_a_question_for_another_game_that_stands_below_the_loop_is_one_mistake():
    again = "    choice = get_play_choice(AGAIN_PROMPT)"
    assert charged(grade(f"    {again}", again)) == {"program.plays-again": 4.5}


@pytest.mark.slow
def test_a_blackjack_that_is_announced_with_the_first_games_verdict_is_seen():
    result = grade(
        *("    verdicts = []\n", "", "SUITS = ", "verdicts = []\nSUITS = "),
        "    print(BLACKJACK_RESULT.format(verdict=verdict))",
        "    told = [*verdicts, verdict][0] if verdict == PLAYER_WINS else verdict\n"
        "    print(BLACKJACK_RESULT.format(verdict=told))",
    )
    assert charged(result) == {"program.starts-afresh": 5}
