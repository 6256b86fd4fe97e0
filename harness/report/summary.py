"""The small part of a result that class-level reports need."""

from typing import Literal, Self

from msgspec import Struct

from harness.report import wording
from harness.report.deductions import deductions_of
from harness.report.particulars import how_late, particulars
from harness.results import ItemResult, Override, Result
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
    id: str
    name: str
    assignment: str
    title: str
    slug: str
    status: Literal["graded", "held", "missing"]
    score: float | None
    max_score: float
    automatic_score: float | None  # the score itself unless it was overridden
    overrides: list[Override]
    penalties: dict[str, float]
    late: bool
    items: list[ItemSummary]
    priced: bool
    mistakes: dict[str, str]  # titles: of findings by id if priced, or else of hints by label
    review: list[str]
    student: Student | None = None

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(
            id=result.id,
            name=result.student.shown_name if result.student else "",
            assignment=result.assignment,
            title=result.title or result.assignment,
            slug=result.slug,
            status=result.status,
            score=result.score,
            max_score=result.max_score,
            automatic_score=result.automatic_score if result.overrides else result.score,
            overrides=result.overrides,
            penalties={rule: lost for rule, lost in result.penalties.items() if lost},
            late=bool(result.student and result.student.late),
            items=[ItemSummary.of(item) for item in result.items],
            priced=result.priced,
            mistakes=_mistakes(result),
            review=result.review,
            student=result.student,
        )

    @property
    def who(self) -> str:
        return wording.who(self.id, self.name)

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
        return bool(self.review) or (self.status == "held" and self.score is None)

    @property
    def remarks(self) -> list[str]:
        """What stands beside the mark in a list of the class."""
        remarks = [how_late(self.student)] if self.late and self.student else []
        if self.overrides:
            remarks.append(f"overridden ({wording.automatic_mark(self.automatic_score)})")
        if self.penalties and all(change.item for change in self.overrides):
            remarks.append(f"penalty for {wording.listed(self.penalties)}")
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
