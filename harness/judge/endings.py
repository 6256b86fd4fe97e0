"""Turns a run that did not finish into a Failure that says plainly why."""

from harness.judge.failure import Failure
from harness.results import Place
from harness.runner.observation import Ending, Run

_REASONS = {
    "exited": "ended the whole program, where it should have returned",
    "endless": "never finished: a loop goes round for ever",
    "flooded": "never stopped printing",
    "timed out": "was still running at the time limit",
    "died": "brought Python itself down",
    "garbled": "interfered with the grader's connection to it",
    "stopped": "asked for more input than it should need",
}
_ADVICE = {
    "UnboundLocalError": "The variable has no value yet when this line runs. Give it one earlier "
    "in the function, or pass it in.",
    "NameError": "Python does not know that name when this line runs. Check its spelling, and "
    "that it is set or imported first.",
    "TypeError": "A value on this line is not of the kind that is needed there, as when a number "
    "is joined to text. Print each value's type to find it.",
    "AttributeError": "What stands before the dot does not have what comes after it. Check the "
    "spelling, and print the value to see what it is.",
}


class BadEnding(Failure):
    """A run crashed, hung or ended too soon."""

    def __init__(self, run: Run, ending: Ending | None = None, subject: str = "") -> None:
        """`subject` starts the message, in place of the run's label."""
        # What was skipped at the top level is the likeliest cause of what came after.
        self.ending = ending = ending or (run.skipped[0] if run.skipped else run.ending)
        self.place: Place | None = ending.place
        self.is_top_level_crash = ending.kind == "crashed" and not (run.label or ending.within)
        reason = _reason(ending).rstrip(".")
        super().__init__(
            f"{subject or run.label or 'The program'} {reason}{'.' * (reason[-1] not in '?!')}",
            seen=run,
            cause=f"{ending.kind} {ending.error.name if ending.error else ''} {ending.place}",
            within=ending.within,
        )

    @property
    def advice(self) -> str:
        """For an error that is more likely a slip of the line than a misreading of the rules."""
        error = self.ending.error
        kinds = error.classes if error and not error.stand_in else ()
        return next((_ADVICE[it] for it in kinds if it in _ADVICE), "")


def _reason(ending: Ending) -> str:
    error = ending.error
    if error is None:
        return _REASONS.get(ending.kind, "crashed") + f" ({ending.detail})" * bool(ending.detail)
    if error.stand_in:
        return f"did not catch the {error.name} that a working {error.stand_in} raises here"
    if error.name == "SyntaxError":
        return f"cannot run, because of a syntax error: {error.message[:300]}"
    if error.is_a("RecursionError"):
        return "never finished: a function calls itself without end"
    return f"crashed with {error}"
