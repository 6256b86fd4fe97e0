"""Writes the gradebook and feedback that go out, and records whose marks they held."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness import phrases
from harness.batch.classroom import Classroom, MarkedWork
from harness.batch.folder import ResultsFolder
from harness.batch.publish import drafts_in, write_feedback_zip
from harness.batch.records import digest
from harness.decisions.database import now, select, transaction
from harness.errors import UsageError
from harness.files import write_whole
from harness.report.gradebook.advice import FEEDBACK, GRADEBOOK
from harness.report.marks_csv import marks_csv
from harness.report.summary import Summary


class Sent(msgspec.Struct, frozen=True, array_like=True):
    """What one student was told."""

    score: float | None
    feedback: str  # a digest


class Release(msgspec.Struct, frozen=True, kw_only=True):
    number: int
    time: str
    author: str
    marks: dict[str, Sent]  # by the key of a result


@dataclass(frozen=True)
class Outlook:
    """What a release would hold now."""

    ready: list[MarkedWork]
    changed: list[MarkedWork]  # those of them that have not gone out as they now are
    unfinished: list[MarkedWork]
    sent: dict[str, Sent]  # by key, the last that went out

    def warnings(self) -> list[str]:
        counted = {
            "left out, as not fully marked": self.unfinished,
            "with review entries that are not settled": [
                it for it in self.ready if it.result.review
            ],
            "with no mark now, though one went out: change it in the LMS by hand": self._unmarked,
        }
        return [
            f"{phrases.count(len(works), 'submission')} {why}."
            for why, works in counted.items()
            if works
        ]

    @property
    def _unmarked(self) -> list[MarkedWork]:
        had = {key for key, sent in self.sent.items() if sent.score is not None}
        return [each for each in self.ready if each.key in had and each.result.score is None]


@dataclass(frozen=True)
class Released:
    release: Release
    files: list[Path]
    summary: str  # of the gradebook, if there is one
    warnings: list[str]
    upload_steps: list[str]


def releases(folder: ResultsFolder) -> list[Release]:
    return [
        Release(
            number=row["number"],
            time=row["time"],
            author=row["author"],
            marks=msgspec.json.decode(row["marks"], type=dict[str, Sent]),
        )
        for row in select(folder.database, "SELECT * FROM releases ORDER BY number")
    ]


def outlook(classroom: Classroom, earlier: Sequence[Release]) -> Outlook:
    sent = {key: it for each in earlier for key, it in each.marks.items()}
    works = [
        each
        for each in classroom.works.values()
        if each.is_handed_in or each.result.score is not None or each.key in sent
    ]
    ready = [each for each in works if not each.result.unfinished]
    changed = [it for it in ready if it.key not in sent or sent[it.key] != _sent(classroom, it)]
    return Outlook(ready, changed, [each for each in works if each.result.unfinished], sent)


def release(classroom: Classroom, author: str, *, only_changed: bool) -> Released:
    folder = classroom.folder
    with folder.turn(), drafts_in(folder) as drafts:
        classroom, earlier = classroom.refreshed(), releases(folder)
        ahead = outlook(classroom, earlier)
        if not (works := ahead.changed if only_changed else ahead.ready):
            cause = "has changed since it was released" if ahead.ready else "is fully marked"
            raise UsageError(f"There is nothing to release: no submission {cause}.")
        marks = {each.key: _sent(classroom, each) for each in works}
        made = Release(number=len(earlier) + 1, time=now(), author=author, marks=marks)
        filled = classroom.fill(works)
        if filled.data is not None:
            write_whole(drafts / GRADEBOOK, filled.data)
        write_feedback_zip(drafts / FEEDBACK, classroom, works)
        listed = [Summary.of(it.result) for it in works if it.id not in filled.left_out]
        write_whole(drafts / "marks.csv", marks_csv(listed))
        target = folder.release(made.number)
        shutil.rmtree(target, ignore_errors=True)  # left by a release that was never recorded
        target.parent.mkdir(exist_ok=True)
        drafts.rename(target)
        with transaction(folder.database) as database:
            row = made.number, made.time, author, msgspec.json.encode(marks).decode()
            database.execute("INSERT INTO releases VALUES (?, ?, ?, ?)", row)
    warnings = [*ahead.warnings(), *filled.warnings]
    return Released(made, sorted(target.iterdir()), filled.summary, warnings, filled.upload_steps)


def _sent(classroom: Classroom, work: MarkedWork) -> Sent:
    """What only staff see is left out of the digest. Settling whose work it is counts."""
    result = replace(work.result, review=[], reopened={}, settled=[], student=None)
    told = [result, work.work, work.result.shown_name, classroom.roster.doubts(work.id)]
    return Sent(result.score, digest(told)[:16])
