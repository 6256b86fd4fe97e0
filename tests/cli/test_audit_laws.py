"""The audit passes a well priced assignment, and names the law that a badly priced one breaks."""

import re

import pytest

from tests.parking import PARKING
from tests.support import edited, fairdeal, write_spec

TWO_FUNCTIONS = "def one():\n    return 1\n\n\ndef two():\n    return 2\n"
FAIR = """
@check("one", costs=2)
def value(program):
    program.expect("one", returns=1)

@check("two", costs=1)
def other(program):
    program.expect("two", returns=2)

@check("two", costs=1)
def exists(program):
    program.call("two")
"""
AGAIN = """
@check("two", costs=1)
def again(program):
    assert program.call("two").returned == 2
"""
ON_TOP = """
@check("two", costs=0.5)
def not_both(program):
    assert not (program.breaks("one.value") and program.breaks("two.other"))
"""
BAD = {
    1: (FAIR, "two = 2", "two = 2.2"),
    2: (FAIR + AGAIN,),
    3: (FAIR + ON_TOP,),
    4: (FAIR.replace("costs=1)", "costs=1, needs=value)", 1),),
}


def small(folder, checks, *rubric_edits):
    write_spec(folder, TWO_FUNCTIONS, checks, ["one", "two"])
    (folder / "rubric.toml").write_text(edited((folder / "rubric.toml").read_text(), *rubric_edits))
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("law", BAD)
def test_a_breach_fails_the_audit_unless_it_is_recorded_with_a_reason(law, tmp_path):
    spec = small(tmp_path, *BAD[law])
    said = fairdeal("audit", spec, status=1).stdout
    assert set(re.findall(r'Law (\d) is broken by "', said)) == {str(law)}
    findings = '["one.value", "two.other", "two.again", "two.not-both"]'
    entry = f'[[exception]]\nlaw = {law}\nreason = "They differ."\nfindings = {findings}'
    (spec / "survivors.toml").write_text(entry)
    said = fairdeal("audit", spec, status=2 if law == 1 else 0)
    assert "exception[0].law" in said.stderr if law == 1 else " 0 breaches" in said.stdout


@pytest.mark.slow
def test_an_exception_excuses_only_its_mutants_and_is_reported_once_needless(tmp_path):
    spec = small(tmp_path, *BAD[2])
    names = '["two: return 2 => return 3", "one: return 1 => return 0", "gone"]'
    (spec / "survivors.toml").write_text(
        f'[[exception]]\nlaw = 2\nreason = "So."\nmutants = {names}'
    )
    said = fairdeal("audit", spec, status=1).stdout
    assert 'Law 2 is broken by "two: return 2 => return 1"' in said
    assert 'broken by "two: return 2 => return 3"' not in said
    assert said.count("No longer needed") == 2
    (spec / "survivors.toml").write_text('[[exception]]\nlaw = 2\nreason = " "')
    assert "every entry needs one" in fairdeal("audit", spec, status=2).stderr


@pytest.mark.slow
def test_a_sample_bounds_the_pairs_and_the_slips(tmp_path):
    said = fairdeal("audit", small(tmp_path, FAIR), "--sample", 6).stdout
    assert "on 2 pairs and 1 slip: 0 breaches" in said


@pytest.mark.slow
def test_a_well_priced_assignment_passes_its_whole_audit():
    said = fairdeal("audit", PARKING).stdout
    assert "on 40 pairs and 10 slips: 0 breaches" in said
    assert "No longer needed" not in said
