"""How many days late a piece of work is, from the policy, the LMS and any extension."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

from harness import phrases
from harness.policy import Extension, LatePolicy
from harness.student import Student

_DAY = 24 * 3600


class Lateness(NamedTuple):
    """A count of days late, and a review entry if there is cause to doubt it."""

    days: int | None  # None if it is late, and nothing says by how much
    doubt: str = ""


def lateness(
    policy: LatePolicy, student: Student | None, extension: Extension | None, days: float | None
) -> Lateness:
    """The days late, after any extension.

    `days` is a tutor's word on how far past the due time it came. Part of a day is a day.
    """
    if extension and extension.until and not can_count_to_a_time(policy, student):
        doubt = "An extension to a time was not applied, as no due time is known. Give it in days."
        without = lateness(policy, student, None, days)
        return without._replace(doubt=doubt) if without.days else without
    deadline = _deadline(policy, student)
    if days is not None:
        return Lateness(
            _days(policy, days * _DAY - _extra_seconds(policy.due or deadline, extension))
        )
    if student is None:
        return Lateness(0)
    handed_in, granted = _time(student.handed_in), _time(student.extended_until)
    by_the_lms = student.seconds_late
    if policy.due and handed_in:
        extra = max(
            _extra_seconds(policy.due, extension),
            _extra_seconds(policy.due, Extension(until=granted)),
        )
        counted = _days(policy, _seconds(policy.due, handed_in) - extra)
        if by_the_lms is None or extension or _days(policy, by_the_lms) == counted:
            return Lateness(counted)
        doubt = (
            f"By the rubric's due time the days late are {counted}, which were charged, but by "
            f"the LMS they are {_days(policy, by_the_lms)}. Check the due time and its time zone."
        )
        return Lateness(counted, doubt)
    if by_the_lms is not None:
        return Lateness(_days(policy, by_the_lms - _extra_seconds(deadline, extension)))
    return Lateness(None if student.late else 0)


def explained(
    policy: LatePolicy, student: Student | None, extension: Extension | None, days: int | None
) -> str:
    """The days, the rate and the times, which is all that a student needs to check the count."""
    rate = f"at {policy.cost_per_day:g} for each day or part of one"
    facts = [f"{phrases.count(days, 'day')} late, {rate}" if days else "Late"]
    if student and (handed_in := _time(student.handed_in)):
        facts.append(f"handed in {phrases.date_and_time(handed_in)}")
    granted = _time(student.extended_until) if student else None
    if extension and not extension.until:
        facts.append(f"after an extension of {phrases.count(extension.days, 'day')}")
    elif until := (extension and extension.until) or granted:
        facts.append(f"extended until {phrases.date_and_time(until)}")
    elif policy.due:
        facts.append(f"due {phrases.date_and_time(policy.due)}")
    return "; ".join(facts)


def can_count_to_a_time(policy: LatePolicy, student: Student | None) -> bool:
    """Whether there is a deadline from which an extension to a given time can be measured."""
    return _deadline(policy, student) is not None


def _deadline(policy: LatePolicy, student: Student | None) -> datetime | None:
    """The time that the LMS counts from, which is its own extension if it granted one."""
    if student and student.handed_in and student.seconds_late is not None:
        return datetime.fromisoformat(student.handed_in) - timedelta(seconds=student.seconds_late)
    return (_time(student.extended_until) if student else None) or policy.due


def cost(policy: LatePolicy, days: int) -> float:
    """The penalty for so many days, up to the cap."""
    return min(days * policy.cost_per_day, math.inf if policy.most is None else policy.most)


def _days(policy: LatePolicy, seconds: float) -> int:
    """Seconds late as whole days. Within the grace period it is 0."""
    return 0 if seconds <= 60 * policy.grace_minutes else math.ceil(seconds / _DAY)


def _extra_seconds(deadline: datetime | None, extension: Extension | None) -> float:
    """How much an extension adds to the deadline."""
    if extension and extension.until:
        return max(0, _seconds(deadline, extension.until)) if deadline else 0
    return extension.days * _DAY if extension else 0


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _seconds(start: datetime, end: datetime) -> float:
    """The seconds from one time to another.

    A time with no zone is taken to be in the other's, unless that is UTC: then it is local.
    """
    if (start.tzinfo is None) != (end.tzinfo is None):
        start, end = (
            (it.astimezone() if it.utcoffset() == timedelta() else it).replace(tzinfo=None)
            for it in (start, end)
        )
    return (end - start).total_seconds()
