"""The review queue: each entry with its evidence, and the ways of settling it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flask import Blueprint, request

from harness.batch import reworking
from harness.batch.classroom import Classroom, MarkedWork
from harness.batch.validating import NEEDS_AN_ANSWER
from harness.decisions.actions import Decision, Overridden
from harness.decisions.applying import HOW_LATE, reopening
from harness.decisions.standing import of_kind
from harness.report.listing import SourceLine, lines_of
from harness.results import Result
from harness.student import Student
from harness.web.desk.access import current_tutor
from harness.web.desk.pages import page, paged
from harness.web.desk.state import current_desk

routes = Blueprint("review", __name__)
_PAGE = 10
_LINES_AROUND = 3
_OPENING_LINES = 8
_LINE = re.compile(r"\bline (\d{1,6})\b")  # an entry is free text, which a spec's author may write


class Excerpt(NamedTuple):
    file: str
    lines: list[SourceLine]
    line: int = 0  # the one that it is about


class Candidate(NamedTuple):
    file: str
    result: Result | None  # None if it has not been graded
    opening: Excerpt | None


@dataclass(frozen=True)
class Entry:
    text: str
    evidence: Excerpt | None
    can_be_accepted: bool
    asks_how_late: bool
    asks_whose: bool
    reopens: Decision | None  # which it may be right to undo


@dataclass(frozen=True)
class Waiting:
    """One result's unsettled entries."""

    work: MarkedWork
    entries: list[Entry]
    candidates: list[Candidate]
    rows: dict[str, Student]  # of the gradebook, that may be its author's
    has_files: bool


def waiting(classroom: Classroom, work: MarkedWork) -> Waiting:
    result = work.result
    files = classroom.as_handed_in(work.id).files() if work.is_handed_in else {}
    texts = classroom.in_full(work).sources or {it: reworking.text_of(it, files) for it in files}
    doubts = classroom.roster.doubts(work.id)
    entries = [
        Entry(
            text=text,
            evidence=_evidence(text, texts),
            can_be_accepted=text not in NEEDS_AN_ANSWER,
            asks_how_late=text == HOW_LATE,
            asks_whose=text in doubts[:1] and classroom.roster.is_in_doubt(work.id),
            reopens=_reopened(work, text),
        )
        for text in result.review
    ]
    names = work.stored.candidates if result.score is None else []
    return Waiting(
        work,
        entries,
        [_candidate(classroom, work, name, texts) for name in names],
        _possible_authors(classroom, work) if any(it.asks_whose for it in entries) else {},
        bool(files),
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
        waiting=[waiting(classroom, each) for each in shown.rows],
        common=common[:_PAGE],
        own=len(own),
        is_mine=is_mine,
    )


def _possible_authors(classroom: Classroom, work: MarkedWork) -> dict[str, Student]:
    """Those whom it fits, and then everyone else who has no submission."""
    rows, absentees = classroom.roster.rows, classroom.roster.absentees
    return {
        it: rows[it] for it in (*classroom.roster.candidates(work.id), *absentees) if it in rows
    }


def _evidence(entry: str, texts: Mapping[str, str]) -> Excerpt | None:
    if not (texts and (found := _LINE.search(entry))):
        return None
    file = max(texts, key=lambda name: len(name) * (name in entry))
    line = int(found[1])
    lines = lines_of(texts[file], max(1, line - _LINES_AROUND), line + _LINES_AROUND)
    return Excerpt(file, lines, line) if lines else None


def _reopened(work: MarkedWork, entry: str) -> Decision | None:
    given = work.circumstances
    for decision in given.decisions:
        if entry in (reopening(decision), reopening(decision, stands=False)):
            return decision
    for override in (it for it in given.overrides if entry.startswith(f"{it.subject} ")):
        noted = override.noted_in([it for it, _ in of_kind(given.decisions, Overridden)])
        return noted and noted[0]
    return None


def _candidate(
    classroom: Classroom, work: MarkedWork, file: str, texts: Mapping[str, str]
) -> Candidate:
    choice = reworking.Rework(work.stored.assignment, file)
    record = classroom.folder.record(choice.name(classroom.manifest.records[work.id]))
    opening = Excerpt(file, lines_of(texts[file], 1, _OPENING_LINES)) if file in texts else None
    return Candidate(file, record.results[0] if record else None, opening)
