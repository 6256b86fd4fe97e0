"""A result's final mark, as a pure function of its findings, the policy and the decisions.

In order: new prices; overrides of items; criteria, comments and adjustments, kept within 0 and the
maximum; the late penalty; an override of the total. Last, what has been settled leaves the review.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from harness import phrases
from harness.decisions import actions, lateness, overrides
from harness.decisions.actions import LATE, Decision, comment_id
from harness.decisions.describing import described
from harness.decisions.overrides import Entry
from harness.decisions.repricing import repriced
from harness.decisions.standing import latest, of_kind
from harness.policy import Extension, Policy
from harness.results import (
    UNKNOWN,
    Adjustment,
    CriterionResult,
    LineComment,
    NewPrice,
    Place,
    Result,
    Settled,
)

HOW_LATE = (
    "The LMS says that this was late, but not by how much. Give the days late. Check that the LMS "
    "is not set to take a penalty of its own as well."
)


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    """All that bears on one result besides its own findings."""

    work: str  # a digest of the submission's files
    policies: Mapping[str, Policy]  # by assignment
    decisions: Sequence[Decision] = ()  # in force: for all, then its own, each oldest first
    reworked_by: Sequence[Decision] = ()  # the choice and edits that it was graded with
    unedited_score: float | None = None  # with edits: what the checks gave the program without them
    overrides: Sequence[Entry] = ()
    marks_beneath: Mapping[str | None, float | None] = field(default_factory=dict)  # by item
    extension: Extension | None = None  # from the policy's list
    review: Sequence[str] = ()  # beyond the result's own, such as a doubt about whose it is


def decided(result: Result, given: Circumstances) -> Result:
    """The result with its final mark, and with only the review entries that are still open."""
    was_unmarked = result.score is None
    automatic = given.unedited_score if latest(given.reworked_by, actions.Edit) else result.score
    result = _with_policy(result, given)
    policy = given.policies.get(result.assignment)
    entries, about_overrides = _usable_overrides(result, given)
    prices = _prices(given.decisions)
    result = repriced(_with_given_mark(result, given), prices)
    for item in result.items:
        if entry := entries.get(item.name):
            about_overrides |= _if_moved(entry, item.score, given)
            result = overrides.with_item(result, entry)
    result = _with_tutors_marks(result, given, policy, prices)
    result, about_lateness = _with_late_penalty(result, given, policy, prices)
    if entry := entries.get(None):
        about_overrides |= _if_moved(entry, result.score, given)
        result, about_lateness = overrides.with_total(result, entry), []
    # Whatever held it has been decided by whoever gave it a mark.
    own = [] if was_unmarked and result.score is not None else result.review
    reopened = dict(_reopened(given, was_unmarked))
    review = [*about_overrides, *own, *given.review, *about_lateness, *reopened]
    notes = {it.item: made.number for made, it in of_kind(given.decisions, actions.Overridden)}
    reopened |= {entry: notes[item] for entry, item in about_overrides.items() if item in notes}
    result = replace(
        result, automatic_score=automatic if result.is_changed else None, reopened=reopened
    )
    return _with_review(result, review, given)


def _with_policy(result: Result, given: Circumstances) -> Result:
    """Adds the criteria to the maximum, and takes a person's word for an unknown assignment."""
    name = result.assignment
    if name == UNKNOWN:
        named = [it.assignment for _, it in of_kind(given.decisions, actions.Give)]
        named += [entry.assignment for entry in given.overrides]
        name = next((it for it in reversed(named) if it and it in given.policies), UNKNOWN)
    if not (policy := given.policies.get(name)):
        return result
    title = result.title if name == result.assignment else policy.title
    return replace(result, assignment=name, title=title, max_score=policy.total)


def _usable_overrides(
    result: Result, given: Circumstances
) -> tuple[dict[str | None, Entry], dict[str, str | None]]:
    """The overrides to apply, by item; and review entries about any, with their items."""
    usable, review = {}, {}
    for item, entry in {entry.item: entry for entry in given.overrides}.items():
        if why := overrides.objection(entry, result):
            review[f"{entry.subject} was not applied: {why}."] = item
            continue
        usable[item] = entry
        if entry.work not in (None, given.work):
            review[f"{entry.subject} still stands, but the submission has changed since."] = item
    return usable, review


