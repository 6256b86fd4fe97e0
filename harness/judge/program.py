"""What a check is given: a program that it can run, call and read."""

import textwrap
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial, wraps
from pathlib import PurePosixPath
from typing import Any, Concatenate, ParamSpec, TypeVar

from harness.judge import arguments
from harness.judge.arguments import Files
from harness.judge.comparing.comparison import Comparison
from harness.judge.comparing.screens import leniency_of
from harness.judge.comparing.setup import Setup, padded
from harness.judge.endings import BadEnding
from harness.judge.expecting import require_raised, require_returned
from harness.judge.failure import Failure, SpecError, Undecided
from harness.judge.source import Source
from harness.judge.subject import RunOptions, Subject, reference_of
from harness.judge.tables import ExtraLines, Freedom
from harness.judge.trail import Trail
from harness.runner import scenario as steps
from harness.runner.observation import Call, Run, State
from harness.runner.scenario import Keys, Reply, Scenario, Script

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_After = Mapping[str, Callable[[Call], State | None]]
_Returns = Mapping[str, Sequence[Any]]
_NOT_GIVEN: Any = object()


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
        args: Iterable[str] = (),
        files: Files = (),
        draws: Iterable[float] = (),
        returns: _Returns | None = None,
        after: _After | None = None,
        unread: Iterable[str] = (),
        seed: int = 0,
        strict: bool = True,
    ) -> Run:
        """Run the whole program. `args` is its command line, and the rest are as for `call`."""
        scenario = Scenario(
            steps=[Script(skip_crashes=True)],
            arguments=arguments.texts("args", args),
            files=arguments.files(self._subject, files),
            draws=tuple(draws),
            first=Reply(returns=returns or {}),
            keys=arguments.keys(keys),
            after=after or {},
            unread=frozenset(arguments.texts("unread", unread)),
            seed=seed,
        )
        return self._execute(scenario, strict)

    def call(
        self,
        function: str,
        *args: Any,
        keys: Iterable[str] | Keys = (),
        files: Files = (),
        draws: Iterable[float] = (),
        state: State | None = None,
        returns: _Returns | None = None,
        after: _After | None = None,
        bind: Mapping[str, int] | None = None,
        unread: Iterable[str] = (),
        seed: int = 0,
        strict: bool = True,
    ) -> Run:
        """Load the program without playing its game, and call one function.

        keys: the lines to type, or a function that answers each prompt. "<EOF>" ends the input.
        files: for the working folder: contents by name, or paths in the assignment's folder.
        draws: the first random draws, each from 0 up to 1.
        state: top-level variables to set first, in place.
        returns: for a watched function, the results that its next calls give.
        after: for a watched function, what to do as it returns; that may give a new state.
        bind: top-level variables that are to be the arguments at these positions. A function with
            no parameters then gets its arguments that way alone.
        unread: watched functions whose calls the check never looks at. Only the first of each
            need be recorded, which is quicker.
        strict: whether to fail at once if the function does not return.
        """
        arguments.require_definition(self._subject, function)
        definition = self.source.function(function)
        passed = 0 if bind and definition and not definition.args.args else None
        step = steps.call(function, *args, for_a_student=not self._subject.is_reference)
        scenario = Scenario(
            steps=[step._replace(bind=dict(bind or {}), passed=passed)],
            label=f"{function}({', '.join(map(repr, args[:passed]))})",
            files=arguments.files(self._subject, files),
            draws=tuple(draws),
            first=Reply(state=state or {}, returns=returns or {}),
            keys=arguments.keys(keys),
            after=after or {},
            unread=frozenset(arguments.texts("unread", unread)),
            seed=seed,
        )
        run = self._execute(scenario, strict)
        if run.ended_well and not run.call.stood_in:
            self._subject.known.learn_from(run.call, bind if bind and passed == 0 else {})
        return run

    def each(self, function: str, calls: Sequence[tuple[Any, ...]]) -> Run:
        """Make thousands of calls in one process. `values` has what each returned, if it did."""
        arguments.require_definition(self._subject, function)
        step = steps.each(function, calls, for_a_student=not self._subject.is_reference)
        run = self._execute(Scenario(steps=[step], label=function), True)
        if len(run.values) != len(calls):
            raise Failure(f"{function} interfered with the grader's connection to it.")
        return run

    def evaluate(
        self,
        code: str,
        *,
        keys: Iterable[str] | Keys = (),
        files: Files = (),
        draws: Iterable[float] = (),
        strict: bool = True,
    ) -> Run:
        """Run statements with the program's definitions. `outcomes` has what each one did.

        One that raises an exception does not stop the others. What they assign lasts for the run.
        """
        setup = Setup(
            textwrap.dedent(code),
            (),
            (),
            tuple(arguments.files(self._subject, files).items()),
            tuple(draws),
        )
        return self._execute(setup.scenario(arguments.keys(keys), setup.draws), strict)

    def expect_same(
        self,
        code: str | None = None,
        *,
        keys: Iterable[str] | Keys = (),
        args: Iterable[str] = (),
        files: Files = (),
        draws: Iterable[float] = (),
        compare: Collection[str] | None = None,
        prompts: Freedom | None = None,
        extra_lines: ExtraLines | None = None,
        ignore_case: bool | None = None,
        exact: bool | None = None,
        only: Iterable[str] | None = None,
    ) -> Run:
        """Fail unless the program does as the reference does. [[run]] and [[example]] use this.

        With `code` it runs those statements, and otherwise the whole program. If `keys` is a
        function, the reference is given the keys that it typed.
        """
        spec = self._subject.spec
        leniency = leniency_of(
            spec.rubric,
            prompts=prompts,
            extra_lines=extra_lines,
            ignore_case=ignore_case,
            exact=exact,
            only=only if only is None else arguments.texts("only", only),
        )
        setup = Setup(
            code and textwrap.dedent(code),
            () if callable(keys) else arguments.texts("keys", keys),
            arguments.texts("args", args),
            tuple(arguments.files(self._subject, files).items()),
            tuple(draws),
        )
        run = self._play(setup, keys if callable(keys) else None)
        setup = replace(setup, keys=tuple(run.keys)) if callable(keys) else setup
        name = PurePosixPath(self._subject.known.code.main.name).name
        model = partial(_played, self.reference)
        Comparison(spec, leniency, compare, name, self._play, model).require_same(setup, run)
        return run

    def expect(
        self,
        function: str,
        *args: Any,
        returns: Any = _NOT_GIVEN,
        raises: type[BaseException] | str | None = None,
        keys: Iterable[str] = (),
        files: Files = (),
        draws: Iterable[float] = (),
    ) -> Run:
        """Call a function, and fail unless it returns this value, or raises this or a subclass.

        Floats may differ by rounding. A class that the program defines is given by its name.
        """
        if (returns is _NOT_GIVEN) == (raises is None):
            raise SpecError("expect needs either returns= or raises=.")
        run = self.call(function, *args, keys=keys, files=files, draws=draws, strict=not raises)
        if raises:
            require_raised(run, raises if isinstance(raises, str) else raises.__name__)
        else:
            require_returned(run, returns)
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
        if not run.ended_well or (skipped and run.skipped):
            failure = BadEnding(run)
            failure.given.update(given or {})
            failure.degree = degree
            raise failure

    def defines(self, function: str) -> bool:
        if function not in self._subject.known.spellings:  # only the watched are seen to load
            return self.source.function(function) is not None
        return self._subject.defines(function)

    def is_faulty(self, name: str) -> bool:
        """Whether it is missing, or has failed an earlier check."""
        return self._subject.noted.is_faulty(name)

    def breaks(self, requirement: str) -> bool:
        """Whether the earlier check with this id failed, or builds on one that did."""
        return self._subject.noted.is_unmet(requirement)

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
        self._subject.noted.add_note(text)

    def review(self, reason: str) -> None:
        """Ask a person to look."""
        self._subject.noted.add_review(reason)

    def exhibit(self, caption: str, text: str) -> None:
        """Show something in the report, unmarked."""
        self._subject.noted.add_exhibit(caption, text)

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

    def _play(self, setup: Setup, keys: Keys | None = None) -> Run:
        draws = padded(setup.draws, self._subject.spec)
        scenario = setup.scenario(arguments.keys(keys or setup.keys), draws)
        options = self._options
        if unfit := self._subject.known.unfit_classes(options.stand_ins, setup.code or ""):
            options = replace(options, stand_ins=options.stand_ins - unfit)
        return self._execute(scenario, False, options)

    def _execute(self, scenario: Scenario, strict: bool, options: RunOptions | None = None) -> Run:
        arguments.require_watched(self._subject, "returns", scenario.first.returns)
        arguments.require_watched(self._subject, "after", scenario.after)
        arguments.require_watched(self._subject, "unread", sorted(scenario.unread))
        scenario = scenario.replacing(purpose=self._trail.next_purpose())
        run = self._subject.execute(scenario, options or self._options)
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
            options.reshaped,
            args,
            *named.items(),
        )
        if (known := memory.get(key)) is not None and known[1].meets(options):
            trail.add(known[1])
        else:
            before = trail.lengths()
            with trail.serving((function, args, *named.items())):
                value = function(program, *args, **named)
            known = memory[key] = (value, trail.since(before))
            for number, run in enumerate(it for it in known[1].runs if it.origin is None):
                run.origin = function, args, *named.items(), number
        result: _Value = known[0]
        return result

    return recall


_played = remembered(Program._play)  # the reference's runs serve a whole class
