"""What the desk lists, for results that are easily put in the wrong list."""

import pytest
from msgspec.structs import replace

from harness.results import Finding, LineComment, Result
from harness.student import Student
from harness.web.desk.mistakes import charges_in

RESULT = Result.without_a_mark("ada", "blog", "Blog", 10, None)


def test_a_finding_in_an_item_called_comment_is_not_a_tutors_comment():
    finding = Finding(id="comment.trims", item="comment", title="Trims the text", cost=2)
    comment = LineComment(id="comment-3", text="Name this.", place=None, cost=1)
    charges = charges_in(replace(RESULT, findings=[finding], comments=[comment]))
    assert [(it.id, it.is_comment) for it in charges] == [
        ("comment.trims", False),
        ("comment-3", True),
    ]


@pytest.mark.parametrize(("days_late", "is_late"), [(None, True), (0, False), (2, True)])
def test_work_that_the_lms_calls_late_is_on_time_within_an_extension(days_late, is_late):
    result = replace(RESULT, student=Student(lms="Canvas", late=True), days_late=days_late)
    assert result.is_late is is_late
