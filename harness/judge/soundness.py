"""Refuses a spec whose own reference fails it, since that would take marks from right programs."""

from harness.errors import MachineError, UsageError
from harness.judge.adapting import functions_in
from harness.judge.attempts import attempt
from harness.judge.checks import Check
from harness.judge.spec import Spec, describe_fault
from harness.judge.subject import Conditions, reference_of
from harness.judge.suite import checks_of
from harness.judge.table_checks import check_of
from harness.judge.tables import Table


def require_sound(spec: Spec, conditions: Conditions) -> None:
    """Runs every check on the reference, and raises UsageError at the first that fails."""
    reference = reference_of(spec, conditions)
    marked = (it for it in checks_of(spec, conditions.seed) if it.item in spec.rubric.marks)
    for check in marked:
        for case in check.cases:
            try:
                failure = attempt(reference, check, case).failure
            except (MachineError, UsageError):
                raise
            except Exception as error:
                raise UsageError(describe_fault(error, spec.loaded.folder)) from None
            if failure:
                problem = f"{spec.file}: the reference fails {check.id}. {failure.message}"
                if failure.expected is not None:
                    problem += f"\n  Expected:      {failure.expected}"
                    problem += f"\n  The reference: {failure.actual}"
                raise UsageError(problem + _about_unwatched(spec, check))


def _about_unwatched(spec: Spec, check: Check) -> str:
    """Advice on each function that a check names, and the rubric does not watch.

    No call to such a function is recorded, so a check that looks for one cannot pass.
    """
    mentioned = getattr(getattr(check.function, "__code__", None), "co_consts", ())
    unwatched = functions_in(spec.reference).keys() - spec.spellings.keys()
    return "".join(
        f"\n  Calls to {name} are not recorded. To see them, list it under watch."
        for name in sorted(unwatched.intersection(mentioned))
    )


def is_sound_table(spec: Spec, table: Table, conditions: Conditions) -> bool:
    """Whether a rubric with this table would be accepted."""
    try:
        check = check_of(spec, table)
        return not attempt(reference_of(spec, conditions), check, check.cases[0]).trouble
    except UsageError:
        return False
