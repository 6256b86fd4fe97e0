"""Shows a class: its figures, its marks and its queue."""

import math
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from harness import phrases
from harness.report import overview
from harness.report.summary import Summary
from harness.report.terminal.parts import (
    shortened,
    show_heading,
    show_list,
    styled,
    table_of,
)
from harness.results import RunFacts

_MOST_STUDENTS = 30
_MOST_MISTAKES = 3
_BAR_WIDTH = 20


def show_class(console: Console, summaries: Sequence[Summary], facts: RunFacts) -> None:
    for assignment in overview.overviews(summaries):
        _show_assignment(console, assignment, facts)
    queue = overview.review_queue(summaries)
    reasons = [f"{each.who}: {' '.join(each.review) or 'held'}" for each in queue]
    show_list(console, f"For a person to review ({len(queue)})", shortened(reasons))
    if facts.roster:
        show_heading(console, "Roster", overview.roster_counts(facts.roster))
    if facts.similar is not None:
        pairs = phrases.count(len(facts.similar), "pair")
        pairs += "".join(f", and {len(it.submissions)} nearly the same," for it in facts.identical)
        show_heading(console, "Similar code", f"{pairs} on the class page (leads, not findings)")


def _show_assignment(console: Console, assignment: overview.Overview, facts: RunFacts) -> None:
    counts = overview.submission_counts(assignment.summaries, facts.roster)
    show_heading(console, assignment.title, counts)
    if assignment.scores:
        console.print(styled(assignment.averages))
    if rates := assignment.pass_rates():
        console.print()
        console.print(_pass_rates_table(rates))
    console.print()
    few = len(assignment.summaries) <= _MOST_STUDENTS
    console.print(_students_table(assignment.summaries) if few else _bands_table(assignment))
    commonest = assignment.mistakes()[:_MOST_MISTAKES]
    show_list(
        console,
        assignment.mistakes_heading,
        (
            f"{each.title}: {phrases.count(len(each.students), assignment.noun)}"
            for each in commonest
        ),
    )
    notes = [f"{name}: {note}" for name, note in assignment.item_notes()]
    show_list(console, "Notes", shortened(notes))


def _bar(share: float) -> Text:
    return Text("#" * math.ceil(share * _BAR_WIDTH), "cyan")


def _pass_rates_table(rates: list[overview.PassRate]) -> Table:
    table = table_of("Part", "Mean", "Full marks", "", figures=["Mean", "Full marks"])
    for rate in rates:
        mean = f"{rate.mean:.1f} / {phrases.number(rate.max_score)}"
        full = f"{rate.full} of {rate.marked}"
        table.add_row(styled(rate.name), mean, full, _bar(rate.full / rate.marked))
    return table


def _students_table(summaries: Sequence[Summary]) -> Table:
    table = table_of("Student", "Mark", "", figures=["Mark"])
    for each in summaries:
        mark = each.outcome if each.score is None else phrases.number(each.score)
        table.add_row(styled(each.who), mark, styled(", ".join(each.remarks), "yellow"))
    return table


def _bands_table(assignment: overview.Overview) -> Table:
    bands = assignment.bands()
    tallest = max(1, *(band.students for band in bands))
    counted = f"{assignment.noun.capitalize()}s"
    table = table_of("Mark", counted, "", figures=["Mark", counted])
    for band in reversed(bands):
        table.add_row(band.label, str(band.students), _bar(band.students / tallest))
    return table
