"""The arithmetic that turns prices into marks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import marks
from harness.results import Finding

ITEMS = {"add": 10, "show": 2.5}


def finding(item, price, nothing_right=False):
    name = f"{item}.{price}"
    return Finding(id=name, item=item, title="", cost=0, price=price, nothing_right=nothing_right)


halves = st.integers(0, 16).map(lambda it: it / 2)
one_finding = st.builds(finding, st.sampled_from(list(ITEMS)), halves, st.booleans())
findings = st.lists(one_finding, max_size=6)
penalties = st.dictionaries(st.sampled_from(["break", "continue", "exit"]), halves)


def scores(findings):
    charged = marks.charged(findings, ITEMS)
    return {item: marks.item_score(item, most, charged) for item, most in ITEMS.items()}


@pytest.mark.parametrize(
    ("price", "rounded"), [(0, 0.5), (0.74, 0.5), (0.75, 1), (1.25, 1.5), (2.25, 2.5), (7, 7)]
)
def test_a_price_is_the_nearest_half_mark_and_at_least_one(price, rounded):
    assert marks.half_marks(price) == rounded


def test_the_dearest_is_charged_first_and_the_others_take_what_is_left():
    charged = marks.charged([finding("add", it) for it in (1, 7, 4)], ITEMS)
    assert [(it.price, it.cost) for it in charged] == [(7, 7), (4, 3), (1, 0)]


def test_with_nothing_right_the_others_keep_their_prices_and_that_one_takes_the_rest():
    charged = marks.charged([finding("add", 4, nothing_right=True), finding("add", 1)], ITEMS)
    assert [(it.price, it.cost) for it in charged] == [(1, 1), (4, 9)]


@given(findings)
def test_an_item_loses_its_findings_prices_down_to_nothing(findings):
    for item, score in scores(findings).items():
        own = [it for it in findings if it.item == item]
        left = max(0, ITEMS[item] - sum(it.price for it in own))
        assert score == (0 if any(it.nothing_right for it in own) else left)


@given(findings)
def test_every_finding_is_kept_and_costs_no_more_than_its_price(findings):
    charged = marks.charged(findings, ITEMS)
    assert sorted(it.id for it in charged) == sorted(it.id for it in findings)
    assert all(it.cost >= 0 and (it.cost <= it.price or it.nothing_right) for it in charged)
    assert marks.charged(charged, ITEMS) == charged


@given(findings, st.randoms())
def test_the_order_of_the_findings_changes_no_cost(findings, chance):
    shuffled = chance.sample(findings, len(findings))
    assert marks.charged(shuffled, ITEMS) == marks.charged(findings, ITEMS)


@given(penalties, halves)
def test_penalties_come_to_their_prices_or_the_cap(prices, most):
    costs = marks.capped(prices, most)
    assert sum(costs.values()) == min(sum(prices.values()), most)
    assert all(0 <= costs[rule] <= price for rule, price in prices.items())


@given(findings, one_finding, penalties)
def test_a_further_finding_never_raises_the_total_which_stays_in_range(findings, further, costs):
    before, after = (
        marks.total(scores(it).values(), costs) for it in (findings, [*findings, further])
    )
    assert 0 <= after <= before <= sum(ITEMS.values())
