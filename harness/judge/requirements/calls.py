"""The requirement that one function calls another, seen while it runs."""

from collections.abc import Callable, Iterable

from harness.judge.checks import Checks, check, check_id
from harness.judge.failure import Failure, Undecided
from harness.judge.program import Program
from harness.runner.observation import Run

_NAME = "calls {}"


def call_id(function: str, callee: str) -> str:
    return check_id(function, _NAME.format(callee))


def must_call(
    function: str,
    callee: str,
    runs: Callable[[Program], Iterable[Run]],
    *,
    costs: float = 2,
    needs: Checks | str | Iterable[Checks | str] = (),
) -> Checks:
    """`runs` gives runs of the function. In one of them at least, it has to make the call."""

    def calls(program: Program) -> None:
        seen = list(runs(program))
        made = (call for run in seen for it in run.calls_to(function) for call in it.calls)
        if any(call.name == callee for call in made):
            return
        missing = None if program.defines(callee) else callee
        shown = next((run for run in seen if run.ended_well), None)
        if missing or shown is None:
            raise Undecided(f"It did not get as far as calling {callee}.", because=missing)
        raise Failure(f"{shown.label or function} did not call {callee}.", seen=shown)

    calls.__doc__ = f"Calls {callee}\nThe assignment asks for this call. Use it in place of a copy."
    return check(function, name=_NAME.format(callee), costs=costs, needs=needs)(calls)
