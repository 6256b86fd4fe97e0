"""Reports for a terminal. All text goes in as `Text`, so none of it is read as markup."""

import math
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from harness.report import arithmetic, conformance, mend, next_step, overview, phrases
from harness.report.deductions import Deduction, deductions_of
from harness.report.difference import Side, first_difference
from harness.report.replay_command import how_to_replay, replay_command
from harness.report.summary import Summary
from harness.report.transcript import as_text, is_stand_ins, screen_lines
from harness.results import CheckResult, Chunk, Difference, Explanation, Result, RunFacts
from harness.text import printable

_MOST_STUDENTS = 30
_MOST_LISTED = 8
_MOST_MISTAKES = 3
_MOST_IN_FULL = 5
_BAR_WIDTH = 20
_SIDE_BY_SIDE_WIDTH = 76
_CHUNK_STYLES = {"stand-in": "dim", "typed": "bold cyan", "stderr": "red", "remark": "italic dim"}
_MEND_STYLES = {"place": "dim", "removed": "red", "added": "green"}


def show_result(console: Console, result: Result, facts: RunFacts) -> None:
    summary = Summary.of(result)
    console.print()
    console.print(_text(f"{summary.title}: {summary.who}", "bold"))
    if notice := next_step.notice(result, is_class=facts.is_class):
        console.print(_text(str(notice), "yellow"))
    if deductions := deductions_of(result):
        _show_deductions(console, result, deductions, facts)
    _show_list(console, "Requirements not met", _unmet(result, deductions))
    if rows := arithmetic.rows(result, deductions):
        console.print()
        console.print(_marks_table(rows))
    elif result.score is not None:
        console.print(_text(f"Mark: {phrases.out_of(result.score, result.max_score)}"))
    item_notes = [f"{item.name}: {note}" for item in result.items for note in item.notes]
    notes = [
        phrases.still_to_mark(result),
        phrases.lateness(result),
        *next_step.notes(result),
        *item_notes,
    ]
    _show_list(console, "Changed by a tutor", phrases.changes_by_tutors(result))
    _show_list(console, "Your tutor's comments", map(phrases.comment_made, result.comments))
    _show_list(console, "Notes", filter(None, notes))
    _show_list(console, *next_step.review(result, is_class=facts.is_class))


def show_class(console: Console, summaries: Sequence[Summary], facts: RunFacts) -> None:
    for assignment in overview.overviews(summaries):
        _show_assignment(console, assignment, facts)
    queue = overview.review_queue(summaries)
    reasons = [f"{each.who}: {' '.join(each.review) or 'held'}" for each in queue]
    _show_list(console, f"For a person to review ({len(queue)})", _shortened(reasons))
    if facts.roster:
        _show_heading(console, "Roster", overview.roster_counts(facts.roster))
    if facts.similar is not None:
        pairs = phrases.count(len(facts.similar), "pair")
        pairs += "".join(f", and {len(it.submissions)} nearly the same," for it in facts.identical)
        _show_heading(console, "Similar code", f"{pairs} on the class page (leads, not findings)")


def show_replay(console: Console, check: CheckResult, shown: Explanation) -> None:
    verdict = ("Passed", "bold green") if check.passed else ("Failed", "bold red")
    console.print(Text.assemble(verdict, ": ", _text(check.title, "bold")))
    console.print(_text(shown.message))
    if check.given_working:
        carried = f"Right, {phrases.given_working(check.given_working)}."
        console.print(
            _text(carried if check.passed else phrases.fails_even_so(check.given_working))
        )
    place = [("Where", phrases.where(shown.place))] if shown.place else []
    rows = [(label, _text(value)) for label, value in [*place, *phrases.set_up(shown)]]
    if rows := rows + _comparison(shown):
        console.print()
        console.print(_labelled(rows))
    for block in _mend_and_differences(shown):
        console.print()
        console.print(block)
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


def _marks_table(rows: list[arithmetic.Row]) -> Table:
    table = _table("Part", "Mark", "Working", "Requirements", figures=["Mark"])
    for row in rows:
        verdict = Text()
        if item := row.item:
            style = "green" if item.score >= item.max_score else "yellow" if item.score else "red"
            verdict = _text(conformance.verdict(item), style)
        cells = _text(row.label), row.figure, _text(row.working), verdict
        table.add_row(*cells, style="bold" if row is rows[-1] else "")
    return table


def _unmet(result: Result, deductions: list[Deduction]) -> Iterator[str]:
    """A line for each item, state and cause. Those that are met are counted beside the marks."""
    for item in result.items:
        groups: dict[str, list[str]] = {}
        for check, state, cause in conformance.standings(item, deductions):
            if not check.passed:
                why = f"{state} ({cause.label})" if cause else state
                groups.setdefault(why, []).append(check.title.removesuffix("."))
        for why, titles in groups.items():
            yield f"{item.name}, {why}: {'; '.join(_shortened(titles))}"


def _show_deductions(
    console: Console, result: Result, deductions: list[Deduction], facts: RunFacts
) -> None:
    _show_heading(console, arithmetic.heading(result))
    console.print(_text(arithmetic.whole_sum(result, deductions)))
    for each in deductions:
        console.print()
        console.print(_labelled([(each.label, _text(each.shown.message, "bold"))]))
        console.print(_indented(Group(*_details(each))))
        if each.check:
            command = replay_command(facts, result.id, each.check.id)
            # Left for the terminal to wrap, so that it can be copied whole.
            console.print(_text(f"   {command}", "dim"), soft_wrap=True)
    if any(each.check for each in deductions):
        console.print()
        console.print(_text(f"Each command shows its finding in full. {how_to_replay(facts)}"))


