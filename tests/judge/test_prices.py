"""A teacher's changes to a priced assignment."""

import shutil
from functools import partial

import pytest

from harness import Failure
from harness.errors import UsageError
from harness.judge import prices
from harness.judge import spec as specs
from harness.judge.guide import guide_of
from harness.judge.suite import checks_of
from tests.parking import (
    A_MINUTE_OUT,
    MODEL,
    NO_COLON,
    NO_VOUCHER,
    PARKING,
    THIS_YEAR,
    THIS_YEARS_MODEL,
    extending,
)
from tests.support import CHANGE, charged, edited, graded, reference
from tests.verdicts import WRONG, result_of, verdicts_for


@pytest.fixture
def ours(tmp_path):
    return partial(extending, tmp_path)


def checks(file):
    return {each.id: each for each in checks_of(specs.named(str(file)), 0)}


def refusal(file):
    with pytest.raises(UsageError) as raised:
        checks(file)
    return str(raised.value)


def test_a_requirement_is_charged_by_degree_with_its_diagnosis():
    source = edited(MODEL, *A_MINUTE_OUT, "(minutes + 59)", "minutes")
    found = {each.id: each for each in graded(PARKING, source).findings}
    assert {name: it.cost for name, it in found.items()} == {
        "hours_started.part-hours": 3,
        "fee.free-period": 2,
    }
    assert found["hours_started.part-hours"].advice.startswith("Part of an hour is dropped")


def test_a_new_price_is_charged_and_its_degrees_keep_their_proportions(ours):
    file = ours('[prices]\nfee.free-period = 8\n"fee.voucher" = 1')
    assert checks(file)["fee.free-period"].prices == {"no free period": 8, "a minute out": 4}
    broken = {"fee.free-period": Failure("", degree="a minute out"), "fee.voucher": WRONG}
    spec = specs.named(str(file))
    result = result_of(verdicts_for(broken, spec), spec)
    assert charged(result) == {"fee.free-period": 4, "fee.voucher": 1}


def test_what_is_off_is_not_charged_or_listed(ours):
    file = ours('[prices]\nfee.voucher = "off"\nslips = "off"\ninterface = "off"')
    source = edited(MODEL, *NO_VOUCHER, *NO_COLON, "hours_started", "hoursStarted")
    assert charged(graded(file, source)) == {}
    guide = guide_of(specs.named(str(file)))
    assert "fee.voucher" not in [it.id for item in guide.items for it in item.requirements]
    assert [it.id for it in guide.mends] == ["crash", "leftover-tests"]


@pytest.mark.parametrize(
    ("marks", "hourly", "voucher"), [(32, 12, 6), (8, 3, 1.5), (7, 2.5, 1.5), (0.5, 0.5, 0.5)]
)
def test_prices_scale_with_their_items_marks_to_a_half_mark(ours, marks, hourly, voucher):
    found = checks(ours(f"[marks]\nfee = {marks}"))
    assert (found["fee.hourly"].price, found["fee.voucher"].price) == (hourly, voucher)
    assert found["ask_number.number"].price == 5


@pytest.mark.parametrize(("given", "price"), [(0.01, 0.5), (1.24, 1), (1.25, 1.5), (2, 2)])
def test_a_teachers_price_is_rounded_and_not_scaled_by_the_same_file(ours, given, price):
    file = ours(f"[marks]\nfee = 32\n[prices]\nfee.voucher = {given}")
    assert checks(file)["fee.voucher"].price == price


def test_changes_scale_through_several_files(ours):
    school = ours("[marks]\nfee = 32\n[prices]\nfee.voucher = 10", name="school.toml")
    found = checks(ours("[marks]\nfee = 8\nask_number = 16", base=school))
    wanted = {"fee.hourly": 3, "fee.voucher": 2.5, "ask_number.number": 10}
    assert {name: found[name].price for name in wanted} == wanted


def test_a_mend_has_the_most_particular_price_or_a_share_of_the_total(ours):
    spec = specs.named(str(ours("[marks]\nfee = 66\n[prices]\ninterface = 3\nfee.name = 0.5")))
    assert prices.mend_check(spec, prices.SLIPS).price == 10
    assert prices.mend_check(spec, prices.NAME, "fee").price == 0.5
    assert prices.mend_check(spec, prices.NAME, "ask_number").price == 3
    assert prices.mend_check(spec, prices.PRINTS_FOR_RETURNING, "fee").price == 3


