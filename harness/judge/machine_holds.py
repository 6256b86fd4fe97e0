"""Says why a program that lost marks should be held instead: it needed what is not here."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.errors import Hold
from harness.intake.program import Code
from harness.intake.trees import bound_names, is_main_guard, opens_a_file
from harness.judge import packages
from harness.judge.machine import library_beyond, reference_code, syntax_beyond
from harness.judge.subject import Subject
from harness.judge.table_checks import example_ids
from harness.results import Finding
from harness.runner.imports import WINDOWS_ONLY, names_from, optional_nodes
from harness.runner.interpreter import Interpreter
from harness.runner.newer_library import ADDED, Newer


class Reason(NamedTuple):
    """Why a program is held, and what only staff can do about it."""

    hold: Hold
    text: str
    staff_step: str = ""


def before_running(code: Code, python: Interpreter) -> list[Reason]:
    """The reason to hold a program whose syntax is from a later Python, and is no slip."""
    return _later_python(syntax_beyond(code, python), python)


def after_losing_marks(code: Code, subject: Subject, findings: Sequence[Finding]) -> list[Reason]:
    """Each thing that the program needed, and that this machine lacks.

    `code` is the program as handed in, and `subject` may be a mended copy.
    """
    python = subject.conditions.sandbox.interpreter
    failed = " ".join(it.message for it in subject.obstacles.errors if it.is_a("AttributeError"))
    newer = [it for it in library_beyond(code, python) if _was_needed(it, subject, failed)]
    return [
        *_later_python(newer, python),
        *_modules(code, subject),
        *_graphics(subject),
        *_data_files(code, subject, findings),
        *_questions(subject),
    ]


def _was_needed(newer: Newer, subject: Subject, failed: str) -> bool:
    """Whether a run reached a newer feature. `failed` has the messages of its AttributeErrors."""
    if newer.method:
        return repr(newer.method) in failed
    return subject.obstacles.absent.get(newer.what, True)


def _later_python(needs: list[Newer], python: Interpreter) -> list[Reason]:
    if not needs:
        return []
    minor, what, _ = max(needs, key=lambda it: it.minor)
    advice = (
        f"--python gave {python.version}. Grade again with a later one, or without that option."
        if python.was_named
        else f"None was found here. Install one, as with `uv python install 3.{minor}`, or name it "
        "with --python. Then grade again."
    )
    text = f"The program needs Python 3.{minor} or later, for {what}."
    return [Reason("python", f"{text} {advice}")]


def _modules(code: Code, subject: Subject) -> Iterator[Reason]:
    """Each absent module that the program needed: a file not handed in, or else a package."""
    python, spec = subject.conditions.sandbox.interpreter, subject.spec
    missing = {*spec.functions} - {spec.spellings.get(it) for it in code.functions}
    for module, used in subject.obstacles.absent.items():
        given = {name for file in code.files for name in names_from(module, file.nodes)}
        has_the_work = not packages.is_known(module) and bool(
            missing and (missing == {*spec.functions} or "*" in given or missing & given)
        )
        if module in ADDED or not (used or has_the_work or _was_missed(module, code, subject)):
            continue
        folder = module.rpartition(".")[0]
        is_in_own_folder = any(it.startswith(f"{folder}.") for it in code.modules)
        if missing & given or is_in_own_folder or packages.seems_to_be_own(module):
            yield _not_handed_in(f"imports {module}", f"{module.replace('.', '/')}.py")
        elif WINDOWS_ONLY.fullmatch(module):
            text = f"The program needs {module}, which only Windows has."
            yield Reason("package", text, "A person has to try it there, and give the mark.")
        else:
            how = packages.how_to_get(module, python)
            yield Reason("package", f"The program needs {module}, {how}")


def _was_missed(module: str, code: Code, subject: Subject) -> bool:
    """Whether the program caught the ImportError, and then could not do without the module."""
    unset = {it.missing for it in subject.obstacles.errors if it.is_a("NameError")}
    for file in code.files:
        tried = list(optional_nodes(file))
        given = {*names_from(module, tried)}
        if given and unset and ("*" in given or unset & {*bound_names(tried)}):
            return True
    return False


def _graphics(subject: Subject) -> Iterator[Reason]:
    if any(it.is_a("TclError") for it in subject.obstacles.errors):
        text = "The program opens a window, and there is no screen here."
        yield Reason("question", text, "A person has to try it, and give the mark.")


def _data_files(code: Code, subject: Subject, findings: Sequence[Finding]) -> Iterator[Reason]:
    """A reason for each file that the program opens and that was not handed in.

    Where the assignment is about files, a wrong name is a mistake like any other.
    """
    reference = reference_code(subject.spec)
    if any(opens_a_file(it) for file in reference.files for it in file.nodes):
        return
    errors = subject.obstacles.errors_in_examples
    # What only the main guard opens is no loss to an example, unless it left a name unset.
    is_unset = any(it.is_a("NameError") for it in errors)
    if is_unset or not _are_all_examples(findings, subject) or _opens_a_file_on_import(code):
        errors = subject.obstacles.errors
    for error in (it for it in errors if it.is_a("FileNotFoundError")):
        name = error.missing.replace("\\", "/").rpartition("/")[2]
        if name and any(name in file.text for file in code.files):
            yield _not_handed_in(f"opens {name}", name)


def _are_all_examples(findings: Sequence[Finding], subject: Subject) -> bool:
    examples = example_ids(subject.spec)
    return bool(findings) and all(it.check in examples for it in findings)


def _opens_a_file_on_import(code: Code) -> bool:
    """Whether the top-level code outside `if __name__ == ...` may lead to opening a file."""
    body = [it for file in code.files for it in file.tree.body if not is_main_guard(it)]
    functions = {it.name: it for it in body if isinstance(it, ast.FunctionDef)}
    waiting = [it for it in body if not isinstance(it, ast.FunctionDef)]
    while waiting:
        for node in ast.walk(waiting.pop()):
            if opens_a_file(node):
                return True
            if (name := getattr(node, "id", None) or getattr(node, "attr", "")) in functions:
                waiting.append(functions.pop(name))
    return False


def _not_handed_in(act: str, file: str) -> Reason:
    text = f"The program {act}, but {file} was not handed in, or could not be read."
    return Reason("missing file", f"{text} Add it to the submission, and grade again.")


def _questions(subject: Subject) -> Iterator[Reason]:
    """A reason for each question of the program's own that took none of the answers tried."""
    for (place, line), key in subject.obstacles.unanswered.items():
        yield Reason(
            "question",
            f'The program asks a question of its own, "{line}" ({place.file}, line {place.line}), '
            f'and would not take "{key}" for an answer.',
            "A person has to try it with `fairdeal play --submission`, and give the mark with "
            "`fairdeal override`.",
        )
