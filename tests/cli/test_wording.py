"""The wording command, on model-written samples in several styles."""

import tomllib

import pytest

from tests.support import CHANGE, ROOT, edited, fairdeal, graded, reference
from tests.variants import variant

SAMPLES = ROOT / "tests/sample"


def test_a_sample_from_a_pdf_confirms_the_words_that_it_shows(tmp_path):
    done = fairdeal("wording", "blackjack", SAMPLES / "from-a-pdf.txt")
    (tmp_path / "ours.toml").write_text(done.stdout)
    assert reference(tmp_path / "ours.toml") == reference("blackjack")
    wording = tomllib.loads(done.stdout)["wording"]
    assert (wording["confirmed"], wording["free"]) == (True, ["PLAYER_BUSTS", "DEALER_WINS"])
    assert "line 33: 24 of 31" in done.stderr
    assert "Replayed 2 runs on the reference with this wording: all 47 lines agree" in done.stderr


@pytest.mark.slow
def test_other_words_go_into_the_teachers_variant_and_are_marked(tmp_path):
    ours = variant(tmp_path, marks={"output": 20})
    ours.write_text("# This year's\n" + ours.read_text())
    assert fairdeal("wording", ours, SAMPLES / "other-words.txt", "--out", ours).stdout == ""
    assert ours.read_text().startswith("# This year's\n")
    assert (
        tomllib.loads(ours.read_text())["wording"].items()
        >= {
            "START": "\n==========\nNew round\n==========",
            "RESULT": "{verdict}",
            "DEALER_WINS": "The house takes the round.",
            "AFTER_GAME": "",
            "DEALER_TURN": "\nThe house turns its card over...",
            "PLAYER_BLACKJACK": "A natural! Well played.",
            "SUMMARY": "Rounds: {played}   Lost: {lost}   Won: {won}   Tied: {drawn}",
        }.items()
    )
    assert graded(ours, edited(reference(ours), "Push - no winners!", "A tie.")).score == 110
    assert graded(ours, edited(reference(ours), "Come back soon.", "Bye")).score == 108


@pytest.mark.slow
def test_lines_that_cannot_be_placed_are_shown_and_nothing_is_confirmed():
    done = fairdeal("wording", "blackjack", SAMPLES / "with-strays.txt", status=1)
    assert "place these lines:\n  line 8: Dealer: 18: 5 of Clubs" in done.stderr
    assert "(stands)\n  line 19: Dealer hits\nAt these" in done.stderr
    wording = tomllib.loads(done.stdout)["wording"]
    assert not wording["confirmed"] and wording["NUMBERED_END"] == "Game {number} is over"
    assert wording["RESULT"] == "\nFinal score: you {player}, dealer {dealer}\n*** {verdict} ***"


@pytest.mark.slow
def test_a_result_may_differ_with_the_winner_and_a_header_may_say_anything():
    done = fairdeal("wording", "blackjack", SAMPLES / "boxed.txt")
    wording = tomllib.loads(done.stdout)["wording"]
    assert wording["RESULT"] == "\n| {verdict}: {dealer} beats {player}"
    assert wording["WIN_RESULT"] == "| Player wins: {player} beats {dealer}"
    assert "document's own:\n  line 14: Blackjack Task Sheet\n" in done.stderr


def test_an_assignment_with_no_reader_says_so():
    done = fairdeal("wording", CHANGE, SAMPLES / "from-a-pdf.txt", status=2)
    assert "cannot take its wording from a sample" in done.stderr


def test_a_file_that_is_not_a_variant_is_not_overwritten(tmp_path):
    (out := tmp_path / "pyproject.toml").write_text("name = 'mine'")
    done = fairdeal("wording", "blackjack", SAMPLES / "from-a-pdf.txt", "--out", out, status=2)
    assert "is not a variant" in done.stderr and out.read_text() == "name = 'mine'"
