import re
from datetime import datetime

import pytest
from msgspec.structs import replace

from harness.policy import Criterion, LatePolicy
from harness.report.guide import guide_page, guide_text
from harness.results import Guide, GuideItem, Requirement

SUM = Requirement(id="add_up.sum", title="Adds the dice", price=5, degrees={"Only with six": 1.5})
NONE = Requirement(
    id="add_up.none", title="No dice make 0", price=1, builds_on=["add_up.sum", "add_up.secret"]
)
GUIDE = Guide(
    title="Dice",
    max_score=10,
    priced=True,
    items=[GuideItem(name="add_up", max_score=10, requirements=[SUM, NONE], hidden=1)],
    mends=[Requirement(id="slips", title="The file starts", price=1)],
    rules={"break": 2, "exit": 2, "continue": 0},
    most_penalty=3,
    own_work=True,
)


def test_the_text_gives_prices_degrees_and_what_each_builds_on():
    assert (
        "== add_up (10 marks) ==\n"
        "- Adds the dice (costs up to 5)\n"
        "    Only with six: 1.5\n"
        "- No dice make 0 (costs 1)\n"
        "    Builds on: Adds the dice\n"
        "Not listed beforehand: 1 more requirement.\n"
    ) in guide_text(GUIDE)


def test_criteria_and_the_late_policy_are_in_it():
    late = LatePolicy(cost_per_day=1, most=3, due=datetime(2027, 3, 15, 17))
    guide = replace(
        GUIDE, criteria={"style": Criterion(marks=2, description="Be clear.")}, late=late
    )
    assert guide_text(guide).endswith(
        "== Marked by a tutor ==\nstyle: 2 marks. Be clear.\n\n== Late work ==\n"
        "It is due by 2027-03-15 17:00. Without an extension, each day late, or part of one, "
        "costs 1 mark, up to 3 marks.\n"
    )


def test_ids_are_shown_on_request_but_never_a_hidden_one():
    assert "add_up.sum" not in guide_text(GUIDE) + guide_page(GUIDE)
    assert "- Adds the dice (costs up to 5) [add_up.sum]" in guide_text(GUIDE, ids=True)
    assert "secret" not in guide_text(GUIDE, ids=True)


@pytest.mark.parametrize(
    "words",
    [
        "One mistake costs once",
        "the code that you were given, unchanged, earns 0",
        "Adds the dice up to 5 Only with six 1.5 No dice make 0 Builds on: Adds the dice 1",
        "The file starts 1",
        "A break statement 2",
        "Penalties stop at 3 marks in all.",
    ],
)
def test_the_page_says(words_of, words):
    assert words in words_of(guide_page(GUIDE))


def test_a_guide_without_prices_promises_none():
    item = GuideItem(name="add_up", max_score=10, requirements=[replace(NONE, price=None)])
    text = guide_text(Guide(title="Dice", max_score=10, priced=False, items=[item]))
    assert "by weight" in text and text.endswith("- No dice make 0\n")
    assert not re.search("price|Penalties|mended|unchanged", text)


def test_the_page_is_one_file_and_its_text_stays_text():
    text = "<img src=x>\x1b[2J"
    guide = replace(GUIDE, title=text, mends=[replace(SUM, title=text, degrees={text: 1})])
    assert not re.search("<img|<link|<script|href|\x1b", guide_page(guide))
    assert "\x1b" not in guide_text(guide)
