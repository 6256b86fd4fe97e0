"""Applies the entries of overrides.toml, which set an item's mark or a total outright."""

import math
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from harness import marks, phrases
from harness.decisions.actions import Decision, Overridden
from harness.decisions.standing import Standing, concerns
from harness.results import UNKNOWN, Override, Result


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One [[override]] of overrides.toml."""

    id: str
    assignment: str | None = None
    item: str | None = None
    score: float
    reason: str
    work: str | None = None  # the submission's files when this was decided

    @property
    def subject(self) -> str:
        """Words that start a sentence about it."""
        return f"The override of {self.item or 'the total'} to {self.score:g}"

    def note(self, author: str, work: str, mark_beneath: float | None) -> Decision:
        """The decision that records this entry in the log, with the mark that it replaces."""
        return Decision(
            author=author,
            reason=self.reason,
            submission=self.id,
            assignment=self.assignment,
            work=self.work or work,
            action=Overridden(score=self.score, item=self.item, replaced=mark_beneath),
        )

    def noted_in(self, standing: Standing) -> tuple[Decision, Overridden] | None:
        """The latest decision that records this entry, even if it has been undone."""
        notes = [
            (decision, note)
            for decision, note in standing.override_notes.get(self.id, ())
            if note.item == self.item and concerns(decision.assignment, self.assignment or UNKNOWN)
        ]
        return notes[-1] if notes and notes[-1][1].score == self.score else None


def in_force(
    entries: Sequence[Entry], assignment: str, standing: Standing
) -> tuple[list[Entry], dict[str | None, float | None]]:
    """Those of a submission's entries that are for this assignment, and have not been undone.

    With them, by item, the mark that each replaced when it was noted in the log.
    """
    kept, marks_beneath = [], {}
    for entry in (it for it in entries if concerns(it.assignment, assignment)):
        if noted := entry.noted_in(standing):
            decision, note = noted
            if decision.number in standing.undone:
                continue
            marks_beneath[entry.item] = note.replaced
        kept.append(entry)
    return kept, marks_beneath


def misdirected(entries: Sequence[Entry], assignments: Sequence[str]) -> list[str]:
    """A sentence on each of a submission's entries that names an assignment it did not answer."""
    return [
        f'{entry.subject} was not applied: it is for "{entry.assignment}", and this is '
        f"{phrases.listed(assignments)}."
        for entry in entries
        if not any(concerns(entry.assignment, name) for name in assignments)
    ]


def objection(entry: Entry, result: Result) -> str | None:
    """Why an entry cannot be applied to a result. None if it can."""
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
    """The result with one item's mark set, and the total worked out again."""
    items = [
        replace(it, score=entry.score, automatic_score=it.score) if it.name == entry.item else it
        for it in result.items
    ]
    score = marks.total((item.score for item in items), result.penalties)
    return replace(result, items=items, score=score, overrides=_also(result, entry))


def with_total(result: Result, entry: Entry) -> Result:
    """The result with its total set. Nothing is then left to be marked."""
    score, overrides = round(entry.score, 2), _also(result, entry)
    return replace(result, status="graded", score=score, overrides=overrides, unfinished=[])


def _also(result: Result, entry: Entry) -> list[Override]:
    return [*result.overrides, Override(score=entry.score, reason=entry.reason, item=entry.item)]
