"""Refuses a decision that makes no sense, and completes one that does."""

import math

from msgspec.structs import replace

from harness.batch import reworking
from harness.batch.classroom import WAITING, Classroom
from harness.batch.marked_work import MarkedWork
from harness.batch.numbering import former_meanings
from harness.batch.records import digest
from harness.decisions import actions
from harness.decisions.actions import LATE, Action, Decision, comment_id
from harness.decisions.applying import HOW_LATE
from harness.decisions.lateness import can_count_to_a_time
from harness.decisions.standing import concerns, of_kind
from harness.errors import UsageError, did_you_mean
from harness.intake import limits
from harness.policy import Policy
from harness.report.deductions import deductions_of
from harness.results import Result
from harness.rules.banned import RULES

LONGEST_TEXT = 2000
NEEDS_AN_ANSWER = (HOW_LATE, WAITING)  # review entries that accepting would only hide
_NEEDS_A_REASON = actions.Reprice | actions.Adjust | actions.Give | actions.Edit | actions.Extend


def validated(classroom: Classroom, decision: Decision) -> Decision:
    """The decision as it is to be logged. Raises UsageError if it makes no sense."""
    reason, action = _text(decision.reason, "reason"), decision.action
    if not reason and isinstance(action, _NEEDS_A_REASON):
        raise UsageError("It needs a reason, which the student will see.")
    decision = replace(decision, author=_text(decision.author, "name"), reason=reason)
    if not decision.author:
        raise UsageError("It needs the name of whoever decided it.")
    if isinstance(action, actions.Undo):
        return _undoing(classroom, decision, action.number)
    if decision.submission is None:
        _check_for_all(classroom, decision)
        return decision
    work = the_work(classroom, decision.submission, decision.assignment)
    return replace(
        decision,
        assignment=work.stored.assignment,
        work=work.work,
        action=_for_one(classroom, work, action, decision.assignment),
    )


def the_work(classroom: Classroom, submission: str, assignment: str | None) -> MarkedWork:
    """The one result of a submission that is for this assignment, or else a UsageError."""
    works = classroom.results_of(submission)
    if not works:
        raise UsageError(f'There is no submission "{submission}".')
    fits = [each for each in works if concerns(assignment, each.stored.assignment)]
    if len(fits) != 1:
        names = " or ".join(each.stored.assignment for each in works)
        raise UsageError(f"Say which of this student's results is meant: --assignment {names}.")
    return fits[0]


def charges(result: Result) -> list[str]:
    """The ids of all in a result that can be waived or repriced."""
    late = [LATE] if result.days_late or HOW_LATE in result.review else []
    findings = [each.id for each in result.findings] + [each.id for each in result.comments]
    return list(dict.fromkeys([*findings, *result.penalties, *late, *result.new_prices]))


def _text(text: str, what: str) -> str:
    """A person's text, trimmed. Raises UsageError if it is too long."""
    if len(text) > LONGEST_TEXT:
        raise UsageError(f"The {what} is over {LONGEST_TEXT} characters, the limit.")
    return text.encode(errors="replace").decode().strip()


def _figure(value: float, what: str, least: float, most: float) -> None:
    if not (math.isfinite(value) and least <= value <= most):
        raise UsageError(f"The {what} has to be from {least:g} to {most:g}, and is {value:g}.")


def _undoing(classroom: Classroom, decision: Decision, number: int) -> Decision:
    if not 0 < number <= len(classroom.log):
        raise UsageError(f"There is no decision {number}.")
    if undoer := classroom.standing.undone.get(number):
        raise UsageError(f"{undoer.author} has already undone decision {number}.")
    undone = classroom.log[number - 1]
    if decision.submission not in (None, undone.submission):
        raise UsageError(f"Decision {number} is about {undone.submission or 'all'}.")
    return replace(decision, submission=undone.submission, assignment=undone.assignment)


def _check_for_all(classroom: Classroom, decision: Decision) -> None:
    if decision.assignment not in (None, *classroom.policies):
        raise UsageError(f"The assignments here are {', '.join(classroom.policies)}.")
    policies = [
        it for name, it in classroom.policies.items() if concerns(decision.assignment, name)
    ]
    most = max((policy.total for policy in policies), default=0)
    match action := decision.action:
        case actions.Reprice():
            _figure(action.price, "price", 0, most)
            _require_chargeable(classroom, action.finding)
            for submission in action.excepted:
                classroom.names.the_one(submission)
        case actions.Adjust():
            _figure(action.marks, "adjustment", -most, most)
        case actions.Extend():
            _require_late_policy(*policies)
        case actions.Share():
            pass
        case _:
            raise UsageError("That is decided for one submission at a time. Give its id.")


def _require_chargeable(classroom: Classroom, finding: str) -> None:
    """Refuses an id that the assignment cannot charge.

    Nobody need have made the mistake yet, for work may still arrive.
    """
    known = {name for work in classroom.works.values() for name in charges(work.result)}
    if finding in known:
        return
    known |= {*RULES, *(LATE for it in classroom.policies.values() if it.late)}
    known |= {comment_id(it) for it, _ in classroom.standing.reusable_comments()}
    graded = {it.automatic.assignment: it for it in classroom.works.values() if it.automatic.items}
    for result in map(classroom.in_full, graded.values()):
        known |= {check.id for item in result.items for check in item.checks}
    if finding not in known:
        raise UsageError(f'There is no finding "{finding}".{did_you_mean(finding, known)}')


def _require_late_policy(*policies: Policy | None) -> None:
    if not any(policy and policy.late for policy in policies):
        raise UsageError("The rubric has no [late] table, so lateness costs nothing.")


