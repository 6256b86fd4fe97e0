"""What a draft asks for, leaves free and joins. Each solution is drafted once."""

import tomllib

import pytest

from tests.support import charged, edited, fairdeal, graded

PROGRAM = """
import sys

def fee(age, member):
    return 0 if age >= 70 or member else 4

if len(sys.argv) != 2:
    sys.exit("Name the club")
names = input("Name: ").split()
laps = input("Laps: ")
while not 1 <= int(laps) <= 3:
    laps = input("Laps: ")
best = max(float(input(f"Lap {at}: ")) for at in range(int(laps)))
print("".join(it[0] for it in names).upper(), "swam", best)
"""
CLASSES = """
class Card:
    def __init__(self):
        self._fares = [100]
    def top_up(self, cents):
        self._fares.append(cents)
    def pay(self, cents):
        if cents > self.left():
            raise ValueError(cents)
        self._fares.append(-cents)
    def left(self):
        return sum(self._fares)

class Gold(Card):
    def reward(self):
        self._fares.append(5)
"""


def drafted(factory, source):
    folder = factory.mktemp("draft")
    (folder / "mine.py").write_text(source)
    fairdeal("new", folder / "spec", "--from", folder / "mine.py")
    return folder / "spec"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return drafted(tmp_path_factory, PROGRAM)


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    return drafted(tmp_path_factory, CLASSES)


def tables(spec, kind):
    return tomllib.loads((spec / "rubric.toml").read_text())[kind]


def test_a_name_that_is_split_is_made_of_names(program):
    names = " ".join(it["keys"][0] for it in tables(program, "run") if "keys" in it)
    assert {*names.lower().split()} <= {"ada", "grace", "linus"}


def test_every_run_that_succeeds_builds_on_an_earlier_one(program):
    assert all(it.get("needs") for it in tables(program, "run")[1:] if "compare" not in it)


def test_a_program_may_say_why_it_refuses_a_key(program):
    assert (
        charged(
            graded(program, edited(PROGRAM, "    laps =", "    print('From 1 to 3')\n    laps ="))
        )
        == {}
    )


@pytest.mark.parametrize(
    "edit",
    [
        (">= 70", "> 70"),
        ("1 <=", "0 <="),
        ("while not", "if not"),
        ("float(input", "1.0 * int(input"),
        ("!= 2", "< 2"),
    ],
)
def test_a_mistake_in_a_program_is_one_finding(program, edit):
    assert len(graded(program, edited(PROGRAM, *edit)).findings) == 1


def test_the_largest_number_is_not_always_the_last(program):
    assert graded(program, edited(PROGRAM, "best = max(", "*_, best = (")).findings


def test_a_method_may_return_something_where_the_reference_returns_nothing(classes):
    source = edited(CLASSES, "append(-cents)", "append(-cents)\n        return self.left()")
    assert charged(graded(classes, source)) == {}


def test_nothing_is_changed_by_0_and_a_subclass_has_only_its_own_tables(classes):
    examples = tables(classes, "example")
    assert not any("(0)" in it["code"] for it in examples)
    assert {it["title"].split()[0] for it in examples if it["item"] == "Gold"} == {"Gold.reward"}


@pytest.mark.parametrize("edit", [("cents >", "cents >="), ("self.left():", "100:")])
def test_a_limit_that_depends_on_earlier_calls_is_found(classes, edit):
    assert graded(classes, edited(CLASSES, *edit)).findings


def test_a_wrong_answer_that_shows_every_change_is_one_finding(classes):
    source = edited(CLASSES, "sum(self._fares)", "sum(self._fares) + 1")
    assert len(graded(classes, source).findings) == 1
