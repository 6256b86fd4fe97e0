"""Saying plainly why a run did not finish."""

from harness.judge.checks import Failure
from harness.results import Place
from harness.runner.observation import Ending, Run

_REASONS = {
    "exited": "ended the whole program, where it should have returned",
    "endless": "never finished: a loop goes round for ever",
    "flooded": "never stopped printing",
    "timed out": "was still running at the time limit",
    "died": "was ended by the system",
    "garbled": "interfered with the grader's connection to it",
    "stopped": "asked for more input than it should need",
}


class BadEnding(Failure):
    def __init__(self, run: Run, ending: Ending | None = None) -> None:
        # What was skipped at the top level is the likeliest cause of what came after.
        ending = ending or (run.slips[0] if run.slips else run.ending)
        self.place: Place | None = ending.place
        self.is_top_level_crash = ending.kind == "crashed" and not (run.label or ending.within)
        error, _, detail = ending.detail.partition(": ")
        if error == "SyntaxError":
            reason = f"cannot run, because of a syntax error: {detail}"
        elif error == "RecursionError":
            reason = "never finished: a function calls itself without end"
        elif ending.kind == "crashed":
            reason = f"crashed with {ending.detail}"
        else:
            reason = _REASONS[ending.kind] + (f" ({ending.detail})" if ending.detail else "")
        super().__init__(
            f"{run.label or 'The program'} {reason.rstrip('.')}.",
            seen=run,
            cause=f"{ending.kind} {error} {ending.place}",
            within=ending.within,
        )
