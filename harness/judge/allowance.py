"""The time that one program may take: a budget for each run, and a total for all of them.

The budget never shrinks. All that passes from one run to the next is which lines have been
confirmed not to end, so that each costs its full budget only once.
"""

from harness.errors import RefusedError
from harness.runner.child.events import Line, Overrun
from harness.runner.observation import Run
from harness.runner.scenario import Budget
from harness.runner.watchdog import TOO_SLOW


class Allowance:
    def __init__(self, budget: Budget, seconds: float) -> None:
        self._budget = budget
        self._seconds_left = seconds
        self._confirmed: dict[Line, Overrun] = {}
        self._slow_to_hang: set[str] = set()

    @property
    def slow_to_hang(self) -> frozenset[str]:
        """Functions whose hangs are slow to spot, so that their callers start with a stand-in."""
        return frozenset(self._slow_to_hang)

    def budget(self, presumes: bool) -> Budget:
        """The next run's budget. With `presumes`, a confirmed line gets only the quick one."""
        self.require_time_left()
        return self._budget._replace(confirmed=tuple(self._confirmed.items()) if presumes else ())

    def charge(self, run: Run, seconds: float) -> None:
        self._confirmed.update(run.confirmed)
        error = run.ending.error
        if run.ending.kind == "timed out" or (error and error.is_a("MemoryError")):
            self._slow_to_hang.update(run.ending.within)
        self._seconds_left -= seconds
        self.require_time_left()

    def require_time_left(self) -> None:
        """Past the total the program is held, so that being slow never decides a mark."""
        if self._seconds_left < 0:
            raise RefusedError(TOO_SLOW, "too slow")
