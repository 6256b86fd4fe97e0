"""Similar programs: the list of leads, and a pair side by side with its matching lines."""

from flask import Blueprint

from harness.report.listing import lines_of
from harness.report.matching_lines import matching_lines
from harness.results import slug
from harness.web.desk.pages import page, paged, work_at
from harness.web.desk.state import current_desk

routes = Blueprint("similar", __name__)
_PAGE = 100
_MOST_LINES = 1500


@routes.get("/similar")
def leads() -> str:
    classroom = current_desk().classroom()
    facts = classroom.manifest.facts
    return page(
        "similar.html",
        classroom,
        was_looked_for=facts.similar is not None,
        shown=paged(facts.similar or [], _PAGE),
        groups=facts.identical,
        find=lambda submission, assignment: classroom.works.get(slug(submission, assignment)),
    )


@routes.get("/similar/<first>/<second>")
def pair(first: str, second: str) -> str:
    classroom = current_desk().classroom()
    works = [work_at(classroom, first), work_at(classroom, second)]
    texts = ["\n".join(classroom.in_full(each).sources.values()) for each in works]
    sides = [
        (work, lines_of(text, 1, _MOST_LINES), matching_lines(text, other))
        for work, text, other in zip(works, texts, reversed(texts), strict=True)
    ]
    return page("pair.html", classroom, sides=sides)
