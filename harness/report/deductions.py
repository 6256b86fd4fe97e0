"""A result's findings and penalties as one numbered list, each with all that a report says of it.

Entries of `findings` that share an id are one mistake, and so one deduction.
"""

from collections.abc import Iterator
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from harness import phrases
from harness.marks import findings_of
from harness.results import CheckResult, Explanation, Finding, Hint, ItemResult, Place, Result

BEFORE_OVERRIDE = "before the tutor's change"


class Deduction(Struct, frozen=True, kw_only=True):
    """One numbered entry of a report: a finding or a penalty."""

    id: str  # the finding's, or the rule's
    number: int = 0
    cost: float
    costs: dict[str, float] = {}  # by item, the one at fault first; empty for a penalty
    requirement: str = ""
    check: CheckResult | None = None  # the one that explains it
    shown: Explanation
    places: list[Place] = []
    advice: str = ""
    hints: list[Hint] = []  # its item's, where marks go by weight
    notes: list[str] = []  # its items'
    why_this_cost: list[str] = []
    hid: list[str] = []
    overridden: bool = False  # a tutor has since set every mark that it came off

    @property
    def label(self) -> str:
        return f"#{self.number}"

    @property
    def is_penalty(self) -> bool:
        return not self.costs

    @property
    def check_id(self) -> str:
        return self.check.id if self.check else ""

    def link(self, selfcheck: str) -> str:
        """The link to its replay on the self-check page at that address, if there is one."""
        is_there = selfcheck and self.check and not self.check.hidden
        return f"{selfcheck}#finding={quote(self.id, safe='')}" if is_there else ""

    @property
    def unsaid_requirement(self) -> str:
        """The requirement, unless the message has already said it."""
        return "" if self.requirement in self.shown.message else self.requirement

    @property
    def charge(self) -> str:
        """Such as "6 marks from add_up"."""
        marks = phrases.count(self.cost, "mark")
        if self.is_penalty:
            charge = f"{marks} from the total, as a penalty"
        elif len(self.costs) == 1:
            charge = f"{marks} from {next(iter(self.costs))}"
        else:
            split = (f"{phrases.number(cost)} from {item}" for item, cost in self.costs.items())
            charge = f"{marks} in all: {phrases.listed(split)}"
        return f"{charge}, {BEFORE_OVERRIDE}" if self.overridden else charge


def deductions_of(result: Result) -> list[Deduction]:
    """A result's findings and penalties, numbered.

    The costliest first, and last those that an override has replaced.

    Ties keep the rubric's order, in which helpers come before their callers.
    """
    mistakes: dict[str, list[Finding]] = {}
    for finding in findings_of(result):
        # A priced result with no findings gets an empty share for what could not be checked.
        if finding.cost or finding.price is not None or not result.priced:
            mistakes.setdefault(finding.id, []).append(finding)
    found = [_mistake(entries, result) for entries in mistakes.values()]
    found += [_penalty(rule, result) for rule in result.penalties]
    found.sort(key=lambda each: (each.overridden, -each.cost))
    untouched, numbered = {item.name: item for item in result.items}, []
    for number, each in enumerate(found, 1):
        # Hints and notes are about a whole item, so they go with its costliest finding.
        items = [untouched.pop(name) for name in each.costs if name in untouched]
        hints = [] if result.priced else [hint for item in items for hint in item.hints]
        notes = [note for item in items for note in item.notes]
        numbered.append(replace(each, number=number, hints=hints, notes=notes))
    return numbered


def cause_of(check: CheckResult, deductions: list[Deduction]) -> Deduction | None:
    """The finding that accounts for a check that did not pass."""
    findings = [each for each in deductions if not each.is_penalty]
    for wanted in filter(None, (check.id, check.same_as)):
        for each in findings:
            if wanted in (each.id, each.check_id, *each.hid):
                return each
    return None


def total_is_overridden(result: Result) -> bool:
    return any(change.item is None for change in result.overrides)


