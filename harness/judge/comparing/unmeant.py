"""Refuses a comparison in which what the reference did can hardly be what students are to do."""

import re
from collections.abc import Collection

from harness.judge.comparing.runs import shows_facts, status_of
from harness.judge.comparing.screens import Leniency
from harness.judge.comparing.setup import Setup, statements_in
from harness.judge.endings import BadEnding
from harness.judge.failure import SpecError
from harness.judge.spec import Spec
from harness.runner.observation import Raised, Run

_WRONG_CALL = re.compile(r"(positional|keyword|takes no) argument")


def require_meant(
    spec: Spec, setup: Setup, model: Run, compare: Collection[str] | None, leniency: Leniency
) -> None:
    """`compare` is as the author gave it, if they did. Raises SpecError."""
    if setup.code is not None:
        _require_statements_meant(spec, model, statements_in(setup.code))
        return
    _require_ending_meant(spec, model, may_crash="status" in (compare or ()))
    if {*(compare or ())} == {"files"} and not (
        model.files or setup.files or setup.args or spec.data
    ):
        raise SpecError("the reference writes no file here, so nothing would be compared.")
    is_searched = leniency.only and "output" in (compare or ["output"]) and model.output.strip()
    if is_searched and not (shows_facts(model, leniency) or leniency.frees_refusals):
        raise SpecError(
            "only: no pattern finds anything in what the reference shows here. "
            'If a program is to give no answer, and say why, add extra_lines = "messages".'
        )


def _require_ending_meant(spec: Spec, model: Run, may_crash: bool) -> None:
    status, place, error = status_of(model), model.ending.place, model.ending.error
    problem = BadEnding(model, subject="the reference").message.removesuffix(".")
    problem += f", at its line {place.line}." if place else "."
    if status == "runaway":
        raise SpecError(problem)
    line = spec.reference.split("\n")[place.line - 1] if place else ""
    if status == "crash" and not (may_crash or re.search(r"\b(raise|assert)\b", line)):
        if error and error.is_a("FileNotFoundError"):
            problem += " List what it reads under files."
        raise SpecError(f'{problem} If a crash is meant, put "status" under compare.')


def _require_statements_meant(spec: Spec, model: Run, statements: list[str]) -> None:
    for statement, outcome in zip(statements, model.outcomes, strict=False):
        if outcome.error and _is_the_authors_mistake(spec, outcome.error, statement):
            loading = "".join(
                f" As it loaded, it raised {it.detail}." for it in model.skipped_in_loading
            )
            raise SpecError(f"with the reference, {statement} raises {outcome.error}.{loading}")
    if len(model.outcomes) < len(statements):
        subject = f"with the reference, {statements[len(model.outcomes)]}"
        advice = " Give what is typed under keys." * (model.ending.kind == "stopped")
        raise SpecError(BadEnding(model, subject=subject).message + advice)


def _is_the_authors_mistake(spec: Spec, error: Raised, statement: str) -> bool:
    if error.name == "AttributeError":
        missing = re.search(r"has no attribute '([^_']\w*)'", error.message)
        is_read = missing and not re.search(rf"\.{missing[1]}\s*=[^=]", statement)
        return bool(missing and is_read and missing[1] not in spec.reference_words)
    if error.name == "AssertionError":
        return statement.startswith("assert")
    is_wrong_call = error.name == "TypeError" and _WRONG_CALL.search(error.message)
    return bool(is_wrong_call) or error.is_a("NameError", "ImportError")
