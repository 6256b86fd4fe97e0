"""A value crosses over whole, or is said not to have."""

import json
from collections import Counter, OrderedDict, deque
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import Failure
from harness.runner.child.describe import FAILED, MOST_ITEMS, describe
from harness.runner.values import NoAnswer, Reader, same
from tests.support import explanations, graded, loaded, lost, write_spec

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)
scalars = st.none() | st.integers() | st.text(max_size=4) | st.floats(allow_nan=False) | st.binary()
values = st.recursive(
    scalars,
    lambda it: (
        st.lists(it, max_size=3)
        | st.tuples(it, it)
        | st.dictionaries(scalars, it)
        | st.sets(scalars)
    ),
    max_leaves=12,
)


def probe(action):
    try:
        return action()
    except Exception:
        return FAILED


def carried(value, of_reference=False):
    data = describe(value, probe)
    return Reader(of_reference).read(json.loads(json.dumps(data)))


def thing(name="Point", bases=(), members=(), **attributes):
    made = type(name, bases, dict(members))()
    vars(made).update(attributes)
    return made


@SEEDED
@given(values)
def test_plain_data_survives_the_journey(value):
    assert carried(value) == value


@SEEDED
@given(values, values, st.integers(0, 40))
def test_objects_are_equal_just_when_their_contents_are_however_deep(one, other, depth):
    def buried(value):
        for _ in range(depth):
            value = thing(inside=[value])
        return value

    assert (carried(buried(one)) == carried(buried(other), True)) == same(one, other)


@pytest.mark.parametrize(
    "value",
    [
        *(Decimal("1.10"), Fraction(1, 3), 1 + 2j, range(1, 9, 2), Path("a/b"), Counter("aab")),
        *(date(2020, 1, 2), datetime(2020, 1, 2, 3), timedelta(1, 2), OrderedDict(b=1, a=2)),
        *(list(range(100_000)), "x" * 100_000, {"rows": {"first": [list(range(40))] * 40}}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_standard_and_large_values_arrive_as_themselves(value):
    assert carried(value) == value


def test_a_long_number_can_be_compared_and_shown():
    assert carried(7**9000) == 7**9000 != carried(7**9000 + 1)
    assert "7,606 digits" in f"{carried(7**9000)!r}"


MODEL = thing(x=3, _seen=[1])


@pytest.mark.parametrize(
    ("students", "equal"),
    [
        (thing(x=3, _seen=[1]), True),
        (thing(x=3.0000000000001, _seen=[1], more=0), True),
        (thing(x=3, _history=[1]), True),
        (thing(_Point__x=3, seen=[1]), True),
        (thing(members={"x": property(lambda it: it._at[0])}, _at=[3], _seen=[1]), True),
        (thing("Mine", (type(MODEL),), x=3, _seen=[1]), True),
        (thing(x=-999, _seen=[1]), False),
        (thing(x=3, _seen=[2], _other=[1]), False),
        (thing(x=3, _history=[2]), False),
        (thing(y=3, _seen=[1]), False),
        (thing("Spot", x=3, _seen=[1]), False),
    ],
)
def test_a_students_object_must_hold_what_the_references_does(students, equal):
    model, theirs = carried(MODEL, of_reference=True), carried(students)
    assert (theirs == model) is (model == theirs) is equal


def test_slots_cycles_members_and_containers_of_objects_are_compared_by_content():
    def made(number):
        slotted = type("Slotted", (), {"__slots__": ("n",)})()
        slotted.n = number
        ring = thing(n=number)
        ring.next = thing(next=ring)
        suit = Enum("Suit", "HEARTS CLUBS")(number)
        twins = {thing(n=0) for _ in range(number)}
        return [slotted, ring, suit, twins, deque([number]), {number: 0}.keys(), iter([number])]

    for one, again, other in zip(*(map(carried, made(n)) for n in (1, 1, 2)), strict=True):
        assert one == again != other


@pytest.mark.parametrize(
    "make",
    [
        lambda: [0] * (MOST_ITEMS + 1),
        lambda: json.loads("[" * 200 + "]" * 200),
        lambda: [[[[0] * 100] * 100] * 100] * 100,
        lambda: iter(int, 1),
        lambda: lambda: 3,
    ],
)
def test_what_cannot_cross_over_whole_equals_nothing(make):
    assert carried(make()) != carried(make())


def test_a_failure_says_that_a_value_was_too_large(tmp_path):
    checks = "@check('f')\ndef right(program): assert program.call('f').returned == [0]"
    spec = write_spec(tmp_path, "def f(): return [0]", checks, ["f"])
    result = graded(spec, "def f(): return [0] * 10**6")
    assert lost(result) == {"f"}
    assert "too large to compare. The limits are 500,000 items" in explanations(result)[0].message


def test_an_object_is_shown_by_its_content_and_reading_it_prints_nothing():
    source = """class Point:
    def __init__(self, x): self.x = x
    @property
    def double(self): print("reading"); return 2 * self.x
    @property
    def broken(self): return input()
def make_change(x): return [Point(x)]
"""
    with loaded(source) as program:
        three = program.call("make_change", 3)
        with pytest.raises(Failure, match=r"returned \[Point\(x=-9, double=-18\)\], expected"):
            program.expect("make_change", -9, returns=three.returned)
    assert three.output == ""


def test_a_students_own_object_goes_back_to_them_as_it_was():
    source = """from collections import Counter
class Bag:
    def __init__(self): self.counts = Counter("aab"); self.same = self.counts
def make(): return Bag()
def look(bag): return bag.counts.most_common(1), bag.same is bag.counts
"""
    with loaded(source) as program:
        assert program.call("look", program.call("make").returned).returned == ([("a", 2)], True)


def test_a_generator_that_raises_part_way_is_not_one_that_ends():
    source = "def f(n):\n    yield 1\n    1 / n"
    with loaded(source) as program:
        ending, raising = (program.call("f", n).returned for n in (1, 0))
    assert ending.items == raising.items == [1]
    assert ending != raising


def test_a_subclass_may_be_raised_for_the_references_exception_but_not_the_reverse():
    plain, special = ["ValueError", "Exception"], ["Short", "ValueError", "Exception"]
    assert NoAnswer(special, of_reference=False) == NoAnswer(plain, of_reference=True)
    assert NoAnswer(plain, of_reference=False) != NoAnswer(special, of_reference=True)


def test_a_numpy_number_is_the_plain_one_that_it_equals():
    source = """import numpy
def make_change(n):
    found = numpy.arange(n).sum()
    return [found, found > 1, numpy.float32(0.5), numpy.uint8(7)]
"""
    with loaded(source) as program:
        assert same(program.call("make_change", 4).returned, [6, True, 0.5, 7])
