"""Checks results against the laws of a priced assignment. Nothing here runs a program.

1. A mark is the maximum less the findings and penalties, in whole or half marks.
2. One mistake is one finding.
3. Fixing a mistake gives back its cost, unless it hid another, or a floor, a cap or a shared price
   acts.
4. A further mistake never raises a mark, where neither hides or cancels the other. A slip never
   raises one.

Each function takes the results of programs with known mistakes, and returns the breaches.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from harness.results import Finding, ItemResult, Result


@dataclass(frozen=True)
class Breach:
    law: int
    problem: str
    findings: frozenset[str] = frozenset()  # the ids of those that it is about
    items: frozenset[str] = frozenset()  # theirs, for law 2


def adds_up(result: Result) -> list[Breach]:
    """Law 1, for any graded program."""
    problems = []
    for item in result.items:
        own = [each for each in result.findings if each.item == item.name]
        if not _equal(item.score, item.max_score - _cost(own)) or item.score < 0:
            problems.append(
                f"{item.name} has {item.score:g} of {item.max_score:g}, "
                f"but its findings cost {_cost(own):g}"
            )
        for each in (it for it in own if item.score and not _equal(it.cost, it.price or 0)):
            problems.append(f"{each.id} costs {each.cost:g}, which is not its price")
    left = result.max_score - _cost(result.findings) - sum(result.penalties.values())
    if not _equal(_score(result), max(0, left)):
        problems.append(f"the mark is {_score(result):g}, but what is shown leaves {left:g}")
    figures = [(each.id, each.cost) for each in result.findings]
    for name, figure in [*figures, *result.penalties.items(), ("the mark", _score(result))]:
        if not _equal(2 * figure, round(2 * figure)):
            problems.append(f"{name} comes to {figure:g}, which is not in half marks")
    return [Breach(1, problem, _ids(result)) for problem in problems]


def one_finding(result: Result) -> list[Breach]:
    """Law 2, for a program with one mistake."""
    if len(ids := _ids(result)) < 2:
        return []
    items = frozenset(each.item for each in result.findings)
    return [Breach(2, f"one mistake is {len(ids)} findings: {_listed(result, ids)}", ids, items)]


def gives_back(both: Result, fixed: Result, alone: Result) -> list[Breach]:
    """Law 3. `fixed` is `both` with one mistake taken out, and `alone` has only that mistake."""
    own, others = _ids(alone), _ids(fixed)
    is_masked = not (own | others) <= _ids(both) or any(it.hid for it in both.findings)
    if is_masked or own & others or _meets_a_limit(both) or _meets_a_limit(fixed):
        return []
    cost = _cost(each for each in both.findings if each.id in own)
    cost += sum(it for rule, it in both.penalties.items() if rule not in fixed.penalties)
    if _equal(back := _score(fixed) - _score(both), cost):
        return []
    problem = (
        f"fixing {_listed(both, own) or 'a mistake that costs nothing'} gives back {back:g}. "
        f"Before: {_listed(both, _ids(both))}. After: {_listed(fixed, others) or 'no findings'}"
    )
    return [Breach(3, problem, _ids(both))]


def never_raises(before: Result, after: Result, alone: Result | None = None) -> list[Breach]:
    """Law 4. `after` has one more mistake than `before`, and `alone` has only that mistake.

    Leave `alone` out for a slip or a crash, which has no excuse. Two mistakes are taken to hide or
    cancel each other only within an item that each costs by itself. Between items, stand-ins keep
    them apart.
    """
    breaches, excused = [], 0.0
    was = {item.name: item.score for item in before.items}
    for item in (it for it in after.items if it.score > was[it.name]):
        if alone and _hides_or_cancels(item, before, alone):
            excused += item.score - was[item.name]
            continue
        gone = frozenset(each.id for each in before.findings if each.item == item.name)
        problem = f"{item.name} rises from {was[item.name]:g} to {item.score:g}"
        breaches.append(Breach(4, f"{problem}. It had lost {_listed(before, gone)}", gone))
    if not breaches and _score(after) > _score(before) + excused + 1e-6:
        problem = f"the mark rises from {_score(before):g} to {_score(after):g}"
        breaches.append(Breach(4, problem, _ids(before)))
    return breaches


def of_a_pair(first: Result, second: Result, both: Result) -> list[Breach]:
    """Laws 1, 3 and 4, each way round, for two mistakes apart and together."""
    breaches = adds_up(both)
    for one, other in ((first, second), (second, first)):
        breaches += gives_back(both, one, other) + never_raises(one, both, other)
    return breaches


def _hides_or_cancels(item: ItemResult, before: Result, alone: Result) -> bool:
    """Whether a second mistake may fairly raise an item's mark.

    It may if it costs that item by itself, or if the first had only kept the item from being shown.
    """
    own = [each for each in before.findings if each.item == item.name]
    was_only_masked = all(each.hid for each in own)
    return was_only_masked or any(each.item == item.name for each in alone.findings)


def _meets_a_limit(result: Result) -> bool:
    """Whether a floor or a cap has kept some price from being charged in full."""
    at_a_floor = any(not _equal(each.cost, each.price or 0) for each in result.findings)
    return at_a_floor or not result.score or bool(result.penalty_prices)


def _ids(result: Result) -> frozenset[str]:
    return frozenset(each.id for each in result.findings)


def _listed(result: Result, ids: frozenset[str]) -> str:
    costs = {name: _cost(it for it in result.findings if it.id == name) for name in sorted(ids)}
    return ", ".join(f"{name} ({cost:g})" for name, cost in costs.items())


def _cost(findings: Iterable[Finding]) -> float:
    return sum(each.cost for each in findings)


def _score(result: Result) -> float:
    return result.score or 0


def _equal(one: float, other: float) -> bool:
    return math.isclose(one, other, abs_tol=1e-6)
