import re

from msgspec.structs import replace

from harness.report.plain import explain_check, result_text


def test_feedback_opens_with_the_mark_and_what_to_fix(faulty_result):
    assert result_text(faulty_result).startswith(
        "Dice: feedback for Ada Example (s001)\n"
        "Mark: 65 / 100\n"
        "Handed in late. Nothing has been taken off this mark for that.\n"
        "\n"
        "== Findings ==\n"
        "Your mark: 100 - 20 - 10 - 5 = 65. Each finding costs its share of a part's marks, "
        "by the weight of the checks it fails.\n"
        "\n"
        "#1 add_up([2, 3]) returned 6, expected 5\n"
        "Requirement: Two dice\n"
        "Cost: 20 marks from add_up.\n"
        "Where: dice.py, line 4\n"
    )


def test_wording_is_one_table_in_place_of_transcripts(priced_result):
    finding = result_text(priced_result).partition("\n#4 ")[2].partition("\n#5 ")[0]
    assert '- Typo: expected "You rolled 5 in all", yours "You roled 5 in all"' in finding
    assert '- Missing: expected "Good luck", yours (nothing)' in finding
    assert '- Extra (dice.py, line 6): expected (nothing), yours "debug 3"' in finding
    assert len(finding.splitlines()) == 32


def test_each_requirement_is_met_broken_or_not_shown(priced_result):
    assert (
        "add_up: 10 met, 1 broken, 1 not shown\n"
        "- Broken (#5): The total is the sum of the dice\n"
        "- Not shown (#5): Six dice are added\n"
        "- Met: Rule 0 of add_up holds, whatever the dice happen to show; Rule 1 of"
    ) in result_text(priced_result)


def test_a_check_is_explained_by_its_finding_even_from_another_item(priced_result):
    item = priced_result.items[6]
    text = explain_check(item, item.checks[1], priced_result)
    assert text.startswith('This was not shown, because of "The rival rolls two dice":')
    assert "Cost: 11 marks in all" in text
    assert "What to do: Advice on rival.rolls" in text


def test_a_check_that_could_not_be_judged_blames_nothing(priced_result):
    item = priced_result.items[7]
    assert explain_check(item, item.checks[1], priced_result) == "Not shown: Colours are reset"


def test_feedback_explains_every_part_but_holds_nothing_for_staff(overridden_result):
    text = result_text(overridden_result)
    assert "Changed by a tutor (automatic mark 65)" in text
    assert "turn: right, given a working add_up" in text
    assert "Note: A draft sample." in text
    assert "from the total, as a penalty.\nWhere: dice.py, line 7" in text
    assert "was edited" not in text


def test_a_failure_shows_the_keys_the_difference_and_both_screens(faulty_result):
    item = faulty_result.items[0]
    assert explain_check(item, item.checks[0], faulty_result).splitlines() == [
        "A line differs from the sample.",
        "Requirement: Rolling",
        "Cost: 5 marks from output.",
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
    text = explain_check(item, item.checks[2], faulty_result)
    assert text.startswith('This fails for the same reason as "Two dice"')
    assert "add_up([2, 3]) returned 6, expected 5" in text
    assert "Hint: Totals are one too high" in text


def test_a_visible_check_does_not_give_away_a_hidden_one(faulty_result):
    _, cause, grouped = faulty_result.items[1].checks
    item = replace(faulty_result.items[1], checks=[replace(cause, hidden=True), grouped])
    assert "[2, 3]" not in explain_check(item, grouped, replace(faulty_result, items=[item]))


def test_a_check_whose_cause_is_absent_is_still_reported(faulty_result):
    grouped = faulty_result.items[1].checks[2]
    item = replace(faulty_result.items[1], checks=[grouped])
    assert explain_check(item, grouped, replace(faulty_result, items=[item])).startswith(
        "Not met: Six dice"
    )


def test_control_characters_are_spelt_out(hostile_result):
    item = hostile_result.items[0]
    text = result_text(hostile_result) + explain_check(item, item.checks[0], hostile_result)
    assert not re.search("[\x1b\u202e\udc80]", text)
