"""What Blackjack's `output` item charges, and how it shows the lines that differ."""

import pytest

from tests.specs.blackjack.edits import (
    DEALER_DRAWS,
    SOURCE,
    grade,
)
from tests.support import (
    charged,
    edited,
    explanations,
    graded,
    lost,
)


def test_right_words_in_a_program_that_never_starts_earn_nothing():
    result = grade("        main()", "        pass")
    assert {(it.id, it.item, it.cost) for it in result.findings} == {
        ("program.deals-a-game", "program", 20),
        ("program.deals-a-game", "output", 10),
    }


def test_a_pause_in_the_dealers_turn_is_wording():
    assert lost(grade(DEALER_DRAWS, f"        input('...')\n{DEALER_DRAWS}")) == {"output"}


@pytest.mark.slow
def test_a_thousand_extra_lines_cost_only_wording_and_leave_the_report_small():
    result = grade("print(END)", "print(END, *range(1000), sep='\\n')")
    assert lost(result) == {"output"}
    assert len(repr(explanations(result))) < 100_000


def test_a_wording_slip_costs_half_a_mark_and_says_that_the_sample_is_a_reconstruction():
    result = grade("Dealer Wins!", "Dealer wins!")
    [output] = [item for item in result.items if item.score < item.max_score]
    [row] = explanations(result)[0].differences
    assert (row.expected, row.actual, row.kind) == ("Dealer Wins!", "Dealer wins!", "typo")
    assert result.score == 99.5
    assert "reconstruction" in output.notes[0]
    assert "DEALER_WINS =" in SOURCE.split("\n")[explanations(result)[0].place.line - 1]


def test_wording_is_one_table_that_says_how_each_line_differs():
    result = grade(
        *("Please enter h or s (h = Hit, s = Stand): ", "Well? "),
        *("    print(END)\n", ""),
        *("    print(GOODBYE)", "    print('Bye')\n    print(GOODBYE)"),
    )
    assert [(it.kind, it.actual) for it in explanations(result)[0].differences] == [
        ("reworded", "Well?"),
        ("missing", ""),
        ("extra", "Bye"),
    ]
    assert charged(result) == {"output.wording": 2}


def test_a_line_in_the_wrong_place_is_not_called_missing():
    shown = (
        "    display_hand(DEALER_HAND, dealer_hand[:1])\n",
        "    display_hand(PLAYER_HAND, player_hand)\n",
    )
    result = grade("".join(shown), "".join(reversed(shown)))
    assert {it.kind for it in explanations(result)[0].differences} == {"out of order"}


@pytest.mark.slow
def test_a_stand_in_does_not_cover_for_the_wording_of_the_function_that_it_replaces():
    result = grade("< DEALER_STANDS", "<= DEALER_STANDS", "Dealer busts!", "Dealer bust")
    assert lost(result) == {"play_dealer_hand", "output"}


@pytest.mark.slow
def test_exact_spacing_is_a_setting(tmp_path):
    (tmp_path / "exact.toml").write_text('extends = "blackjack"\n[settings]\nexact = true\n')
    spaced = edited(SOURCE, '"\\nThat was fun!"', '"That  was fun!"')
    assert graded("blackjack", spaced).score == graded(tmp_path / "exact.toml", SOURCE).score == 100
    assert lost(graded(tmp_path / "exact.toml", spaced)) == {"output"}


@pytest.mark.slow
def test_a_teacher_puts_in_the_official_wording(tmp_path):
    official = tmp_path / "official.toml"
    official.write_text(
        'extends = "blackjack"\n[wording]\nconfirmed = true\nPUSH = "Égalité"\n', "utf-8"
    )
    assert graded(official, edited(SOURCE, "Push - no winners!", "Égalité")).score == 100
    result = graded(official, SOURCE)
    assert lost(result) == {"output"}
    assert [note for item in result.items for note in item.notes] == []


@pytest.mark.parametrize(
    ("printed", "wording"),
    [
        ("'--> %s busts!' % 'Dealer'", {}),
        pytest.param("'-->', str('Dealer'), 'busts!'", {}, marks=pytest.mark.slow),
        pytest.param("'--> Dealer bust!'", {"output.wording": 0.5}, marks=pytest.mark.slow),
    ],
)
def test_a_message_that_a_stand_in_printed_is_looked_for_in_parts(printed, wording):
    result = grade(
        *("< DEALER_STANDS", "<= DEALER_STANDS"),
        *('DEALER_BUSTS = "--> Dealer busts!"\n', "", "print(DEALER_BUSTS)", f"print({printed})"),
    )
    assert charged(result) == {"play_dealer_hand.stands-on-17": 3, **wording}


@pytest.mark.slow
def test_a_count_below_zero_is_not_also_a_typo():
    result = grade("verdicts.count(PUSH)", "verdicts.count(PUSH) - 1")
    assert charged(result) == {"program.counts": 2}