def _if_moved(entry: Entry, mark: float | None, given: Circumstances) -> dict[str, str | None]:
    """A review entry, with its item, if the mark that an override hides has changed since."""
    before = given.marks_beneath.get(entry.item, mark)
    if before == mark:
        return {}
    moved = f"the mark beneath it has moved: {phrases.mark(before)} to {phrases.mark(mark)}"
    return {f"{entry.subject} still stands, but {moved}.": entry.item}


def _prices(decisions: Sequence[Decision]) -> dict[str, NewPrice]:
    """The latest new price of each finding, penalty or comment."""
    return {
        action.finding: NewPrice(price=action.price, reason=decision.reason)
        for decision, action in of_kind(decisions, actions.Reprice)
    }


def _with_given_mark(result: Result, given: Circumstances) -> Result:
    """Gives work that has no automatic mark the one that a tutor gave by hand."""
    if result.score is not None or not (made := latest(given.decisions, actions.Give)):
        return result
    decision, give = made
    row = Adjustment(kind="given", label="Marked by hand", marks=give.score, reason=decision.reason)
    return replace(result, status="graded", score=0.0, adjustments=[row])


def _with_tutors_marks(
    result: Result, given: Circumstances, policy: Policy | None, prices: Mapping[str, NewPrice]
) -> Result:
    """Adds criteria, comments and adjustments, and keeps the mark within its range."""
    comments = list(_comments(given.decisions, prices, result.sources))
    criteria = list(_criteria(given.decisions, policy)) if result.status != "missing" else []
    if comments or criteria:
        repriced_comments = {it.id: prices[it.id] for it in comments if it.id in prices}
        new_prices = result.new_prices | repriced_comments
        result = replace(result, comments=comments, criteria=criteria, new_prices=new_prices)
    if result.score is None:
        return result
    rows = [*result.adjustments, *_adjustments(given, comments)]
    if not (rows or criteria):
        return result
    by_eye = sum(each.score or 0 for each in criteria)
    reached = round(result.score + by_eye + sum(row.marks for row in rows), 2)
    score = min(max(0.0, reached), result.max_score)
    if score > reached:
        rows.append(Adjustment(kind="floor", label="Floor", marks=round(score - reached, 2)))
    elif score < reached:
        rows.append(Adjustment(kind="cap", label="Cap", marks=round(score - reached, 2)))
    unfinished = [*result.unfinished, *(each.title for each in criteria if each.score is None)]
    return replace(result, score=score, adjustments=rows, unfinished=unfinished)


def _comments(
    decisions: Sequence[Decision], prices: Mapping[str, NewPrice], sources: Mapping[str, str]
) -> Iterator[LineComment]:
    """The tutors' comments. One is charged once, however many lines have it."""
    charged = set()
    for decision, comment in of_kind(decisions, actions.Comment):
        name = comment_id(decision)
        price = prices[name].price if name in prices else comment.price
        cost = 0 if name in charged else price
        place = _place_now(comment, sources) if sources and comment.code else comment.place
        gone = "" if place or not comment.code else f" (on a line that has gone: {comment.code})"
        yield LineComment(id=name, text=comment.text + gone, place=place, cost=cost)
        charged.add(name)


def _place_now(comment: actions.Comment, sources: Mapping[str, str]) -> Place | None:
    """The nearest line that still says what the comment's did, since new work may move it."""
    was = comment.place or Place("", 0)
    same = [
        Place(file, number)
        for file, text in sources.items()
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() == comment.code
    ]
    return min(same, key=lambda it: (it.file != was.file, abs(it.line - was.line)), default=None)


def _criteria(decisions: Sequence[Decision], policy: Policy | None) -> Iterator[CriterionResult]:
    """Each of the policy's criteria, with the latest mark that was given for it."""
    marked = {
        it.criterion: (it.score, made.reason) for made, it in of_kind(decisions, actions.Mark)
    }
    for name, criterion in policy.criteria.items() if policy else ():
        score, reason = marked.get(name, (None, ""))
        yield CriterionResult(
            name=name,
            title=criterion.title or name,
            # A mark above a maximum that has since been lowered has to be given again.
            score=score if score is not None and score <= criterion.marks else None,
            max_score=criterion.marks,
            reason=reason,
        )


