"""What a student is told about a run that did not finish."""

import pytest

from tests.parking import MODEL, PARKING
from tests.support import edited, explanations, graded


@pytest.mark.parametrize(
    ("wrong", "start"),
    [
        ("price - vuocher", "Python does not know that name"),
        ("price - str(voucher)", "A value on this line is not of the kind"),
        ("price.minus(voucher)", "What stands before the dot"),
    ],
)
def test_a_slip_that_crashes_gets_advice_about_that_first(wrong, start):
    [finding] = graded(PARKING, edited(MODEL, "price - voucher", wrong)).findings
    assert finding.advice.startswith(start)


def test_other_crashes_get_the_requirements_advice_alone():
    crashing, wrong = (edited(MODEL, "price - voucher", it) for it in ("price / 0", "-1 + 1000"))
    [finding], [other] = (graded(PARKING, it).findings for it in (crashing, wrong))
    assert (finding.id, finding.advice) == (other.id, other.advice)


def test_pythons_question_gets_no_full_stop():
    result = graded(PARKING, edited(MODEL, "minutes <= FREE", "minutes = FREE"))
    assert explanations(result)[-1].message.endswith("instead of '='?")
