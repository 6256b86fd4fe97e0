"""Feedback as plain text. Nothing here needs a fixed-width font, and nothing is for staff only."""

from collections.abc import Iterable, Iterator
from textwrap import indent

from harness.report import wording
from harness.report.difference import first_difference
from harness.report.faults import Fault, faults_of
from harness.report.priorities import WORTH_FIXING_FIRST, priorities
from harness.report.transcript import as_text, is_stand_ins, screen_lines
from harness.results import CheckResult, Chunk, Explanation, Hint, ItemResult, Result
from harness.text import printable


def result_text(result: Result) -> str:
    """A student's whole feedback."""
    blocks = [
        "\n".join(_heading(result)),
        _section("Fix these first", _fix_first(result)),
        _section("Marks", _marks(result)),
        *map(_item_section, result.items),
        _section("Flagged lines", map(wording.flag_raised, result.flags)),
        _section("Notes", result.notes),
    ]
    return _joined(blocks) + "\n"


def explain_check(item: ItemResult, check: CheckResult) -> str:
    """Why one check failed, with the item's hints and notes."""
    if check.passed:
        carried = f", {wording.given_working(check.given_working)}" if check.given_working else ""
        return printable(f"Passed{carried}.")
    fault = next((each for each in faults_of(item) if check in each.checks), Fault(check, []))
    if fault.check == check:
        blocks = _explanation(fault)
    elif fault.check.hidden and not check.hidden:
        blocks = ["This fails for the same reason as a check that is hidden for now."]
    else:
        lead = f'This fails for the same reason as "{fault.check.title}":'
        blocks = [lead, *_explanation(fault)]
    return _joined([*blocks, *_advice(item)])


def _joined(blocks: Iterable[str]) -> str:
    return printable("\n\n".join(filter(None, blocks)))


def _section(title: str, entries: Iterable[str]) -> str:
    body = "\n".join(filter(None, entries))
    return f"== {title} ==\n{body}" if body else ""


def _heading(result: Result) -> Iterator[str]:
    student = result.student
    name = wording.who(result.id, student.name if student else "")
    yield f"{result.title or result.assignment}: feedback for {name}"
    if result.score is None:
        yield wording.no_mark(result)
    else:
        yield f"Mark: {wording.out_of(result.score, result.max_score)}"
    if result.overrides:
        yield f"Changed by a tutor ({wording.automatic_mark(result.automatic_score)}):"
        yield from (f"- {wording.override_made(change)}" for change in result.overrides)
    if student and student.late:
        yield wording.LATE


def _fix_first(result: Result) -> Iterator[str]:
    for rank, priority in enumerate(priorities(result)[:WORTH_FIXING_FIRST], 1):
        cost = wording.count(priority.lost, "mark")
        places = "; ".join(map(wording.where, priority.places))
        line = f"{rank}. {priority.subject}, {cost} lost: {priority.headline}"
        yield f"{line} ({places})" if places else line


def _marks(result: Result) -> Iterator[str]:
    if result.score is None:
        return
    for item in result.items:
        mark = wording.out_of(item.score, item.max_score)
        yield f"{item.name}: {mark} ({wording.verdict(item)})"
    for rule, lost in result.penalties.items():
        if lost:
            yield f"Penalty for {wording.construct(rule)}: -{wording.number(lost)}"


def _item_section(item: ItemResult) -> str:
    return _section(item.name, [item_text(item)])


def item_text(item: ItemResult) -> str:
    blocks = _advice(item)
    for position, fault in enumerate(faults_of(item), 1):
        first, *rest = _explanation(fault)
        blocks += [f"Problem {position} (check {fault.check.id}): {first}", *rest]
        if fault.others:
            others = wording.count(len(fault.others), "other check")
            blocks.append(f"{others} failed for the same reason.")
    return _joined(blocks)


def _advice(item: ItemResult) -> list[str]:
    return [*map(_hint, item.hints), *(f"Note: {note}" for note in item.notes)]


def _hint(hint: Hint) -> str:
    place = f" ({wording.where(hint.place)})" if hint.place else ""
    return f"Hint: {hint.title}{place}\n{hint.text}"


def _explanation(fault: Fault) -> list[str]:
    shown = fault.shown
    lines = [shown.message, *_particulars(shown)]
    if fault.check.given_working:
        lines.append(wording.fails_even_so(fault.check.given_working))
    blocks = ["\n".join(lines)]
    if shown.transcript:
        blocks.append(_transcript(wording.your_program(shown), shown.transcript))
    if shown.reference:
        blocks.append(_transcript("The model answer", shown.reference))
    return blocks


def _particulars(shown: Explanation) -> Iterator[str]:
    if shown.place:
        yield f"Where: {wording.where(shown.place)}"
    for label, value in wording.set_up(shown):
        yield _labelled(label, value)
    if shown.expected is not None and shown.actual is not None:
        yield _labelled("Expected", shown.expected or wording.NOTHING)
        yield _labelled("Yours", shown.actual or wording.NOTHING)
        if sentence := first_difference(shown.expected, shown.actual).sentence:
            yield sentence


def _labelled(label: str, value: str) -> str:
    return f"{label}:\n{indent(value, '    ')}" if "\n" in value else f"{label}: {value}"


def _transcript(title: str, chunks: list[Chunk]) -> str:
    typed = " (typing is shown <like this>)" if any(c.kind == "typed" for c in chunks) else ""
    lines = (
        f"  {wording.STAND_IN_MARK if is_stand_ins(it) else '|'} {''.join(map(as_text, it))}"
        for it in screen_lines(chunks)
    )
    return "\n".join([f"{title}{typed}:", *map(str.rstrip, lines)])