def _adjustments(given: Circumstances, comments: list[LineComment]) -> Iterator[Adjustment]:
    """A row for the cost of each edit and comment, and for each adjustment."""
    for decision, edit in of_kind(given.reworked_by, actions.Edit):
        label = f"Edit of {edit.file}"
        yield Adjustment(kind="edit", label=label, marks=0 - edit.cost, reason=decision.reason)
    for comment in (each for each in comments if each.cost):
        yield Adjustment(kind="comment", label="Comment", marks=-comment.cost, reason=comment.text)
    for decision, adjust in of_kind(given.decisions, actions.Adjust):
        yield Adjustment(
            kind="adjust", label="Adjustment", marks=adjust.marks, reason=decision.reason
        )


def _with_late_penalty(
    result: Result, given: Circumstances, policy: Policy | None, prices: Mapping[str, NewPrice]
) -> tuple[Result, list[str]]:
    """The result less any late penalty, and review entries about its lateness."""
    if not (policy and policy.late) or result.score is None:
        return result, []
    stated = latest(given.decisions, actions.DaysLate)
    granted = [it.extension for _, it in of_kind(given.decisions, actions.Extend)]
    counts = [
        (lateness.lateness(policy.late, result.student, it, stated and stated[1].days), it)
        for it in (given.extension, *granted)
    ]
    # The longest counts, so that granting an extension can never cost a mark.
    (days, doubt), extension = min(reversed(counts), key=lambda it: it[0].days or 0)
    new_price = prices.get(LATE)
    if days is None and not new_price:
        return replace(result, unfinished=[*result.unfinished, "Days late"]), [HOW_LATE]
    review = [doubt] if doubt else []
    if days == 0:
        return replace(result, days_late=0), review
    price = new_price.price if new_price else lateness.cost(policy.late, days or 0)
    cost = min(price, result.score)
    causes = [lateness.explained(policy.late, result.student, extension, days)]
    if new_price:
        causes.append(f"{f'set to {price:g}' if price else 'waived'} by a tutor")
    elif price < (days or 0) * policy.late.cost_per_day:
        causes.append(f"the penalty stops at {price:g}")
    if cost < price:
        causes.append("a mark stops at 0")
    row = Adjustment(kind="late", label="Late penalty", marks=0 - cost, reason="; ".join(causes))
    return replace(
        result,
        score=round(result.score - cost, 2),
        days_late=days,
        adjustments=[*result.adjustments, row],
        new_prices=result.new_prices | ({LATE: new_price} if new_price else {}),
    ), review


def _reopened(given: Circumstances, was_unmarked: bool) -> Iterator[tuple[str, int]]:
    """A review entry, and its number, for each decision that was about the work as it once was."""
    own = [it for it in given.decisions if it.submission and actions.is_about_the_work(it.action)]
    # Of several on one subject only the last counts. Adjustments add up, as do comments.
    last = {actions.subject_of(it.action): it for it in own}
    for decision in own:
        action, who, number = decision.action, decision.author, decision.number
        adds_up = isinstance(action, actions.Adjust | actions.Comment)
        if not (adds_up or last[actions.subject_of(action)] is decision):
            continue
        if isinstance(action, actions.Give) and not was_unmarked:
            replaced = f"the {action.score:g} that {who} gave by hand (decision {number})"
            yield f"This now has an automatic mark, which replaces {replaced}.", number
        elif decision.work != given.work:
            is_rework = isinstance(action, actions.Choose | actions.Edit)
            stands = not is_rework or decision in given.reworked_by
            fate = "It still stands" if stands else "It no longer fits, and is set aside"
            made = f"{who} {described(decision)} (decision {number})"
            yield f"The work has changed since {made}. {fate}.", number


def _with_review(result: Result, review: list[str], given: Circumstances) -> Result:
    """Sets the review entries. Those accepted for this very work are listed as settled."""
    accepted = {
        accept.entry: decision
        for decision, accept in of_kind(given.decisions, actions.Accept)
        if decision.work == given.work
    }
    review = list(dict.fromkeys(review))
    settled = [
        Settled(entry=entry, author=made.author, time=made.time, reason=made.reason)
        for entry in review
        if (made := accepted.get(entry))
    ]
    return replace(result, review=[it for it in review if it not in accepted], settled=settled)
