"""Makes every report of a class, with one submission's full result in memory at a time.

Reports are drafted aside and then moved into place together, so that a run that is stopped leaves
the earlier ones as they were.
"""

import hashlib
import os
import shutil
import signal
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness import phrases
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.marked_work import MarkedWork
from harness.batch.startup import own_fingerprint
from harness.batch.unused import unused_decisions
from harness.files import replacing, write_whole
from harness.report.gradebook.advice import FEEDBACK, GRADEBOOK
from harness.report.marks_csv import marks_csv
from harness.report.pages import class_page, student_page
from harness.report.summary import Summary
from harness.results import FORMAT, Result, RunFacts

_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Published:
    """What was written, for the command to report."""

    summaries: list[Summary]
    facts: RunFacts
    files: list[str]  # beyond those that every run writes
    removed: list[str]  # reports of an earlier run that this one has outdated
    warnings: list[str]  # about decisions that act on nobody


def republish(classroom: Classroom) -> Published:
    """Waits for the folder's turn, and publishes with whatever has been decided by then."""
    with classroom.folder.turn():
        return publish(classroom.refreshed())


def publish(classroom: Classroom, *, is_new_grading: bool = False) -> Published:
    """Writes every report. The caller must have the folder's turn.

    A new grading's manifest is saved along with its reports.
    """
    folder, works = classroom.folder, list(classroom.works.values())
    finished = [each for each in works if not each.result.unfinished]
    filled = classroom.fill(finished)
    facts = replace(
        classroom.manifest.facts,
        roster=filled.roster,
        gradebook=filled.summary,
        warnings=[
            *_left_out(len(works) - len(finished) if filled.upload_steps else 0),
            *filled.warnings,
        ],
        upload_steps=filled.upload_steps,
    )
    files = []
    with drafts_in(folder) as drafts:
        summaries = _write_results(drafts, classroom, facts, filled.left_out)
        write_whole(drafts / "marks.csv", marks_csv(summaries))
        write_whole(drafts / "index.html", class_page(summaries, facts).encode())
        if filled.data is not None:
            write_whole(drafts / GRADEBOOK, filled.data)
            files.append(GRADEBOOK)
        if filled.upload_steps:
            drawn = write_feedback_zip(drafts / FEEDBACK, classroom, finished)
            files.append(FEEDBACK)
            for outdated in set(_drawn_feedback(folder).glob("*")) - drawn:
                outdated.unlink()
        with _uninterrupted():
            if is_new_grading:
                folder.save_manifest(classroom.manifest)
            removed = _move_into_place(drafts, folder, {it.result.slug for it in works}, files)
    return Published(summaries, facts, files, removed, unused_decisions(classroom))


@contextmanager
def drafts_in(folder: ResultsFolder) -> Iterator[Path]:
    """An empty folder to write in, for whoever has the turn."""
    drafts = folder.records / "drafts"
    shutil.rmtree(drafts, ignore_errors=True)
    drafts.mkdir()
    try:
        yield drafts
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def write_feedback_zip(file: Path, classroom: Classroom, works: list[MarkedWork]) -> set[Path]:
    """Writes the students' feedback. Returns the pages that it drew or reused.

    Each page is kept under a digest of its contents, so that it is drawn only once.
    """
    from harness.report.feedback import write_feedback
    from harness.report.plain import result_text

    facts, kept, used = classroom.manifest.facts, _drawn_feedback(classroom.folder), set()

    def html(result: Result) -> str:
        used.add(page := kept / _stamp(result, facts))
        if not page.exists():
            kept.mkdir(exist_ok=True)
            write_whole(page, student_page(result, facts, for_student=True).encode())
        return page.read_bytes().decode()

    with replacing(file) as stream:
        # A review entry can name other students, so none goes out but the cause of no mark.
        handed_in = (
            replace(classroom.in_full(each), review=each.automatic.review, settled=[])
            for each in works
            if each.is_handed_in
        )
        write_feedback(stream, handed_in, html, partial(result_text, selfcheck=facts.selfcheck))
    return used


def _left_out(unfinished: int) -> list[str]:
    counted = phrases.count(unfinished, "submission")
    return [f"{counted} cannot be uploaded yet, as the marking is not finished."] * bool(unfinished)


def _drawn_feedback(folder: ResultsFolder) -> Path:
    return folder.records / "feedback"


def _write_results(
    drafts: Path, classroom: Classroom, facts: RunFacts, left_out: Collection[str]
) -> list[Summary]:
    """Writes results.json and each student's page, and returns their summaries."""
    summaries: list[Summary] = []
    (pages := drafts / classroom.folder.pages.name).mkdir()
    with replacing(drafts / "results.json") as stream:
        stream.write(b'{"format": %d,\n"submissions": [' % FORMAT)
        for result in map(classroom.in_full, classroom.works.values()):
            _write_page(classroom.folder.page(result.slug), pages, result, facts)
            if result.id not in left_out:
                stream.write((b",\n" if summaries else b"\n") + _as_json(result))
                summaries.append(Summary.of(result))
        stream.write(b'\n],\n"run": %s}\n' % msgspec.json.encode(facts))
    return summaries


def _as_json(result: Result) -> bytes:
    """A result as results.json has it.

    Beside a change the automatic score is always given, even where there was none.
    """
    if result.is_changed and result.automatic_score is None:
        return msgspec.json.encode({**msgspec.to_builtins(result), "automatic_score": None})
    return msgspec.json.encode(result)


def _write_page(page: Path, drafts: Path, result: Result, facts: RunFacts) -> None:
    """Drafts a student's page, unless the present one ends with the same digest."""
    stamp = f"<!-- {_stamp(result, facts)} -->\n".encode()
    with suppress(OSError), page.open("rb") as stream:
        stream.seek(-len(stamp), os.SEEK_END)
        if stream.read() == stamp:
            return
    (drafts / page.name).write_bytes(student_page(result, facts).encode() + stamp)


def _stamp(result: Result, facts: RunFacts) -> str:
    """A digest of all that a page is drawn from."""
    run = [facts.command, facts.out, facts.working_folder, facts.seed, facts.is_class]
    drawn_from = [result, run, facts.selfcheck, own_fingerprint()]
    return hashlib.sha256(msgspec.json.encode(drawn_from)).hexdigest()


def _move_into_place(
    drafts: Path, folder: ResultsFolder, slugs: set[str], files: list[str]
) -> list[str]:
    """Replaces the reports with the drafts. Returns words for what it removed.

    Old marks must not be uploaded by mistake, so what is outdated goes. Its records stay.
    """
    folder.pages.mkdir(exist_ok=True)
    for draft in [*drafts.glob("*.*"), *drafts.glob("*/*")]:
        draft.replace(folder.path / draft.relative_to(drafts))
    pages = set(folder.pages.glob("*-" + "[0-9a-f]" * 8 + ".html")) - set(map(folder.page, slugs))
    uploads = [
        it for it in (GRADEBOOK, FEEDBACK) if it not in files and (folder.path / it).exists()
    ]
    for path in (*pages, *(folder.path / name for name in uploads)):
        path.unlink()
    return uploads + [phrases.count(len(pages), "page")] * bool(pages)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds back Ctrl-C and the like until the block has ended."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDINGS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
