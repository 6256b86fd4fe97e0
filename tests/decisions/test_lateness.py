from datetime import datetime

import pytest

from harness.batch.policies import read_extensions
from harness.decisions.lateness import lateness
from harness.errors import UsageError
from harness.policy import Extension, LatePolicy
from harness.student import Student

DUE = datetime(2027, 3, 5, 17)
HOUR = 3600
MONDAY = Extension(until=datetime(2027, 3, 8, 17))


@pytest.mark.parametrize(
    ("policy", "student", "extension", "days"),
    [
        ({"due": DUE}, {"handed_in": "2027-03-05T17:00:00"}, None, 0),
        ({"due": DUE}, {"handed_in": "2027-03-05T17:00:01"}, None, 1),
        ({"due": DUE}, {"handed_in": "2027-03-06T17:00:00"}, None, 1),
        ({"due": DUE, "grace_minutes": 10}, {"handed_in": "2027-03-05T17:10"}, None, 0),
        ({"due": DUE}, {"handed_in": "2027-03-09T09:00"}, MONDAY, 1),
        ({"due": DUE}, {"handed_in": "2027-03-09T09:00"}, Extension(days=2), 2),
        (
            {"due": DUE},
            {"handed_in": "2027-03-08T09:00", "extended_until": "2027-03-08T17:00"},
            None,
            0,
        ),
        ({"due": DUE}, {"handed_in": "2027-03-05T09:00"}, Extension(until=datetime(2027, 3, 1)), 0),
        (
            {"due": datetime.fromisoformat("2027-03-05T17:00+10:00")},
            {"handed_in": "2027-03-05T08:00+00:00"},
            None,
            1,
        ),
        ({}, {"seconds_late": 26 * HOUR}, None, 2),
        ({}, {"seconds_late": 26 * HOUR}, Extension(days=1), 1),
        ({}, {"seconds_late": 26 * HOUR, "handed_in": "2027-03-06T19:00"}, MONDAY, 0),
        ({"due": DUE}, {"late": True}, None, None),
        ({"due": DUE}, {}, None, 0),
    ],
)
def test_days_late(policy, student, extension, days):
    counted = lateness(
        LatePolicy(cost_per_day=1, **policy), Student(lms="x", **student), extension, None
    )
    assert counted == (days, "")


def test_an_extension_that_cannot_be_measured_goes_to_review():
    days, doubt = lateness(LatePolicy(cost_per_day=1), Student(lms="Canvas", late=True), MONDAY, 2)
    assert (days, "was not applied" in doubt) == (2, True)


def test_a_due_time_that_disagrees_with_the_lms_goes_to_review():
    student = Student(lms="Moodle", handed_in="2027-03-05T18:00", seconds_late=0)
    days, doubt = lateness(LatePolicy(cost_per_day=1, due=DUE), student, None, None)
    assert days == 1
    assert "by the LMS they are 0" in doubt


@pytest.mark.parametrize(
    "data",
    [
        b"student,until,days\nkim,2027-03-08 17:00,\nlee,,1.5\n",
        "Extensions\r\n\r\nStudent ID;Until;Days\r\n kim ;2027/3/8 17:00;\r\n;;\r\nlee;;1,5".encode(
            "utf-16"
        ),
    ],
)
def test_extensions_as_people_save_them(tmp_path, data):
    (tmp_path / "a.csv").write_bytes(data)
    assert read_extensions(tmp_path / "a.csv") == {"kim": MONDAY, "lee": Extension(days=1.5)}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id,until\nkim,8/3/2027", 'row 2: "8/3/2027" is not an extension'),
        ("id,days\nkim,1\nkim,2", "row 3: kim already has another"),
        ("id,days\n,1", "row 2: it names no student"),
        ("kim,1", "needs a header"),
    ],
)
def test_a_doubtful_extension_is_refused_with_its_row(tmp_path, text, said):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(UsageError, match=said):
        read_extensions(tmp_path / "a.csv")
