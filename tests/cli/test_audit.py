import pytest

from tests.support import edited, fairdeal


@pytest.mark.slow
@pytest.mark.parametrize("game", ["blackjack", "go-fish"])
def test_a_sample_of_the_audit_passes(game):
    said = fairdeal("audit", game, "--sample", 6).stdout
    assert "and 6 mutants" in said
    assert "0 breaches" in said
    assert "No longer needed" not in said


def test_weak_checks_leave_survivors_and_harsh_ones_fail_a_right_program(tmp_path):
    fairdeal("new", tmp_path / "leap")
    checks = tmp_path / "leap/checks.py"
    harsh = """
@check("is_leap")
def named(program):
    if "my_" in program.source.text:
        raise Failure("No.")
"""
    checks.write_text(
        edited(checks.read_text(), "1900, 2000, 2100, 2400", "1900", "import ", "import Failure, ")
        + harsh
    )
    said = fairdeal("audit", tmp_path / "leap", status=1).stdout
    assert "A right program lost marks: the reference with other local names" in said
    assert (
        'full marks: "is_leap: return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) =>'
        in said
    )
    assert "already exists" in fairdeal("new", tmp_path / "leap", status=2).stderr
