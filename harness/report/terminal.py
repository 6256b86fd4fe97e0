"""Reports for a terminal. All text goes in as `Text`, so none of it is read as markup."""

import math
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from harness.report import overview, wording
from harness.report.difference import Side, first_difference
from harness.report.priorities import WORTH_FIXING_FIRST, Priority, priorities
from harness.report.replay_command import replay_command
from harness.report.summary import Summary
from harness.report.transcript import as_text, is_stand_ins, screen_lines
from harness.results import CheckResult, Chunk, Explanation, Result, RunFacts
from harness.text import printable

_MOST_STUDENTS = 30
_MOST_LISTED = 8
_MOST_MISCONCEPTIONS = 3
_MOST_FAULTS = 3
_BAR_WIDTH = 20
_SIDE_BY_SIDE_WIDTH = 76
_CHUNK_STYLES = {"stand-in": "dim", "typed": "bold cyan", "stderr": "red", "remark": "italic dim"}


def show_result(console: Console, result: Result, facts: RunFacts) -> None:
    summary = Summary.of(result)
    console.print()
    console.print(_text(f"{summary.title}: {summary.who}", "bold"))
    if result.score is None:
        console.print(_text(wording.no_mark(result), "yellow"))
    else:
        console.print(_marks_table(result, result.score))
    _show_priorities(console, result, facts)
    item_notes = [f"{item.name}: {note}" for item in result.items for note in item.notes]
    late = [wording.LATE] if summary.late else []
    _show_list(console, "Changed by a tutor", map(wording.override_made, result.overrides))
    _show_list(console, "Flagged lines", _shortened(list(map(wording.flag_raised, result.flags))))
    _show_list(console, "Notes", [*late, *result.notes, *item_notes])
    _show_list(console, "For a person to review", result.review)


def show_class(console: Console, summaries: Sequence[Summary], facts: RunFacts) -> None:
    for assignment in overview.overviews(summaries):
        _show_assignment(console, assignment)
    queue = overview.review_queue(summaries)
    reasons = [f"{each.who}: {' '.join(each.review) or 'held'}" for each in queue]
    _show_list(console, f"For a person to review ({len(queue)})", _shortened(reasons))
    if roster := overview.roster_by_state(facts.roster):
        counts = ", ".join(f"{len(rows)} {state}" for state, rows in roster.items())
        _show_heading(console, "Roster", counts)
    if facts.similar is not None:
        pairs = wording.count(len(facts.similar), "pair")
        _show_heading(console, "Similar code", f"{pairs} on the class page (leads, not findings)")


def show_replay(console: Console, check: CheckResult, shown: Explanation) -> None:
    verdict = ("Passed", "bold green") if check.passed else ("Failed", "bold red")
    console.print(Text.assemble(verdict, ": ", _text(check.title, "bold")))
    console.print(_text(shown.message))
    if check.given_working:
        carried = f"Right, {wording.given_working(check.given_working)}."
        console.print(
            _text(carried if check.passed else wording.fails_even_so(check.given_working))
        )
    place = [("Where", wording.where(shown.place))] if shown.place else []
    rows = [(label, _text(value)) for label, value in [*place, *wording.set_up(shown)]]
    if rows := rows + _comparison(shown):
        console.print()
        console.print(_labelled(rows))
    if shown.transcript or shown.reference:
        console.print()
        console.print(_transcripts(shown, console.width))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style, overflow="fold")


def _table(*headings: str, figures: Sequence[str] = ()) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(
            heading, justify="right" if heading in figures else "left", overflow="fold"
        )
    return table


def _labelled(rows: Iterable[tuple[str, Text]], label_style: str = "dim") -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(overflow="fold")
    grid.add_column(overflow="fold")
    for label, value in rows:
        grid.add_row(_text(label, label_style), value)
    return grid


def _indented(content: RenderableType) -> Padding:
    return Padding(content, (0, 0, 0, 3), expand=False)


def _shortened(entries: list[str]) -> list[str]:
    if len(entries) <= _MOST_LISTED + 1:
        return entries
    return [*entries[:_MOST_LISTED], f"and {len(entries) - _MOST_LISTED} more in the report"]


def _show_heading(console: Console, title: str, detail: str = "") -> None:
    console.print()
    console.print(Text.assemble(_text(title, "bold"), _text(f": {detail}" if detail else "")))


def _show_list(console: Console, title: str, entries: Iterable[str]) -> None:
    if rows := [(" -", _text(entry)) for entry in entries]:
        _show_heading(console, title)
        console.print(_labelled(rows))


def _marks_table(result: Result, score: float) -> Table:
    table = _table("Part", "Mark", "Result", figures=["Mark"])
    for item in result.items:
        style = "green" if item.score >= item.max_score else "yellow" if item.score else "red"
        mark = wording.out_of(item.score, item.max_score)
        table.add_row(_text(item.name), mark, _text(wording.verdict(item), style))
    for rule, lost in result.penalties.items():
        if lost:
            cause = _text(wording.construct(rule), "red")
            table.add_row("penalty", f"-{wording.number(lost)}", cause)
    automatic = wording.automatic_mark(result.automatic_score) if result.overrides else ""
    table.add_row("Total", wording.out_of(score, result.max_score), automatic, style="bold")
    return table


