"""Lists an assignment's requirements and prices, for the marking guide that students are handed."""

import hashlib
import re
from collections.abc import Callable

import msgspec

from harness.judge import prices
from harness.judge.checks import Check
from harness.judge.program import Program
from harness.judge.spec import Spec
from harness.judge.subject import Conditions, reference_of
from harness.judge.suite import checks_of, is_priced, module_of
from harness.judge.table_checks import table_checks
from harness.results import Guide, GuideItem, Requirement
from harness.text import spaced


def guide_of(spec: Spec) -> Guide:
    rubric, priced = spec.rubric, is_priced(spec)
    checks = [each for each in checks_of(spec, 0) if not each.is_off]
    listed = {each.id for each in checks if not each.hidden}
    tabled = [each.item for each in table_checks(spec)]
    items = []
    for item, marks in rubric.marks.items():
        own = [each for each in checks if each.item == item]
        shown = [_requirement(each, listed) for each in own if not each.hidden]
        if priced and item in spec.functions:  # mends that this function has a price of its own for
            mends = (prices.mend_check(spec, kind, item) for kind in prices.OF_A_FUNCTION)
            shown += [_requirement(it) for it in mends if it.id in rubric.prices and not it.is_off]
        notes = [*rubric.unconfirmed_notes(item), *_free_messages(spec, item)]
        hidden = sum(each.hidden for each in own)
        items.append(
            GuideItem(name=item, max_score=marks, requirements=shown, hidden=hidden, notes=notes)
        )
    return Guide(
        title=spec.title,
        max_score=spec.max_score + sum(each.marks for each in rubric.criteria.values()),
        priced=priced,
        items=items,
        mends=_mends(spec) if priced else [],
        rules={rule: cost for rule, cost in rubric.rules.items() if cost != "off"},
        most_penalty=rubric.most_penalty,
        criteria=rubric.criteria,
        late=rubric.late,
        has_tables=len(tabled) > len(set(tabled)),
        own_work=bool(rubric.own_work),
    )


def guide_with_samples(spec: Spec, conditions: Callable[[], Conditions]) -> Guide:
    """The samples are played on the reference, so that they follow a variant's rules and words.

    `conditions` is called only if there are any.
    """
    reader = spec.rubric.sample_reader and module_of(spec, spec.rubric.sample_reader)
    examples = getattr(reader, "examples", None)
    runs = examples(Program(reference_of(spec, conditions()))) if examples else {}
    samples = {caption: run.screen for caption, run in runs.items()}
    return msgspec.structs.replace(guide_of(spec), samples=samples)


def scheme_of(spec: Spec) -> str:
    """A digest of what the requirements cost, or nothing where marks go by weight."""
    if not is_priced(spec):
        return ""
    costs = [(each.id, each.prices, each.needs, each.is_off) for each in checks_of(spec, 0)]
    whole = [costs, spec.rubric.marks, spec.rubric.prices]
    return hashlib.sha256(msgspec.json.encode(whole)).hexdigest()[:16]


def _free_messages(spec: Spec, item: str) -> list[str]:
    """A note on each message that a student may word in any way, if this item is about wording."""
    rubric = spec.rubric
    if item not in (rubric.unconfirmed or [prices.whole_item(spec)]):
        return []
    texts = (re.sub(r"\{[^{}]+\}", "...", spaced(spec.wording[it])) for it in rubric.free_messages)
    # A message that is nothing but blanks has no words to quote.
    worded = dict.fromkeys(it for it in texts if it.strip(". "))
    return [f'You may use your own words for "{it}"' for it in worded]


def _mends(spec: Spec) -> list[Requirement]:
    kinds = [*prices.OF_THE_PROGRAM, *prices.OF_A_FUNCTION * bool(spec.functions)]
    checks = [(kind, prices.mend_check(spec, kind)) for kind in kinds]
    return [
        Requirement(id=kind.key, title=_in_general(kind), price=each.price)
        for kind, each in checks
        if not each.is_off
    ]


def _in_general(kind: prices.MendKind) -> str:
    if kind in prices.OF_THE_PROGRAM:
        return kind.title
    return f"{kind.applies_to} {kind.title[0].lower()}{kind.title[1:]}"


def _requirement(check: Check, listed: frozenset[str] | set[str] = frozenset()) -> Requirement:
    return Requirement(
        id=check.id,
        title=check.title,
        price=check.price or None,
        degrees={degree: price for degree, price in check.prices.items() if degree},
        builds_on=[needed for needed in check.needs if needed in listed],
    )
