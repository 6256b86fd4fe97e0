"""Turns findings and their prices into marks. These are pure functions, and run no program."""

import math
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from harness.results import CheckResult, Finding, ItemResult, Result


def half_marks(price: float) -> float:
    """The nearest half mark, and at least one."""
    return max(0.5, math.floor(2 * price + 0.5) / 2)


def charged(findings: Iterable[Finding], marks: Mapping[str, float]) -> list[Finding]:
    """The findings with their costs, in the order of the items in `marks`.

    Within an item the dearest is charged first, and no item goes below 0.
    """
    waiting, done = sorted(findings, key=lambda it: -(it.price or 0)), []
    for item, left in marks.items():
        own = [each for each in waiting if each.item == item]
        for finding in sorted(own, key=lambda it: it.nothing_right):
            cost = left if finding.nothing_right else min(finding.price or 0, left)
            done.append(replace(finding, cost=cost))
            left = round(left - cost, 2)
    return done


def item_score(item: str, most: float, findings: Iterable[Finding]) -> float:
    return round(most - sum(each.cost for each in findings if each.item == item), 2)


def total(item_scores: Iterable[float], penalties: Mapping[str, float]) -> float:
    """The sum of the items less the penalties, and never below 0."""
    return round(max(0.0, sum(item_scores) - sum(penalties.values())), 2)


def capped(prices: Mapping[str, float], most: float) -> dict[str, float]:
    """What each penalty costs, when they are charged in turn until they reach the cap."""
    costs = {}
    for rule, price in prices.items():
        costs[rule] = min(price, most)
        most -= costs[rule]
    return costs


def findings_of(result: Result) -> list[Finding]:
    """A result's findings. They are worked out for one stored before there were any."""
    if result.findings or result.priced:
        return result.findings
    return [each for item in result.items for each in shares(item)]


def shares(item: ItemResult) -> Iterator[Finding]:
    """For an item marked by weight: a finding for each cause, with its share of the loss."""
    failed = [check for check in item.checks if not check.passed]
    explained = {check.id for check in failed if check.explanation}
    causes: dict[str, list[CheckResult]] = {}
    for check in failed:
        cause = check.same_as if check.same_as in explained else check.id
        causes.setdefault(cause, []).append(check)
    score = item.score if item.automatic_score is None else item.automatic_score
    left, weight_left = item.max_score - score, sum(check.weight for check in failed)
    for cause, checks in causes.items():
        weight, [leader] = sum(it.weight for it in checks), [it for it in checks if it.id == cause]
        cost = round(left * weight / weight_left, 2)
        left, weight_left = left - cost, weight_left - weight
        place = leader.explanation.place if leader.explanation else None
        yield Finding(
            id=cause,
            item=item.name,
            title=leader.title,
            cost=cost,
            place=place,
            check=cause,
            hidden=leader.hidden,
        )
