"""One submission: marking it, reading its files, editing a copy, and its report and history."""

from collections import defaultdict
from collections.abc import Sequence

from flask import Blueprint, abort, redirect, request, send_file, url_for
from msgspec.structs import replace
from werkzeug import Response

from harness.batch import reworking
from harness.batch.classroom import Classroom
from harness.batch.history import history_of, steps_of_the_mark
from harness.batch.marked_work import MarkedWork
from harness.decisions import actions
from harness.decisions.actions import Decision, comment_id
from harness.decisions.standing import of_kind
from harness.intake.filenames import base_name, is_code
from harness.report.listing import lines_of
from harness.report.pages import report_values
from harness.report.particulars import particulars
from harness.results import Result
from harness.web.desk.access import current_tutor
from harness.web.desk.changes import since_earlier_work
from harness.web.desk.mistakes import charges_in, prices_for_all
from harness.web.desk.pages import page, work_at
from harness.web.desk.review import waiting
from harness.web.desk.state import current_desk

routes = Blueprint("submission", __name__)
_MOST_FILES_SHOWN = 12
_MOST_LINES_SHOWN = 1000


@routes.get("/work/<key>")
def marking(key: str) -> str:
    classroom = current_desk().classroom()
    work = work_at(classroom, key)
    full = classroom.opened(work)
    result, decisions = full.result, work.circumstances.decisions
    prices = prices_for_all(classroom, result.assignment)
    reusable = [
        (made.number, it.text, prices[name][1].price if name in prices else it.price)
        for made, it in classroom.standing.reusable_comments()
        if made.assignment == work.stored.assignment and (name := comment_id(made))
    ]
    return _about(
        "marking.html",
        classroom,
        work,
        # Comments are shown apart from the listing's remarks, so that they can be removed.
        **report_values(replace(result, comments=[]), classroom.manifest.facts),
        policy=classroom.policies.get(result.assignment),
        waiting=waiting(classroom, work, full) if result.review or result.score is None else None,
        charges=sorted(
            (it for it in charges_in(work.result) if not it.is_comment), key=lambda it: -it.cost
        ),
        comments=_comments(result, decisions),
        reusable=reusable,
        own_decisions=[it for it in decisions if it.submission and not _is_comment_or_undo(it)],
        marked_by={it.criterion: made.author for made, it in of_kind(decisions, actions.Mark)},
    )


@routes.get("/work/<key>/files")
def files(key: str) -> str:
    classroom = current_desk().classroom()
    work = work_at(classroom, key)
    full = classroom.opened(work)
    stored, program = full.files, next(iter(full.result.sources), None)
    names = sorted(stored, key=lambda it: (it != program, it not in work.stored.candidates, it))
    listings = {
        name: lines_of(reworking.text_of(name, stored), 1, _MOST_LINES_SHOWN)
        for name in names[:_MOST_FILES_SHOWN]
    }
    rest = names[_MOST_FILES_SHOWN:]
    return _about(
        "files.html",
        classroom,
        work,
        listings=listings,
        rest=rest,
        originals=full.originals,
        program=program,
        choosable=[it for it in names if is_code(it) or it in work.stored.candidates],
    )


@routes.get("/work/<key>/original")
def original(key: str) -> Response:
    """Sends a file as it was handed in.

    Always a download, for a student's file must never be shown as a page of ours.
    """
    classroom, name = current_desk().classroom(), request.args.get("file", "")
    copy = classroom.opened(work_at(classroom, key)).originals.get(name)
    if not (copy and copy.is_file()):
        abort(404, "No such file of this submission was kept.")
    kind = "application/octet-stream"
    return send_file(copy.absolute(), kind, as_attachment=True, download_name=base_name(name))


@routes.get("/work/<key>/edit")
def editing(key: str) -> str:
    classroom = current_desk().classroom()
    work = work_at(classroom, key)
    full = classroom.opened(work)
    stored, sources = full.files, full.result.sources
    name = request.args.get("file") or next(iter(sources or stored), "")
    if name not in stored:
        abort(404, "No such file of this submission was kept.")
    edits = {it.file: it for _, it in of_kind(work.circumstances.reworked_by, actions.Edit)}
    text = edits[name].text if name in edits else reworking.text_of(name, stored)
    return _about("edit.html", classroom, work, file=name, text=text, earlier=edits.get(name))


@routes.get("/work/<key>/report")
def report(key: str) -> str:
    classroom = current_desk().classroom()
    work = work_at(classroom, key)
    values = report_values(classroom.in_full(work), classroom.manifest.facts)
    return _about("report.html", classroom, work, **values)


@routes.get("/work/<key>/history")
def history(key: str) -> str:
    classroom = current_desk().classroom()
    work = work_at(classroom, key)
    return _about(
        "history.html",
        classroom,
        work,
        events=history_of(classroom, work.id),
        working=steps_of_the_mark(work),
        changes=since_earlier_work(classroom, work.id) if work.is_handed_in else [],
    )


@routes.get("/next")
def next_unmarked() -> Response:
    """Goes to the next submission that needs this tutor.

    The tutor's own share comes first, and then what is nobody's. Nobody is sent to another's.
    """
    classroom, name = current_desk().classroom(), current_tutor().name
    keys, shares = list(classroom.works), classroom.standing.shares()
    after = request.args.get("after", "")
    start = keys.index(after) + 1 if after in classroom.works else 0
    works = [classroom.works[key] for key in keys[start:] + keys[:start] if key != after]
    for owner in (name, None):
        for work in works:
            if shares.get(work.id) == owner and (work.result.unfinished or work.result.review):
                return redirect(url_for(".marking", key=work.key))
    return redirect(url_for("overview.home", done=1))


def _about(template: str, classroom: Classroom, work: MarkedWork, **values: object) -> str:
    """A page about one submission, with its heading and the links to its neighbours."""
    keys = list(classroom.works)
    at = keys.index(work.key)
    return page(
        template,
        classroom,
        work=work,
        particulars=particulars(work.result.student) if work.result.student else {},
        has_files=bool(work.automatic.items or classroom.opened(work).files),
        previous=keys[at - 1],
        following=keys[(at + 1) % len(keys)],
        shared_to=classroom.standing.shares().get(work.id),
        **values,
    )


def _comments(
    result: Result, decisions: Sequence[Decision]
) -> dict[tuple[str, int] | None, list[tuple[Decision, float]]]:
    """The decisions that made a result's comments.

    With their costs, by file and line. One whose line has since gone is under None.
    """
    comments = defaultdict(list)
    for (decision, _), each in zip(
        of_kind(decisions, actions.Comment), result.comments, strict=True
    ):
        file, line = (each.place.file, each.place.line) if each.place else ("", 0)
        is_there = file in result.sources and line <= len(result.sources[file].splitlines())
        comments[(file, line) if is_there else None].append((decision, each.cost))
    return dict(comments)


def _is_comment_or_undo(decision: Decision) -> bool:
    return isinstance(decision.action, actions.Comment | actions.Undo)
