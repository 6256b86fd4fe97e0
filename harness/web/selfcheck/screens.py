"""A played run as lines to show, and the first line in which two of them differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from harness.judge.comparing.screens import Leniency
from harness.judge.explain import set_aside
from harness.judge.playing import trouble_in
from harness.judge.subject import Subject
from harness.judge.transcribing import shortened, transcript
from harness.report.difference import FirstDifference, first_difference
from harness.report.transcript import Line, screen_lines
from harness.results import Chunk
from harness.runner.child.orders import Statement, Step
from harness.runner.observation import Run
from harness.runner.values import same
from harness.text import spaced

_MOST_LINES = 2000
_MOST_FILES = 5


@dataclass(frozen=True)
class Screen:
    """One side of a game, as far as it has got."""

    run: Run
    lines: list[Line]

    @property
    def waits(self) -> bool:
        return self.run.ending.kind == "stopped"

    @property
    def has_prompt(self) -> bool:
        """Whether it waits at the end of its last line, and not on a new one."""
        return self.waits and bool(self.run.prompts[-1].shown.rpartition("\n")[2])

    @property
    def stand_ins(self) -> list[str]:
        return sorted(self.run.stood_in)

    @property
    def shown(self) -> range:
        return range(len(self.lines))[-_MOST_LINES:]


class DifferingLine(NamedTuple):
    model: int | None  # a position among its lines; None where it has no more
    yours: int | None
    words: FirstDifference


def screen_of(subject: Subject, run: Run, steps: Sequence[Step] = ()) -> Screen:
    """The screen of a run.

    A call or a statement is shown as at Python's prompt, and what it gave as a remark.
    """
    chunks = [] if subject.is_reference else list(set_aside(subject, run))
    if statements := [it.code for it in steps if isinstance(it, Statement)]:
        chunks += _session(run, statements)
    else:
        chunks += [_code(run.label)] * bool(run.label) + transcript(run, whole=True)
    if run.ending.kind != "stopped":
        chunks += (Chunk("remark", shortened(it)) for it in _ending(subject, run, bool(statements)))
        chunks += _files_written(run)
    return Screen(run, screen_lines(chunks))


def differing(model: Screen, yours: Screen, leniency: Leniency) -> DifferingLine | None:
    """The first line in which the two screens differ.

    What the assignment leaves free, such as spacing, is passed over.
    """
    pairs = zip_longest(
        _compared(model, leniency), _compared(yours, leniency), fillvalue=(None, "")
    )
    for (model_at, expected), (yours_at, actual) in pairs:
        if not leniency.fits(expected, actual) or None in (model_at, yours_at):
            return DifferingLine(model_at, yours_at, first_difference(expected, actual))
    return None


def _compared(screen: Screen, leniency: Leniency) -> Iterator[tuple[int, str]]:
    """The lines that count in a comparison, each with its position."""
    for position, line in enumerate(screen.lines):
        is_open = screen.has_prompt and position == len(screen.lines) - 1
        if leniency.free_prompts and (is_open or any(it.kind == "typed" for it in line)):
            continue
        text = "".join(f" {it.text}" if it.kind == "typed" else it.text for it in line)
        if leniency.exact:
            yield position, text
        elif text.strip():
            yield position, spaced(text)


def _code(code: str) -> Chunk:
    return Chunk("output", ">>> " + shortened(code).replace("\n", "\n... ") + "\n")


def _session(run: Run, statements: list[str]) -> Iterator[Chunk]:
    """The statements of an example, each followed by what it printed and gave."""
    start = 0
    for code, outcome in zip(statements, [*run.outcomes, None], strict=False):
        yield _code(code)
        events = run.events[start : outcome.end if outcome else None]
        yield from transcript(replace(run, events=events, calls=[], skipped=[]), whole=True)
        if outcome and outcome.error:  # its message is not compared, so it would only mislead
            yield Chunk("remark", f"raises {outcome.error.name}")
        elif outcome and outcome.value is not None:
            yield Chunk("remark", shortened(f"gives {outcome.value!r}"))
        start = outcome.end if outcome else start


def _ending(subject: Subject, run: Run, is_session: bool) -> Iterator[str]:
    if trouble := trouble_in(run, with_place=not subject.is_reference):
        yield trouble
    elif run.label and run.ended_well and not is_session:
        call = run.call
        yield f"returns {call.returned!r}"
        for number, (before, after) in enumerate(zip(call.args, call.args_after, strict=True), 1):
            if not same(before, after):
                yield f"argument {number} is now {after!r}"
        for name, value in sorted(call.after.items()):
            if not same(value, call.before.get(name)):
                yield f"{name} is now {value!r}"
    elif not (is_session and run.ended_well):
        status = run.ending.status
        yield f"the program ends{f' with status {status}' if status else ''}"


def _files_written(run: Run) -> Iterator[Chunk]:
    for name, data in list(run.files.items())[:_MOST_FILES]:
        yield Chunk("remark", shortened(f"{name} {'is removed' if data is None else 'is written'}"))
        if isinstance(data, bytes) and data:
            yield Chunk("output", shortened(data.decode(errors="replace").rstrip("\n")) + "\n")
