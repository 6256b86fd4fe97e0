"""Feedback as plain text. Nothing here needs a fixed-width font, and nothing is for staff only."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from textwrap import indent

from harness import phrases
from harness.report import arithmetic, conformance, mend, next_step
from harness.report.deductions import Deduction, cause_of, deductions_of
from harness.report.difference import first_difference
from harness.report.transcript import as_text, is_stand_ins, screen_lines
from harness.results import CheckResult, Chunk, Difference, Explanation, Hint, ItemResult, Result
from harness.text import printable


def result_text(result: Result, selfcheck: str = "") -> str:
    """A student's whole feedback. `selfcheck` is the address of the self-check page, if any."""
    body = body_text(result, partial(_how_to_replay, selfcheck))
    return _joined(["\n".join(_heading(result)), body]) + "\n"


def body_text(
    result: Result, last_line: Callable[[Deduction], str] = lambda _: "", *, with_marks: bool = True
) -> str:
    """A student's feedback without its heading. `last_line` ends each finding."""
    deductions = deductions_of(result)
    findings = [
        f"{it.label} {deduction_text(it, with_cost=with_marks)}\n{last_line(it)}".removesuffix("\n")
        for it in deductions
    ]
    whole_sum = arithmetic.whole_sum(result, deductions) if deductions and with_marks else ""
    blocks = [
        _section(arithmetic.heading(result), [_joined([whole_sum, *findings])]),
        *(_section(f"A tutor's edit of {name}", _diff(it)) for name, it in result.edits.items()),
        _section("Your tutor's comments", map(phrases.comment_made, result.comments)),
        _section("Marks", map(_row, arithmetic.rows(result, deductions))),
        _section("Requirements", [_requirements(result, deductions)]),
        _section("Notes", next_step.notes(result)),
    ]
    return _joined(blocks)


def item_text(result: Result, item: ItemResult) -> str:
    """The findings that cost one item. One that cost several is given in full under the first."""
    blocks = []
    for each in deductions_of(result):
        if item.name in each.costs:
            first = next(iter(each.costs))
            brief = f"{each.shown.message}\nCost: {each.charge}. See {first}."
            blocks.append(deduction_text(each) if first == item.name else brief)
    return _joined(blocks)


def deduction_text(deduction: Deduction, *, with_cost: bool = True) -> str:
    explained = _explanation(deduction, with_cost=with_cost)
    return _joined([*explained, _advice(deduction.hints, deduction.notes)])


def explain_check(item: ItemResult, check: CheckResult, result: Result) -> str:
    """Why one check failed, with the cost and the advice of the finding that accounts for it."""
    if check.passed:
        given = f", {phrases.given_working(check.given_working)}" if check.given_working else ""
        return printable(f"Passed{given}.")
    cause = cause_of(check, deductions_of(result))
    if cause is None:
        return printable(f"{'Not met' if check.shown else 'Not shown'}: {check.title}")
    lead = "This fails for the same reason as" if check.shown else "This was not shown, because of"
    if cause.check and cause.check.hidden and not check.hidden:
        return f"{lead} a check that is hidden for now."
    is_own = check.id in (cause.id, cause.check_id)
    title = cause.check.title if cause.check else cause.shown.message
    return _joined(
        [
            "" if is_own else f'{lead} "{title}":',
            *_explanation(cause),
            _advice([] if result.priced else item.hints, item.notes),
        ]
    )


def _diff(hunks: str) -> Iterator[str]:
    return (f"  {line.text}".rstrip() for line in mend.mend_lines(hunks))


def _joined(blocks: Iterable[str]) -> str:
    """The blocks that are not empty, as paragraphs that are safe for a terminal."""
    return printable("\n\n".join(filter(None, blocks)))


def _section(title: str, entries: Iterable[str]) -> str:
    body = "\n".join(filter(None, entries))
    return f"== {title} ==\n{body}" if body else ""


def _heading(result: Result) -> Iterator[str]:
    name = phrases.who(result.id, result.shown_name)
    yield f"{result.title or result.assignment}: feedback for {name}"
    if result.score is not None:
        yield f"Mark: {phrases.out_of(result.score, result.max_score)}"
    if notice := next_step.notice(result):
        yield str(notice)
    if still_to_mark := phrases.still_to_mark(result):
        yield still_to_mark
    if changes := phrases.changes_by_tutors(result):
        yield f"Changed by a tutor ({phrases.automatic_mark(result.automatic_score)}):"
        yield from (f"- {change}" for change in changes)
    if late := phrases.lateness(result):
        yield late