def _for_one(
    classroom: Classroom, work: MarkedWork, action: Action, assignment: str | None
) -> Action:
    """Checks an action on one result, and fills in what the log should keep with it."""
    result = work.result
    policy = classroom.policies.get(result.assignment)
    match action:
        case actions.Accept(entry=entry) if entry in NEEDS_AN_ANSWER:
            raise UsageError(f"That cannot be accepted as it is. {entry}")
        case actions.Accept(entry=entry) if entry not in result.review:
            raise UsageError(f'{result.shown_name} has no review entry "{entry}".')
        case actions.Choose() | actions.Edit():
            return _about_a_file(classroom, work, action)
        case actions.Reprice():
            _figure(action.price, "price", 0, result.max_score)
            _require_finding(classroom, work, action.finding)
        case actions.Adjust():
            if result.score is None:
                raise UsageError(f"{result.shown_name} has no mark to adjust. Give one first.")
            _figure(action.marks, "adjustment", -result.max_score, result.max_score)
        case actions.Give():
            return _giving(classroom, work, action, assignment)
        case actions.Extend():
            _require_late_policy(policy)
            late = policy.late if policy else None
            if action.extension.until and late and not can_count_to_a_time(late, result.student):
                raise UsageError("No due time is known. Give the extension in days.")
        case actions.DaysLate():
            _require_late_policy(policy)
            _figure(action.days, "number of days", 0, 366)
        case actions.Mark():
            criteria = policy.criteria if policy else {}
            _require_one_of(action.criterion, list(criteria), "There is no criterion")
            _figure(action.score, "mark", 0, criteria[action.criterion].marks)
            return replace(action, title=criteria[action.criterion].title)
        case actions.Comment():
            return _commenting(classroom, work, action)
        case actions.Identify():
            _identifying(classroom, work, action.row)
        case actions.Overridden() | actions.Share():
            raise UsageError("That is not a decision about one submission.")
    return action


def _require_finding(classroom: Classroom, work: MarkedWork, name: str) -> None:
    """A finding's number in the report is not taken, since a decision can renumber them."""
    known, who = charges(work.result), work.result.shown_name
    for each in () if name in known else deductions_of(classroom.in_full(work)):
        if name in (each.label, str(each.number)):
            advice = (
                f"Give the finding's name, since its number changes with its cost. For {who}, "
                f"{each.label} is now {each.id}: {each.shown.message}"
            )
            raise UsageError("\n".join([advice, *former_meanings(classroom, work, name)]))
    _require_one_of(name, known, f"{who} has no finding")


def _require_one_of(name: str, known: list[str], lead: str) -> None:
    if name not in known:
        listed = "".join(f"\n  {each}" for each in known)
        advice = did_you_mean(name, known) or (listed and " Name one of these:") + listed
        raise UsageError(f'{lead} "{name}".{advice}')


def _about_a_file(
    classroom: Classroom, work: MarkedWork, action: actions.Choose | actions.Edit
) -> Action:
    files = classroom.opened(work).files
    if isinstance(action, actions.Choose):
        known = sorted({*files, *work.stored.candidates})
        _require_one_of(action.file, known, "The submission has no file")
        return action
    _require_one_of(action.file, sorted(files), "The submission has no file")
    _figure(action.cost, "cost", 0, work.result.max_score)
    if len(action.text) > limits.SOURCE_BYTES:
        raise UsageError(f"The copy is over {limits.in_words(limits.SOURCE_BYTES)}, the limit.")
    original = reworking.text_of(action.file, files)
    text = reworking.text_of(action.file, {action.file: action.text.encode(errors="replace")})
    if text == original:
        raise UsageError(f"The copy is the same as {action.file}.")
    return replace(action, text=text, original=digest(original))


def _giving(
    classroom: Classroom, work: MarkedWork, action: actions.Give, assignment: str | None
) -> Action:
    if work.automatic.score is not None:
        raise UsageError(f"{work.result.shown_name} has an automatic mark. Adjust that.")
    names = (action.assignment, work.result.assignment, assignment)
    name = next((it for it in names if it and it in classroom.policies), None)
    if name is None:
        options = " or ".join(classroom.policies)
        raise UsageError(f"Say which assignment this answers: --assignment {options}.")
    _figure(action.score, "mark", 0, classroom.policies[name].max_score)
    return replace(action, assignment=name)


def _commenting(classroom: Classroom, work: MarkedWork, action: actions.Comment) -> Action:
    if action.reuses is not None:
        offered = {made.number: it for made, it in classroom.standing.reusable_comments()}
        if action.reuses not in offered:
            raise UsageError(f"There is no reusable comment {action.reuses}.")
        action = replace(offered[action.reuses], place=action.place, reuses=action.reuses)
    if not (text := _text(action.text, "comment")):
        raise UsageError("The comment is empty.")
    _figure(action.price, "price", 0, work.result.max_score)
    code = ""
    if place := action.place:
        sources = classroom.in_full(work).sources
        _require_one_of(place.file, list(sources), "The program has no file")
        _figure(place.line, "line", 1, sources[place.file].removesuffix("\n").count("\n") + 1)
        code = sources[place.file].split("\n")[place.line - 1].strip()[:LONGEST_TEXT]
    return replace(action, text=text, code=code)


def _identifying(classroom: Classroom, work: MarkedWork, row: str) -> None:
    if not work.is_handed_in:
        raise UsageError(f"{work.id} is a row of the gradebook. Give the submission's id.")
    if row not in classroom.roster.rows:
        advice = did_you_mean(row, classroom.roster.rows)
        raise UsageError(f'The gradebook has no row "{row}".{advice}')
    for made, other in of_kind(classroom.standing.in_force, actions.Identify):
        whose = made.submission
        if other.row == row == classroom.standing.identities()[str(whose)] and whose != work.id:
            raise UsageError(f"Decision {made.number} gave that row to {whose}. Undo it first.")
