"""Marks by weight, from verdicts alone. No program runs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.judge.schemes import ByWeight
from tests.support import charged
from tests.verdicts import (
    IDS,
    NOT_SHOWN,
    WRONG,
    failures,
    item_scores,
    result_of,
    troubles,
    verdicts_for,
)

weights = st.dictionaries(st.sampled_from(IDS), st.sampled_from([0.001, 0.5, 3, 7]), max_size=4)


def weighted(troubles, weights):
    changes = {name: {"needs": (), "weight": weights.get(name, 1)} for name in IDS}
    return verdicts_for(troubles, changes=changes)


def marked(troubles, weights):
    return result_of(weighted(troubles, weights), scheme=ByWeight)


@pytest.mark.parametrize(
    ("troubles", "weights", "score"),
    [
        pytest.param({"fee.hourly": WRONG}, {}, 10.66, id="rounded down"),
        pytest.param({"fee.hourly": WRONG}, {"fee.hourly": 6}, 4, id="heavier"),
        pytest.param({"fee.hourly": WRONG}, {"fee.hourly": 1e-9}, 15.99, id="never rounded away"),
        pytest.param({"fee.hourly": WRONG, "fee.voucher": NOT_SHOWN}, {}, 8, id="left out"),
        pytest.param({"fee.hourly": NOT_SHOWN}, {"fee.hourly": 2}, 16, id="half undecided"),
        pytest.param({"fee.hourly": NOT_SHOWN}, {"fee.hourly": 6}, 4, id="mostly undecided"),
    ],
)
def test_an_item_earns_the_share_of_its_decided_weight_that_passed(troubles, weights, score):
    assert item_scores(marked(troubles, weights))["fee"] == score


def test_each_cause_has_its_share_of_the_loss():
    result = marked({"fee.hourly": WRONG, "fee.voucher": WRONG}, {"fee.hourly": 2})
    assert charged(result) == {"fee.hourly": 8, "fee.voucher": 4}


@given(troubles, weights)
def test_each_items_findings_add_up_to_what_it_lost(troubles, weights):
    result = marked(troubles, weights)
    for item in result.items:
        costs = [it.cost for it in result.findings if it.item == item.name]
        assert 0 <= item.score == round(item.max_score - sum(costs), 2) <= item.max_score
        assert (item.score == item.max_score) == all(it.passed for it in item.checks)


@given(troubles, weights, st.sampled_from(IDS), failures)
def test_a_further_failure_never_raises_a_mark(troubles, weights, further, failure):
    before, after = marked(troubles, weights), marked({further: failure} | troubles, weights)
    assert all(it.score <= item_scores(before)[it.name] for it in after.items)


@given(troubles, weights, st.randoms())
def test_the_order_of_the_verdicts_changes_no_mark(troubles, weights, chance):
    shuffled = result_of(chance.sample(weighted(troubles, weights), len(IDS)), scheme=ByWeight)
    assert item_scores(shuffled) == item_scores(marked(troubles, weights))
