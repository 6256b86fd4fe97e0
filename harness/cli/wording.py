"""The wording command: the table on stdout or in a file, and an account of it on stderr."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import tomlkit

from harness import phrases
from harness.batch import startup
from harness.errors import MachineError, UsageError
from harness.files import write_whole
from harness.judge import spec as specs
from harness.judge.rubric import BUILT_IN
from harness.judge.spec import Spec
from harness.runner.faults import MachineFault
from harness.sample import reading as samples
from harness.sample.fitting import Fit
from harness.sample.lines import SampleLine
from harness.sample.reading import SampleReading
from harness.text import printable
from harness.text_files import read_text, read_toml

_MOST_LISTED = 12  # of the lines that were rightly left out


def write_wording(assignment: str, sample: Path, out: Path | None) -> int:
    spec = specs.named(assignment)
    variant = _variant(spec, out)
    try:
        reading = samples.read(spec, sample, startup.conditions_for([spec], 0, None))
    except MachineFault as fault:
        raise MachineError(str(fault)) from None
    variant["wording"] = _table(spec, reading.fit, variant.get("wording", {}))
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        write_whole(out, tomlkit.dumps(variant).encode())
    else:
        sys.stdout.buffer.write(tomlkit.dumps(variant).encode())
        sys.stdout.flush()
    for paragraph in (*_account(reading), *[f"Wrote {out}."] * bool(out)):
        print(printable(paragraph), file=sys.stderr)
    return 0 if reading.fit.is_proved else 1


def _variant(spec: Spec, out: Path | None) -> tomlkit.TOMLDocument:
    """The document to put the wording in: the variant at `out`, or else a new one."""
    if out and out.suffix.lower() != ".toml":
        raise UsageError(f"--out: {out} should end in .toml.")
    if out and out.exists() and read_text(out).strip():
        if "extends" not in read_toml(out):
            raise UsageError(f"--out: {out} is there already, and is not a variant. Name another.")
        return tomlkit.parse(read_text(out))
    variant = tomlkit.document()
    is_beside = out and not spec.file.is_relative_to(BUILT_IN)
    base = os.path.relpath(spec.file, out.resolve().parent) if out and is_beside else None
    variant["extends"] = base or startup.how_to_name(spec)
    return variant


def _table(spec: Spec, fit: Fit, earlier: dict[str, object]) -> dict[str, object]:
    """The [wording] table.

    What an earlier sample has confirmed stays so, if this one does not show it.
    """
    rubric = spec.rubric
    is_open = [
        it for it in fit.unseen if not rubric.wording.get("confirmed") or it in rubric.free_messages
    ]
    head = {"confirmed": fit.is_proved, "free": [*is_open, *fit.inconsistent]}
    return head | {name: it for name, it in earlier.items() if name not in head} | fit.wording


def _account(reading: SampleReading) -> Iterator[str]:
    """Paragraphs on what was learnt from the sample, and what the teacher should check."""
    fit, runs = reading.fit, reading.runs
    if reading.documents_own:
        yield _listed("Left out, as the document's own:", reading.documents_own, _MOST_LISTED)
    if reading.free:
        title = "Left out, since students may print anything there:"
        yield _listed(title, reading.free, _MOST_LISTED)
    for name, text in fit.wording.items():
        if (count := sum(bool(it.strip()) for it in text.split("\n"))) > 1:
            yield f"{name} has {count} lines. Check that they belong together."
    for name, figures in fit.figures.items():
        yield f"{name} always says {' and '.join(figures)}. Check that this is not meant to vary."
    if fit.unseen:
        yield f"The sample shows too little of {', '.join(fit.unseen)}."
    if fit.inconsistent:
        yield f"No one wording fits every use of {', '.join(fit.inconsistent)}."
    if fit.unseen or fit.inconsistent:
        yield "Students may word the messages under `free` in any way."
    if fit.unplaced:
        yield _listed("Could not place these lines:", fit.unplaced)
    if fit.missing:
        yield _listed("At these lines, the reference prints what the sample lacks:", fit.missing)
    lines = sum(len(run.lines) for run in runs)
    replayed = f"Replayed {phrases.count(len(runs), 'run')} on the reference with this wording"
    if fit.is_proved:
        yield f"{replayed}: all {lines} lines agree, blank lines and spacing aside."
    else:
        lacking = f", and it lacks {len(fit.missing)}" * bool(fit.missing)
        agreeing = lines - len(fit.unplaced)
        yield f"{replayed}: {agreeing} of the sample's {lines} lines agree{lacking}."
        yield "The wording is not confirmed. Correct the sample and try again, or edit the table."


def _listed(title: str, lines: Sequence[SampleLine], most: int | None = None) -> str:
    rows = [f"  line {it.number}: {it.shown}" for it in lines[:most]]
    return "\n".join(
        [title, *rows, *[f"  and {len(lines) - len(rows)} more"] * (len(lines) > len(rows))]
    )
