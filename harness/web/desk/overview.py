"""The first page, the list of the class, and the log of all that has been decided."""

from collections import Counter

from anyascii import anyascii
from flask import Blueprint, request

from harness.batch import releases
from harness.batch.history import history_of
from harness.batch.marked_work import MarkedWork
from harness.batch.unused import unused_decisions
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
    left = Counter(shares.get(it.id) for it in works if it.result.unfinished or it.result.review)
    return page(
        "home.html",
        classroom,
        handed_in=len(works),
        finished=sum(it.result.score is not None and not it.result.unfinished for it in works),
        mistakes=mistakes_in(classroom)[:_MOST_MISTAKES],
        has_criteria=any(policy.criteria for policy in classroom.policies.values()),
        own=sum(shares.get(each.id) == name for each in works),
        own_left=left[name],
        unshared_left=left[None],
        is_shared_out=bool(shares),
        released=releases.releases(classroom.folder),
        is_done="done" in request.args,
        unused=unused_decisions(classroom),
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
            "late": result.is_late,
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
    """All the text by which a search can find this student."""
    facts = particulars(work.result.student).values() if work.result.student else ()
    return anyascii(" ".join([work.id, work.result.shown_name, *facts])).casefold()
