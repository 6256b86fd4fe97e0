"""marks.csv: a row for each result, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from harness import phrases
from harness.report.particulars import OF_EACH_PERSON, member_name
from harness.report.summary import ItemSummary, Summary
from harness.results import CriterionResult
from harness.student import Student

_LEADING_COLUMNS = (
    "id",
    "name",
    "assignment",
    "status",
    "score",
    "max_score",
    "automatic_score",
    "overrides",
    "penalties",
    "late",
)
# These follow the review, so that the columns of earlier releases keep their places.
_STUDENT_COLUMNS = (
    "submitted",
    *OF_EACH_PERSON,
    "group",
    "members",
    "handed_in",
    "seconds_late",
    "extended_until",
)
_DECISION_COLUMNS = ("days_late", "late_penalty", "changes", "unfinished")
# Where Excel is set to split on semicolons, a cell also starts after each of those.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


def marks_csv(summaries: Sequence[Summary]) -> bytes:
    in_order = sorted(summaries, key=lambda summary: summary.assignment)
    columns = list(dict.fromkeys(_column(item) for each in in_order for item in each.items))
    criteria = list(dict.fromkeys(_column(it) for each in in_order for it in each.criteria))
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(
        [*_LEADING_COLUMNS, *columns, "review", *_STUDENT_COLUMNS, *_DECISION_COLUMNS, *criteria]
    )
    writer.writerows(_row(it, columns) + _decision_cells(it, criteria) for it in summaries)
    return sheet.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles names


def _column(item: ItemSummary | CriterionResult) -> str:
    # The maximum also keeps an item named "score" apart from the total.
    return _text(f"{item.name} (out of {phrases.number(item.max_score)})")


def _row(summary: Summary, columns: list[str]) -> list[str]:
    marked = summary.score is not None
    scores = {_column(item): item.score for item in summary.items if marked}
    return [
        _text(summary.id),
        _text(summary.name),
        _text(summary.assignment),
        summary.status,
        _figure(summary.score),
        _figure(summary.max_score),
        _figure(summary.automatic_score),
        _text(" | ".join(map(phrases.override_made, summary.overrides))),
        _figure(sum(summary.penalties.values()) if scores else None),
        "late" if summary.late else "",
        *(_figure(scores.get(column)) for column in columns),
        _text(" | ".join(summary.review)),
        "no" if summary.absent else "yes",
        *map(_text, _student_cells(summary.student or Student(lms=""))),
    ]


def _student_cells(student: Student) -> list[str]:
    """Where several people share the row, a cell has a value for each, in one order."""
    columns = [[getattr(it, field) for it in student.people] for field in OF_EACH_PERSON]
    return [
        *(" | ".join(values) if any(values) else "" for values in columns),
        student.group,
        " | ".join(map(member_name, student.people)) if student.members or student.partners else "",
        student.handed_in,
        _figure(student.seconds_late),
        student.extended_until,
    ]


def _decision_cells(summary: Summary, criteria: list[str]) -> list[str]:
    scores = {_column(it): it.score for it in summary.criteria}
    return [
        _figure(summary.days_late),
        _figure(summary.late_penalty),
        _text(" | ".join(summary.changes)),
        _text(" | ".join(summary.unfinished)),
        *(_figure(scores.get(column)) for column in criteria),
    ]


def _figure(value: float | None) -> str:
    return "" if value is None else phrases.number(value)


def _text(value: str) -> str:
    """A cell's text on one line, which a spreadsheet cannot take for a formula."""
    return _FORMULA_START.sub(r"\1'", phrases.one_line(value))
