"""Picks the Python to run a program with, where the usual one lacks something that it needs.

The choice follows from the source and the machine alone, so a replay makes the same one.
"""

import sys
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from harness.intake.program import REFERENCE_FILE, Code
from harness.intake.source import parse
from harness.judge.mends.edits import with_texts
from harness.judge.spec import Spec
from harness.judge.subject import Conditions
from harness.runner.imports import packages_in_use
from harness.runner.interpreter import Interpreter
from harness.runner.newer_library import Newer, newer_library
from harness.runner.newer_syntax import newer_syntax
from harness.runner.other_pythons import other_pythons
from harness.runner.sandbox import Sandbox


class _Shortfall(NamedTuple):
    """What keeps a Python from running a program, the gravest first."""

    syntax: int
    does_not_parse: bool  # a slip, unless the syntax is newer than any that is known here
    library: int
    packages: int


def suited(spec: Spec, code: Code, conditions: Conditions) -> tuple[Code, Conditions]:
    """The program as read by the Python that can do most for it, and the conditions for that."""
    ours = conditions.sandbox.interpreter
    if ours.was_named or not any(least := _shortfall(spec, code, ours)):
        return code, conditions
    best = code, conditions
    for other in other_pythons(ours):
        if not all(map(other.has, packages_in_use(reference_code(spec), ()))):
            continue
        theirs = _reread(code, other) if other.minor > ours.minor else code
        shortfall = _shortfall(spec, theirs, other)
        if shortfall < least and (sandbox := _sandbox(conditions.sandbox, other)):
            best, least = (theirs, replace(conditions, sandbox=sandbox)), shortfall
        # The rest are older, so they can help only with a package.
        if not least.packages:
            break
    return best


def _shortfall(spec: Spec, code: Code, python: Interpreter) -> _Shortfall:
    return _Shortfall(
        len(syntax_beyond(code, python)),
        any(file.broken for file in code.files),
        len(library_beyond(code, python)),
        sum(not python.has(it) for it in packages_in_use(code, spec.provided)),
    )


def _reread(code: Code, python: Interpreter) -> Code:
    """A file that parses is left alone, since a later Python reads it in the same way."""
    return with_texts(code, {it.name: it.text for it in code.files if it.broken}, python.parser)


@cache
def _sandbox(usual: Sandbox, python: Interpreter) -> Sandbox | None:
    """None if that Python cannot be contained as well as the usual one."""
    sandbox = Sandbox.best(python, usual.private)
    is_as_good = sandbox.landlock > usual.landlock or (
        (sandbox.landlock, sandbox.as_nobody) == (usual.landlock, usual.as_nobody)
    )
    return sandbox if is_as_good else None


def syntax_beyond(code: Code, python: Interpreter) -> list[Newer]:
    """What the program writes that this Python is too old to parse."""
    found = []
    for file in (it for it in code.files if it.broken):
        found += [it._replace(what=f"{it.what} of {file.name}") for it in newer_syntax(file.text)]
        if python.minor < sys.version_info.minor:  # then our own parser is the proof
            ours = parse(file.name, file.text.encode()).broken
            lines = sorted({it.line for it in file.broken} - {it.line for it in ours})
            for line in lines[: max(0, len(file.broken) - len(ours))]:
                what = f"the syntax on line {line} of {file.name}"
                found.append(Newer(sys.version_info.minor, what))
    return [it for it in found if it.minor > python.minor]


def library_beyond(code: Code, python: Interpreter) -> list[Newer]:
    return [it for file in code.files for it in newer_library(file) if it.minor > python.minor]


@cache
def reference_code(spec: Spec) -> Code:
    """The reference, with the course's modules."""
    given = {name: parse(f"{name}.py", text.encode()) for name, text in spec.provided.items()}
    return Code(parse(REFERENCE_FILE, spec.reference.encode()), given)
