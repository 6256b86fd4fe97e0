"""The first page, the list of the class, and the log of all that has been decided."""

from anyascii import anyascii
from flask import Blueprint, request

from harness.batch import releases
from harness.batch.classroom import MarkedWork
from harness.batch.history import history_of
from harness.report.particulars import particulars
from harness.web.desk.access import current_tutor
from harness.web.desk.mistakes import mistakes_in
from harness.web.desk.pages import page, paged
from harness.web.desk.state import current_desk

routes = Blueprint("overview", __name__)
_MOST_MISTAKES = 5
_PAGE = 100


@routes.get("/")
def home() -> str:
    classroom, name = current_desk().classroom(), current_tutor().name
    works = classroom.handed_in
    shares = classroom.standing.shares()
    own = [each.result for each in works if shares.get(each.id) == name]
    return page(
        "home.html",
        classroom,
        handed_in=len(works),
        finished=sum(it.result.score is not None and not it.result.unfinished for it in works),
        mistakes=mistakes_in(classroom)[:_MOST_MISTAKES],
        has_criteria=any(policy.criteria for policy in classroom.policies.values()),
        own=len(own),
        own_left=sum(bool(it.unfinished or it.review) for it in own),
        released=releases.releases(classroom.folder),
        is_done="done" in request.args,
        unused=classroom.unused(),
    )


@routes.get("/students")
def students() -> str:
    classroom, name = current_desk().classroom(), current_tutor().name
    shares = classroom.standing.shares()
    words, kind = request.args.get("find", ""), request.args.get("show", "")

    def is_of_the_kind(work: MarkedWork) -> bool:
        result = work.result
        return {
            "mine": shares.get(work.id) == name,
            "unfinished": bool(result.unfinished),
            "review": bool(result.review),
            "unmarked": result.score is None,
            "late": bool(result.days_late or (result.student and result.student.late)),
        }.get(kind, True)

    wanted = anyascii(words).casefold().split()
    works = [
        each
        for each in classroom.works.values()
        if is_of_the_kind(each) and (not wanted or all(map(_known_by(each).__contains__, wanted)))
    ]
    by_mark = request.args.get("order") == "mark"
    works.sort(key=lambda it: (by_mark and (it.result.score or 0), it.result.shown_name.casefold()))
    shown = paged(works, _PAGE)
    return page(
        "students.html",
        classroom,
        shown=shown,
        shares=shares,
        words=words,
        kind=kind,
        by_mark=by_mark,
    )


@routes.get("/log")
def log() -> str:
    classroom = current_desk().classroom()
    return page("log.html", classroom, shown=paged(history_of(classroom, None)[::-1], _PAGE))


def _known_by(work: MarkedWork) -> str:
    facts = particulars(work.result.student).values() if work.result.student else ()
    return anyascii(" ".join([work.id, work.result.shown_name, *facts])).casefold()
