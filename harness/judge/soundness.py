"""A spec whose own reference fails it would take marks from right programs, so it is refused."""

from harness.errors import UsageError
from harness.judge.carry import attempt
from harness.judge.spec import Spec, describe_fault
from harness.judge.subject import Conditions, reference_of


def require_sound(spec: Spec, conditions: Conditions) -> None:
    reference = reference_of(spec, conditions)
    for check in spec.checks(conditions.seed):
        for case in check.cases:
            try:
                failure = attempt(reference, check, case).failure
            except Exception as error:
                raise UsageError(describe_fault(error, spec.loaded.folder)) from None
            if failure:
                problem = f"{spec.file}: the reference fails {check.id}. {failure.message}"
                if failure.expected is not None:
                    problem += f"\n  Expected:      {failure.expected}"
                    problem += f"\n  The reference: {failure.actual}"
                raise UsageError(problem)
