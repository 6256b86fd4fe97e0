"""Tells the student how this machine differed from theirs, where that cost nothing."""

import sys
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from harness.intake.filenames import module_name
from harness.intake.program import Code
from harness.intake.trees import imported_modules
from harness.judge.machine import reference_code
from harness.judge.subject import Subject
from harness.runner.interpreter import Interpreter


def machine_notes(
    code: Code, files: Collection[str], subject: Subject, usual: Interpreter
) -> Iterator[str]:
    python = subject.conditions.sandbox.interpreter
    if python != usual:
        yield (
            f"It was run with another Python, {python.version}, which has what it needs. "
            f"The usual one here is {usual.version}."
        )
    for module in subject.obstacles.absent:
        yield f"The program imports {module}, which is not on this machine. That cost nothing."
    yield from _shadowed_modules(code, files, subject)


def _shadowed_modules(code: Code, files: Collection[str], subject: Subject) -> Iterator[str]:
    """A note on each file that is named as a standard module that the program imports."""
    importers = [*code.files, *reference_code(subject.spec).modules.values()]
    standard = sys.stdlib_module_names & {it for file in importers for it in imported_modules(file)}
    folder = PurePosixPath(code.main.name).parent
    for name in files:
        module = module_name(name)
        if module in standard and name == str(folder / f"{module}.py"):
            used = "Your file" if module in code.modules else "The standard module"
            yield (
                f"{name} hides Python's standard module {module}, so give it another name. "
                f"{used} was imported here, and that cost nothing."
            )
