"""Runs one check again, on the copy of a program that was stored with its results."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness import phrases
from harness.batch import startup
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.numbering import former_meanings
from harness.batch.records import Manifest, Record
from harness.errors import UsageError, did_you_mean
from harness.judge import spec as specs
from harness.judge.grading import finder_for, marking, result_of
from harness.judge.spec import Spec
from harness.report.deductions import Deduction, deductions_of
from harness.results import CheckResult, Explanation, Result
from harness.rules.banned import RULES


@dataclass(frozen=True)
class Replayed:
    """A check as it went this time, and whether it had passed in the stored result."""

    check: CheckResult
    shown: Explanation
    passed_before: bool
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


def replay(folder: ResultsFolder, submission: str, wanted: str) -> Replayed:
    """Runs the check that `wanted` names.

    The whole program is graded again, for a check's stand-ins depend on earlier checks.
    """
    classroom = Classroom(folder)
    manifest, records = classroom.manifest, _records(classroom, submission)
    works = classroom.results_of(records[0].results[0].id) if records else []
    # Each assignment's report has numbers of its own, so with two a number names nothing.
    listed = deductions_of(classroom.in_full(works[0])) if len(works) == 1 else []
    warnings = list(former_meanings(classroom, works[0], wanted)) if len(works) == 1 else []
    if warnings and not any(wanted in (it.label, str(it.number)) for it in listed):
        raise UsageError(" ".join([*warnings, "No finding has that number now, so give the name."]))
    wanted = _numbered(listed, wanted)
    result, before = _stored_check(
        [it for each in records for it in each.results], wanted, manifest
    )
    data = next(each for each in records if result in each.results).data.get(result.assignment)
    spec = specs.named(manifest.assignments.get(result.assignment, result.assignment))
    conditions = startup.conditions_for([spec], manifest.facts.seed, manifest.python, [folder.path])
    files = {name: text.encode() for name, text in result.sources.items()}
    code = finder_for(files, [spec], conditions).code(next(iter(files)))
    with marking(spec, code, conditions, data) as marker:
        again = result_of(result.id, code, marker)
        if before.id in RULES:
            charged = next((it for it in listed if it.id == before.id), None)
            return _rule(again, before.id, charged, warnings)
        now = _current(again, before, spec)
        shown = now and (marker.replay(now.id) or now.explanation)
    if not (now and shown):
        raise UsageError(
            f"The assignment has changed, and {wanted} no longer applies. Grade again."
        )
    notes = [note for item in again.items if now in item.checks for note in item.notes]
    notes += [why for it in listed if it.check_id == before.id for why in it.why_this_cost]
    return Replayed(now, shown, before.passed, notes, warnings)


def _records(classroom: Classroom, name: str) -> list[Record]:
    """The records that a submission's marks rest on, which may be of a tutor's choice or edit."""
    if name not in classroom.manifest.records and (earlier := classroom.folder.newest_record(name)):
        return [earlier]
    works = classroom.results_of(classroom.names.the_one(name))
    works.sort(key=lambda work: work.automatic is work.stored)
    return [classroom.opened(work).record for work in works if work.is_handed_in]


def _numbered(listed: list[Deduction], wanted: str) -> str:
    """The id for a finding's number in the student's report, such as #2. An id is left as it is."""
    for each in listed:
        if wanted in (each.label, str(each.number)):
            return each.check_id or each.id
    return wanted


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


def _stored_check(
    results: list[Result], wanted: str, manifest: Manifest
) -> tuple[Result, CheckResult]:
    """Finds a check among the stored results.

    By its id, an item's name or a rule's. Where several fit, it is a failure that is meant.
    """
    stored = [(it, check) for it in results for item in it.items for check in item.checks]
    for result in results:
        stored += [(result, CheckResult(id=it, title=it, passed=False)) for it in result.penalties]
    stored.sort(key=lambda pair: (pair[1].passed, pair[1].same_as is not None))
    for result, check in stored:
        if check.id == wanted or check.id.startswith(f"{wanted}."):
            return result, check
    for result in (it for it in results if it.priced):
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


def _rule(result: Result, rule: str, charged: Deduction | None, warnings: list[str]) -> Replayed:
    """The replay of a penalty, which is the lines that are flagged.

    `charged` is its entry in the report, which has any price that a tutor has set.
    """
    flags = [flag for flag in result.flags if flag.rule == rule and flag.penalised]
    lines = {
        f"line {it.line} of {it.file}": result.sources[it.file].split("\n")[it.line - 1].strip()
        for it in flags
    }
    check = CheckResult(id=rule, title=phrases.rule_title(rule), passed=not flags)
    cost = charged.cost if charged and flags else result.penalties.get(rule, 0)
    shown = Explanation(message=f"This costs {phrases.count(cost, 'mark')}.", given=lines)
    return Replayed(check, shown, False, charged.why_this_cost if charged else (), warnings)
