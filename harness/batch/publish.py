"""Making every report from the records and the overrides, one submission in memory at a time."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness.batch import overrides
from harness.batch.folder import Manifest, ResultsFolder
from harness.batch.roster import Roster
from harness.batch.setting import own_fingerprint
from harness.files import replacing, write_whole
from harness.report import wording
from harness.report.gradebook import advice
from harness.report.marks import marks_csv
from harness.report.pages import class_page, student_page
from harness.report.summary import Summary
from harness.results import FORMAT, Result, RunFacts

GRADEBOOK, FEEDBACK = advice.GRADEBOOK, advice.FEEDBACK
NO_WORK = "none"  # stands for the files of someone who handed nothing in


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


def roster_of(folder: ResultsFolder, manifest: Manifest) -> Roster:
    students = {it: folder.required_record(it).results[0].student for it in manifest.submissions}
    return Roster(None if manifest.column is None else folder.export, manifest.column, students)


def absent(folder: ResultsFolder, manifest: Manifest, roster: Roster) -> list[Result]:
    """A result for everyone on the roster with no submission that is certainly theirs."""
    model = folder.required_record(manifest.submissions[0]).results[0]
    return [
        Result(
            id=row_id,
            assignment=model.assignment,
            status="missing",
            score=None,
            max_score=model.max_score,
            items=[],
            flags=[],
            review=[],
            title=model.title,
            student=student,
        )
        for row_id, student in roster.absentees.items()
    ]


def publish(folder: ResultsFolder, manifest: Manifest) -> Published:
    entries, facts, files = overrides.read(folder.overrides), manifest.facts, []
    roster = roster_of(folder, manifest)
    absentees = [overrides.applied(it, entries, NO_WORK) for it in absent(folder, manifest, roster)]
    marks = [
        replace(it, items=[], sources={}, exhibits={}) for it in final_results(folder, manifest)
    ]
    filled = roster.fill(marks + absentees)
    facts.roster, facts.gradebook = filled.roster, filled.summary
    facts.warnings, facts.upload_steps = filled.warnings, filled.upload_steps
    if filled.data is not None:
        write_whole(folder.path / GRADEBOOK, filled.data)
        files.append(GRADEBOOK)
    folder.save_manifest(manifest)
    summaries: list[Summary] = []
    pages = set()
    with replacing(folder.path / "results.json") as stream:
        stream.write(b'{"format": %d,\n"submissions": [' % FORMAT)
        for each in chain(_named(folder, manifest, roster), absentees):
            result = replace(each, review=[*each.review, *roster.doubts(each.id)])
            write_page(folder, result, facts)
            pages.add(folder.page(result.slug))
            if result.id not in filled.left_out:
                stream.write((b",\n" if summaries else b"\n") + _as_json(result))
                summaries.append(Summary.of(result))
        stream.write(b'\n],\n"run": %s}\n' % msgspec.json.encode(facts))
    write_whole(folder.path / "marks.csv", marks_csv(summaries))
    write_whole(folder.path / "index.html", class_page(summaries, facts).encode())
    if facts.upload_steps:
        _write_feedback(folder, manifest, roster)
        files.append(FEEDBACK)
    removed = _remove_outdated(folder, pages, files)
    unmatched = sorted({entry.id for entry in entries} - {it.id for it in marks + absentees})
    return Published(summaries, facts, files, removed, unmatched)


def _named(folder: ResultsFolder, manifest: Manifest, roster: Roster) -> Iterator[Result]:
    return (replace(it, student=roster.student(it.id)) for it in final_results(folder, manifest))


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


def _remove_outdated(folder: ResultsFolder, current: set[Path], files: list[str]) -> list[str]:
    """Old marks must not be uploaded by mistake. The records that they came from stay."""
    pages = set(folder.pages.glob("*-" + "[0-9a-f]" * 8 + ".html")) - current
    uploads = [
        it for it in (GRADEBOOK, FEEDBACK) if it not in files and (folder.path / it).exists()
    ]
    for path in (*pages, *(folder.path / name for name in uploads)):
        path.unlink()
    return uploads + [wording.count(len(pages), "page")] * bool(pages)


def _write_feedback(folder: ResultsFolder, manifest: Manifest, roster: Roster) -> None:
    from harness.report.feedback import write_feedback
    from harness.report.plain import result_text

    html = partial(student_page, facts=manifest.facts, for_student=True)
    with replacing(folder.path / FEEDBACK) as stream:
        write_feedback(stream, _named(folder, manifest, roster), html, result_text)
