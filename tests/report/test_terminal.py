import io
import re

import pytest
from msgspec.structs import replace
from rich.console import Console

from harness.report.summary import Summary
from harness.report.terminal import show_class, show_replay, show_result
from harness.results import Explanation, RosterEntry


def shown_by(show, *arguments, width=100):
    screen = io.StringIO()
    show(Console(file=screen, width=width, color_system=None), *arguments)
    return re.sub(" +", " ", screen.getvalue())


@pytest.mark.parametrize(
    "words",
    [
        "turn 60 / 60 right, given a working add_up",
        "Penalty -10 a break statement",
        "Total 65 / 100",
        "#1 add_up([2, 3]) returned 6, expected 5\n",
        "Hint Totals are one too high.",
        "add_up, broken (#1): Two dice; Six dice",
        "Yours You roled 5 in all",
        "Where dice.py, line 7",
        "output: A draft sample.",
        "Handed in late",
        "The dice module was edited.",
    ],
)
def test_one_result_says(faulty_result, run_facts, words):
    assert words in shown_by(show_result, faulty_result, run_facts)


def test_a_replay_command_is_never_broken_across_lines(faulty_result, run_facts):
    screen = shown_by(show_result, faulty_result, run_facts, width=40)
    assert "python grade.py replay /home/tutor/marks s001 add_up/two\n" in screen


def test_an_override_stands_beside_the_automatic_mark(overridden_result, run_facts):
    screen = shown_by(show_result, overridden_result, run_facts)
    assert "Total 70 / 100 automatic mark 65" in screen
    assert "Spelling agreed on appeal" in screen


def test_a_held_result_has_a_reason_and_no_total(held_result, run_facts):
    screen = shown_by(show_result, held_result, run_facts)
    assert "Either a.py or b.py" in screen
    assert "Total" not in screen


def test_a_small_class_lists_everyone(small_class, run_facts):
    roster = [RosterEntry(id="s009", name="Bo Nobody", state="no submission")]
    screen = shown_by(show_class, small_class, replace(run_facts, roster=roster))
    for words in ("add_up 20.0 / 30 1 of 2", "(s002) 100", "s003 held", "Roster: 1 no submission"):
        assert words in screen


def test_a_large_class_stays_short_and_gives_each_note_once(large_class, run_facts):
    screen = shown_by(show_class, large_class, run_facts)
    assert len(screen.splitlines()) < 50
    assert screen.count("A draft sample.") == 1
    assert "Totals are one too high (add_up): 1500 students" in screen


def test_a_priced_class_lists_its_commonest_findings(priced_result, run_facts):
    screen = shown_by(show_class, [Summary.of(priced_result)], run_facts)
    assert "most often broken\n - The rival rolls two dice (rival): 1 student" in screen


def test_a_replay_shows_the_mend_and_the_differences(priced_result):
    mended, worded = (item.checks[0] for item in priced_result.items[6:])
    assert '+ while input("Roll? ") == "y":' in shown_by(show_replay, mended, mended.explanation)
    table = shown_by(show_replay, worded, worded.explanation)
    assert 'Good luck (nothing) missing \n Seen at a tie. It goes after "Again".' in table


def test_a_replay_puts_the_two_screens_side_by_side(faulty_result):
    check = faulty_result.items[0].checks[0]
    screen = shown_by(show_replay, check, check.explanation)
    assert screen.startswith("Failed: Rolling\n")
    assert "Keys typed y, (just Enter)" in screen
    assert "│ You roled 5 in all │ Good luck │" in screen


def test_a_replay_on_a_narrow_terminal_stacks_them(faulty_result):
    check = faulty_result.items[0].checks[0]
    screen = shown_by(show_replay, check, check.explanation, width=50)
    assert screen.index("Bye") < screen.index("The model answer")


def test_a_replay_of_a_passed_check_says_what_it_rests_on(faulty_result):
    screen = shown_by(show_replay, faulty_result.items[2].checks[0], Explanation(message="Fine."))
    assert screen == "Passed: One turn\nFine.\nRight, given a working add_up.\n"


def test_hostile_text_stays_text(hostile_result, run_facts):
    check = hostile_result.items[0].checks[0]
    for screen in (
        shown_by(show_result, hostile_result, run_facts),
        shown_by(show_class, [Summary.of(hostile_result)], run_facts),
        shown_by(show_class, [Summary.of(replace(hostile_result, priced=True))], run_facts),
        shown_by(show_replay, check, check.explanation),
    ):
        assert "[red]x[/]\\x1b[2J" in screen
        assert not re.search("[\x1b\u202e\udc80]", screen)
