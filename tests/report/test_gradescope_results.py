import json
import re

import pytest
from msgspec.structs import replace

from harness.report import gradescope


def hiding(result, *ids):
    items = [
        replace(item, checks=[replace(it, hidden=it.id in ids) for it in item.checks])
        for item in result.items
    ]
    findings = [replace(it, hidden=it.id in ids) for it in result.findings]
    return replace(result, items=items, findings=findings)


def by_name(result):
    return {test["name"]: test for test in gradescope.results(result)["tests"]}


def visible(result):
    return [test for test in by_name(result).values() if test["visibility"] == "visible"]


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
    tests = by_name(hiding(priced_result, *ids)).values()
    assert all(0 <= test["score"] <= test["max_score"] for test in tests)
    for item in priced_result.items:
        own = [test for test in tests if test["name"].split()[0] == item.name]
        assert sum(test["score"] for test in own) == item.score
        assert sum(test["max_score"] for test in own) == item.max_score


def test_a_hidden_finding_is_in_no_visible_test_of_any_item(priced_result):
    result = hiding(priced_result, "rival.rolls")
    assert not re.search("rolls|NameError", json.dumps(visible(result)))
    hidden = by_name(result)["rival (hidden checks)"]
    assert (hidden["score"], hidden["max_score"], hidden["status"]) == (0, 9, "failed")
    assert "Advice on rival.rolls" in hidden["output"]


def test_visible_tests_are_the_same_whether_a_hidden_requirement_is_met(priced_result):
    broken = hiding(priced_result, "program.starts")
    program = broken.items[6]
    checks = [replace(program.checks[0], passed=True, explanation=None), *program.checks[1:]]
    met = replace(
        broken,
        items=[*broken.items[:6], replace(program, score=9, checks=checks), broken.items[7]],
        findings=[it for it in broken.findings if not it.hidden],
    )
    assert visible(broken) == visible(met)


def test_a_hidden_check_adds_nothing_to_a_visible_findings_share(faulty_result):
    tests = by_name(hiding(faulty_result, "add_up/six"))
    assert (tests["add_up"]["score"], tests["add_up"]["max_score"]) == (10, 20)
    assert "Cost: 10 marks from add_up." in tests["add_up"]["output"]
    assert "What to do: Put the reason for stopping" in tests["Flagged lines"]["output"]


def test_a_held_student_gets_a_next_step_and_no_review_entry(held_result):
    output = gradescope.results(held_result)["output"]
    assert "What to do" in output and "a.py" not in output


def test_control_characters_are_spelt_out(hostile_result):
    text = json.dumps(gradescope.results(hostile_result), ensure_ascii=False)
    assert not re.search(r"\\u001b|[\u202e\udc80]", text)
