"""What every page of the desk has: the class, the tutor, the counts in its menu, and paging."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import abort, g, request, url_for

from harness.batch.classroom import Classroom
from harness.batch.marked_work import MarkedWork
from harness.decisions.describing import described
from harness.web.desk.access import current_tutor
from harness.web.desk.state import current_desk
from harness.web.site import render

_Row = TypeVar("_Row")


def page(template: str, classroom: Classroom, **values: object) -> str:
    """Fills one of the desk's templates, with what every page has as well as `values`."""
    works = classroom.works.values()
    return render(
        f"desk/{template}",
        classroom=classroom,
        tutor=current_tutor(),
        xsrf=g.xsrf,
        seen=len(classroom.log),
        endpoint_shown=request.endpoint,
        described=described,
        # Each link of a long list is made from this, since url_for would take most of its time.
        to_work=url_for("submission.marking", key="-").removesuffix("-"),
        title=" and ".join(policy.title for policy in classroom.policies.values()),
        in_the_queue=sum(bool(each.result.review) for each in works),
        to_mark=sum(bool(each.result.unfinished) for each in works),
        rebuild_problem=current_desk().rebuilder.problem,
        **values,
    )


def work_at(classroom: Classroom, key: str) -> MarkedWork:
    if key not in classroom.works:
        abort(404, "There is no such submission in this class. It may have been graded again.")
    return classroom.works[key]


@dataclass(frozen=True)
class Paged(Generic[_Row]):
    """The stretch of a list that the request's `page` asks for."""

    rows: Sequence[_Row]
    number: int
    last: int
    total: int

    def link(self, number: int) -> str:
        values = {**request.args.to_dict(), **(request.view_args or {}), "page": number}
        known = {name: it for name, it in values.items() if not name.startswith("_")}
        return url_for(str(request.endpoint), **known)


def paged(rows: Sequence[_Row], size: int) -> Paged[_Row]:
    last = max(1, math.ceil(len(rows) / size))
    number = min(max(1, request.args.get("page", 1, type=int)), last)
    return Paged(rows[(number - 1) * size : number * size], number, last, len(rows))
