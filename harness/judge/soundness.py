"""Refuses a spec whose own reference fails it, since that would take marks from right programs."""

from harness.errors import MachineError, UsageError
from harness.judge.attempts import attempt
from harness.judge.spec import Spec, describe_fault
from harness.judge.subject import Conditions, reference_of
from harness.judge.suite import checks_of


def require_sound(spec: Spec, conditions: Conditions) -> None:
    reference = reference_of(spec, conditions)
    for check in checks_of(spec, conditions.seed):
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
                raise UsageError(problem)
