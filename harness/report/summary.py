"""The small part of a result that class-level reports need."""

from typing import Literal, Self

from msgspec import Struct

from harness.report import wording
from harness.results import Hint, ItemResult, Override, Result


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
    misconceptions: dict[str, str]  # titles by label
    review: list[str]

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(
            id=result.id,
            name=result.student.name if result.student else "",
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
            misconceptions={
                hint.label: _named(item, hint) for item in result.items for hint in item.hints
            },
            review=result.review,
        )

    @property
    def who(self) -> str:
        return wording.who(self.id, self.name)

    @property
    def needs_review(self) -> bool:
        return bool(self.review) or (self.status == "held" and self.score is None)

    @property
    def remarks(self) -> list[str]:
        """What stands beside the mark in a list of the class."""
        remarks = ["late"] if self.late else []
        if self.overrides:
            remarks.append(f"overridden ({wording.automatic_mark(self.automatic_score)})")
        if self.penalties:
            remarks.append(f"penalty for {wording.listed(self.penalties)}")
        if self.needs_review:
            remarks.append("to review")
        return remarks


def _named(item: ItemResult, hint: Hint) -> str:
    """Away from its item, a title such as "Nothing is returned" has to say where."""
    return hint.title if hint.title.startswith(item.name) else f"{hint.title} ({item.name})"
