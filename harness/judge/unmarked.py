"""Results with no mark: work that is held for a person, and work that is not there."""

from collections.abc import Sequence

from harness import phrases
from harness.errors import Hold
from harness.intake.submission import Contents, describe
from harness.judge.spec import Spec
from harness.results import UNKNOWN, Result

SET_THE_MARK = "Or a person can set the mark."
_MOST_UNOPENED = 5


def unmarked(
    submission: str, spec: Spec | None, reason: str, hold: Hold | None, staff_step: str = ""
) -> Result:
    """A result with no mark: held, or with no `hold`, missing. Only staff see `staff_step`."""
    if spec:
        result = Result.without_a_mark(submission, spec.name, spec.title, spec.max_score, hold)
    else:
        result = Result.without_a_mark(submission, UNKNOWN, "Assignment not recognised", 0.0, hold)
    result.review = [f"{reason} {staff_step}".rstrip()]
    result.staff_steps = [staff_step] if staff_step else []
    return result


def several_programs(submission: str, spec: Spec, files: Sequence[str]) -> Result:
    names = ", ".join(sorted(files))
    reason = f"Several files could be the program: {names}."
    result = unmarked(submission, spec, reason, "several programs", "A person has to choose one.")
    result.candidates = sorted(files)
    return result


def nothing_found(
    submission: str, contents: Contents, specs: Sequence[Spec], has_python: bool
) -> Result:
    """The result where there is no program. It is missing only if nothing at all was sent."""
    names = [*contents.files, *contents.others]
    unopened = [describe(name, kind) for name, kind in contents.formats.items()][:_MOST_UNOPENED]
    spec = specs[0] if len(specs) == 1 else None
    if has_python:
        titles = " or ".join(spec.title for spec in specs)
        reason = f"No file defines the functions of {titles}. Say which is meant with --assignment."
        result = unmarked(submission, None, reason, "not recognised")
        result.review += unopened
    elif names or contents.review:
        only = f", only {phrases.first_few(names)}" if names else ""
        step = "It has to be handed in as a .py file."
        reason = " ".join([f"There is no Python program{only}.", *unopened, step])
        result = unmarked(submission, spec, reason, "no program", SET_THE_MARK)
    else:
        result = unmarked(submission, spec, "Nothing was handed in.", None)
    result.review += [doubt for doubt in contents.review if doubt not in unopened]
    return result