def _show_priorities(console: Console, result: Result, facts: RunFacts) -> None:
    for rank, priority in enumerate(priorities(result), 1):
        first = rank <= WORTH_FIXING_FIRST
        if rank in (1, WORTH_FIXING_FIRST + 1):
            _show_heading(console, "Fix these first" if first else "Then")
        elif first:
            console.print()
        cost = f" ({wording.count(priority.lost, 'mark')} lost)"
        console.print(Text.assemble(f"{rank}. ", _text(priority.subject, "bold"), cost))
        _show_advice(console, priority, in_full=first)
        faults = priority.faults[: _MOST_FAULTS if first else 1]
        for fault in faults:
            console.print(_indented(_fault(fault.shown, in_full=first)))
            command = replay_command(facts, result.id, fault.check.id)
            # Left for the terminal to wrap, so that it can be copied whole.
            console.print(_text(f"   {command}", "dim"), soft_wrap=True)
        if more := len(priority.faults) - len(faults):
            console.print(_text(f"   and {wording.count(more, 'more problem')} in the report"))


def _show_advice(console: Console, priority: Priority, *, in_full: bool) -> None:
    if not priority.faults:
        places = "; ".join(_shortened(list(map(wording.where, priority.places))))
        headline = f"{priority.headline} ({places})" if places else priority.headline
        console.print(_indented(_text(headline)))
    elif priority.item:
        for hint in priority.item.hints:
            advice = f" {hint.text}" if in_full else ""
            place = f" ({wording.where(hint.place)})" if hint.place else ""
            title = _text(f"Hint: {hint.title.rstrip('.')}.", "cyan")
            console.print(_indented(Text.assemble(title, _text(advice + place))))


def _fault(shown: Explanation, *, in_full: bool) -> RenderableType:
    place = f" ({wording.where(shown.place)})" if shown.place else ""
    message = _text(shown.message + place)
    repeats_message = all((side or "") in shown.message for side in (shown.expected, shown.actual))
    if not in_full or repeats_message:
        return message
    return Group(message, _labelled(_comparison(shown)))


def _comparison(shown: Explanation) -> list[tuple[str, Text]]:
    if shown.expected is None or shown.actual is None:
        return []
    difference = first_difference(shown.expected, shown.actual)
    rows = [("Expected", _marked(difference.expected)), ("Yours", _marked(difference.actual))]
    return [*rows, ("", _text(difference.sentence))] if difference.sentence else rows


def _marked(side: Side) -> Text:
    if not any(side):
        return _text(wording.NOTHING, "italic")
    return Text.assemble(_text(side.before), _text(side.differing, "reverse"), _text(side.after))


def _transcripts(shown: Explanation, width: int) -> RenderableType:
    sides = {wording.your_program(shown): _screen(shown.transcript)}
    if shown.reference:
        sides["The model answer"] = _screen(shown.reference)
    if width >= _SIDE_BY_SIDE_WIDTH:
        return _columns(sides)
    return Group(*(_columns({title: screen}) for title, screen in sides.items()))


def _columns(sides: dict[str, Text]) -> Table:
    table = Table(box=box.SQUARE, expand=True)
    for title in sides:
        table.add_column(_text(title), ratio=1, overflow="fold")
    table.add_row(*sides.values())
    return table


def _screen(chunks: list[Chunk]) -> Text:
    lines = [
        Text.assemble(
            f"{wording.STAND_IN_MARK} " * is_stand_ins(line),
            *(_text(as_text(part), _CHUNK_STYLES.get(part.kind, "")) for part in line),
        )
        for line in screen_lines(chunks)
    ]
    return Text("\n").join(lines) if lines else _text(wording.NOTHING, "italic")


def _show_assignment(console: Console, assignment: overview.Overview) -> None:
    _show_heading(console, assignment.title, overview.status_counts(assignment.summaries))
    if assignment.scores:
        console.print(_text(assignment.averages))
    if rates := assignment.pass_rates():
        console.print()
        console.print(_pass_rates_table(rates))
    console.print()
    few = len(assignment.summaries) <= _MOST_STUDENTS
    console.print(_students_table(assignment.summaries) if few else _bands_table(assignment))
    commonest = assignment.misconceptions()[:_MOST_MISCONCEPTIONS]
    _show_list(
        console,
        "Commonest misconceptions",
        (f"{each.title}: {wording.count(len(each.students), 'student')}" for each in commonest),
    )
    notes = [f"{name}: {note}" for name, note in assignment.item_notes()]
    _show_list(console, "Notes", _shortened(notes))


def _bar(share: float) -> Text:
    return Text("#" * math.ceil(share * _BAR_WIDTH), "cyan")


def _pass_rates_table(rates: list[overview.PassRate]) -> Table:
    table = _table("Part", "Mean", "Full marks", "", figures=["Mean", "Full marks"])
    for rate in rates:
        mean = f"{rate.mean:.1f} / {wording.number(rate.max_score)}"
        full = f"{rate.full} of {rate.marked}"
        table.add_row(_text(rate.name), mean, full, _bar(rate.full / rate.marked))
    return table


def _students_table(summaries: Sequence[Summary]) -> Table:
    table = _table("Submission", "Mark", "", figures=["Mark"])
    for each in summaries:
        mark = each.status if each.score is None else wording.number(each.score)
        table.add_row(_text(each.who), mark, _text(", ".join(each.remarks), "yellow"))
    return table


def _bands_table(assignment: overview.Overview) -> Table:
    bands = assignment.bands()
    tallest = max(1, *(band.students for band in bands))
    table = _table("Mark", "Students", "", figures=["Mark", "Students"])
    for band in reversed(bands):
        table.add_row(band.label, str(band.students), _bar(band.students / tallest))
    return table
