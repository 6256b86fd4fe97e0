"""Holds or remarks on a program for the form that it came in: a wrapper, Python 2 or a merge."""

from collections.abc import Iterator

from harness.intake import python2, wrappers
from harness.intake.program import Code
from harness.intake.submission import Contents, Wrapper
from harness.intake.wrappers.formats import Format
from harness.judge.mends import conflicts
from harness.judge.spec import Spec
from harness.judge.suite import is_priced
from harness.judge.unmarked import SET_THE_MARK, unmarked
from harness.results import Result


def held(submission: str, spec: Spec, code: Code, contents: Contents) -> Result | None:
    """The result of a program whose mark would say more about its form than about its logic."""
    for file in code.files:
        if found := python2.sign_of(file):
            reason = (
                f"{file.name} is written in Python 2 ({found[0]} at line {found[1]}), and is run "
                "with Python 3. Convert it and grade again."
            )
            return unmarked(submission, spec, reason, "python 2", SET_THE_MARK)
    # Only a priced assignment is mended.
    for conflict in () if is_priced(spec) else _conflicts(code):
        reason = f"{conflict} Keep one version of those lines, and grade again."
        return unmarked(submission, spec, reason, "merge conflict")
    defined = {spec.spellings.get(name) for name in code.functions}
    for name, kind in _inexact(code, contents):
        if 2 * len(defined & spec.functions.keys()) < len(spec.functions):
            reason = (
                f"{name} is {kind} with only a part of the program in it. Ask for the .py file."
            )
            return unmarked(submission, spec, reason, "no program")
    return None


def notes(code: Code, contents: Contents) -> Iterator[str]:
    """A note on each file that the program was taken out of."""
    for file in (it for it in code.files if it.name in contents.wrappers):
        name, kind = contents.wrappers[file.name]
        if kind is Format.NOTEBOOK:
            done = "its code cells were run as one program"
        else:
            done = "it was read as Python" if kind is Format.TEXT else "its code was taken out"
        shown = "" if name == file.name else f", and is shown as {file.name}"
        yield f"{name} is {kind}; {done}{shown}."


def review(result: Result, code: Code, contents: Contents) -> Iterator[str]:
    """Review entries for a merge conflict, and for marks lost by code from a document."""
    for conflict in _conflicts(code):
        yield f"{conflict} Of its two versions, the better was marked."
    if result.score != result.max_score:
        for name, kind in _inexact(code, contents):
            yield f"{name} is {kind}. Check that taking the code out of it cost no marks."


def _inexact(code: Code, contents: Contents) -> list[Wrapper]:
    """The program's wrappers from which code cannot be taken out for certain."""
    used = (contents.wrappers.get(file.name) for file in code.files)
    return [wrapper for wrapper in used if wrapper and wrapper.kind in wrappers.INEXACT]


def _conflicts(code: Code) -> Iterator[str]:
    for file in code.files:
        if file.broken and (line := conflicts.first_line(file.text)):
            yield f"{file.name} has the markers of a merge conflict at line {line}."