def _mistake(entries: list[Finding], result: Result) -> Deduction:
    """One deduction from the entries that share an id, one for each item that it cost."""
    explaining = next((each.check for each in entries if each.check), "")
    owned = ((item.name, check) for item in result.items for check in item.checks)
    owner, check = next((pair for pair in owned if pair[1].id == explaining), ("", None))
    entries = sorted(entries, key=lambda each: each.item != owner)
    title = entries[0].title
    shown = (check and check.explanation) or Explanation(message=f"Not met: {title}")
    costs: dict[str, float] = {}
    for each in entries:
        costs[each.item] = costs.get(each.item, 0) + each.cost
    hid = [requirement for each in entries for requirement in each.hid]
    accounted = _what_it_hid(hid, result.items)
    why = [*(_new_price(entries[0].id, result) or accounted), *_floors(entries)]
    changed = [change.item for change in result.overrides if change.item in costs]
    overridden = total_is_overridden(result) or len(changed) == len(costs)
    if changed and not overridden:
        why.append(f"What it cost {phrases.listed(map(str, changed))} is from {BEFORE_OVERRIDE}.")
    places = [*(each.place for each in entries), shown.place]
    return Deduction(
        id=entries[0].id,
        cost=round(sum(costs.values()), 2),
        costs=costs,
        requirement=title,
        check=check,
        shown=shown,
        places=list(dict.fromkeys(filter(None, places))),
        advice=next((each.advice for each in entries if each.advice), ""),
        why_this_cost=why,
        hid=hid,
        overridden=overridden,
    )


def _new_price(name: str, result: Result) -> list[str]:
    price = result.new_prices.get(name)
    return [f"A tutor {phrases.price_set('this', price)}"] if price else []


def _what_it_hid(hid: list[str], items: list[ItemResult]) -> Iterator[str]:
    """A sentence on the requirements that a finding kept from being shown, if it did."""
    tally = {item.name: sum(check.id in hid for check in item.checks) for item in items}
    kept = [f"{phrases.count(n, 'requirement')} of {item}" for item, n in tally.items() if n]
    if kept:
        yield f"It kept {phrases.listed(kept)} from being shown, and the cost includes that."


def _floors(entries: list[Finding]) -> Iterator[str]:
    """Sentences on why a finding's cost is not its price."""
    if empty := [each.item for each in entries if each.nothing_right]:
        subject = "each" if len(empty) > 1 else "it"
        yield f"Nothing in {phrases.listed(empty)} was shown to be right, so {subject} earns 0."
    for each in entries:
        if not each.nothing_right and each.price is not None and each.cost < each.price:
            left = f"only {phrases.count(each.cost, 'mark')}" if each.cost else "no marks"
            yield (
                f"Its price in {each.item} is {phrases.number(each.price)}, but that had {left} "
                "left, and a part stops at 0."
            )


def _penalty(rule: str, result: Result) -> Deduction:
    flags = [flag for flag in result.flags if flag.rule == rule and flag.penalised]
    cost, price = result.penalties[rule], result.penalty_prices.get(rule)
    why = ["It is charged once, however often it appears."] if len(flags) > 1 else []
    # An older result has neither price nor cap, but only the cap makes a penalty 0.
    why += _new_price(rule, result)
    if cost < (price or 0) or not (cost or rule in result.new_prices):
        cap = sum(result.penalties.values()) if result.most_penalty is None else result.most_penalty
        opening = f"Its price is {phrases.number(price)}, but penalties" if price else "Penalties"
        why.append(f"{opening} stop at {phrases.count(cap, 'mark')} in all.")
    return Deduction(
        id=rule,
        cost=cost,
        shown=Explanation(message=f"The assignment does not allow {phrases.construct(rule)}."),
        places=[Place(flag.file, flag.line) for flag in flags],
        advice=phrases.how_to_rewrite(rule),
        why_this_cost=why,
        overridden=total_is_overridden(result),
    )
