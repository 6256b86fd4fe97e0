"""Writes the gradebook and feedback that go out, and records whose marks they held."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness import phrases
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.marked_work import MarkedWork
from harness.batch.publish import drafts_in, write_feedback_zip
from harness.batch.records import digest
from harness.decisions.database import now, select, transaction
from harness.errors import UsageError
from harness.files import write_whole
from harness.report.deductions import deductions_of
from harness.report.gradebook.advice import FEEDBACK, GRADEBOOK
from harness.report.marks_csv import marks_csv
from harness.report.summary import Summary


class Sent(msgspec.Struct, frozen=True, array_like=True):
    """What one student was told."""

    score: float | None
    feedback: str  # a digest
    findings: tuple[str, ...] = ()  # ids, in the order of their numbers; older releases kept none


class Release(msgspec.Struct, frozen=True, kw_only=True):
    """One release, as the database records it."""

    number: int
    time: str
    author: str
    marks: dict[str, Sent]  # by the key of a result


@dataclass(frozen=True)
class NextRelease:
    """What a release would hold now."""

    ready: list[MarkedWork]
    changed: list[MarkedWork]  # those of them that have not gone out as they now are
    unfinished: list[MarkedWork]
    sent: dict[str, Sent]  # by key, the last that went out

    def warnings(self, *, only_changed: bool = False) -> list[str]:
        going = self.changed if only_changed else self.ready
        counted = {
            "left out, as not fully marked": self.unfinished,
            "going out with no mark, and with feedback that only says why": [
                it for it in going if it.is_handed_in and it.result.score is None
            ],
            "going out with a mark that is still to review": [
                it for it in going if it.result.review and it.result.score is not None
            ],
            "with no mark now, so change the released one in the LMS by hand": self._unmarked,
        }
        return [
            f"{phrases.count(len(works), 'submission')} {why}: "
            f"{phrases.first_few([phrases.who(it.id, it.result.shown_name) for it in works])}."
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


def outlook(classroom: Classroom, earlier: Sequence[Release]) -> NextRelease:
    sent = {key: it for each in earlier for key, it in each.marks.items()}
    works = [
        each
        for each in classroom.works.values()
        if each.is_handed_in or each.result.score is not None or each.key in sent
    ]
    ready = [each for each in works if not each.result.unfinished]
    changed = [
        it for it in ready if it.key not in sent or sent[it.key].feedback != _told(classroom, it)
    ]
    return NextRelease(ready, changed, [each for each in works if each.result.unfinished], sent)


def release(classroom: Classroom, author: str, *, only_changed: bool) -> Released:
    """Writes a release's files into a numbered folder, and records what each student was sent."""
    folder = classroom.folder
    with folder.turn(), drafts_in(folder) as drafts:
        classroom, earlier = classroom.refreshed(), releases(folder)
        ahead = outlook(classroom, earlier)
        if not (works := ahead.changed if only_changed else ahead.ready):
            cause = "has changed since it was released" if ahead.ready else "is fully marked"
            nothing = f"There is nothing to release: no submission {cause}."
            raise UsageError(" ".join([nothing, *ahead.warnings(only_changed=True)]))
        marks = {
            it.key: Sent(it.result.score, _told(classroom, it), numbered_ids(it)) for it in works
        }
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
    warnings = [*ahead.warnings(only_changed=only_changed), *filled.warnings]
    return Released(made, sorted(target.iterdir()), filled.summary, warnings, filled.upload_steps)


def numbered_ids(work: MarkedWork) -> tuple[str, ...]:
    """The ids of its findings and penalties, in the order in which its report numbers them."""
    return tuple(each.id for each in deductions_of(work.result))


def _told(classroom: Classroom, work: MarkedWork) -> str:
    """A digest of what a student would be told now, their mark included.

    What only staff see is left out. Settling whose work it is counts.
    """
    result = replace(work.result, review=[], reopened={}, settled=[], student=None)
    told = [result, work.work, work.result.shown_name, classroom.roster.doubts(work.id)]
    return digest(told)[:16]
