"""Which finding pays for each requirement that is not met. No program runs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.batch import laws
from harness.judge import prices
from harness.judge.charging import Charges
from harness.judge.failure import Failure, Undecided
from harness.judge.verdicts import mend_verdict
from harness.results import Explanation, Hint, Place
from tests.parking import PARKING
from tests.support import charged, check_of
from tests.variants import spec_of
from tests.verdicts import (
    IDS,
    NOT_SHOWN,
    SPEC,
    WRONG,
    failures,
    item_scores,
    result_of,
    troubles,
    verdicts_for,
)

CRASH = Failure("Crashed.", cause="line 3")
SLIP = mend_verdict(prices.mend_check(SPEC, prices.SLIPS), Explanation(message="No colon."))


def marked(troubles, **more):
    return result_of(verdicts_for(troubles, **more))


def rows(result):
    return [(it.id, it.item, it.cost, it.hid) for it in result.findings]


def test_a_program_that_meets_everything_has_no_findings():
    result = marked({})
    assert (result.score, result.findings, result.review) == (50, [], [])


@pytest.mark.parametrize(("degree", "cost"), [("a minute out", 2), ("other", 4), (None, 4)])
def test_a_requirement_costs_its_degree_or_else_its_dearest(degree, cost):
    assert charged(marked({"fee.free-period": Failure("", degree=degree)})) == {
        "fee.free-period": cost
    }


def test_a_requirement_that_builds_on_a_broken_one_is_covered_by_it():
    result = marked({"fee.hourly": WRONG, "fee.voucher": WRONG})
    voucher = check_of(result, "fee.voucher")
    assert rows(result) == [("fee.hourly", "fee", 6, [])]
    assert (voucher.passed, voucher.shown, voucher.same_as) == (False, False, "fee.hourly")


def test_one_cause_is_one_finding_in_each_item_at_the_dearest_price():
    result = marked(dict.fromkeys(["fee.free-period", "fee.voucher", "program.takings"], CRASH))
    assert charged(result) == {"fee.free-period": 4, "program.takings": 3}
    assert check_of(result, "fee.voucher").same_as == "fee.free-period"


def test_a_hidden_requirement_never_joins_a_visible_one():
    both = dict.fromkeys(["fee.free-period", "fee.voucher"], CRASH)
    result = marked(both, changes={"fee.free-period": {"hidden": True}})
    assert [(it.id, it.cost, it.hidden) for it in result.findings] == [
        ("fee.free-period", 4, True),
        ("fee.voucher", 3, False),
    ]


def test_an_item_with_nothing_right_earns_nothing():
    [finding] = marked({"show_ticket.amount": WRONG}).findings
    assert (finding.price, finding.cost, finding.nothing_right) == (5, 8, True)


def test_a_lesser_degree_is_something_right():
    nearly = Failure("", degree="a minute out")
    assert item_scores(marked({"fee.hourly": WRONG, "fee.free-period": nearly}))["fee"] == 8
    assert item_scores(marked({"fee.hourly": WRONG, "fee.free-period": WRONG}))["fee"] == 0


def test_what_a_fault_kept_from_being_shown_is_charged_to_that_fault():
    hidden_by = Undecided(because="fee.voucher")
    result = marked({"fee.free-period": WRONG, "fee.voucher": WRONG, "program.takings": hidden_by})
    assert rows(result) == [
        ("fee.free-period", "fee", 4, []),
        ("fee.voucher", "fee", 3, []),
        ("fee.voucher", "program", 3, ["program.takings"]),
    ]


def test_with_no_fault_named_one_in_the_same_item_is_blamed_before_a_dearer_one():
    result = marked(
        {"show_ticket.amount": WRONG, "fee.free-period": NOT_SHOWN, "fee.voucher": WRONG}
    )
    assert rows(result)[0] == ("fee.voucher", "fee", 7, ["fee.free-period"])


def test_what_no_fault_accounts_for_costs_nothing_and_goes_to_review():
    result = marked({"show_ticket.capitals": NOT_SHOWN})
    assert result.score == 50
    assert result.review == [
        '"Shows the plate in capitals" could not be checked, and cost nothing.'
    ]


def test_a_requirement_that_is_off_is_not_charged_or_listed():
    result = marked({"fee.voucher": WRONG}, changes={"fee.voucher": {"is_off": True}})
    assert (result.score, result.findings) == (50, [])
    assert [it.id for it in result.items[1].checks] == ["fee.hourly", "fee.free-period"]


def test_a_mended_slip_goes_to_review_only_if_more_was_lost():
    alone, more = (result_of([SLIP, *verdicts_for(it)]) for it in ({}, {"fee.voucher": WRONG}))
    assert (charged(alone), alone.review) == ({"program.starts": 5}, [])
    assert more.review == [
        "A slip was mended, and more marks were lost. Is the mend what was meant?"
    ]


def test_a_hint_gives_the_finding_its_advice_and_place():
    charges = Charges(SPEC, verdicts_for({"hours_started.part-hours": WRONG}))
    hint = Hint(label="x", title="Rounds down", text="Add 59.", place=Place("a.py", 8))
    [plain], [hinted] = charges.findings(), charges.findings({"hours_started.part-hours": hint})
    assert (plain.advice, plain.place) == ("Round up.", None)
    assert (hinted.advice, hinted.place) == ("Rounds down. Add 59.", Place("a.py", 8))


def test_any_one_requirement_of_own_work_is_enough(tmp_path):
    spec = spec_of(tmp_path, PARKING, own_work=["fee.voucher", "program.takings"])
    one, neither = (
        result_of(verdicts_for(dict.fromkeys(broken, WRONG), spec), spec)
        for broken in (["fee.voucher"], ["fee.voucher", "program.takings"])
    )
    assert charged(one) == {"fee.voucher": 3}
    assert (neither.score, {it.id for it in neither.findings}) == (0, {"own-work"})


@given(troubles)
def test_each_items_findings_add_up_to_what_it_lost(troubles):
    result = marked(troubles)
    assert laws.adds_up(result) == []
    assert all(0 <= it.score <= it.max_score for it in result.items)


@given(troubles)
def test_every_unmet_requirement_is_explained_or_names_a_finding_or_is_in_review(troubles):
    result = marked(troubles)
    found = {each.check for each in result.findings}
    for check in (it for item in result.items for it in item.checks if not it.passed):
        if found:
            assert (check.id if check.explanation else check.same_as) in found
        else:
            assert result.review


@given(troubles, st.sampled_from(IDS), failures)
def test_a_further_broken_requirement_never_raises_a_mark(troubles, further, failure):
    assert laws.never_raises(marked(troubles), marked({further: failure} | troubles)) == []


@given(troubles)
def test_a_slip_never_raises_a_mark(troubles):
    assert laws.never_raises(marked(troubles), result_of([SLIP, *verdicts_for(troubles)])) == []


@given(troubles, st.randoms())
def test_the_order_of_the_verdicts_changes_no_mark(troubles, chance):
    shuffled = chance.sample(verdicts_for(troubles), len(IDS))
    assert item_scores(result_of(shuffled)) == item_scores(marked(troubles))
