"""Reads a pasted sample from start to finish: its runs, its wording, and the proof of that.

The assignment's `sample_reader` says how to make the reference play each run.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from harness.errors import UsageError
from harness.judge.extending import has_own_reference
from harness.judge.failure import Failure
from harness.judge.soundness import require_sound
from harness.judge.spec import Spec, describe_fault, read_source
from harness.judge.subject import Conditions
from harness.judge.suite import module_of
from harness.sample import pasted
from harness.sample.fitting import Fit, best_fit
from harness.sample.keys import with_keys
from harness.sample.lines import SampleLine, SampleRun, is_prose


@dataclass(frozen=True)
class SampleReading:
    """The runs found in a sample, the wording learnt from them, and the lines left out."""

    runs: list[SampleRun]
    fit: Fit
    free: list[SampleLine]  # at places where the assignment allows any words
    documents_own: Sequence[SampleLine] = ()  # page numbers, headers and headings


def read(spec: Spec, file: Path, conditions: Conditions) -> SampleReading:
    """Reads a sample. If lines beside page breaks do not fit, it tries again without them."""
    if not spec.rubric.sample_reader:
        raise UsageError(
            f"{spec.title} cannot take its wording from a sample: its rubric has no sample_reader. "
            + ("Write [wording] by hand." if spec.wording else "It has no [wording] at all.")
        )
    read_source(spec.loaded, "sample_reader", spec.rubric.sample_reader)
    if has_own_reference(spec.loaded):
        require_sound(spec, conditions)
    known = [line for text in spec.wording.values() for line in text.split("\n") if line.strip()]
    lines, documents_own = pasted.read(file, known)
    reading = _reading(spec, file, lines, known, conditions)
    headers = {it.shape for it in reading.fit.unplaced if it.may_be_a_header}
    if taken := [it for it in lines if it.may_be_a_header and it.shape in headers]:
        with suppress(UsageError):
            again = _reading(spec, file, [it for it in lines if it not in taken], known, conditions)
            if again.fit.is_proved:
                reading, documents_own = again, documents_own + taken
    return replace(reading, documents_own=sorted(documents_own, key=lambda it: it.number))


def _reading(
    spec: Spec, file: Path, lines: list[SampleLine], known: list[str], conditions: Conditions
) -> SampleReading:
    try:
        reader = module_of(spec, str(spec.rubric.sample_reader))
        clues, typed = reader.CLUES, with_keys(lines, reader.KEYS, known)
        runs = _dedented(_trimmed(list(reader.runs(typed)), typed))
    except Failure as failure:
        raise UsageError(f"{file}: {failure.message}") from None
    except Exception as error:
        raise UsageError(describe_fault(error, spec.loaded.folder)) from None
    if not runs:
        raise UsageError(
            f"{file} shows no run of {spec.title}, with its prompts and what was typed at them."
        )
    used = {it.number for run in runs for it in run.lines} | _joined_on(lines, runs)
    free = [it for it in lines if it.number not in used]
    return SampleReading(runs, best_fit(spec, runs, clues, conditions), free)


def _joined_on(lines: list[SampleLine], runs: Sequence[SampleRun]) -> set[int]:
    """The numbers of the lines that have become the end of the one before."""
    starts, numbers, rest = {it.number: it for run in runs for it in run.lines}, set[int](), ""
    for line in lines:
        if line.number in starts:
            rest = starts[line.number].shown
        elif rest.startswith(line.shown):
            numbers.add(line.number)
        rest = rest.removeprefix(line.shown).lstrip()
    return numbers


def _trimmed(runs: list[SampleRun], lines: list[SampleLine]) -> list[SampleRun]:
    """Each without what follows it in the document: the next run's banner, a heading, or prose."""
    banner = [it.shape for it in takewhile(lambda it: not it.key, lines)]
    trimmed = []
    for run in runs:
        last = max((at for at, it in enumerate(run.lines, 1) if it.key), default=0)
        tail = list(
            takewhile(lambda it: not (it.follows_heading or is_prose(it)), run.lines[last:])
        )
        is_followed = len(tail) == len(run.lines) - last and run.lines[-1].number < lines[-1].number
        for shape in reversed(banner) if is_followed else ():
            if not tail or tail[-1].shape != shape:
                break
            tail.pop()
        trimmed.append(replace(run, lines=[*run.lines[:last], *tail]))
    return trimmed


def _dedented(runs: list[SampleRun]) -> list[SampleRun]:
    """Without the margin that all of their lines share."""
    margin = min(
        (len(it.text) - len(it.text.lstrip()) for run in runs for it in run.lines), default=0
    )
    return [
        replace(run, lines=[replace(it, text=it.text[margin:]) for it in run.lines]) for run in runs
    ]
