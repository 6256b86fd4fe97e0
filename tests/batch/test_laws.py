"""Each law holds for a well priced assignment, and its check fails for a badly priced one."""

import pytest
from msgspec.structs import replace

from harness.batch import laws
from tests.support import ROOT, edited, fairdeal, graded, reference, write_spec

PARKING = ROOT / "tests/fixtures/parking"
MODEL = reference(PARKING)
NO_VOUCHER = ("price - voucher", "price")
NO_RATE = ("* HOURLY_RATE", "+ HOURLY_RATE")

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


def marked(*edits):
    return graded(PARKING, edited(MODEL, *edits))


def small(folder, checks, *rubric_edits):
    write_spec(folder, TWO_FUNCTIONS, checks, ["one", "two"])
    (folder / "rubric.toml").write_text(edited((folder / "rubric.toml").read_text(), *rubric_edits))
    return folder


@pytest.mark.parametrize("law", [None, *BAD])
def test_each_law_is_broken_by_its_own_bad_pricing_and_no_other(law, tmp_path):
    spec = small(tmp_path, *BAD.get(law, [FAIR]))
    first, second = ("return 1", "return 0"), ("return 2", "return 3")
    results = [graded(spec, edited(TWO_FUNCTIONS, *it)) for it in (first, second, first + second)]
    breaches = laws.one_finding(results[1]) + laws.of_a_pair(*results)
    assert {each.law for each in breaches} == {law} - {None}


def test_a_mark_that_is_not_what_its_findings_leave_does_not_add_up():
    result = marked(*NO_VOUCHER)
    assert laws.adds_up(result) == []
    [breach] = laws.adds_up(replace(result, score=46))
    assert breach.problem == "the mark is 46, but what is shown leaves 47"
    assert "fee has 13 of 16" in laws.adds_up(replace(result, findings=[]))[0].problem


@pytest.mark.slow
def test_within_an_item_a_mistake_may_hide_a_dearer_one_but_a_slip_may_not(tmp_path):
    (tmp_path / "ours.toml").write_text(f'extends = "{PARKING}"\n[prices]\nfee.voucher = 9')
    first, second, both = (
        graded(tmp_path / "ours.toml", edited(MODEL, *edits))
        for edits in (NO_VOUCHER, NO_RATE, NO_VOUCHER + NO_RATE)
    )
    assert both.score > first.score
    assert laws.of_a_pair(first, second, both) == []
    assert "fee rises from 7 to 10" in laws.never_raises(first, both)[0].problem


@pytest.mark.slow
@pytest.mark.parametrize("law", BAD)
def test_a_breach_fails_the_audit_unless_it_is_recorded_with_a_reason(law, tmp_path):
    spec = small(tmp_path, *BAD[law])
    said = fairdeal("audit", spec, status=1).stdout
    assert f'Law {law} is broken by "' in said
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
    assert "on 2 pairs and 1 slips: 0 breaches" in said


@pytest.mark.slow
def test_a_well_priced_assignment_passes_its_whole_audit():
    said = fairdeal("audit", PARKING).stdout
    assert "on 40 pairs and 10 slips: 0 breaches" in said
    assert "No longer needed" not in said
