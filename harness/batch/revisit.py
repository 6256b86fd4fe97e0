"""Coming back to stored results: to replay a check, or to override a mark."""

from contextlib import closing
from dataclasses import dataclass

from harness.batch import overrides, setting
from harness.batch.folder import Manifest, Record, ResultsFolder
from harness.batch.publish import NO_WORK, Published, absent, publish
from harness.errors import UsageError
from harness.judge import spec as specs
from harness.judge.grading import finder_for, mark
from harness.judge.marking import Marker
from harness.judge.rubric import did_you_mean
from harness.judge.subject import Subject
from harness.results import CheckResult, Explanation, Result


@dataclass(frozen=True)
class Replayed:
    check: CheckResult
    shown: Explanation
    passed_before: bool


def replay(folder: ResultsFolder, submission: str, check_id: str) -> Replayed:
    """The whole program is graded again, for a check's stand-ins depend on earlier checks."""
    manifest = folder.manifest()
    record = _record(folder, manifest, submission)
    stored = {
        check.id: (result, check)
        for result in record.results
        for item in result.items
        for check in item.checks
        # Two assignments may have a check of one name. It is the failure that is wanted.
        if not check.passed or not _fails_elsewhere(record, check.id)
    }
    if not stored:
        raise UsageError(f"{submission} was not graded, so there is nothing to replay.")
    if check_id not in stored:
        failed = [name for name, (_, check) in stored.items() if check.explanation]
        advice = did_you_mean(check_id, stored) or f" Try {(failed or list(stored))[0]}."
        raise UsageError(f'{submission} has no check "{check_id}".{advice}')
    result, before = stored[check_id]
    spec = specs.named(manifest.assignments[result.assignment])
    conditions = setting.conditions_for([spec], manifest.facts.seed, manifest.python, [folder.path])
    files = {name: text.encode() for name, text in result.sources.items()}
    code = finder_for(files, [spec], conditions).code(next(iter(files)))
    with closing(Subject(spec, code, conditions, record.data.get(spec.name))) as subject:
        marker = Marker(subject)
        again = mark(submission, subject, marker)
        shown = marker.replay(check_id)
    now = next((it for item in again.items for it in item.checks if it.id == check_id), None)
    if not (now and shown):
        raise UsageError(
            f"The assignment has changed, and {check_id} no longer applies. Grade again."
        )
    return Replayed(now, shown, before.passed)


def override(
    folder: ResultsFolder,
    submission: str,
    score: float,
    reason: str,
    item: str | None,
    assignment: str | None,
) -> tuple[Result, Published]:
    folder.manifest()
    with folder.claimed():
        manifest = folder.manifest()
        record = _record(folder, manifest, submission)
        result = _one_result(record, item, assignment)
        entry = overrides.Entry(
            id=submission,
            assignment=result.assignment,
            item=item,
            score=score,
            reason=reason.encode(errors="replace").decode(),
            work=record.work,
        )
        if why := overrides.objection(entry, result):
            raise UsageError(f"The override was not made: {why}.")
        overrides.add(folder.overrides, entry)
        changed = overrides.applied(result, overrides.read(folder.overrides), record.work)
        return changed, publish(folder, manifest)


def _fails_elsewhere(record: Record, check_id: str) -> bool:
    checks = (check for result in record.results for item in result.items for check in item.checks)
    return len(record.results) > 1 and any(it.id == check_id and not it.passed for it in checks)


def _record(folder: ResultsFolder, manifest: Manifest, submission: str) -> Record:
    if submission in manifest.submissions:
        return folder.required_record(submission)
    absentees = {result.id: result for result in absent(folder, manifest)}
    if submission in absentees:
        return Record(fingerprint="", work=NO_WORK, results=[absentees[submission]])
    advice = did_you_mean(submission, [*manifest.submissions, *absentees])
    raise UsageError(f'There is no submission "{submission}" in {folder.path}.{advice}')


def _one_result(record: Record, item: str | None, assignment: str | None) -> Result:
    fits = [it for it in record.results if assignment in (None, it.assignment)]
    if len(fits) > 1 and item:
        fits = [it for it in fits if any(each.name == item for each in it.items)] or fits
    if len(fits) != 1:
        names = " or ".join(result.assignment for result in record.results)
        raise UsageError(f"Say which of this student's results is meant: --assignment {names}.")
    return fits[0]
