"""Making every report from the records and the overrides, one submission in memory at a time."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import msgspec
from msgspec.structs import replace

from harness.batch import overrides
from harness.batch.folder import Manifest, ResultsFolder
from harness.batch.setting import own_fingerprint
from harness.files import replacing, write_whole
from harness.report import wording
from harness.report.marks import marks_csv
from harness.report.pages import class_page, student_page
from harness.report.summary import Summary
from harness.results import FORMAT, Result, RosterEntry, RunFacts
from harness.student import Student

GRADEBOOK, FEEDBACK = "gradebook.csv", "feedback.zip"
NO_WORK = "none"  # stands for the files of someone who handed nothing in
_WITH_THEIR_OWN_IDS = ("Canvas", "Moodle")


@dataclass(frozen=True)
class Published:
    summaries: list[Summary]
    facts: RunFacts
    files: list[str]  # beyond those that every run writes
    removed: list[str]  # reports of an earlier run that this one has outdated
    unmatched: list[str]  # ids in the overrides that are not in this class


def final_results(folder: ResultsFolder, manifest: Manifest) -> Iterator[Result]:
    entries = overrides.read(folder.overrides)
    for submission in manifest.submissions:
        record = folder.required_record(submission)
        yield from (overrides.applied(it, entries, record.work) for it in record.results)


def absent(folder: ResultsFolder, manifest: Manifest) -> list[Result]:
    """A result for everyone on the roster with no submission that is certainly theirs."""
    known = set(manifest.submissions)
    model = folder.required_record(manifest.submissions[0]).results[0]
    lms = manifest.lms if manifest.lms in _WITH_THEIR_OWN_IDS else ""
    rows = {row.id: row for row in manifest.facts.roster}
    return [
        Result(
            id=row.id,
            assignment=model.assignment,
            status="missing",
            score=None,
            max_score=model.max_score,
            items=[],
            flags=[],
            review=[],
            title=model.title,
            student=Student(lms=lms, name=row.name, lms_id=row.id, identifiers=(row.id,)),
        )
        for row in rows.values()
        if row.id not in known
    ]


def publish(folder: ResultsFolder, manifest: Manifest) -> Published:
    entries, facts, files = overrides.read(folder.overrides), manifest.facts, []
    absentees: list[Result] = []
    if manifest.column is not None:
        absentees = _fill_gradebook(folder, manifest, entries)
        files.append(GRADEBOOK)
    folder.save_manifest(manifest)
    summaries: list[Summary] = []
    from_an_lms, doubts = False, _doubts(facts.roster)
    with replacing(folder.path / "results.json") as stream:
        stream.write(b'{"format": %d,\n"submissions": [' % FORMAT)
        for source in (final_results(folder, manifest), absentees):
            for each in source:
                result = each if each.score is None else _with_doubts(each, doubts)
                stream.write((b",\n" if summaries else b"\n") + _as_json(result))
                summaries.append(Summary.of(result))
                from_an_lms = from_an_lms or result.student is not None
                write_page(folder, result, facts)
        stream.write(b'\n],\n"run": %s}\n' % msgspec.json.encode(facts))
    write_whole(folder.path / "marks.csv", marks_csv(summaries))
    write_whole(folder.path / "index.html", class_page(summaries, facts).encode())
    if from_an_lms or manifest.column is not None:
        _write_feedback(folder, manifest)
        files.append(FEEDBACK)
    removed = _remove_outdated(folder, summaries, files)
    unmatched = sorted({entry.id for entry in entries} - {summary.id for summary in summaries})
    return Published(summaries, facts, files, removed, unmatched)


def _as_json(result: Result) -> bytes:
    """Beside an override the automatic score is always given, even where there was none."""
    if result.overrides and result.automatic_score is None:
        return msgspec.json.encode({**msgspec.to_builtins(result), "automatic_score": None})
    return msgspec.json.encode(result)


def write_page(folder: ResultsFolder, result: Result, facts: RunFacts) -> None:
    """A page ends with a digest of what it was drawn from, so that it is drawn only once."""
    run = [facts.command, facts.out, facts.working_folder, facts.seed, facts.is_class]
    drawn_from = [result, run, own_fingerprint()]
    stamp = f"<!-- {hashlib.sha256(msgspec.json.encode(drawn_from)).hexdigest()} -->\n".encode()
    page = folder.page(result.slug)
    try:
        with page.open("rb") as stream:
            stream.seek(-len(stamp), os.SEEK_END)
            if stream.read() == stamp:
                return
    except OSError:
        pass
    write_whole(page, student_page(result, facts).encode() + stamp)


def _remove_outdated(
    folder: ResultsFolder, summaries: list[Summary], files: list[str]
) -> list[str]:
    """Old marks must not be uploaded by mistake. The records that they came from stay."""
    current = {folder.page(summary.slug) for summary in summaries}
    pages = set(folder.pages.glob("*-" + "[0-9a-f]" * 8 + ".html")) - current
    uploads = [
        it for it in (GRADEBOOK, FEEDBACK) if it not in files and (folder.path / it).exists()
    ]
    for path in (*pages, *(folder.path / name for name in uploads)):
        path.unlink()
    return uploads + [wording.count(len(pages), "page")] * bool(pages)


def _with_doubts(result: Result, doubts: dict[str, str]) -> Result:
    return (
        replace(result, review=[*result.review, doubts[result.id]])
        if result.id in doubts
        else result
    )


def _doubts(roster: list[RosterEntry]) -> dict[str, str]:
    """What the gradebook says of a marked submission that a person should see before uploading."""
    return {
        submission: f"Gradebook, {row.state}: {row.detail}."
        for row in roster
        if row.state in ("not on the roster", "ambiguous", "held") or "draft" in row.detail.lower()
        for submission in row.candidates or [row.id]
    }


def _fill_gradebook(
    folder: ResultsFolder, manifest: Manifest, entries: list[overrides.Entry]
) -> list[Result]:
    from harness.report.gradebook import Gradebook

    gradebook = Gradebook.open(folder.export, manifest.column, [])
    manifest.lms = gradebook.layout.lms
    marks = [
        replace(it, items=[], sources={}, exhibits={}) for it in final_results(folder, manifest)
    ]
    filled = gradebook.fill(marks)
    manifest.facts.roster = filled.roster
    in_doubt = {row.id for row in filled.roster if row.state == "ambiguous"}
    absentees = [overrides.applied(it, entries, NO_WORK) for it in absent(folder, manifest)]
    absentees = [it for it in absentees if it.overrides or it.id not in in_doubt]
    if marked := [result for result in absentees if result.score is not None]:
        filled = gradebook.fill(marks + marked)
        manifest.facts.roster = filled.roster
    manifest.facts.gradebook = filled.summary
    write_whole(folder.path / GRADEBOOK, filled.data)
    return absentees


def _write_feedback(folder: ResultsFolder, manifest: Manifest) -> None:
    from harness.report.feedback import write_feedback
    from harness.report.plain import result_text

    html = partial(student_page, facts=manifest.facts, for_student=True)
    with replacing(folder.path / FEEDBACK) as stream:
        write_feedback(stream, final_results(folder, manifest), html, result_text)