def _details(deduction: Deduction) -> Iterator[RenderableType]:
    shown, in_full = deduction.shown, deduction.number <= _MOST_IN_FULL
    rows = [
        ("Requirement", deduction.unsaid_requirement),
        ("Cost", " ".join([f"{deduction.charge}.", *deduction.why_this_cost])),
        ("Where", "; ".join(_shortened(list(map(phrases.where, deduction.places))))),
        *(phrases.set_up(shown) if in_full else []),
    ]
    advice = [("What to do", deduction.advice)] if deduction.advice else []
    advice += [("Hint", f"{hint.title.rstrip('.')}. {hint.text}") for hint in deduction.hints]
    repeats_message = all((side or "") in shown.message for side in (shown.expected, shown.actual))
    yield _labelled(
        [
            *((label, _text(value)) for label, value in rows if value),
            *(_comparison(shown) if in_full and not repeats_message else []),
            *((label, _text(value, "cyan")) for label, value in advice),
        ]
    )
    if in_full:
        yield from _mend_and_differences(shown)


def _mend_and_differences(shown: Explanation) -> Iterator[RenderableType]:
    if shown.mend:
        lines = (
            _text(it.text, _MEND_STYLES.get(it.kind, "")) for it in mend.mend_lines(shown.mend)
        )
        yield Group(_text(f"{mend.CAPTION}:"), *lines)
    if shown.differences:
        yield _differences_table(shown.differences)


def _differences_table(rows: list[Difference]) -> Table:
    table = _table("Expected", "Yours", "Difference")
    for row in rows:
        kind = f"{row.kind}, line {row.place.line}" if row.place else row.kind
        sides = (_text(side or phrases.NOTHING) for side in (row.expected, row.actual))
        table.add_row(*sides, _text(kind, "dim"))
    return table


def _comparison(shown: Explanation) -> list[tuple[str, Text]]:
    if shown.expected is None or shown.actual is None:
        return []
    difference = first_difference(shown.expected, shown.actual)
    rows = [("Expected", _marked(difference.expected)), ("Yours", _marked(difference.actual))]
    return [*rows, ("", _text(difference.sentence))] if difference.sentence else rows


def _marked(side: Side) -> Text:
    if not any(side):
        return _text(phrases.NOTHING, "italic")
    return Text.assemble(_text(side.before), _text(side.differing, "reverse"), _text(side.after))


def _transcripts(shown: Explanation, width: int) -> RenderableType:
    sides = {phrases.your_program(shown): _screen(shown.transcript)}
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
            f"{phrases.STAND_IN_MARK} " * is_stand_ins(line),
            *(_text(as_text(part), _CHUNK_STYLES.get(part.kind, "")) for part in line),
        )
        for line in screen_lines(chunks)
    ]
    return Text("\n").join(lines) if lines else _text(phrases.NOTHING, "italic")


def _show_assignment(console: Console, assignment: overview.Overview, facts: RunFacts) -> None:
    counts = overview.submission_counts(assignment.summaries, facts.roster)
    _show_heading(console, assignment.title, counts)
    if assignment.scores:
        console.print(_text(assignment.averages))
    if rates := assignment.pass_rates():
        console.print()
        console.print(_pass_rates_table(rates))
    console.print()
    few = len(assignment.summaries) <= _MOST_STUDENTS
    console.print(_students_table(assignment.summaries) if few else _bands_table(assignment))
    commonest = assignment.mistakes()[:_MOST_MISTAKES]
    _show_list(
        console,
        assignment.mistakes_heading,
        (
            f"{each.title}: {phrases.count(len(each.students), assignment.noun)}"
            for each in commonest
        ),
    )
    notes = [f"{name}: {note}" for name, note in assignment.item_notes()]
    _show_list(console, "Notes", _shortened(notes))


def _bar(share: float) -> Text:
    return Text("#" * math.ceil(share * _BAR_WIDTH), "cyan")


def _pass_rates_table(rates: list[overview.PassRate]) -> Table:
    table = _table("Part", "Mean", "Full marks", "", figures=["Mean", "Full marks"])
    for rate in rates:
        mean = f"{rate.mean:.1f} / {phrases.number(rate.max_score)}"
        full = f"{rate.full} of {rate.marked}"
        table.add_row(_text(rate.name), mean, full, _bar(rate.full / rate.marked))
    return table


def _students_table(summaries: Sequence[Summary]) -> Table:
    table = _table("Student", "Mark", "", figures=["Mark"])
    for each in summaries:
        mark = each.outcome if each.score is None else phrases.number(each.score)
        table.add_row(_text(each.who), mark, _text(", ".join(each.remarks), "yellow"))
    return table


def _bands_table(assignment: overview.Overview) -> Table:
    bands = assignment.bands()
    tallest = max(1, *(band.students for band in bands))
    counted = f"{assignment.noun.capitalize()}s"
    table = _table("Mark", counted, "", figures=["Mark", counted])
    for band in reversed(bands):
        table.add_row(band.label, str(band.students), _bar(band.students / tallest))
    return table
