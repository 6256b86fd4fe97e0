"""Charges a result's findings and penalties again, at the prices that people have set."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from harness import marks
from harness.results import Finding, NewPrice, Result


def repriced(result: Result, prices: Mapping[str, NewPrice]) -> Result:
    """The result with the new prices charged.

    Floors and the cap act afresh, so another mistake may now be charged in full.
    """
    findings = marks.findings_of(result)
    mine = {each.id for each in findings} | result.penalties.keys()
    if result.score is None or mine.isdisjoint(prices):
        return result
    # Where marks go by weight, a finding's share stands for its price.
    findings = [replace(it, price=it.cost) if it.price is None else it for it in findings]
    new_prices = {}
    for name in sorted(mine & prices.keys()):
        was = sum(it.cost for it in findings if it.id == name) + result.penalties.get(name, 0)
        new_prices[name] = replace(prices[name], was=round(was, 2))
        findings = _at_price(findings, name, prices[name].price)
    findings = marks.charged(findings, {item.name: item.max_score for item in result.items})
    items = [
        replace(item, score=marks.item_score(item.name, item.max_score, findings))
        for item in result.items
    ]
    listed = result.penalty_prices or result.penalties
    asked = {rule: prices[rule].price if rule in prices else it for rule, it in listed.items()}
    most = math.inf if result.most_penalty is None else result.most_penalty
    penalties = marks.capped(asked, most)
    return replace(
        result,
        score=marks.total((item.score for item in items), penalties),
        items=items,
        findings=findings,
        penalties=penalties,
        penalty_prices=asked if asked != penalties else {},
        new_prices=new_prices,
    )


def _at_price(findings: list[Finding], name: str, price: float) -> list[Finding]:
    """Spreads a finding's new price over the items that it cost.

    One mistake has one price, however many items it cost. Its own item pays first.
    """
    entries = [each for each in findings if each.id == name]
    entries.sort(key=lambda each: not name.startswith(f"{each.item}."))
    shares, left = [], price
    for each in entries:
        shares.append(min(left, each.cost))
        left = round(left - shares[-1], 2)
    return [
        *(each for each in findings if each.id != name),
        *(
            replace(each, price=share + left * (each is entries[0]), nothing_right=False)
            for each, share in zip(entries, shares, strict=True)
        ),
    ]
