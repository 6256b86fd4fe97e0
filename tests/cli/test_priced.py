"""Replays, autograders and pytest follow a teacher's changes to a priced assignment."""

import subprocess
import sys
import zipfile
from functools import partial
from xml.etree import ElementTree

import pytest

from harness.judge import spec as specs
from harness.judge.guide import guide_of
from tests.cli.test_gradescope import autograded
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
from tests.support import charged, edited, fairdeal, graded, stored


@pytest.fixture
def ours(tmp_path):
    return partial(extending, tmp_path)


@pytest.mark.slow
def test_a_former_id_replays_the_requirement_that_took_its_place(tmp_path):
    (tmp_path / "pay.py").write_text(edited(MODEL, *A_MINUTE_OUT))
    fairdeal(tmp_path / "pay.py", "--assignment", PARKING, "--out", tmp_path / "out")
    [student] = stored(tmp_path / "out")
    assert "fee(15, 0)" in fairdeal("replay", tmp_path / "out", student, "fee.at-the-limit").stdout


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
    source = edited(THIS_YEARS_MODEL, *A_MINUTE_OUT, *NO_VOUCHER, "voucher):", "voucher)")
    wanted = {"charge.free-period": 1, "charge.voucher": 2.5, "program.starts": 1}
    assert charged(graded(file, source)) == wanted
    results = autograded(tmp_path, file, {"pay.py": source.encode()})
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
    assert "+ def fee(minutes, voucher):" in found["failure"]["program.as-handed-in"]
    assert found["skipped"].keys() == {"fee.voucher"}
    assert "show_ticket.capitals" not in found["passed"]


@pytest.mark.slow
def test_under_pytest_a_right_program_passes_and_a_missing_function_fails_once(tmp_path):
    found = under_pytest(tmp_path, PARKING, MODEL)
    assert (len(found["passed"]), found["failure"], found["skipped"]) == (17, {}, {})
    start, end = MODEL.index("def show_ticket"), MODEL.index("def ask_number")
    found = under_pytest(tmp_path, PARKING, MODEL[:start] + MODEL[end:])
    assert found["failure"].keys() == {"show_ticket.as-handed-in"}
