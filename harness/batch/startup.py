"""Finds what a command needs before it runs anything: the submissions, specs and sandbox."""

import hashlib
import os
import shlex
import sys
from collections.abc import Sequence
from functools import cache, partial
from itertools import starmap
from pathlib import Path, PurePosixPath
from typing import Literal

from harness.errors import RefusedError, UsageError
from harness.intake.discover import Reading, discover
from harness.intake.filenames import is_code
from harness.intake.program import defined_names
from harness.judge import spec as specs
from harness.judge.grading import assignment_of, recognise
from harness.judge.picking import is_named_so
from harness.judge.rubric import BUILT_IN
from harness.judge.soundness import require_sound
from harness.judge.spec import Spec
from harness.judge.subject import Conditions, reference_of
from harness.judge.suite import checks_of
from harness.runner.interpreter import Interpreter
from harness.runner.sandbox import Containment, Sandbox

PACKAGE = Path(__file__).resolve().parents[1]


def read(
    path: Path, assignment: str | None, force: Literal["one", "class"] | None = None
) -> tuple[Reading, list[Spec]]:
    """The submissions, and the assignments that they answer."""
    known = [specs.named(assignment)] if assignment else specs.built_in()
    reading = discover(path, partial(assignment_of, known), force)
    if assignment and not force and _is_a_class_of_scripts(reading, known[0]):
        reading = discover(path, lambda name, _: is_code(name), force)
    return reading, known if assignment else _answered(reading, known)


def _is_a_class_of_scripts(reading: Reading, spec: Spec) -> bool:
    """Files side by side, where nothing in the assignment could pick one student's from them."""
    if reading.is_class or spec.functions or spec.classes or not spec.rubric.run:
        return False
    names = [entry.name for entry in reading.submissions[0].entries if is_code(entry.name)]
    is_flat = len({PurePosixPath(name).parent for name in names}) == 1
    return len(names) > 1 and is_flat and not any(is_named_so(spec, name) for name in names)


def _answered(reading: Reading, known: list[Spec]) -> list[Spec]:
    """Where all that is recognised is one assignment, the rest are taken to be tries at it too."""
    recognised: set[Spec | None] = {None}
    hinted: set[Spec | None] = set()
    for submission in reading.submissions:
        try:
            files = submission.read().files
        except RefusedError:
            continue
        for names in starmap(defined_names, files.items()):
            recognised.add(recognise(known, names))
            # For work just begun: one name of several words is hardly there by chance.
            hinted.add(recognise(known, {name for name in names if "_" in name}, least=1))
        if len(recognised) > len(known):
            break
    return [it for it in known if it in recognised] or [it for it in known if it in hinted] or known


def conditions_for(
    answered: Sequence[Spec], seed: int, python: str | None, private: Sequence[Path] = ()
) -> Conditions:
    if abs(seed) >= 2**53:
        raise UsageError("The seed is too long. Give a whole number of at most 15 digits.")
    unreadable = [*private, BUILT_IN, *(path for spec in answered for path in spec.paths)]
    return Conditions(Sandbox.best(Interpreter.find(python), unreadable), seed)


def probe(spec: Spec, conditions: Conditions) -> Containment:
    """Find out what holds here by starting the reference, which is needed anyway."""
    try:
        return reference_of(spec, conditions).containment()
    except (RefusedError, OSError) as error:
        python = conditions.sandbox.interpreter.executable
        raise UsageError(f"Programs cannot be run with {python} here. {error}") from None


def require_working(spec: Spec, conditions: Conditions) -> None:
    """The project's own tests hold the built-in ones to this, so a self-check need not wait."""
    checks_of(spec, conditions.seed)
    if not spec.file.is_relative_to(BUILT_IN):
        require_sound(spec, conditions)


def how_to_name(spec: Spec) -> str:
    """A built-in assignment is stored by name, so that results outlive an installation."""
    return spec.name if spec.file.is_relative_to(BUILT_IN) else str(spec.file)


def command() -> str:
    script = sys.argv[0]
    return f"python {shlex.quote(script)}" if script.endswith("grade.py") else "fairdeal"


@cache
def own_fingerprint() -> str:
    digest = hashlib.sha256()
    for folder, _, names in sorted(os.walk(PACKAGE)):  # several times as quick as pathlib
        for name in sorted(it for it in names if it.endswith((".py", ".html", ".css"))):
            with open(os.path.join(folder, name), "rb", buffering=0) as file:
                digest.update(file.read())
    return digest.hexdigest()
