"""Each of an item's requirements as met, broken or not shown, with the finding that says why."""

from collections import Counter
from typing import Literal, NamedTuple

from harness import phrases
from harness.report.deductions import Deduction, cause_of
from harness.results import CheckResult, ItemResult

State = Literal["met", "broken", "not shown"]
NOT_SHOWN = (
    '"Not shown" means that a requirement could not be judged. It has no cost of its own: '
    "where a finding is named beside it, that finding's cost covers it."
)
_STATES: tuple[State, ...] = ("met", "broken", "not shown")


class CheckState(NamedTuple):
    check: CheckResult
    state: State
    cause: Deduction | None


def states(item: ItemResult, deductions: list[Deduction]) -> list[CheckState]:
    return [
        CheckState(check, _state(check), None if check.passed else cause_of(check, deductions))
        for check in item.checks
    ]


def verdict(item: ItemResult) -> str:
    """An item's requirements in a few words, such as "5 met, 1 broken"."""
    tally = Counter(map(_state, item.checks))
    if not tally:
        return "not checked"
    if set(tally) != {"met"}:
        return ", ".join(f"{tally[state]} {state}" for state in _STATES if tally[state])
    helping = stand_ins(item)
    return f"right, {phrases.given_working(helping)}" if helping else "right"


def stand_ins(item: ItemResult) -> list[str]:
    """The stand-ins that the item's passed checks rest on."""
    passed = (check for check in item.checks if check.passed)
    return list(dict.fromkeys(name for check in passed for name in check.given_working))


def shared_stand_ins(item: ItemResult) -> list[str]:
    """The stand-ins that several passed checks all rest on alike, which are then named once."""
    helped = [check.given_working for check in item.checks if check.passed and check.given_working]
    return list(helped[0]) if helped[2:] and all(it == helped[0] for it in helped) else []


def unsaid_notes(item: ItemResult, deductions: list[Deduction]) -> list[str]:
    """The item's notes, unless they are shown with a finding that cost it."""
    return [] if any(item.name in each.costs for each in deductions) else item.notes


def any_not_shown(items: list[ItemResult]) -> bool:
    return any(_state(check) == "not shown" for item in items for check in item.checks)


def _state(check: CheckResult) -> State:
    return "met" if check.passed else "broken" if check.shown else "not shown"
