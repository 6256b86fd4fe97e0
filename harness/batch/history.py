"""All that has happened to a mark, in order: decisions, regrades and releases."""

from typing import NamedTuple

from harness import phrases
from harness.batch.classroom import Classroom
from harness.batch.marked_work import MarkedWork
from harness.batch.numbering import former_numbers
from harness.batch.records import Move
from harness.batch.releases import releases
from harness.batch.validating import charges
from harness.decisions.actions import Decision, Reprice, Share, Undo
from harness.decisions.describing import described
from harness.decisions.standing import concerns
from harness.report import arithmetic
from harness.report.deductions import deductions_of

CAUSES = {
    "new work": "new work was handed in",
    "regrade": "",
    "no longer handed in": "not in this download",
    "rubric": "by the rubric's criteria or late policy",
}


class Event(NamedTuple):
    """One line of a history."""

    time: str
    sentence: str
    decision: Decision | None = None
    is_undone: bool = False


def history_of(classroom: Classroom, submission: str | None) -> list[Event]:
    """A submission's events, oldest first. With no submission, the whole class's."""
    works = classroom.results_of(submission or "")
    events = [
        Event(move.time, _regraded(move, named=submission is None))
        for move in classroom.manifest.moves
        if submission in (None, move.id)
    ]
    events += [
        _decided(classroom, decision, named=submission is None)
        for decision in classroom.log
        if submission in (None, decision.submission)
        or (decision.submission is None and _reaches(classroom, decision, works))
    ]
    for release in releases(classroom.folder):
        lead = f"Release {release.number}, by {release.author}"
        sent = [
            f"{phrases.mark(told.score)}. {former_numbers(told, work)}".strip()
            for work in works
            if (told := release.marks.get(work.key))
        ]
        if submission is None:
            sent = [f"{phrases.count(len(release.marks), 'submission')}."]
        events += [Event(release.time, f"{lead}: {each}") for each in sent]
    return sorted(events, key=lambda event: event.time)


def steps_of_the_mark(work: MarkedWork) -> list[str]:
    """How its mark is made up now, a line for each finding, and then for each step."""
    result = work.result
    deductions = deductions_of(result)
    found = [f"{it.label} {it.id}: {it.charge}" for it in deductions]
    rows = arithmetic.rows(result, deductions)
    steps = [row for row in rows if not row.item] if result.is_changed else rows[-1:]
    return found + [
        f"{it.label}: {it.figure}{f' ({it.working})' * bool(it.working)}" for it in steps
    ]


def _regraded(move: Move, named: bool) -> str:
    whose = f" for {phrases.who(move.id, move.name)}" * named
    cause = f" ({CAUSES[move.cause]})" if CAUSES[move.cause] else ""
    return f"Graded again{whose}: {phrases.mark(move.before)} to {phrases.mark(move.after)}{cause}."


def _decided(classroom: Classroom, decision: Decision, named: bool) -> Event:
    sentence = f"Decision {decision.number}: {decision.author} {described(decision)}"
    if named and decision.submission:
        names = [it.result.shown_name for it in classroom.results_of(decision.submission)]
        sentence += f", for {phrases.who(decision.submission, next(iter(names), ''))}"
    undoer = classroom.standing.undone.get(decision.number)
    sentence += f". {decision.reason}" if decision.reason else "."
    sentence += f" (Undone by decision {undoer.number}.)" if undoer else ""
    return Event(decision.time, sentence, decision, bool(undoer))


def _reaches(classroom: Classroom, decision: Decision, works: list[MarkedWork]) -> bool:
    """Whether a decision for all has any bearing on these results."""
    action = decision.action
    if isinstance(action, Undo):
        return _reaches(classroom, classroom.log[action.number - 1], works)
    results = [it.result for it in works if concerns(decision.assignment, it.result.assignment)]
    if isinstance(action, Reprice):
        return any(action.finding in charges(it) and it.id not in action.excepted for it in results)
    return bool(results) and not isinstance(action, Share)
