"""A price that a tutor sets gives the mark that a grading at that price would have given."""

from hypothesis import assume, given
from hypothesis import strategies as st

from harness.batch import laws
from harness.decisions.repricing import repriced
from harness.results import NewPrice
from tests.verdicts import IDS, WRONG, item_scores, result_of, troubles, verdicts_for

halves = st.integers(0, 20).map(lambda it: it / 2)
# None of these is the first of its item, which therefore shows something right.
LESSER = ["hours_started.part-hours", "fee.free-period", "fee.voucher", "program.takings"]
mistakes = st.lists(st.sampled_from(LESSER), min_size=1, unique=True)


def at(result, prices):
    return repriced(result, {name: NewPrice(price=it, reason="x") for name, it in prices.items()})


def marked(broken, **more):
    return result_of(verdicts_for(dict.fromkeys(broken, WRONG), **more))


@given(mistakes, st.dictionaries(st.sampled_from(LESSER), halves))
def test_repricing_equals_marking_afresh_at_the_new_prices(broken, prices):
    afresh = marked(broken, changes={name: {"prices": {"": it}} for name, it in prices.items()})
    assert item_scores(at(marked(broken), prices)) == item_scores(afresh)


@given(mistakes)
def test_waiving_a_mistake_equals_fixing_it_or_turning_it_off(broken):
    waived, *others = broken
    off = marked(broken, changes={waived: {"is_off": True}})
    after = at(marked(broken), {waived: 0})
    assert item_scores(after) == item_scores(marked(others)) == item_scores(off)


@given(troubles, st.dictionaries(st.sampled_from(IDS), halves))
def test_any_repriced_result_adds_up(troubles, prices):
    assert laws.adds_up(at(result_of(verdicts_for(troubles)), prices)) == []


@given(troubles)
def test_waiving_every_finding_gives_full_marks(troubles):
    assert at(result_of(verdicts_for(troubles)), dict.fromkeys(IDS, 0)).score == 50


@given(troubles, st.data(), halves, halves)
def test_a_dearer_price_never_gives_a_higher_mark(troubles, data, price, more):
    result = result_of(verdicts_for(troubles))
    assume(result.findings)
    name = data.draw(st.sampled_from([it.id for it in result.findings]))
    assert at(result, {name: price + more}).score <= at(result, {name: price}).score
