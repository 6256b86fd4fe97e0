"""Makes decisions: checks them against the class as it now is, and adds them to the log."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from harness.batch import overrides_file, reworking
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.marked_work import MarkedWork
from harness.batch.publish import Published, publish
from harness.batch.records import Manifest
from harness.batch.reworking import Rework
from harness.batch.validating import the_work, validated
from harness.decisions.actions import Choose, Decision, Edit, Undo, subject_of
from harness.decisions.describing import described
from harness.decisions.log import Log, OvertakenError
from harness.decisions.overrides import Entry, objection
from harness.errors import UsageError
from harness.results import UNKNOWN


class StaleError(UsageError):
    """It was decided without sight of something newer."""


def grade_ahead(
    classroom: Classroom,
    decisions: Sequence[Decision],
    store: Callable[[ResultsFolder, Manifest, str, Rework], object] = reworking.store,
) -> None:
    """Grade the files that these choose or edit, so that their marks are there once they count."""
    for each in (it for it in decisions if isinstance(it.action, Choose | Edit | Undo)):
        decision = validated(classroom, each)
        for work in classroom.with_decisions([decision]).results_of(decision.submission or ""):
            if work.waiting:
                store(classroom.folder, classroom.manifest, work.id, work.waiting)


def decide(
    classroom: Classroom,
    decisions: Sequence[Decision],
    *,
    seen: int | None = None,
    request: str | None = None,
) -> tuple[Classroom, list[Decision]]:
    """Logs all of the decisions, or none. Returns the class afterwards, and what was logged.

    seen: the last decision that their author could have known of.
    request: a key under which they are logged only once, however often they are sent.
    """
    log = Log(classroom.folder.database)
    while True:
        classroom = classroom.refreshed()
        if request and (numbers := log.made_by(request)):
            classroom = classroom.refreshed()
            return classroom, [classroom.log[it - 1] for it in numbers[-len(decisions) :]]
        for decision in decisions if seen is not None else ():
            _refuse_if_stale(classroom, decision, seen or 0)
        # An override is noted first, with the mark that it hides, since these may move that.
        batch = [*classroom.unnoted_overrides(), *(validated(classroom, it) for it in decisions)]
        try:
            log.append(batch, last=len(classroom.log), request=request)
        except OvertakenError:
            continue
        end = len(classroom.log) + len(batch)
        classroom = classroom.refreshed()
        return classroom, list(classroom.log[end - len(decisions) : end])


def note_overrides(classroom: Classroom) -> None:
    """Logs each override that is in overrides.toml and not yet in the log."""
    if notes := classroom.unnoted_overrides():
        Log(classroom.folder.database).append(notes)


def override(folder: ResultsFolder, entry: Entry, author: str) -> tuple[MarkedWork, Published]:
    """Checks an override, writes it to overrides.toml and the log, and makes the reports again.

    `entry.id` may be anything that its student is called, and its assignment may be left out.
    """
    folder.wait_for_first_grading()
    folder.manifest()
    with folder.turn():
        classroom = Classroom(folder)
        work = _overridden(classroom, entry)
        result = work.result
        if result.assignment == UNKNOWN and (
            policy := classroom.policies.get(str(entry.assignment))
        ):
            result = replace(result, assignment=str(entry.assignment), max_score=policy.total)
        reason = entry.reason.encode(errors="replace").decode()
        entry = replace(
            entry, id=work.id, assignment=result.assignment, reason=reason, work=work.work
        )
        if why := objection(entry, result):
            raise UsageError(f"The override was not made: {why}.")
        note = entry.note(author, work.work, work.beneath(entry.item))
        notes = [*classroom.unnoted_overrides(), note]
        overrides_file.add(folder.overrides, entry)
        Log(folder.database).append(notes)
        classroom = classroom.refreshed()
        return classroom.works[work.key], publish(classroom)


def _overridden(classroom: Classroom, entry: Entry) -> MarkedWork:
    """The result that an entry is meant for.

    An item's name may be enough to tell a student's two results apart.
    """
    submission = classroom.names.the_one(entry.id)
    works = classroom.results_of(submission)
    having = [it for it in works if any(item.name == entry.item for item in it.result.items)]
    if len(having) == 1 and not entry.assignment:
        return having[0]
    return the_work(classroom, submission, entry.assignment)


def _refuse_if_stale(classroom: Classroom, decision: Decision, seen: int) -> None:
    """Raises StaleError if the work or the same matter has changed since decision `seen`."""
    works = classroom.results_of(decision.submission or "")
    if decision.work and any(each.work != decision.work for each in works):
        raise StaleError("New work has been graded since this page was opened.")
    if (subject := subject_of(decision.action)) is None:
        return
    for later in reversed(classroom.log[max(0, seen) :]):
        about = later
        while isinstance(about.action, Undo) and subject_of(about.action) != subject:
            about = classroom.log[about.action.number - 1]
        is_same = about.submission == decision.submission or isinstance(decision.action, Undo)
        if is_same and subject_of(about.action) == subject:
            raise StaleError(f"Since this page was opened, {later.author} {described(later)}.")
