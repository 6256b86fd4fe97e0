"""A teacher's changes to a priced assignment, and the ways of grading that must follow them."""

import shutil
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest

from harness.errors import UsageError
from harness.judge import prices
from harness.judge import spec as specs
from harness.judge.guide import guide_of
from harness.judge.suite import checks_of
from tests.cli.test_gradescope import autograded
from tests.support import CHANGE, ROOT, edited, fairdeal, graded, reference, stored

PARKING = ROOT / "tests/fixtures/parking"
MODEL = reference(PARKING)
A_MINUTE_OUT = ("minutes <= FREE", "minutes < FREE")
NO_VOUCHER = ("price - voucher", "price")
NO_COLON = ("def show_ticket(plate, amount):", "def show_ticket(plate, amount)")
THIS_YEAR = """
hidden = ["fee.short-stay"]
[names]
fee = "charge"
[settings]
free_minutes = 30
hourly_rate = 4
[marks]
charge = 8
[prices]
charge.voucher = 2.5
slips = 1
"""
THIS_YEARS_MODEL = edited(MODEL, "fee(", "charge(", "= 15", "= 30", "RATE = 3", "RATE = 4")
THIS_YEARS_FAULTY = edited(THIS_YEARS_MODEL, *A_MINUTE_OUT, *NO_VOUCHER, *NO_COLON)


@pytest.fixture
def ours(tmp_path):
    def extending(text, base=PARKING, name="ours.toml"):
        (tmp_path / name).write_text(f'extends = "{base}"\n{text}')
        return tmp_path / name

    return extending


def checks(file):
    return {each.id: each for each in checks_of(specs.named(str(file)), 0)}


def costs(file, source):
    return {each.id: each.cost for each in graded(file, source).findings}


def refusal(file):
    with pytest.raises(UsageError) as raised:
        checks(file)
    return str(raised.value)


@pytest.mark.slow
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
    source = edited(MODEL, *A_MINUTE_OUT, *NO_VOUCHER)
    assert costs(file, source) == {"fee.free-period": 4, "fee.voucher": 1}


@pytest.mark.slow
def test_what_is_off_is_not_charged_or_listed(ours):
    file = ours('[prices]\nfee.voucher = "off"\nslips = "off"\ninterface = "off"')
    source = edited(MODEL, *NO_VOUCHER, *NO_COLON, "hours_started", "hoursStarted")
    assert costs(file, source) == {}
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
    assert costs(file, right) == {}
    last_years = edited(right, "= 30", "= 15", "charge(", "fee(")
    assert costs(file, last_years) == {"charge.name": 1, "charge.free-period": 2}


@pytest.mark.slow
def test_a_former_id_replays_the_requirement_that_took_its_place(tmp_path):
    (tmp_path / "pay.py").write_text(edited(MODEL, *A_MINUTE_OUT))
    fairdeal(tmp_path / "pay.py", "--assignment", PARKING, "--out", tmp_path / "out")
    [student] = stored(tmp_path / "out")
    assert "fee(15, 0)" in fairdeal("replay", tmp_path / "out", student, "fee.at-the-limit").stdout


def test_code_that_meets_none_of_own_work_earns_nothing(ours):
    file = ours('own_work = ["fee.hourly", "fee.voucher"]')
    given = graded(file, edited(MODEL, "return max(price - voucher, 0)", "return 0"))
    assert (given.score, {each.id for each in given.findings}) == (0, {"own-work"})
    assert costs(file, edited(MODEL, *NO_VOUCHER)) == {"fee.voucher": 3}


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


@pytest.mark.slow
def test_the_command_line_names_a_mistake_without_a_traceback(ours):
    said = fairdeal("audit", ours("[prices]\nfee.vouchre = 1"), status=2).stderr
    assert 'Did you mean "fee.voucher"?' in said


@pytest.mark.slow
def test_an_autograder_has_the_teachers_prices_names_and_settings_folded_in(ours, tmp_path):
    file = ours(THIS_YEAR.replace("= 30", "= 45"))
    fairdeal("gradescope", file, "--out", tmp_path / "autograder.zip")
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path, [it for it in archive.namelist() if it.startswith("specs/")])
    bundled, original = (specs.named(str(it)) for it in (tmp_path / "specs/assignment", file))
    assert guide_of(bundled) == guide_of(original)
    assert bundled.reference == original.reference


@pytest.mark.slow
def test_an_autograder_gives_the_same_marks(ours, tmp_path):
    file = ours(THIS_YEAR)
    wanted = {"charge.free-period": 1, "charge.voucher": 2.5, "program.starts": 1}
    assert costs(file, THIS_YEARS_FAULTY) == wanted
    results = autograded(tmp_path, file, {"pay.py": THIS_YEARS_FAULTY.encode()})
    assert results["score"] == sum(it.get("score", 0) for it in results["tests"]) == 42 - 4.5


def under_pytest(tmp_path, assignment, source):
    """For each outcome, the tests that had it, with what each said."""
    (tmp_path / "pay.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "--fairdeal", "pay.py", "--junitxml=junit.xml"]
    command += [f"--fairdeal-assignment={assignment}", "-p", "no:cacheprovider"]
    subprocess.run(command, cwd=tmp_path, capture_output=True)
    outcomes = {"passed": {}, "failure": {}, "skipped": {}}
    for case in ElementTree.parse(tmp_path / "junit.xml").iter("testcase"):
        name = f"{case.get('classname').rpartition('.')[2]}.{case.get('name')}"
        outcomes[case[0].tag if len(case) else "passed"][name] = "".join(case.itertext())
    return outcomes


@pytest.mark.slow
def test_under_pytest_each_finding_fails_one_test_with_its_cost(ours, tmp_path):
    file = ours('[prices]\nshow_ticket.capitals = "off"')
    source = edited(MODEL, *NO_COLON, "hours_started", "hoursStarted", "* HOURLY", "+ HOURLY")
    found = under_pytest(tmp_path, file, edited(source, "plate.upper()", "plate"))
    wanted = {
        "hours_started.as-handed-in": "1 mark from hours_started",
        "fee.hourly": "6 marks from fee",
        "program.as-handed-in": "5 marks from program",
    }
    assert found["failure"].keys() == wanted.keys()
    for name, cost in wanted.items():
        assert cost in found["failure"][name]
    assert "+ def show_ticket(plate, amount):" in found["failure"]["program.as-handed-in"]
    assert found["skipped"].keys() == {"fee.voucher"}
    assert "show_ticket.capitals" not in found["passed"]


@pytest.mark.slow
def test_under_pytest_a_right_program_passes_and_a_missing_function_fails_once(tmp_path):
    found = under_pytest(tmp_path, PARKING, MODEL)
    assert (len(found["passed"]), found["failure"], found["skipped"]) == (17, {}, {})
    start, end = MODEL.index("def show_ticket"), MODEL.index("def ask_number")
    found = under_pytest(tmp_path, PARKING, MODEL[:start] + MODEL[end:])
    assert found["failure"].keys() == {"show_ticket.as-handed-in"}
