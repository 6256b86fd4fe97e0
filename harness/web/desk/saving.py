"""Takes decisions from the pages: saves one, or shows what one for all would do."""

from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from flask import Blueprint, Response, abort, jsonify, request

from harness import phrases
from harness.batch.classroom import Classroom
from harness.batch.deciding import StaleError
from harness.batch.marked_work import MarkedWork
from harness.batch.policies import extension
from harness.batch.validating import validated
from harness.decisions.actions import Action, Decision, Share, Undo
from harness.decisions.describing import described
from harness.errors import UsageError
from harness.web.desk.access import current_tutor, require_coordinator
from harness.web.desk.pages import work_at
from harness.web.desk.state import current_desk
from harness.web.site import render

routes = Blueprint("saving", __name__)
_Form = TypeVar("_Form")


class Saving(msgspec.Struct, kw_only=True):
    """What the script adds to every form."""

    request: Annotated[str, msgspec.Meta(max_length=100)] = ""  # the same if it is sent again
    seen: int = 0  # the last decision that the page knew of
    force: bool = False  # its author has been told that it is stale, and means it all the same


class _Proposal(Saving, kw_only=True):
    action: dict[str, Any]
    reason: str = ""
    works: list[str] = []  # each "KEY WORK": a result, and the digest of the files that were shown
    for_all: str | None = None  # the assignment, if it is for all
    kept: list[str] = []  # with `for_all`, the submissions that are still ticked
    listed: list[str] = []  # and those that could be


class MarkChange(NamedTuple):
    work: MarkedWork
    after: float
    crosses: bool  # the pass mark


def form(kind: type[_Form]) -> _Form:
    """Reads the request's form. Every field of it is text, so numbers are read from that."""
    try:
        return msgspec.json.decode(request.get_data(), type=kind, strict=False)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise UsageError(f"The form is not complete: {error}.") from None


def save(decisions: list[Decision], sent: Saving) -> Response:
    """Logs the decisions, and answers with what they did. A stale one gets status 409."""
    desk = current_desk()
    if sent.force:
        decisions = [msgspec.structs.replace(each, work="") for each in decisions]
    seen = len(desk.classroom().log) if sent.force else sent.seen
    key = f"{current_tutor().name} {sent.request}" if sent.request else ""
    try:
        classroom, made = desk.decide(decisions, seen, key)
    except StaleError as stale:
        abort(409, str(stale))
    first, *others = made
    marks = [it.result.score for it in classroom.results_of(first.submission or "")]
    if others:
        outcome = f", and {len(others)} more like it."
    elif len(marks) == 1 and marks[0] is not None:
        outcome = f". The mark is {phrases.number(marks[0])}."
    else:
        outcome = "."
    return jsonify(
        message=f"You {described(first)}{outcome}",
        numbers=[each.number for each in made],
    )


@routes.post("/decide")
def decide() -> Response:
    proposal = form(_Proposal)
    return save(_decisions(current_desk().classroom(), proposal), proposal)


@routes.post("/undo")
def undo() -> Response:
    class Undoing(Saving, kw_only=True):
        numbers: Annotated[list[int], msgspec.Meta(min_length=1)]

    sent, log = form(Undoing), current_desk().classroom().log
    if any(log[it - 1].submission is None for it in sent.numbers if 0 < it <= len(log)):
        require_coordinator("undo a decision for all")
    name = current_tutor().name
    undoings = [
        Decision(author=name, reason="", submission=None, action=Undo(number=number))
        for number in dict.fromkeys(sent.numbers)
    ]
    return save(undoings, sent)


@routes.post("/preview")
def preview() -> Response:
    """Shows the marks that a decision for all would move. It saves nothing, so any tutor may."""
    before, proposal = current_desk().classroom(), form(_Proposal)
    if proposal.for_all is None:
        raise UsageError("Only a decision for all has a preview.")
    proposal.reason = "A preview"
    after = before.with_decisions([validated(before, _for_all(proposal))])
    shifts = []
    for key, work in before.works.items():
        was, now = work.result.score, after.works[key].result.score
        if was is not None and now is not None and was != now:
            passes_at = before.policies[work.result.assignment].passes_at
            shifts.append(MarkChange(work, now, (was >= passes_at) != (now >= passes_at)))
    shifts.sort(key=lambda it: (not it.crosses, it.after))
    policy = before.policies[proposal.for_all]
    return jsonify(html=render("desk/preview.html", shifts=shifts, policy=policy))


def _decisions(classroom: Classroom, proposal: _Proposal) -> list[Decision]:
    if proposal.for_all is not None:
        require_coordinator("decide for all")
        return [_for_all(proposal)]
    if not proposal.works:
        raise UsageError("No submission is ticked.")
    action, decisions = _action(proposal.action), []
    for key, _, shown in (each.partition(" ") for each in dict.fromkeys(proposal.works)):
        work = work_at(classroom, key)
        decisions.append(
            Decision(
                author=current_tutor().name,
                reason=proposal.reason,
                submission=work.id,
                assignment=work.stored.assignment,
                work=shown,
                action=action,
            )
        )
    return decisions


def _for_all(proposal: _Proposal) -> Decision:
    excepted = sorted(set(proposal.listed) - set(proposal.kept))
    return Decision(
        author=current_tutor().name,
        reason=proposal.reason,
        submission=None,
        assignment=proposal.for_all,
        action=_action({**proposal.action, "excepted": excepted}),
    )


def _action(fields: dict[str, Any]) -> Action:
    if "extension" in fields:
        fields["extension"] = extension(str(fields["extension"]))
    try:
        action: Action = msgspec.convert(fields, Action, strict=False)
    except msgspec.ValidationError as error:
        raise UsageError(f"The form is not complete: {error}.") from None
    if isinstance(action, Undo | Share):
        raise UsageError("That decision has a form of its own.")
    return action