def test_names_and_settings_reach_the_reference_the_titles_and_the_checks(ours):
    file = ours(THIS_YEAR.replace("[names]", '[names]\nhours_started = "hours"'))
    found = checks(file)
    assert found["charge.hourly"].title == "Charges $4 for each hour that hours gives"
    assert [name for name in found if found[name].hidden] == ["charge.free-period"]
    assert "FREE_MINUTES = 30" in reference(file)
    right = edited(THIS_YEARS_MODEL, "hours_started", "hours")
    assert charged(graded(file, right)) == {}
    last_years = edited(right, "= 30", "= 15", "charge(", "fee(")
    assert charged(graded(file, last_years)) == {"charge.name": 1, "charge.free-period": 2}


def test_code_that_meets_none_of_own_work_earns_nothing(ours):
    file = ours('own_work = ["fee.hourly", "fee.voucher"]')
    given = graded(file, edited(MODEL, "return max(price - voucher, 0)", "return 0"))
    assert (given.score, {each.id for each in given.findings}) == (0, {"own-work"})
    assert charged(graded(file, edited(MODEL, *NO_VOUCHER))) == {"fee.voucher": 3}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[prices]\nfee.vouchre = 1", 'Did you mean "fee.voucher"?'),
        ("[prices]\nzzz = 1", "`guide --ids` lists them"),
        ("[prices]\nfee.short-stay = 1", "It is now part of fee.free-period"),
        (
            "[prices]\nfee.voucher = 0",
            'prices.fee.voucher: 0 is not a price. Give more than 0, or "',
        ),
        ("[prices]\nfee.voucher = -1", "-1 is not a price"),
        ("[prices]\nfee.voucher = nan", "nan is not a price"),
        ('[prices]\nfee.voucher = "of"', 'prices.fee.voucher: give a number or "off"'),
        ("[prices]\nfee.voucher = false", "prices.fee.voucher: give a number or"),
        ("[prices.fee.free-period]\nsmall = 1", "prices.fee.free-period: give a number or"),
        ("prices = 3\n[marks]\nfee = 8", "prices: give a table"),
        ('[marks]\nfee = "ten"', "marks.fee: give a number"),
        ("[priced_for]\nfees = 3", '"fees" is not under [marks]'),
        ("[priced_for]\nfee = -3", "priced_for.fee: -3.0 is not a number of marks"),
        ('own_work = ["fee.hourli"]', 'own_work: there is no requirement "fee.hourli". Did you'),
        ('own_work = ["slips"]', 'own_work: there is no requirement "slips"'),
        ('hidden = ["fee.gone"]', "matches no check"),
        (
            '[names]\nfees = "charge"',
            "names.fees: the reference has no such function. Did you mean",
        ),
        ('[names]\nfee = "the fee"', "cannot be the name of a function"),
        ('[names]\nfee = "class"', "cannot be the name of a function"),
        ("[names]\nfee = 3", "names.fee: give text in quotes"),
        ('[names]\nfee = "show_ticket"', "already in use"),
        ('[names]\nfee = "f"\nask_number = "f"', "already in use"),
        ('[names]\nfee = "due"', 'the reference already uses "due"'),
        ("[settings]\nfree_minute = 3", 'Did you mean "free_minutes"?'),
        ('[settings]\nfree_minutes = "3"', "give a value such as 15"),
        ('constants = ["free"]', '"free" is not under [settings]'),
    ],
)
def test_a_mistake_in_a_teachers_file_is_named_with_the_file(ours, text, said):
    file = ours(text)
    assert said in refusal(file)
    assert refusal(file).startswith(f"{file}: ")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("checks.py", "costs=6, cases", "costs=0, cases", "costs has to be a number above 0"),
        ("checks.py", "needs=hourly", 'needs="fee.hourli"', "which is not an earlier check"),
        ("checks.py", "def voucher(", "def parameters(", "is the id of a mend"),
        ("checks.py", 'setting("hourly_rate")', 'setting("rate")', "has no setting, message or"),
        ("reference.py", "HOURLY_RATE", "RATE", "the reference has no constant HOURLY_RATE"),
    ],
)
def test_a_mistake_in_a_priced_assignment_is_named(tmp_path, file, old, new, said):
    folder = shutil.copytree(PARKING, tmp_path / "it", ignore=shutil.ignore_patterns("__pycache__"))
    (folder / file).write_text(edited((folder / file).read_text(), old, new))
    assert said in refusal(folder)


@pytest.mark.parametrize("text", ["[prices]\nslips = 1", 'own_work = ["make_change.many"]'])
def test_an_assignment_marked_by_weight_refuses_what_needs_prices(ours, text):
    assert "checks have no prices" in refusal(ours(text, base=CHANGE))
