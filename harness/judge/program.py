"""What a check is given: a program that it can run, call and read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from math import isclose
from typing import Any, Concatenate, ParamSpec, TypeVar

from harness.judge.checks import Failure
from harness.judge.endings import BadEnding
from harness.judge.source import Source
from harness.judge.subject import Subject, reference_of
from harness.runner.observation import Call, Run, State
from harness.runner.scenario import Answer, Reply, Scenario

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_After = Mapping[str, Callable[[Call], State | None]]
_Returns = Mapping[str, Sequence[Any]]


class Program:
    """Every run starts afresh: nothing carries over from one to the next."""

    def __init__(
        self,
        subject: Subject,
        stand_ins: frozenset[str] = frozenset(),
        usable: frozenset[str] = frozenset(),
    ) -> None:
        self._subject = subject
        self._stand_ins = stand_ins
        self._usable = usable if stand_ins else frozenset()
        self._trail: list[Run | str] = []  # each run, and each name that `is_replaced` was asked

    def run(
        self,
        *,
        keys: Iterable[str] | Answer = (),
        returns: _Returns | None = None,
        after: _After | None = None,
        seed: int = 0,
        strict: bool = True,
    ) -> Run:
        """Run the whole program. The arguments are those of `call`."""
        rig = Reply(returns=returns or {})
        scenario = Scenario(
            do="script", rig=rig, answer=_answer(keys), after=after or {}, seed=seed
        )
        return self._execute(scenario, strict)

    def call(
        self,
        function: str,
        *args: Any,
        keys: Iterable[str] | Answer = (),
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
        scenario = Scenario(
            do="call",
            label=f"{function}({', '.join(map(repr, args[:passed]))})",
            function=function,
            args=args,
            bind=bind or {},
            passed=passed,
            rig=Reply(state=state or {}, returns=returns or {}),
            answer=_answer(keys),
            after=after or {},
            seed=seed,
        )
        return self._execute(scenario, strict)

    def each(self, function: str, calls: Sequence[tuple[Any, ...]]) -> Run:
        """Make thousands of calls in one process. `values` has what each returned, if it did."""
        run = self._execute(
            Scenario(do="each", label=function, function=function, args=calls), True
        )
        if len(run.values) != len(calls):
            raise Failure(f"{function} interfered with the grader's connection to it.")
        return run

    def expect(self, function: str, *args: Any, returns: Any, keys: Iterable[str] = ()) -> Run:
        """Call a function, and fail unless it returns this value. Floats may differ by rounding."""
        run = self.call(function, *args, keys=keys)
        if not _same(run.returned, returns):
            raise Failure(
                f"{run.label} returned {run.returned!r}, expected {returns!r}.",
                expected=repr(returns),
                actual=repr(run.returned),
            )
        return run

    def require_end(self, run: Run, given: Mapping[str, str] | None = None) -> None:
        """Fail with the reason and the student's line, unless the run ended well."""
        if not run.ended_well:
            failure = BadEnding(run)
            failure.given.update(given or {})
            raise failure

    def defines(self, function: str) -> bool:
        return self._subject.defines(function)

    def is_faulty(self, name: str) -> bool:
        """Whether it is missing, or has failed an earlier check."""
        return name in self._subject.faulty

    def is_replaced(self, name: str) -> bool:
        """Whether this attempt at the check is to use a stand-in for it."""
        self._trail.append(name)
        return name in self._stand_ins

    def rename(self, variable: str, spelling: str) -> None:
        """In a preparation: use the student's `spelling` for one of the rubric's variables."""
        self._subject.rename(variable, spelling)

    def load_with(self, keys: Iterable[str]) -> None:
        """In a preparation: type these at the first prompts, whenever the file is loaded."""
        self._subject.load_with(keys)

    def note(self, text: str) -> None:
        """Tell the student something that costs nothing."""
        self._subject.notes[text] = None

    def review(self, reason: str) -> None:
        """Ask a person to look."""
        self._subject.review[reason] = None

    def exhibit(self, caption: str, text: str) -> None:
        """Show something in the report, unmarked."""
        self._subject.exhibits[caption] = text[:4000]

    @property
    def source(self) -> Source:
        return self._subject.source

    @property
    def variables(self) -> Mapping[str, Any]:
        """The top-level variables that hold plain data, once the program is loaded."""
        return self._subject.loaded.variables

    @property
    def reference(self) -> "Program":
        return Program(reference_of(self._subject.spec, self._subject.conditions))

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
        run = self._subject.execute(scenario, self._stand_ins, self._usable)
        self._trail.append(run)
        if strict:
            self.require_end(run)
        return run


def remembered(
    function: Callable[Concatenate[Program, _Arguments], _Value],
) -> Callable[Concatenate[Program, _Arguments], _Value]:
    """Work a function out once for each program, set of stand-ins and (hashable) arguments."""

    @wraps(function)
    def recall(program: Program, /, *args: _Arguments.args, **named: _Arguments.kwargs) -> _Value:
        key = (function, program._stand_ins, program._usable, args, *named.items())
        memory = program._subject.memory
        if (known := memory.get(key)) is not None:
            program._trail += known[1]
        else:
            before = len(program._trail)
            value = function(program, *args, **named)
            known = memory[key] = (value, program._trail[before:])
        result: _Value = known[0]
        return result

    return recall


def trail_of(program: Program) -> list[Run | str]:
    return program._trail


def _same(actual: Any, expected: Any) -> bool:
    if isinstance(actual, bool) or isinstance(expected, bool):
        return actual is expected
    if {type(actual), type(expected)} in ({float}, {float, int}):
        return actual == expected or (
            abs(actual) < 1e300 and isclose(actual, expected, abs_tol=1e-12)
        )
    if isinstance(expected, list | tuple) and type(actual) is type(expected):
        return len(actual) == len(expected) and all(map(_same, actual, expected))
    if isinstance(expected, dict) and isinstance(actual, dict) and actual.keys() == expected.keys():
        return all(_same(actual[key], expected[key]) for key in expected)
    return bool(actual == expected)


def _answer(keys: Iterable[str] | Answer) -> Answer:
    if callable(keys):
        return keys
    waiting = map(str, keys)
    return lambda prompt: next(waiting, None)
