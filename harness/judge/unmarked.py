"""Results with no mark: work that is held for a person, and work that is not there."""

from collections.abc import Sequence

from harness.errors import Hold
from harness.intake.submission import Contents
from harness.judge.spec import Spec
from harness.results import Result


def unmarked(submission: str, spec: Spec | None, reason: str, hold: Hold | None) -> Result:
    """With no `hold`, it is missing."""
    return Result(
        id=submission,
        assignment=spec.name if spec else "unknown",
        status="held" if hold else "missing",
        score=None,
        max_score=spec.max_score if spec else 0.0,
        items=[],
        flags=[],
        review=[reason],
        title=spec.title if spec else "Assignment not recognised",
        hold=hold,
    )


def several_programs(submission: str, spec: Spec, files: Sequence[str]) -> Result:
    names = ", ".join(sorted(files))
    reason = f"Several files could be the program: {names}. A person has to choose one."
    result = unmarked(submission, spec, reason, "several programs")
    result.candidates = sorted(files)
    return result


def nothing_found(
    submission: str, contents: Contents, specs: Sequence[Spec], has_python: bool
) -> Result:
    if has_python:
        titles = " or ".join(spec.title for spec in specs)
        reason = f"No file defines the functions of {titles}. Say which is meant with --assignment."
        return unmarked(submission, None, reason, "not recognised")
    names = [*contents.files, *contents.others]
    listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
    reason = f"There is no Python program, only {listed}." if names else "Nothing was handed in."
    result = unmarked(submission, specs[0] if len(specs) == 1 else None, reason, None)
    result.review += contents.review
    return result
