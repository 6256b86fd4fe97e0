"""Shows one result, or one replayed check."""

from collections.abc import Iterator

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from harness import phrases
from harness.report import arithmetic, conformance, mend, next_step
from harness.report.deductions import Deduction, deductions_of
from harness.report.difference import Side, first_difference
from harness.report.replay_command import how_to_replay, replay_command
from harness.report.summary import Summary
from harness.report.terminal.parts import (
    labelled,
    shortened,
    show_heading,
    show_list,
    styled,
    table_of,
)
from harness.report.transcript import as_text, is_stand_ins, screen_lines
from harness.results import CheckResult, Chunk, Difference, Explanation, Result, RunFacts

_MOST_IN_FULL = 5
_SIDE_BY_SIDE_WIDTH = 76
_CHUNK_STYLES = {"stand-in": "dim", "typed": "bold cyan", "stderr": "red", "remark": "italic dim"}
_MEND_STYLES = {"place": "dim", "removed": "red", "added": "green"}


def show_result(console: Console, result: Result, facts: RunFacts) -> None:
    summary = Summary.of(result)
    console.print()
    console.print(styled(f"{summary.title}: {summary.who}", "bold"))
    if notice := next_step.notice(result, is_class=facts.is_class):
        console.print(styled(str(notice), "yellow"))
    if deductions := deductions_of(result):
        _show_deductions(console, result, deductions, facts)
    show_list(console, "Requirements not met", _unmet(result, deductions))
    if rows := arithmetic.rows(result, deductions):
        console.print()
        console.print(_marks_table(rows))
    elif result.score is not None:
        console.print(styled(f"Mark: {phrases.out_of(result.score, result.max_score)}"))
    item_notes = [f"{item.name}: {note}" for item in result.items for note in item.notes]
    notes = [
        phrases.still_to_mark(result),
        phrases.lateness(result),
        *next_step.notes(result),
        *item_notes,
    ]
    show_list(console, "Changed by a tutor", phrases.changes_by_tutors(result))
    show_list(console, "Your tutor's comments", map(phrases.comment_made, result.comments))
    show_list(console, "Notes", filter(None, notes))
    show_list(console, *next_step.review(result, is_class=facts.is_class))


def show_replay(console: Console, check: CheckResult, shown: Explanation) -> None:
    verdict = ("Passed", "bold green") if check.passed else ("Failed", "bold red")
    console.print(Text.assemble(verdict, ": ", styled(check.title, "bold")))
    console.print(styled(shown.message))
    if check.given_working:
        carried = f"Right, {phrases.given_working(check.given_working)}."
        console.print(
            styled(carried if check.passed else phrases.fails_even_so(check.given_working))
        )
    place = [("Where", phrases.where(shown.place))] if shown.place else []
    rows = [(label, styled(value)) for label, value in [*place, *phrases.set_up(shown)]]
    if rows := rows + _comparison(shown):
        console.print()
        console.print(labelled(rows))
    for block in _mend_and_differences(shown):
        console.print()
        console.print(block)
    if shown.transcript or shown.reference:
        console.print()
        console.print(_transcripts(shown, console.width))


def _indented(content: RenderableType) -> Padding:
    return Padding(content, (0, 0, 0, 3), expand=False)


def _marks_table(rows: list[arithmetic.Row]) -> Table:
    table = table_of("Part", "Mark", "Working", "Requirements", figures=["Mark"])
    for row in rows:
        verdict = Text()
        if item := row.item:
            style = "green" if item.score >= item.max_score else "yellow" if item.score else "red"
            verdict = styled(conformance.verdict(item), style)
        cells = styled(row.label), row.figure, styled(row.working), verdict
        table.add_row(*cells, style="bold" if row is rows[-1] else "")
    return table


