import re

from msgspec.structs import replace

from harness.report.plain import explain_check, result_text


def test_feedback_opens_with_the_mark_and_what_to_fix(faulty_result):
    assert result_text(faulty_result).startswith(
        "Dice: feedback for Ada Example (s001)\n"
        "Mark: 65 / 100\n"
        "Handed in late. Nothing has been taken off this mark for that.\n"
        "\n"
        "== Fix these first ==\n"
        "1. add_up, 20 marks lost: Totals are one too high (dice.py, line 1)\n"
        "2. penalty, 10 marks lost: The assignment does not allow a break statement."
    )


def test_feedback_explains_every_part_but_holds_nothing_for_staff(overridden_result):
    text = result_text(overridden_result)
    assert "Changed by a tutor (automatic mark 65)" in text
    assert "turn: 60 / 60 (right, given a working add_up)" in text
    assert "Note: A draft sample." in text
    assert "dice.py, line 7: a break statement (not allowed)" in text
    assert "was edited" not in text


def test_a_held_student_reads_only_that_a_person_will_look(held_result):
    assert result_text(held_result).splitlines() == [
        "Dice: feedback for s003",
        "There is no mark yet: a person will look at this submission.",
    ]


def test_a_failure_shows_the_keys_the_difference_and_both_screens(faulty_result):
    item = faulty_result.items[0]
    assert explain_check(item, item.checks[0]).splitlines() == [
        "A line differs from the sample.",
        "Keys typed: y, (just Enter)",
        "Expected: You rolled 5 in all",
        "Yours: You roled 5 in all",
        'First difference: expected "rolled", found "roled".',
        "",
        "Your program (typing is shown <like this>):",
        "  | Roll? <y>",
        "  | You roled 5 in all",
        "  | Bye",
        "  | [40 lines left out]",
        "",
        "The model answer (typing is shown <like this>):",
        "  | Roll? <y>",
        "  | Good luck",
        "",
        "Note: A draft sample.",
    ]


def test_a_grouped_check_borrows_the_explanation_of_its_cause(faulty_result):
    item = faulty_result.items[1]
    text = explain_check(item, item.checks[2])
    assert text.startswith('This fails for the same reason as "Two dice"')
    assert "add_up([2, 3]) returned 6, expected 5" in text
    assert "Hint: Totals are one too high" in text


def test_a_visible_check_does_not_give_away_a_hidden_one(faulty_result):
    _, cause, grouped = faulty_result.items[1].checks
    item = replace(faulty_result.items[1], checks=[replace(cause, hidden=True), grouped])
    assert "[2, 3]" not in explain_check(item, grouped)


def test_a_check_whose_cause_is_absent_is_still_reported(faulty_result):
    grouped = faulty_result.items[1].checks[2]
    item = replace(faulty_result.items[1], checks=[grouped])
    assert explain_check(item, grouped).startswith("Failed: Six dice")


def test_control_characters_are_spelt_out(hostile_result):
    item = hostile_result.items[0]
    text = result_text(hostile_result) + explain_check(item, item.checks[0])
    assert not re.search("[\x1b\u202e\udc80]", text)
