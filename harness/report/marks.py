"""marks.csv: a row for each result, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from harness.report import wording
from harness.report.summary import ItemSummary, Summary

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
# Where Excel is set to split on semicolons, a cell also starts after each of those.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


def marks_csv(summaries: Sequence[Summary]) -> bytes:
    in_order = sorted(summaries, key=lambda summary: summary.assignment)
    columns = list(dict.fromkeys(_column(item) for each in in_order for item in each.items))
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow([*_LEADING_COLUMNS, *columns, "review"])
    writer.writerows(_row(summary, columns) for summary in summaries)
    return sheet.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles names


def _column(item: ItemSummary) -> str:
    # The maximum also keeps an item named "score" apart from the total.
    return _text(f"{item.name} (out of {wording.number(item.max_score)})")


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
        _text(" | ".join(map(wording.override_made, summary.overrides))),
        _figure(sum(summary.penalties.values()) if scores else None),
        "late" if summary.late else "",
        *(_figure(scores.get(column)) for column in columns),
        _text(" | ".join(summary.review)),
    ]


def _figure(value: float | None) -> str:
    return "" if value is None else wording.number(value)


def _text(value: str) -> str:
    return _FORMULA_START.sub(r"\1'", wording.one_line(value))