def _unmet(result: Result, deductions: list[Deduction]) -> Iterator[str]:
    """A line for each item, state and cause. Those that are met are counted beside the marks."""
    for item in result.items:
        groups: dict[str, list[str]] = {}
        for check, state, cause in conformance.states(item, deductions):
            if not check.passed:
                why = f"{state} ({cause.label})" if cause else state
                groups.setdefault(why, []).append(check.title.removesuffix("."))
        for why, titles in groups.items():
            yield f"{item.name}, {why}: {'; '.join(shortened(titles))}"


def _show_deductions(
    console: Console, result: Result, deductions: list[Deduction], facts: RunFacts
) -> None:
    show_heading(console, arithmetic.heading(result))
    console.print(styled(arithmetic.whole_sum(result, deductions)))
    for each in deductions:
        console.print()
        console.print(labelled([(each.label, styled(each.shown.message, "bold"))]))
        console.print(_indented(Group(*_details(each))))
        if each.check:
            command = replay_command(facts, result.id, each.check.id)
            # Left for the terminal to wrap, so that it can be copied whole.
            console.print(styled(f"   {command}", "dim"), soft_wrap=True)
    if any(each.check for each in deductions):
        console.print()
        console.print(styled(f"Each command shows its finding in full. {how_to_replay(facts)}"))


def _details(deduction: Deduction) -> Iterator[RenderableType]:
    shown, in_full = deduction.shown, deduction.number <= _MOST_IN_FULL
    rows = [
        ("Requirement", deduction.unsaid_requirement),
        ("Cost", " ".join([f"{deduction.charge}.", *deduction.why_this_cost])),
        ("Where", "; ".join(shortened(list(map(phrases.where, deduction.places))))),
        *(phrases.set_up(shown) if in_full else []),
    ]
    advice = [("What to do", deduction.advice)] if deduction.advice else []
    advice += [("Hint", f"{hint.title.rstrip('.')}. {hint.text}") for hint in deduction.hints]
    repeats_message = all((side or "") in shown.message for side in (shown.expected, shown.actual))
    yield labelled(
        [
            *((label, styled(value)) for label, value in rows if value),
            *(_comparison(shown) if in_full and not repeats_message else []),
            *((label, styled(value, "cyan")) for label, value in advice),
        ]
    )
    if in_full:
        yield from _mend_and_differences(shown)


def _mend_and_differences(shown: Explanation) -> Iterator[RenderableType]:
    if shown.mend:
        lines = (
            styled(it.text, _MEND_STYLES.get(it.kind, "")) for it in mend.mend_lines(shown.mend)
        )
        yield Group(styled(f"{mend.CAPTION}:"), *lines)
    if shown.differences:
        yield _differences_table(shown.differences)


def _differences_table(rows: list[Difference]) -> Table:
    table = table_of("Expected", "Yours", "Difference")
    for row in rows:
        kind = f"{row.kind}, line {row.place.line}" if row.place else row.kind
        sides = (styled(side or phrases.NOTHING) for side in (row.expected, row.actual))
        table.add_row(*sides, styled(f"{kind}\n{phrases.context_of(row)}".strip(), "dim"))
    return table


def _comparison(shown: Explanation) -> list[tuple[str, Text]]:
    if shown.expected is None or shown.actual is None:
        return []
    difference = first_difference(shown.expected, shown.actual)
    rows = [("Expected", _marked(difference.expected)), ("Yours", _marked(difference.actual))]
    return [*rows, ("", styled(difference.sentence))] if difference.sentence else rows


def _marked(side: Side) -> Text:
    if not any(side):
        return styled(phrases.NOTHING, "italic")
    return Text.assemble(styled(side.before), styled(side.differing, "reverse"), styled(side.after))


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
        table.add_column(styled(title), ratio=1, overflow="fold")
    table.add_row(*sides.values())
    return table


def _screen(chunks: list[Chunk]) -> Text:
    lines = [
        Text.assemble(
            f"{phrases.STAND_IN_MARK} " * is_stand_ins(line),
            *(styled(as_text(part), _CHUNK_STYLES.get(part.kind, "")) for part in line),
        )
        for line in screen_lines(chunks)
    ]
    return Text("\n").join(lines) if lines else styled(phrases.NOTHING, "italic")