def _how_to_replay(selfcheck: str, deduction: Deduction) -> str:
    if link := deduction.link(selfcheck):
        return f"Play this beside the model answer: {link}"
    return f"(A tutor can run it again: check {deduction.check.id})" if deduction.check else ""


def _row(row: arithmetic.Row) -> str:
    return f"{row.label}: {row.figure}{f' [{row.working}]' if row.working else ''}"


def _requirements(result: Result, deductions: list[Deduction]) -> str:
    blocks = ["\n".join(_item_requirements(item, deductions)) for item in result.items]
    return _joined([*blocks, conformance.NOT_SHOWN * conformance.any_not_shown(result.items)])


def _item_requirements(item: ItemResult, deductions: list[Deduction]) -> Iterator[str]:
    yield f"{item.name}: {conformance.verdict(item)}"
    met: dict[tuple[str, ...], list[str]] = {}
    for check, state, cause in conformance.states(item, deductions):
        if check.passed:
            met.setdefault(tuple(check.given_working), []).append(check.title.removesuffix("."))
        else:
            yield f"- {state.capitalize()}{f' ({cause.label})' if cause else ''}: {check.title}"
    for helped, titles in sorted(met.items()):
        given = f", {phrases.given_working(helped)}" if helped else ""
        yield f"- Met{given}: {'; '.join(titles)}"
    yield from (f"Note: {note}" for note in conformance.unsaid_notes(item, deductions))


def _advice(hints: list[Hint], notes: list[str]) -> str:
    return "\n".join([*map(_hint, hints), *(f"Note: {note}" for note in notes)])


def _hint(hint: Hint) -> str:
    place = f" ({phrases.where(hint.place)})" if hint.place else ""
    return f"Hint: {hint.title}{place}\n{hint.text}"


def _explanation(deduction: Deduction, *, with_cost: bool = True) -> Iterator[str]:
    shown, charge = deduction.shown, _charge(deduction) if with_cost else ()
    yield "\n".join([shown.message, *charge, *_particulars(deduction)])
    if shown.mend:
        yield "\n".join([f"{mend.CAPTION}:", *_diff(shown.mend)])
    if shown.differences:
        yield "\n".join(map(_difference, shown.differences))
        return
    if shown.transcript:
        yield _transcript(phrases.your_program(shown), shown.transcript)
    if shown.reference:
        yield _transcript("The model answer", shown.reference)


def _charge(deduction: Deduction) -> Iterator[str]:
    if deduction.unsaid_requirement:
        yield f"Requirement: {deduction.unsaid_requirement}"
    yield " ".join([f"Cost: {deduction.charge}.", *deduction.why_this_cost])


def _particulars(deduction: Deduction) -> Iterator[str]:
    if deduction.places:
        yield f"Where: {phrases.places(deduction.places)}"
    yield from _example(deduction.shown)
    if deduction.check and deduction.check.given_working:
        yield phrases.fails_even_so(deduction.check.given_working)
    if deduction.advice:
        yield f"What to do: {deduction.advice}"


def _example(shown: Explanation) -> Iterator[str]:
    for label, value in phrases.set_up(shown):
        yield _labelled(label, value)
    if shown.expected is not None and shown.actual is not None:
        yield _labelled("Expected", shown.expected or phrases.NOTHING)
        yield _labelled("Yours", shown.actual or phrases.NOTHING)
        if sentence := first_difference(shown.expected, shown.actual).sentence:
            yield sentence


def _difference(row: Difference) -> str:
    """One line, since columns would not line up in every font."""
    expected, actual = (f'"{it}"' if it else phrases.NOTHING for it in (row.expected, row.actual))
    place = f" ({phrases.where(row.place)})" if row.place else ""
    line = f"- {row.kind.capitalize()}{place}: expected {expected}, yours {actual}"
    return phrases.one_line(". ".join(filter(None, (line, phrases.context_of(row)))))


def _labelled(label: str, value: str) -> str:
    return f"{label}:\n{indent(value, '    ')}" if "\n" in value else f"{label}: {value}"


def _transcript(title: str, chunks: list[Chunk]) -> str:
    typed = " (typing is shown <like this>)" if any(c.kind == "typed" for c in chunks) else ""
    lines = (
        f"  {phrases.STAND_IN_MARK if is_stand_ins(it) else '|'} {''.join(map(as_text, it))}"
        for it in screen_lines(chunks)
    )
    return "\n".join([f"{title}{typed}:", *map(str.rstrip, lines)])
