"""Applies the entries of overrides.toml, which set an item's mark or a total outright."""

import math
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from harness import marks
from harness.decisions.actions import Decision, Overridden
from harness.decisions.standing import concerns, of_kind
from harness.results import UNKNOWN, Override, Result


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    assignment: str | None = None
    item: str | None = None
    score: float
    reason: str
    work: str | None = None  # the submission's files when this was decided

    @property
    def subject(self) -> str:
        return f"The override of {self.item or 'the total'} to {self.score:g}"

    def is_for(self, assignment: str) -> bool:
        return self.assignment in (None, assignment) or assignment == UNKNOWN

    def noted_in(self, log: Sequence[Decision]) -> tuple[Decision, Overridden] | None:
        """The latest decision that records this entry."""
        notes = [
            (decision, note)
            for decision, note in of_kind(log, Overridden)
            if (decision.submission, note.item) == (self.id, self.item)
            and concerns(decision.assignment, self.assignment or UNKNOWN)
        ]
        return notes[-1] if notes and notes[-1][1].score == self.score else None


def objection(entry: Entry, result: Result) -> str | None:
    """Why an entry cannot be applied to a result."""
    most = {item.name: item.max_score for item in result.items}
    if entry.item is not None and not most:
        return f"{result.id} has no marks by item, so only its total can be set"
    if entry.item is not None and entry.item not in most:
        return f'there is no item "{entry.item}" (the items are {", ".join(most)})'
    highest = most[entry.item] if entry.item else result.max_score
    if not highest and result.assignment == UNKNOWN:
        return "its assignment is not known. Name it with --assignment"
    if not (math.isfinite(entry.score) and 0 <= entry.score <= highest):
        return f"the score has to be from 0 to {highest:g}, and is {entry.score:g}"
    return None if entry.reason.strip() else "it needs a reason"


def with_item(result: Result, entry: Entry) -> Result:
    items = [
        replace(it, score=entry.score, automatic_score=it.score) if it.name == entry.item else it
        for it in result.items
    ]
    score = marks.total((item.score for item in items), result.penalties)
    return replace(result, items=items, score=score, overrides=_also(result, entry))


def with_total(result: Result, entry: Entry) -> Result:
    """A person has decided the whole mark, so nothing is left to be marked."""
    score, overrides = round(entry.score, 2), _also(result, entry)
    return replace(result, status="graded", score=score, overrides=overrides, unfinished=[])


def _also(result: Result, entry: Entry) -> list[Override]:
    return [*result.overrides, Override(score=entry.score, reason=entry.reason, item=entry.item)]
