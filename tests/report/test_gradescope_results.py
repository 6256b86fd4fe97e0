import json
import re

import pytest
from msgspec.structs import replace

from harness.marks import item_score
from harness.report import gradescope


def hiding(result, *ids):
    items = [
        replace(item, checks=[replace(it, hidden=it.id in ids) for it in item.checks])
        for item in result.items
    ]
    findings = [replace(it, hidden=it.id in ids) for it in result.findings]
    return replace(result, items=items, findings=findings)


def by_name(result, preview=None):
    prices = {item.name: sum(it.weight for it in item.checks if it.hidden) for item in result.items}
    tests = gradescope.results(preview or result, result, prices)["tests"]
    return {test["name"]: test for test in tests}


def visible(result, preview):
    return [test for test in by_name(result, preview).values() if test["visibility"] == "visible"]


def previewed(result):
    """As a priced result would be if its hidden checks had not been run."""
    findings = [it for it in result.findings if not it.hidden]
    items = [
        replace(
            item,
            checks=[it for it in item.checks if not it.hidden],
            score=item_score(item.name, item.max_score, findings),
        )
        for item in result.items
    ]
    return replace(result, items=items, findings=findings)


def test_a_finding_that_cost_two_items_is_given_in_full_once(priced_result):
    tests = by_name(priced_result)
    assert "Advice on rival.rolls" in tests["rival"]["output"]
    assert "9 from rival and 2 from program. See rival." in tests["program"]["output"]
    assert "Advice on rival.rolls" not in tests["program"]["output"]


@pytest.mark.parametrize(
    "ids",
    [
        [],
        ["add_up.0"],
        ["rival.rolls"],
        ["program.starts"],
        ["program.winner", "output.words"],
        [f"show.{n}" for n in range(10)],
        [f"program.{n}" for n in range(10)],
    ],
)
def test_an_items_tests_add_up_to_its_mark(priced_result, ids):
    result = hiding(priced_result, *ids)
    tests = by_name(result, previewed(result)).values()
    assert all(0 <= it["score"] <= it["max_score"] for it in visible(result, previewed(result)))
    for item in priced_result.items:
        own = [test for test in tests if test["name"].split()[0] == item.name]
        assert sum(test["score"] for test in own) == item.score
        assert sum(test["max_score"] for test in own) == item.max_score


def test_a_hidden_finding_is_in_no_visible_test_of_any_item(priced_result):
    result = hiding(priced_result, "rival.rolls")
    assert not re.search("rolls|NameError", json.dumps(visible(result, previewed(result))))
    hidden = by_name(result, previewed(result))["rival (hidden checks)"]
    assert (hidden["score"], hidden["max_score"], hidden["status"]) == (0, 9, "failed")
    assert "Advice on rival.rolls" in hidden["output"]


def test_a_submission_that_only_hidden_checks_hold_looks_like_any_other(priced_result, held_result):
    graded, held = (
        gradescope.results(priced_result, it, {}) for it in (priced_result, held_result)
    )
    *shown, last = held["tests"]
    assert (shown, held["output"], held["score"]) == (graded["tests"], graded["output"], 0)
    assert last["visibility"] == "after_published" and "a person will look" in last["output"]


def test_a_hidden_check_adds_nothing_to_a_visible_findings_share(faulty_result):
    tests = by_name(hiding(faulty_result, "add_up/six"))
    assert (tests["add_up"]["score"], tests["add_up"]["max_score"]) == (10, 20)
    assert "Cost: 10 marks from add_up." in tests["add_up"]["output"]
    assert "What to do: Put the reason for stopping" in tests["Flagged lines"]["output"]


def test_a_held_student_gets_a_next_step_and_no_review_entry(held_result):
    output = gradescope.results(held_result, held_result, {})["output"]
    assert "What to do" in output and "a.py" not in output


def test_control_characters_are_spelt_out(hostile_result):
    text = json.dumps(gradescope.results(hostile_result, hostile_result, {}), ensure_ascii=False)
    assert not re.search(r"\\u001b|[\u202e\udc80]", text)
