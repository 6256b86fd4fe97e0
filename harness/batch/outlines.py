"""The small part of a record that marks depend on, so that a whole class fits in memory."""

from itertools import takewhile
from textwrap import dedent
from typing import NamedTuple

from msgspec.structs import replace

from harness.batch.records import Record
from harness.marks import findings_of
from harness.report.deductions import deductions_of
from harness.results import Place, Result

_LONGEST_LINE = 200
_MOST_LINES = 14
_LEAD_UP = 5


class Quote(NamedTuple):
    """What a student was told of one mistake, and their code that has it."""

    message: str
    place: Place | None
    code: str


class Outline(NamedTuple):
    """A record without its bulk. `work` is the digest of the submission's files."""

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
        code = _code_at(lines, place.line - 1) if place and 0 < place.line <= len(lines) else ""
        quotes[each.id] = Quote(each.shown.message[:_LONGEST_LINE], place, code)
    return quotes


def _code_at(lines: list[str], at: int) -> str:
    """The block that starts there. A single line, such as `break`, comes with those before it."""
    if "\n" in (block := _block(lines[at:])):
        return block
    lead_up = [line.expandtabs(4).rstrip()[:_LONGEST_LINE] for line in lines[: at + 1][-_LEAD_UP:]]
    return dedent("\n".join(filter(None, lead_up)))


def _block(lines: list[str]) -> str:
    """The first line, and those that are indented under it, as a function's are."""
    first, *rest = (line.expandtabs(4).rstrip() for line in lines[: 3 * _MOST_LINES])
    deeper = " " * (len(first) - len(first.lstrip()) + 1)
    kept = [first, *takewhile(lambda line: line.startswith(deeper), filter(None, rest))]
    shown = [line[len(deeper) - 1 :][:_LONGEST_LINE] for line in kept[:_MOST_LINES]]
    return "\n".join(shown + ["    ..."] * bool(kept[_MOST_LINES:]))
