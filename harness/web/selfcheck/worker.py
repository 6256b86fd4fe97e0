"""Does one job in a worker process. What goes wrong there is told to the teacher alone."""

import sys

from harness.errors import MachineError, RefusedError
from harness.judge.spec import describe_fault
from harness.runner.faults import MachineFault
from harness.text import printable
from harness.web.selfcheck import checking, playing
from harness.web.selfcheck.assignment import Assignment
from harness.web.selfcheck.messages import Answer, CheckJob, Job, UnusableError


def do(assignment: Assignment, job: Job, spare_core: int | None = None) -> Answer | None:
    """The job's answer, or None if it failed through no fault of the student's."""
    try:
        if isinstance(job, CheckJob):
            return checking.check(assignment, job, spare_core)
        return playing.play(assignment, job)
    except UnusableError as error:
        return error
    except (Exception, MachineFault) as error:
        if isinstance(error, RefusedError) and not isinstance(error, MachineError):
            return UnusableError(str(error))
        # Its message may quote the checks or the reference.
        fault = describe_fault(error, assignment.spec.loaded.folder)
        print(f"Warning: a request failed. {printable(fault)}", file=sys.stderr, flush=True)
        return None
