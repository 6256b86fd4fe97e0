"""The check of each law passes fair results, and finds the breach in unfair ones."""

import pytest
from msgspec.structs import replace

from harness.batch import laws
from tests.verdicts import WRONG, result_of, verdicts_for

HOURS, VOUCHER = "hours_started.part-hours", "fee.voucher"


def marked(*broken, voucher=3):
    changes = {VOUCHER: {"prices": {"": voucher}}}
    return result_of(verdicts_for(dict.fromkeys(broken, WRONG), changes=changes))


@pytest.mark.parametrize(
    ("broken", "price", "second", "both"),
    [
        (set(), 3, [VOUCHER], [HOURS, VOUCHER]),
        ({1}, 2.2, [VOUCHER], [HOURS, VOUCHER]),
        ({2}, 3, [VOUCHER, "fee.free-period"], [HOURS, VOUCHER, "fee.free-period"]),
        ({3}, 3, [VOUCHER], [HOURS, VOUCHER, "program.takings"]),
        ({4}, 3, [VOUCHER], [HOURS]),
    ],
)
def test_each_law_is_broken_by_its_own_bad_pricing_and_no_other(broken, price, second, both):
    results = [marked(*it, voucher=price) for it in ([HOURS], second, both)]
    breaches = laws.one_finding(results[1]) + laws.of_a_pair(*results)
    assert {each.law for each in breaches} == broken


def test_a_mark_that_is_not_what_its_findings_leave_does_not_add_up():
    result = marked(VOUCHER)
    assert laws.adds_up(result) == []
    [breach] = laws.adds_up(replace(result, score=46))
    assert breach.problem == "the mark is 46, but what is shown leaves 47"
    assert "fee has 13 of 16" in laws.adds_up(replace(result, findings=[]))[0].problem


def test_within_an_item_a_mistake_may_hide_a_dearer_one_but_a_slip_may_not():
    first, second, both = (
        marked(*it, voucher=9) for it in ([VOUCHER], ["fee.hourly"], [VOUCHER, "fee.hourly"])
    )
    assert both.score > first.score
    assert laws.of_a_pair(first, second, both) == []
    assert "fee rises from 7 to 10" in laws.never_raises(first, both)[0].problem
