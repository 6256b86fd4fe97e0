"""A tutor's changes to marks, in a file that they can read and edit."""

import math
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness.files import write_whole
from harness.judge.rubric import read_as, read_text
from harness.results import Override, Result

_HEADING = "Marks set by a tutor. Edit or delete an entry, then grade again to update the reports."


class Entry(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    id: str
    assignment: str | None = None
    item: str | None = None
    score: float
    reason: str
    work: str | None = None  # the submission's files when this was decided

    def is_for(self, result: Result) -> bool:
        # A held submission has no assignment until it is recognised.
        named = self.assignment in (None, result.assignment) or result.assignment == "unknown"
        return self.id == result.id and named


class _File(msgspec.Struct, forbid_unknown_fields=True):
    override: list[Entry] = []


def read(file: Path) -> list[Entry]:
    return read_as(_File, file).override


def add(file: Path, entry: Entry) -> None:
    """It replaces an earlier one for the same mark. The tutor's own comments are kept."""
    import tomlkit

    earlier = read(file)
    document = tomlkit.parse(read_text(file) if file.exists() else f"# {_HEADING}\n\n")
    entries = document.setdefault("override", tomlkit.aot())
    for position, old in reversed(list(enumerate(earlier))):
        if (old.id, old.item) == (entry.id, entry.item) and old.assignment in (
            None,
            entry.assignment,
        ):
            del entries[position]
    entries.append(msgspec.to_builtins(entry))
    write_whole(file, tomlkit.dumps(document).encode())


def objection(entry: Entry, result: Result) -> str | None:
    """Why an entry cannot be applied to a result."""
    most = {item.name: item.max_score for item in result.items}
    if entry.item is not None and not most:
        return f"{result.id} has no marks by item, so only its total can be set"
    if entry.item is not None and entry.item not in most:
        return f'there is no item "{entry.item}" (the items are {", ".join(most)})'
    highest = most[entry.item] if entry.item else result.max_score
    if not highest and result.assignment == "unknown":
        return "its assignment is not known. Grade it with --assignment first"
    if not (math.isfinite(entry.score) and 0 <= entry.score <= highest):
        return f"the score has to be from 0 to {highest:g}, and is {entry.score:g}"
    return None if entry.reason.strip() else "it needs a reason"


def applied(result: Result, entries: Sequence[Entry], work: str) -> Result:
    mine = {entry.item: entry for entry in entries if entry.is_for(result)}
    review = []
    for item, entry in list(mine.items()):
        subject = f"The override of {item or 'the total'} to {entry.score:g}"
        if why := objection(entry, result):
            review.append(f"{subject} was not applied: {why}.")
            del mine[item]
        elif entry.work not in (None, work):
            review.append(f"{subject} still stands, but the submission has changed since.")
    if not mine:
        return replace(result, review=[*review, *result.review]) if review else result
    items = [
        replace(it, score=mine[it.name].score, automatic_score=it.score) if it.name in mine else it
        for it in result.items
    ]
    total = max(0.0, sum(item.score for item in items) - sum(result.penalties.values()))
    return replace(
        result,
        status="graded",
        score=round(mine[None].score if None in mine else total, 2),
        automatic_score=result.score,
        items=items,
        overrides=[
            Override(score=it.score, reason=it.reason, item=it.item) for it in mine.values()
        ],
        # Whatever held it has now been decided by a person.
        review=review + (result.review if result.status == "graded" else []),
    )
