"""Coming back to stored results: to replay a check, or to override a mark."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.batch import overrides, setting
from harness.batch.folder import Manifest, Record, ResultsFolder
from harness.batch.publish import NO_WORK, Published, absent, publish, roster_of
from harness.errors import UsageError
from harness.judge import spec as specs
from harness.judge.grading import finder_for, marking, result_of
from harness.judge.rubric import did_you_mean
from harness.judge.spec import Spec
from harness.report import wording
from harness.results import CheckResult, Explanation, Result
from harness.rules.banned import RULES


@dataclass(frozen=True)
class Replayed:
    check: CheckResult
    shown: Explanation
    passed_before: bool
    notes: Sequence[str] = ()


def replay(folder: ResultsFolder, submission: str, wanted: str) -> Replayed:
    """The whole program is graded again, for a check's stand-ins depend on earlier checks."""
    manifest = folder.manifest()
    record = folder.record(submission) or _record(folder, manifest, submission)
    result, before = _stored_check(record, wanted, manifest)
    spec = specs.named(manifest.assignments.get(result.assignment, result.assignment))
    conditions = setting.conditions_for([spec], manifest.facts.seed, manifest.python, [folder.path])
    files = {name: text.encode() for name, text in result.sources.items()}
    code = finder_for(files, [spec], conditions).code(next(iter(files)))
    with marking(spec, code, conditions, record.data.get(spec.name)) as marker:
        again = result_of(submission, code, marker)
        if before.id in RULES:
            return _rule(again, before.id)
        now = _current(again, before, spec)
        shown = now and (marker.replay(now.id) or now.explanation)
    if not (now and shown):
        raise UsageError(
            f"The assignment has changed, and {wanted} no longer applies. Grade again."
        )
    notes = [note for item in again.items if now in item.checks for note in item.notes]
    return Replayed(now, shown, before.passed, notes)


def _current(result: Result, stored: CheckResult, spec: Spec) -> CheckResult | None:
    """The check that shows today what a stored one showed, also under an earlier release's id."""
    checks = {check.id: check for item in result.items for check in item.checks}
    heirs = [new for new, former in spec.rubric.former_ids.items() if stored.id in former]
    found = [
        checks[each] for each in ([stored.id] if stored.id in checks else heirs) if each in checks
    ]
    if not stored.passed and stored.id not in checks:
        item = stored.id.partition(".")[0]
        found += [checks[each.check] for each in result.findings if each.item == item]
        found.sort(key=lambda check: check.passed)
    if found and not found[0].shown and found[0].same_as:
        return checks[found[0].same_as]
    return next(iter(found), None)


def _stored_check(record: Record, wanted: str, manifest: Manifest) -> tuple[Result, CheckResult]:
    """By its id, an item's name or a rule's. Where several fit, it is a failure that is meant."""
    stored = [(it, check) for it in record.results for item in it.items for check in item.checks]
    for result in record.results:
        stored += [(result, CheckResult(id=it, title=it, passed=False)) for it in result.penalties]
    stored.sort(key=lambda pair: (pair[1].passed, pair[1].same_as is not None))
    for result, check in stored:
        if check.id == wanted or check.id.startswith(f"{wanted}."):
            return result, check
    for result in (it for it in record.results if it.priced):
        spec = specs.named(manifest.assignments.get(result.assignment, result.assignment))
        for _, check in stored:
            if wanted in spec.rubric.former_ids.get(check.id, ()):
                return result, check
    if not stored:
        raise UsageError("That submission was not graded, so there is nothing to replay.")
    failed = [check.id for _, check in stored if not (check.passed or check.same_as)]
    advice = did_you_mean(wanted, [check.id for _, check in stored])
    listed = "".join(f"\n  {name}" for name in failed)
    raise UsageError(f'There is no check "{wanted}".{advice}{listed and " These failed:"}{listed}')


def _rule(result: Result, rule: str) -> Replayed:
    flags = [flag for flag in result.flags if flag.rule == rule and flag.penalised]
    lines = {
        f"line {it.line} of {it.file}": result.sources[it.file].split("\n")[it.line - 1].strip()
        for it in flags
    }
    check = CheckResult(id=rule, title=f"Does not use {wording.construct(rule)}", passed=not flags)
    cost = wording.count(result.penalties.get(rule, 0), "mark")
    return Replayed(check, Explanation(message=f"This costs {cost}.", given=lines), False)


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
        if any(
            folder.required_record(it).setting != manifest.setting for it in manifest.submissions
        ):
            raise UsageError(
                f"The last run into {folder.path} did not finish, so its marks are a mix of old "
                "and new. Run it again first."
            )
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


def _record(folder: ResultsFolder, manifest: Manifest, submission: str) -> Record:
    if submission in manifest.submissions:
        return folder.required_record(submission)
    absentees = {it.id: it for it in absent(folder, manifest, roster_of(folder, manifest))}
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
