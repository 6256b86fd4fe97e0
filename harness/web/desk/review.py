"""The review queue: each entry with its evidence, and the ways of settling it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from flask import Blueprint, request

from harness.batch import reworking
from harness.batch.classroom import Classroom
from harness.batch.marked_work import FullWork, MarkedWork
from harness.batch.validating import NEEDS_AN_ANSWER
from harness.decisions.actions import Decision
from harness.decisions.applying import HOW_LATE
from harness.report.deductions import Deduction, deductions_of
from harness.report.listing import SourceLine, lines_of
from harness.results import Result
from harness.student import Student
from harness.web.desk.access import current_tutor
from harness.web.desk.changes import Change, change_between, since_earlier_work
from harness.web.desk.pages import page, paged
from harness.web.desk.state import current_desk

routes = Blueprint("review", __name__)
_PAGE = 10
_LINES_AROUND = 3
_MOST_COMPARED = 4
_LINE = re.compile(r"\bline (\d{1,6})\b")  # an entry is free text, which a spec's author may write


class Excerpt(NamedTuple):
    file: str
    lines: list[SourceLine]
    line: int = 0  # the one that it is about


class Candidate(NamedTuple):
    """One of several files that could be the program."""

    file: str
    result: Result | None  # None if it has not been graded
    excerpt: Excerpt | None  # where the candidates first differ


@dataclass(frozen=True)
class ReviewEntry:
    """A review entry, and the ways of settling it that the page offers."""

    text: str
    evidence: Excerpt | None
    can_be_accepted: bool
    asks_how_late: bool
    asks_whose: bool
    reopens: Decision | None  # which it may be right to undo


@dataclass(frozen=True)
class Unsettled:
    """One result's unsettled entries."""

    work: MarkedWork
    entries: list[ReviewEntry]
    candidates: list[Candidate]
    differences: list[Change]  # of each later candidate from the first
    changes: list[Change]  # since the earliest decision that new work has reopened
    rows: dict[str, Student]  # of the gradebook, that may be its author's
    has_files: bool
    originals: list[str]  # files that can only be downloaded
    deductions: list[Deduction]


def waiting(classroom: Classroom, work: MarkedWork, full: FullWork) -> Unsettled:
    """All that the queue shows of one result."""
    result = work.result
    files, whole = full.files, full.result
    texts = whole.sources or {it: reworking.text_of(it, files) for it in files}
    doubts = classroom.roster.doubts(work.id)
    entries = [
        ReviewEntry(
            text=text,
            evidence=None if text in result.reopened else _evidence(text, texts),
            can_be_accepted=text not in NEEDS_AN_ANSWER,
            asks_how_late=text == HOW_LATE,
            asks_whose=text in doubts[:1] and classroom.roster.is_in_doubt(work.id),
            reopens=classroom.log[number - 1] if (number := result.reopened.get(text)) else None,
        )
        for text in result.review
    ]
    is_choice = result.score is None and work.stored.candidates
    reopened = sorted((it.reopens for it in entries if it.reopens), key=lambda it: it.number)
    decided_on = next((it.work for it in reopened if it.work != work.work), None)
    return Unsettled(
        work,
        entries,
        list(_candidates(classroom, work, texts)) if is_choice else [],
        _differences(work.stored.candidates, texts) if is_choice else [],
        since_earlier_work(classroom, work.id, decided_on) if decided_on and files else [],
        _possible_authors(classroom, work) if any(it.asks_whose for it in entries) else {},
        bool(files),
        list(full.originals),
        deductions_of(whole),
    )


@routes.get("/queue")
def queue() -> str:
    classroom, name = current_desk().classroom(), current_tutor().name
    shares, is_mine = classroom.standing.shares(), "mine" in request.args
    works = [each for each in classroom.works.values() if each.result.review]
    own = [each for each in works if shares.get(each.id) == name]
    works = sorted(own if is_mine else works, key=lambda it: it.result.score is not None)
    alike: dict[str, list[MarkedWork]] = defaultdict(list)
    for work in (each for each in works if each.result.score is not None):
        for text in (it for it in work.result.review if it not in NEEDS_AN_ANSWER):
            alike[text].append(work)
    common = sorted((it for it in alike.items() if it[1][1:]), key=lambda it: -len(it[1]))
    shown = paged(works, _PAGE)
    return page(
        "queue.html",
        classroom,
        shown=shown,
        waiting=[waiting(classroom, each, classroom.opened(each)) for each in shown.rows],
        common=common[:_PAGE],
        own=len(own),
        is_mine=is_mine,
    )


def _possible_authors(classroom: Classroom, work: MarkedWork) -> dict[str, Student]:
    """The rows that a submission fits, and then everyone else who has no submission."""
    rows, absentees = classroom.roster.rows, classroom.roster.absentees
    return {
        it: rows[it] for it in (*classroom.roster.candidates(work.id), *absentees) if it in rows
    }


def _evidence(entry: str, texts: Mapping[str, str]) -> Excerpt | None:
    """The lines round the one that an entry mentions, if it mentions one."""
    if not (texts and (found := _LINE.search(entry))):
        return None
    file = max(texts, key=lambda name: len(name) * (name in entry))
    line = int(found[1])
    lines = lines_of(texts[file], max(1, line - _LINES_AROUND), line + _LINES_AROUND)
    return Excerpt(file, lines, line) if lines else None


def _differences(candidates: Sequence[str], texts: Mapping[str, str]) -> list[Change]:
    names = [name for name in candidates if name in texts][:_MOST_COMPARED]
    return [
        change_between(f"From {names[0]} to {name}", texts[names[0]], texts[name])
        for name in names[1:]
    ]


def _candidates(
    classroom: Classroom, work: MarkedWork, texts: Mapping[str, str]
) -> Iterator[Candidate]:
    names, record_name = work.stored.candidates, classroom.manifest.records[work.id]
    rows = zip_longest(*(texts[name].split("\n") for name in names if name in texts))
    differs = next((number for number, row in enumerate(rows, 1) if len(set(row)) > 1), 1)
    first = max(1, differs - _LINES_AROUND)
    for name in names:
        record = classroom.folder.record(
            reworking.Rework(work.stored.assignment, name).name(record_name)
        )
        lines = lines_of(texts.get(name, ""), first, differs + _LINES_AROUND)
        shown = Excerpt(name, lines, differs) if name in texts else None
        yield Candidate(name, record.results[0] if record else None, shown)
