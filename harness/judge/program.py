"""What a check is given: a program that it can run, call and read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from harness.judge.endings import BadEnding
from harness.judge.failure import Failure, Undecided
from harness.judge.source import Source
from harness.judge.subject import RunOptions, Subject, reference_of
from harness.runner import scenario as steps
from harness.runner.observation import Call, Run, State
from harness.runner.scenario import Keys, Reply, Scenario, Script
from harness.runner.values import same

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_After = Mapping[str, Callable[[Call], State | None]]
_Returns = Mapping[str, Sequence[Any]]


@dataclass
class Trail:
    """What an attempt at a check has rested on."""

    runs: list[Run] = field(default_factory=list)
    reference_runs: list[Run] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # the names given to `is_replaced`

    def lengths(self) -> tuple[int, ...]:
        return len(self.runs), len(self.reference_runs), len(self.asked)

    def since(self, lengths: tuple[int, ...]) -> "Trail":
        runs, theirs, asked = lengths
        return Trail(self.runs[runs:], self.reference_runs[theirs:], self.asked[asked:])

    def add(self, other: "Trail") -> None:
        self.runs += other.runs
        self.reference_runs += other.reference_runs
        self.asked += other.asked

    def meets(self, options: RunOptions) -> bool:
        is_strict = options.fresh or not options.presumes
        return not is_strict or all(map(options.are_met_by, self.runs + self.reference_runs))


class Program:
    """Every run starts afresh: nothing carries over from one to the next."""

    def __init__(
        self, subject: Subject, options: RunOptions | None = None, trail: Trail | None = None
    ) -> None:
        self._subject = subject
        self._options = options or RunOptions()
        self._trail = trail or Trail()

    def run(
        self,
        *,
        keys: Iterable[str] | Keys = (),
        returns: _Returns | None = None,
        after: _After | None = None,
        seed: int = 0,
        strict: bool = True,
    ) -> Run:
        """Run the whole program. The arguments are those of `call`."""
        scenario = Scenario(
            steps=[Script(skip_crashes=True)],
            first=Reply(returns=returns or {}),
            keys=_keys(keys),
            after=after or {},
            seed=seed,
        )
        return self._execute(scenario, strict)

    def call(
        self,
        function: str,
        *args: Any,
        keys: Iterable[str] | Keys = (),
        state: State | None = None,
        returns: _Returns | None = None,
        after: _After | None = None,
        bind: Mapping[str, int] | None = None,
        seed: int = 0,
        strict: bool = True,
    ) -> Run:
        """Load the program without playing its game, and call one function.

        keys: the lines to type, or a function that answers each prompt.
        state: top-level variables to set first, in place.
        returns: for a watched function, the results that its next calls give.
        after: for a watched function, what to do as it returns; that may give a new state.
        bind: top-level variables that are to be the arguments at these positions. A function with
            no parameters then gets its arguments that way alone.
        strict: whether to fail at once if the function does not return.
        """
        definition = self.source.function(function)
        passed = 0 if bind and definition and not definition.args.args else None
        step = steps.call(function, *args, for_a_student=not self._subject.is_reference)
        scenario = Scenario(
            steps=[step._replace(bind=dict(bind or {}), passed=passed)],
            label=f"{function}({', '.join(map(repr, args[:passed]))})",
            first=Reply(state=state or {}, returns=returns or {}),
            keys=_keys(keys),
            after=after or {},
            seed=seed,
        )
        run = self._execute(scenario, strict)
        if run.ended_well and not run.call.stood_in:
            self._subject.known.learn_from(run.call, bind if bind and passed == 0 else {})
        return run

    def each(self, function: str, calls: Sequence[tuple[Any, ...]]) -> Run:
        """Make thousands of calls in one process. `values` has what each returned, if it did."""
        step = steps.each(function, calls, for_a_student=not self._subject.is_reference)
        run = self._execute(Scenario(steps=[step], label=function), True)
        if len(run.values) != len(calls):
            raise Failure(f"{function} interfered with the grader's connection to it.")
        return run

    def expect(self, function: str, *args: Any, returns: Any, keys: Iterable[str] = ()) -> Run:
        """Call a function, and fail unless it returns this value. Floats may differ by rounding."""
        run = self.call(function, *args, keys=keys)
        if not same(run.returned, returns):
            raise Failure(
                f"{run.label} returned {run.returned!r}, expected {returns!r}.",
                expected=repr(returns),
                actual=repr(run.returned),
            )
        return run

    def require_end(
        self,
        run: Run,
        given: Mapping[str, str] | None = None,
        *,
        degree: str | None = None,
        skipped: bool = False,
    ) -> None:
        """Fail with the reason and the student's line, unless the run ended well.

        skipped: also fail if a top-level statement crashed and was skipped.
        """
        if not run.ended_well or (skipped and run.slips):
            failure = BadEnding(run)
            failure.given.update(given or {})
            failure.degree = degree
            raise failure

    def defines(self, function: str) -> bool:
        return self._subject.defines(function)

    def is_faulty(self, name: str) -> bool:
        """Whether it is missing, or has failed an earlier check."""
        return self._subject.findings.is_faulty(name)

    def breaks(self, requirement: str) -> bool:
        """Whether the earlier check with this id failed, or builds on one that did."""
        return self._subject.findings.is_unmet(requirement)

    def is_replaced(self, name: str) -> bool:
        """Whether this attempt at the check is to use a stand-in for it."""
        self._trail.asked.append(name)
        return name in self._options.stand_ins

    def require_working_parts(self, run: Run) -> None:
        """Be undecided if the run leaned on a faulty function, so that a stand-in is tried."""
        own = run.call.name if run.label and run.calls else None
        for name in dict.fromkeys(call.name for call in run.calls):
            # A stand-in would not set the globals that its callers read.
            is_replaceable = name != own and not self._subject.known.own_globals(name)
            if is_replaceable and self.is_faulty(name) and not self.is_replaced(name):
                raise Undecided(f"The fault in {name} got in the way.")

    def rename(self, variable: str, spelling: str) -> None:
        """In a preparation: use the student's `spelling` for one of the rubric's variables."""
        self._subject.known.rename(variable, spelling)

    def load_with(self, keys: Iterable[str]) -> None:
        """In a preparation: type these at the first prompts, whenever the file is loaded."""
        self._subject.load_with(keys)

    def note(self, text: str) -> None:
        """Tell the student something that costs nothing."""
        self._subject.findings.add_note(text)

    def review(self, reason: str) -> None:
        """Ask a person to look."""
        self._subject.findings.add_review(reason)

    def exhibit(self, caption: str, text: str) -> None:
        """Show something in the report, unmarked."""
        self._subject.findings.add_exhibit(caption, text)

    @property
    def source(self) -> Source:
        return self._subject.known.source

    @property
    def variables(self) -> Mapping[str, Any]:
        """The top-level variables that hold plain data, once the program is loaded."""
        return self._subject.loaded.variables

    @property
    def reference(self) -> "Program":
        reference = reference_of(self._subject.spec, self._subject.conditions)
        options = RunOptions(fresh=self._options.fresh, presumes=self._options.presumes)
        return Program(reference, options, Trail(runs=self._trail.reference_runs))

    @property
    def seed(self) -> int:
        return self._subject.conditions.seed

    @property
    def wording(self) -> Mapping[str, str]:
        return self._subject.spec.wording

    @property
    def settings(self) -> Mapping[str, Any]:
        return self._subject.spec.rubric.settings

    def _execute(self, scenario: Scenario, strict: bool) -> Run:
        run = self._subject.execute(scenario, self._options)
        self._trail.runs.append(run)
        if strict:
            self.require_end(run)
        return run


def remembered(
    function: Callable[Concatenate[Program, _Arguments], _Value],
) -> Callable[Concatenate[Program, _Arguments], _Value]:
    """Work a function out once for each program, set of stand-ins and (hashable) arguments."""

    @wraps(function)
    def recall(program: Program, /, *args: _Arguments.args, **named: _Arguments.kwargs) -> _Value:
        options, trail, memory = program._options, program._trail, program._subject.memory
        key = (
            function,
            options.stand_ins,
            options.usable,
            options.falls_back,
            args,
            *named.items(),
        )
        if (known := memory.get(key)) is not None and known[1].meets(options):
            trail.add(known[1])
        else:
            before = trail.lengths()
            value = function(program, *args, **named)
            known = memory[key] = (value, trail.since(before))
        result: _Value = known[0]
        return result

    return recall


def _keys(keys: Iterable[str] | Keys) -> Keys:
    return keys if callable(keys) else steps.typing(keys)
