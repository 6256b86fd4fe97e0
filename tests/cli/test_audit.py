import re

import pytest

from harness.batch.audit import alternatives_for
from harness.batch.survivors import recorded_for
from harness.errors import UsageError
from harness.judge import spec as specs
from tests.support import edited, fairdeal, graded


@pytest.mark.slow
@pytest.mark.parametrize("game", ["blackjack", "go-fish"])
def test_a_sample_of_the_audit_passes(game):
    said = fairdeal("audit", game, "--sample", 6).stdout
    assert "and 6 mutants" in said
    assert "0 breaches" in said
    assert "No longer needed" not in said


@pytest.mark.slow
def test_weak_checks_leave_survivors_and_harsh_ones_fail_a_right_program(tmp_path):
    fairdeal("new", tmp_path / "leap")
    checks = tmp_path / "leap/checks.py"
    costly_alternatives = """
@check("is_leap")
def named(program):
    if "my_" in program.source.text:
        raise Failure("No.")
"""
    checks.write_text(
        edited(checks.read_text(), "1900, 2000, 2100, 2400", "1900", "import ", "import Failure, ")
        + costly_alternatives
    )
    said = fairdeal("audit", tmp_path / "leap", status=1).stdout
    assert "A right program lost marks: the reference with other local names" in said
    assert (
        'full marks: "is_leap: return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) =>'
        in said
    )
    assert "already exists" in fairdeal("new", tmp_path / "leap", status=2).stderr


FARES = """
def fare(age):
    return 0 if age < 5 else 30

age = int(input("Age: "))
print("Pay", fare(age) * 2 if age == 40 else fare(age))
"""
THIN = """
name = "fares"
reference = "reference.py"

[marks]
fare = 4
program = 4

[[example]]
item = "fare"
title = "Knows both fares"
costs = 4
code = "fare(1); fare(20)"

[[run]]
item = "program"
title = "Says the fare"
costs = 4
keys = ["20"]
"""


def fares(folder):
    (folder / "reference.py").write_text(FARES)
    (folder / "rubric.toml").write_text(THIN)
    return folder / "rubric.toml"


@pytest.mark.slow
def test_pasting_in_what_the_audit_shows_makes_it_pass(tmp_path):
    rubric = fares(tmp_path)
    said = fairdeal("audit", tmp_path, "--sample", 8, "--jobs", 1, status=1).stdout
    assert "words its prompts in its own way loses" in said
    tables = re.findall(r"^\[\[.*?\n\n", said, re.MULTILINE | re.DOTALL)
    assert {it.split()[0] for it in tables} == {"[[example]]", "[[run]]"}
    rubric.write_text('prompts = "free"' + THIN + "".join(tables))
    said = fairdeal("audit", tmp_path, "--sample", 8, "--jobs", 1).stdout
    assert "0 survived" in said
    assert "words its prompts" not in said


PAY = """
name = "pay"
reference = "reference.py"
marks = { pay = 10 }
example = [
    { title = "Pays nothing for no work", costs = 1, code = "pay(0)" },
    { title = "Pays by the hour.", costs = 4, code = "pay(3)" },
    { title = "Pays overtime double", costs = 3, code = "pay(42)" },
]
"""


@pytest.mark.slow
def test_it_gives_the_needs_that_make_one_mistake_cost_one_table(tmp_path):
    source = "def pay(hours):\n    return (hours + max(0, hours - 40)) * 20\n"
    for name in ("apart", "joined"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "reference.py").write_text(source)
    (tmp_path / "apart/rubric.toml").write_text(PAY)
    said = fairdeal("audit", tmp_path / "apart", "--sample", 5, "--jobs", 1).stdout
    assert "cost several tables of one item" in said
    [needs] = re.findall(r'double" builds on "Pays by the hour", give it:\s+(needs = .*)', said)
    (tmp_path / "joined/rubric.toml").write_text(edited(PAY, "costs = 3", f"costs = 3, {needs}"))
    wrong_rate = edited(source, "20", "21")
    assert [graded(tmp_path / it, wrong_rate).score for it in ("apart", "joined")] == [3, 6]
    assert "count as two mistakes" in fairdeal("guide", tmp_path / "apart").stdout


def test_a_variant_inherits_reasons_under_its_own_names_and_adds_its_own(tmp_path):
    (base := tmp_path / "base").mkdir()
    fares(base).write_text(THIN.partition("[[example]]")[0])
    name = "{0}: return 0 if age < 5 else 30 => dropped"
    entry = f'[[equivalent]]\nreason = "Why not."\nmutants = ["{name.format("fare")}"]\n'
    (base / "survivors.toml").write_text(entry)
    (tmp_path / "ours.toml").write_text('extends = "base"\n[names]\nfare = "price"\n')
    spec = specs.named(str(tmp_path / "ours.toml"))
    assert [it.name for it in alternatives_for(spec)] == ["prompts", "label"]
    forbidden = '[[forbidden]]\nreason = "The prompt is given."\nalternatives = ["{}"]\n'
    (tmp_path / "survivors.toml").write_text(forbidden.format("prompts"))
    assert recorded_for(spec).mutants == {name.format("price")}
    assert [it.name for it in alternatives_for(spec)] == ["label"]
    (tmp_path / "survivors.toml").write_text(forbidden.format("promts"))
    with pytest.raises(UsageError, match='there is no "promts"'):
        recorded_for(spec)
