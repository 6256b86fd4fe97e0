"""The tutors: their links, their shares, how far each has got, and how they mark."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec
from flask import Blueprint, Response, jsonify

from harness.batch.marked_work import MarkedWork
from harness.decisions.actions import Decision, Mark, Share
from harness.decisions.standing import of_kind
from harness.errors import UsageError
from harness.web.desk.access import current_tutor, require_coordinator
from harness.web.desk.pages import page
from harness.web.desk.saving import Saving, form, save
from harness.web.desk.state import current_desk

routes = Blueprint("team", __name__)


class Progress(NamedTuple):
    """How many submissions a tutor has, how many are done, and how they were marked."""

    share: int
    done: int
    mean: float | None  # of the finished marks in the share
    by_eye: dict[str, tuple[float, int]]  # by criterion, the mean of the marks given, and how many


class _Named(msgspec.Struct):
    name: str


class _Sharing(Saving, kw_only=True):
    evenly: tuple[str, ...] = ()  # among these tutors
    sections: tuple[str, ...] = ()  # or else each of these
    tutors: tuple[str, ...] = ()  # to the tutor in the same place, if one is named


def progress(works: Sequence[MarkedWork], marks: Iterable[Mark]) -> Progress:
    given = defaultdict(list)
    for mark in marks:
        given[mark.criterion].append(mark.score)
    finished = [each.result for each in works if not each.result.unfinished]
    scores = [it.score for it in finished if it.score is not None]
    return Progress(
        share=len(works),
        done=sum(not it.review for it in finished),
        mean=statistics.fmean(scores) if scores else None,
        by_eye={name: (statistics.fmean(each), len(each)) for name, each in given.items()},
    )


def shared_evenly(
    works: Sequence[MarkedWork], tutors: Sequence[str], before: Mapping[str, str]
) -> dict[str, str]:
    """By submission, its tutor.

    Work that one of them has begun stays theirs, and counts towards their share.
    """
    shares = {
        each.id: before[each.id]
        for each in works
        if before.get(each.id) in tutors
        and any(it.score is not None for it in each.result.criteria)
    }
    load = Counter(shares.values())
    for work in works:
        if work.id not in shares:
            shares[work.id] = min(tutors, key=load.__getitem__)
            load[shares[work.id]] += 1
    return shares


@routes.get("/tutors")
def tutors() -> str:
    desk = current_desk()
    classroom = desk.classroom()
    works, shares = classroom.handed_in, classroom.standing.shares()
    # Only the last mark for a criterion counts.
    marks = {
        (made.submission, made.assignment, it.criterion): (made.author, it)
        for made, it in of_kind(classroom.standing.in_force, Mark)
    }.values()
    everyone = desk.tutors.everyone()
    return page(
        "team.html",
        classroom,
        everyone=everyone,
        progress={
            name: progress(
                [each for each in works if shares.get(each.id) == name],
                (mark for author, mark in marks if author == name),
            )
            for name in dict.fromkeys([*(it.name for it in everyone), *(it for it, _ in marks)])
        },
        whole=progress(works, (mark for _, mark in marks)),
        criteria={n: it for each in classroom.policies.values() for n, it in each.criteria.items()},
        unshared=sum(each.id not in shares for each in works),
        sections=sorted(Counter(map(_section, works)).items()),
        section_tutors={_section(each): shares.get(each.id) for each in works},
    )


@routes.post("/tutors/link")
def new_link() -> Response:
    require_coordinator("make a link")
    desk, name = current_desk(), form(_Named).name
    link = f"{desk.address.url}?token={desk.tutors.new_link(name)}"
    return jsonify(message=f"{name} has a new link.", link=link, name=name)


@routes.post("/tutors/revoke")
def revoke() -> Response:
    require_coordinator("revoke a link")
    current_desk().tutors.revoke(name := form(_Named).name)
    return jsonify(message=f"The link of {name} no longer works.")


@routes.post("/tutors/share")
def share() -> Response:
    require_coordinator("share out the marking")
    desk, sent = current_desk(), form(_Sharing)
    classroom = desk.classroom()
    if unknown := {*sent.evenly, *sent.tutors} - {"", *(it.name for it in desk.tutors.everyone())}:
        raise UsageError(f"There is no tutor called {min(unknown)}.")
    works, by_section = classroom.handed_in, dict(zip(sent.sections, sent.tutors, strict=False))
    if sent.evenly:
        shares = shared_evenly(works, sent.evenly, classroom.standing.shares())
    else:
        shares = {it.id: name for it in works if (name := by_section.get(_section(it)))}
    if not shares:
        raise UsageError("Choose at least one tutor.")
    name = current_tutor().name
    return save(
        [Decision(author=name, reason="", submission=None, action=Share(tutors=shares))], sent
    )


def _section(work: MarkedWork) -> str:
    student = work.result.student
    return student.people[0].section or student.group if student else ""
