"""The small part of a record that marks depend on, so that a whole class fits in memory."""

from typing import NamedTuple

from msgspec.structs import replace

from harness.batch.records import Record
from harness.marks import findings_of
from harness.report.deductions import deductions_of
from harness.results import Place, Result

_LONGEST_QUOTE = 200


class Quote(NamedTuple):
    """What a student was told of one mistake, and their line that has it."""

    message: str
    place: Place | None
    line: str


class Outline(NamedTuple):
    work: str
    results: list[Result]  # with no checks, sources or exhibits
    quotes: dict[str, dict[str, Quote]]  # by assignment, and then by finding or rule


def outline_of(record: Record) -> Outline:
    results = [
        replace(
            result,
            items=[replace(item, checks=[], hints=[]) for item in result.items],
            findings=findings_of(result),
            sources={},
            exhibits={},
        )
        for result in record.results
    ]
    return Outline(record.work, results, {it.assignment: _quotes(it) for it in record.results})


def _quotes(result: Result) -> dict[str, Quote]:
    quotes = {}
    for each in deductions_of(result):
        place = next(iter(each.places), None)
        lines = result.sources.get(place.file, "").split("\n") if place else []
        line = lines[place.line - 1] if place and 0 < place.line <= len(lines) else ""
        quotes[each.id] = Quote(
            each.shown.message[:_LONGEST_QUOTE], place, line.strip()[:_LONGEST_QUOTE]
        )
    return quotes
