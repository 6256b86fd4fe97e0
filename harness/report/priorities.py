"""What a student should fix first: items and penalties, ranked by the marks they cost."""

from msgspec import Struct

from harness.report import wording
from harness.report.faults import Fault, faults_of
from harness.results import ItemResult, Place, Result

WORTH_FIXING_FIRST = 3


class Priority(Struct, frozen=True, kw_only=True):
    subject: str
    lost: float
    headline: str
    advice: str = ""
    places: list[Place] = []
    item: ItemResult | None = None  # None for a penalty
    faults: list[Fault] = []


def priorities(result: Result) -> list[Priority]:
    """Ties keep the rubric's order, in which helpers come before their callers."""
    found = [_for_item(item, result) for item in result.items if item.score < item.max_score]
    found += [_for_penalty(rule, result) for rule, lost in result.penalties.items() if lost]
    return sorted(found, key=lambda priority: -round(priority.lost, 2))


def _for_item(item: ItemResult, result: Result) -> Priority:
    faults = faults_of(item)
    place = faults[0].shown.place if faults else None
    advice = ""
    if item.hints:
        hint = item.hints[0]
        headline, advice, place = hint.title, hint.text, hint.place or place
    elif faults:
        headline = faults[0].shown.message
    else:
        reasons = [change.reason for change in result.overrides if change.item == item.name]
        headline = " ".join(reasons) or "This could not be checked."
    return Priority(
        subject=item.name,
        lost=item.max_score - item.score,
        headline=headline,
        advice=advice,
        places=[place] if place else [],
        item=item,
        faults=faults,
    )


def _for_penalty(rule: str, result: Result) -> Priority:
    flags = [flag for flag in result.flags if flag.rule == rule and flag.penalised]
    return Priority(
        subject="penalty",
        lost=result.penalties[rule],
        headline=f"The assignment does not allow {wording.construct(rule)}.",
        places=[Place(flag.file, flag.line) for flag in flags],
    )
