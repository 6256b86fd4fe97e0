"""The parts of a rubric that no program decides: criteria marked by eye, and lateness.

They act on marks after grading, so changing one runs nothing again.
"""

import math
from datetime import datetime

from msgspec import Struct


class Criterion(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that a tutor marks by eye. Its marks add to the maximum."""

    marks: float
    title: str = ""
    description: str = ""  # what to look for

    def __post_init__(self) -> None:
        if not 0 < self.marks < math.inf:
            raise ValueError("marks has to be a number above 0")


class LatePolicy(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The rubric's [late] table: what lateness costs, and from when."""

    cost_per_day: float  # in marks, for each day or part of one
    due: datetime | None = None  # without it, the LMS has to say how late the work is
    most: float | None = None  # the cap, in marks
    grace_minutes: float = 0
    extensions: str | None = None  # a CSV file

    def __post_init__(self) -> None:
        for key in ("cost_per_day", "most", "grace_minutes"):
            if not 0 <= (getattr(self, key) or 0) < math.inf:
                raise ValueError(f"{key} has to be a number, 0 or more")


class Extension(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A new due time, or else a number of days more."""

    until: datetime | None = None
    days: float = 0


class Policy(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that is needed of an assignment to turn its findings and decisions into marks."""

    title: str
    max_score: float  # of the automatic items
    criteria: dict[str, Criterion] = {}
    late: LatePolicy | None = None
    extensions: dict[str, Extension] = {}  # from the CSV file, by what it calls each student
    pass_mark: float | None = None

    @property
    def total(self) -> float:
        return round(self.max_score + sum(each.marks for each in self.criteria.values()), 2)

    @property
    def passes_at(self) -> float:
        return self.total / 2 if self.pass_mark is None else self.pass_mark
