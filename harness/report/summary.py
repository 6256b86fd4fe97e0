"""The small part of a result that class-level reports need."""

from typing import Literal, Self

from msgspec import Struct

from harness import phrases
from harness.report.deductions import deductions_of
from harness.report.particulars import how_late, particulars
from harness.results import CriterionResult, ItemResult, Override, Result, Settled
from harness.student import Student


class ItemSummary(Struct, frozen=True, kw_only=True):
    name: str
    score: float
    max_score: float
    notes: list[str]  # empty unless the item lost marks

    @classmethod
    def of(cls, item: ItemResult) -> Self:
        notes = item.notes if item.score < item.max_score else []
        return cls(name=item.name, score=item.score, max_score=item.max_score, notes=notes)

    @property
    def full(self) -> bool:
        return self.score >= self.max_score


class Summary(Struct, frozen=True, kw_only=True):
    """One result's row in a class's reports, without its checks or sources."""

    id: str
    name: str
    assignment: str
    title: str
    slug: str
    status: Literal["graded", "held", "missing"]
    score: float | None
    max_score: float
    automatic_score: float | None  # the score itself unless a tutor or a policy changed it
    overrides: list[Override]
    penalties: dict[str, float]
    late: bool
    items: list[ItemSummary]
    priced: bool
    mistakes: dict[str, str]  # titles: of findings by id if priced, or else of hints by label
    review: list[str]
    student: Student | None = None
    settled: list[Settled] = []
    criteria: list[CriterionResult] = []
    changes: list[str] = []  # all that tutors changed, overrides included
    days_late: int | None = None
    late_penalty: float | None = None
    unfinished: list[str] = []

    @classmethod
    def of(cls, result: Result) -> Self:
        late_penalties = (abs(it.marks) for it in result.adjustments if it.kind == "late")
        return cls(
            id=result.id,
            name=result.student.shown_name if result.student else "",
            assignment=result.assignment,
            title=result.title or result.assignment,
            slug=result.slug,
            status=result.status,
            score=result.score,
            max_score=result.max_score,
            automatic_score=result.automatic_score if result.is_changed else result.score,
            overrides=result.overrides,
            penalties={rule: lost for rule, lost in result.penalties.items() if lost},
            late=result.is_late,
            items=[ItemSummary.of(item) for item in result.items],
            priced=result.priced,
            mistakes=_mistakes(result),
            review=result.review,
            student=result.student,
            settled=result.settled,
            criteria=result.criteria,
            changes=phrases.changes_by_tutors(result),
            days_late=result.days_late,
            late_penalty=next(late_penalties, None),
            unfinished=result.unfinished,
        )

    @property
    def who(self) -> str:
        return phrases.who(self.id, self.name)

    @property
    def absent(self) -> bool:
        """Whether it is only a row of the roster, and no submission."""
        return bool(self.student and self.student.absent)

    @property
    def particulars(self) -> dict[str, str]:
        """What else is known of whose it is and when it came, by label."""
        return particulars(self.student) if self.student else {}

    @property
    def outcome(self) -> str:
        """The word for a result that has no mark."""
        return "no submission" if self.absent else self.status

    @property
    def needs_review(self) -> bool:
        is_held = self.status == "held" and self.score is None
        return bool(self.review) or (is_held and not self.settled)

    @property
    def remarks(self) -> list[str]:
        """What stands beside the mark in a list of the class."""
        remarks = []
        if self.days_late:
            remarks.append(f"{phrases.count(self.days_late, 'day')} late")
        elif self.late:
            remarks.append(how_late(self.student.seconds_late if self.student else None))
        if self.overrides:
            remarks.append(f"overridden ({phrases.automatic_mark(self.automatic_score)})")
        elif self.changes:
            remarks.append(f"changed by a tutor ({phrases.automatic_mark(self.automatic_score)})")
        if self.unfinished:
            remarks.append("not fully marked")
        if self.penalties and all(change.item for change in self.overrides):
            remarks.append(f"penalty for {phrases.listed(self.penalties)}")
        if self.needs_review:
            remarks.append("to review")
        return remarks


def _mistakes(result: Result) -> dict[str, str]:
    if not result.priced:
        return {it.label: _named(item.name, it.title) for item in result.items for it in item.hints}
    return {
        each.id: _named(next(iter(each.costs)), each.requirement)
        for each in deductions_of(result)
        if not each.is_penalty
    }


def _named(item: str, title: str) -> str:
    """Away from its item, a title such as "Nothing is returned" has to say where."""
    return title if title.startswith(item) else f"{title} ({item})"
