"""The sums that lead from the maximum to a mark: in one line, and part by part."""

from collections.abc import Iterator
from typing import NamedTuple

from harness import phrases
from harness.report.deductions import BEFORE_OVERRIDE, Deduction, total_is_overridden
from harness.results import CriterionResult, ItemResult, Result

FLOOR = "a mark stops at 0"
_BY_WEIGHT = "Each finding costs its share of a part's marks, by the weight of the checks it fails."


class Row(NamedTuple):
    """One line of the table of marks. `working` says how its figure comes about."""

    label: str
    figure: str
    working: str = ""
    item: ItemResult | None = None


def heading(result: Result) -> str:
    """The heading of the list of deductions."""
    return f"Findings, {BEFORE_OVERRIDE}" if total_is_overridden(result) else "Findings"


def whole_sum(result: Result, deductions: list[Deduction]) -> str:
    """The sum that leads to the mark that the checks gave, such as 100 - 6 - 2.5 = 91.5."""
    costs = [each.cost for each in deductions if each.cost]
    most = _automatic_maximum(result)
    left = round(most - sum(costs), 2)
    terms = " - ".join(map(phrases.number, [most, *(costs or [0])]))
    opening = "From the checks" if result.criteria or result.adjustments else "Your mark"
    opening = phrases.capitalised(BEFORE_OVERRIDE) if result.overrides else opening
    sentence = f"{opening}: {terms} = {phrases.number(left)}{f', but {FLOOR}' * (left < 0)}."
    by_weight = not result.priced and not all(each.is_penalty for each in deductions)
    return f"{sentence} {_BY_WEIGHT}" if by_weight else sentence


def rows(result: Result, deductions: list[Deduction]) -> list[Row]:
    """Each item, whatever then changes their sum, and last the total. Empty without a mark."""
    if result.score is None or not (result.items or result.adjustments):
        return []
    working = phrases.automatic_mark(result.automatic_score) if result.overrides else ""
    if total_is_overridden(result):
        working = f"set by a tutor; {working}"
    return [
        *(_item_row(item, deductions) for item in result.items),
        *_after_the_items(result, deductions),
        Row(
            "So far" if result.unfinished else "Total",
            phrases.out_of(result.score, result.max_score),
            working,
        ),
    ]


def _item_row(item: ItemResult, deductions: list[Deduction]) -> Row:
    own = [each for each in deductions if item.name in each.costs]
    terms = [f"{phrases.number(each.costs[item.name])} ({each.label})" for each in own]
    working = " - ".join([phrases.number(item.max_score), *terms]) if terms else ""
    if item.automatic_score is not None:
        before = " = ".join(filter(None, [working, phrases.number(item.automatic_score)]))
        working = f"set by a tutor; before that {before}"
    return Row(item.name, phrases.out_of(item.score, item.max_score), working, item)


def _automatic_maximum(result: Result) -> float:
    return round(result.max_score - sum(each.max_score for each in result.criteria), 2)


def _after_the_items(result: Result, deductions: list[Deduction]) -> Iterator[Row]:
    """The rows for penalties, criteria, adjustments and an override of the total."""
    parts = sum(item.score for item in result.items)
    penalties = [each for each in deductions if each.is_penalty and each.cost]
    if result.items and (penalties or result.criteria or result.adjustments):
        yield Row("All parts", phrases.out_of(parts, _automatic_maximum(result)))
    for each in penalties:
        before = f", {BEFORE_OVERRIDE}" * each.overridden
        cause = f"{phrases.construct(each.id)} ({each.label}){before}"
        yield Row("Penalty", phrases.signed(-each.cost), cause)
    left = round(parts - sum(each.cost for each in penalties), 2)
    if left < 0:
        yield Row("Floor", phrases.signed(-left), FLOOR)
    for criterion in result.criteria:
        yield _criterion_row(criterion)
    for change in result.adjustments:
        limits = {"floor": FLOOR, "cap": "a mark stops at the maximum"}
        yield Row(
            change.label, phrases.signed(change.marks), limits.get(change.kind, change.reason)
        )
    if total_is_overridden(result) and result.score is not None:
        added = [it.score or 0 for it in result.criteria] + [it.marks for it in result.adjustments]
        yield Row("Tutor's change", phrases.signed(result.score - max(0, left) - sum(added)))


def _criterion_row(criterion: CriterionResult) -> Row:
    if criterion.score is None:
        return Row(criterion.title, f"? / {phrases.number(criterion.max_score)}", "not marked yet")
    figure = phrases.out_of(criterion.score, criterion.max_score)
    return Row(criterion.title, figure, criterion.reason or "marked by a tutor")
