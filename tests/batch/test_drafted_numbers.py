"""How a draft deals with fractions, limits and negative numbers, and what it warns of."""

import pytest

from tests.batch.test_drafts import drafted, tables
from tests.support import charged, edited, graded

HIRE = """
def hire(days, price):
    return days * price if days <= 7 else 7 * price

days = float(input("Length: "))
price = float(input("Price: "))
print("Due", hire(days, price))
"""
TANK = """
try:
    level = float(input("Level: "))
except ValueError:
    level = -1
if level < 0 or level > 1:
    print("Faulty gauge")
else:
    print("full" if level >= 0.8 else "half" if level >= 0.3 else "low")
"""


@pytest.fixture(scope="module")
def hire(tmp_path_factory):
    return drafted(tmp_path_factory, HIRE)


@pytest.fixture(scope="module")
def tank(tmp_path_factory):
    return drafted(tmp_path_factory, TANK)


def test_the_first_run_has_whole_numbers(hire):
    assert all(map(str.isdecimal, tables(hire, "run")[0]["keys"]))


def test_reading_whole_numbers_alone_is_one_finding_and_not_the_dearest(hire):
    [cost] = charged(graded(hire, HIRE.replace("float(input", "1.0 * int(input"))).values()
    assert cost < tables(hire, "run")[0]["costs"]


def test_wording_is_not_blamed_for_a_run_that_a_function_stops(hire):
    source = """
def hire(days, price):
    print("Due:", 1.0 * min(int(days), 7) * int(price))

hire(input(), input())
"""
    costs = {it.id: it.cost for it in graded(hire, source).findings}
    assert costs["program.words-its-output-as-the-assignment-does"] == 1


@pytest.mark.parametrize(
    "edit",
    [
        (">= 0.8", ">= 0.75"),
        (">= 0.3", "> 0.2"),
        ("level < 0 or", "level == -1 and 'unread' in dir() or"),
        ("level < 0 or level > 1", "'unread' in dir()"),
    ],
)
def test_a_wrong_limit_is_one_finding(tank, edit):
    source = edited(TANK, "level = -1", "level = unread = -1", *edit)
    assert len(graded(tank, source).findings) == 1


@pytest.mark.parametrize(
    ("source", "comment"),
    [
        ("def ends(word):\n    return [word[0], word[-1]]\n", "put sorted(...) round it"),
        ("print(len(open(input('File: ')).read()))\n", "Record a second run"),
    ],
)
def test_a_comment_says_what_the_author_must_settle(tmp_path_factory, hire, source, comment):
    assert comment in (drafted(tmp_path_factory, source) / "rubric.toml").read_text()
    assert comment not in (hire / "rubric.toml").read_text()
