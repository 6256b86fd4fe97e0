"""What is known of a student besides their name, in words."""

from datetime import datetime

from harness import phrases
from harness.student import Student

OF_EACH_PERSON = ("number", "login", "email", "section")  # fields of a Student
_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def particulars(student: Student) -> dict[str, str]:
    """Each fact by its label. What is not known is left out."""
    facts = {"Members": ", ".join(map(member_name, student.members))}
    for field in OF_EACH_PERSON:
        values = dict.fromkeys(getattr(person, field) for person in student.people)
        facts[field.capitalize()] = ", ".join(filter(None, values))
    facts["Group"] = "" if student.members else student.group
    facts["Handed in"] = _shown_time(student.handed_in)
    facts["Extended until"] = _shown_time(student.extended_until)
    return {label: phrases.one_line(value) for label, value in facts.items() if value}


def member_name(student: Student) -> str:
    return student.name or student.lms_id


def how_late(seconds_late: int | None) -> str:
    """Such as "1 day 2 hours late", or just "late" where the LMS says no more."""
    rest, parts = seconds_late or 0, []
    for unit, seconds in _UNITS.items():
        amount, rest = divmod(rest, seconds)
        parts += [phrases.count(amount, unit)] * bool(amount)
    return " ".join([*parts[:2], "late"])


def _shown_time(iso: str) -> str:
    try:
        return phrases.date_and_time(datetime.fromisoformat(iso))
    except ValueError:
        return iso
