"""One program under test. It joins a runner to what is known of the program (`Knowledge`), the time
that it may take (`Allowance`) and what has been noted of it (`Noted`).
"""

import atexit
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from harness.intake.program import Code
from harness.judge.allowance import Allowance
from harness.judge.knowledge import Knowledge
from harness.judge.noted import Noted
from harness.judge.obstacles import Obstacles
from harness.judge.recording import Recording, recorded
from harness.judge.spec import Spec
from harness.judge.views import View
from harness.runner.child.confine import PROCESSOR_SECONDS
from harness.runner.faults import retried
from harness.runner.observation import Run
from harness.runner.runner import Installation, Runner
from harness.runner.sandbox import Containment, Sandbox
from harness.runner.scenario import Budget, Inspect, Scenario

_MOST_HANGS_IN_LOADING = 2


@dataclass(frozen=True)
class Conditions:
    """What holds for every submission in a run of Fairdeal."""

    sandbox: Sandbox
    seed: int
    budget: Budget = Budget()  # noqa: RUF009 - it cannot change
    seconds: float = PROCESSOR_SECONDS  # for all of one program's runs together
    is_selfcheck: bool = False  # hidden checks are not run, and runs are recorded for playing
    spare_core: int | None = field(default=None, compare=False)  # on which to prefetch runs


@dataclass(frozen=True)
class RunOptions:
    """How the runs of one attempt at a check are made."""

    stand_ins: frozenset[str] = frozenset()
    usable: frozenset[str] = frozenset()  # the further stand-ins that those may call on
    falls_back: bool = False  # where a stand-in raises, the student's own function runs
    reshaped: bool = False  # stand-ins return in the other way that their callers may expect
    fresh: bool = False  # each run has a process to itself
    presumes: bool = True  # a line that was confirmed not to end is stopped early

    def are_met_by(self, run: Run) -> bool:
        """Whether a run that was made under looser options would do."""
        return (run.is_fresh or not self.fresh) and (self.presumes or not run.presumed)


class Subject:
    def __init__(
        self,
        spec: Spec,
        code: Code,
        conditions: Conditions,
        data: Mapping[str, bytes] | None = None,
        *,
        allowance: Allowance | None = None,
        obstacles: Obstacles | None = None,
        is_reference: bool = False,
        views: Mapping[str, View] | None = None,
    ) -> None:
        self.spec = spec
        self.conditions = conditions
        self.known = Knowledge(spec, code, views or {})
        self.is_reference = is_reference
        self.allowance = allowance or Allowance(conditions.budget, conditions.seconds)
        self.obstacles = obstacles or Obstacles()
        self.noted = Noted()
        self.memory: dict[Any, Any] = {}  # for `remembered`
        self.recordings = WeakKeyDictionary[Run, Recording]()  # in a self-check
        self._data = _without_the_assignments(spec, data or {})
        installation = Installation(
            code,
            dict(self.known.spellings),
            spec.provided,
            {**self._data, **spec.data},
            spec.reference,
            is_reference,
        )
        self.runner = Runner(installation, conditions.sandbox)

    def close(self) -> None:
        self.runner.close()

    def copy(self, code: Code | None = None, views: Mapping[str, View] | None = None) -> "Subject":
        """The program, or a mended one, with nothing learnt or found. It shares this one's time."""
        return Subject(
            self.spec,
            code or self.known.code,
            self.conditions,
            self._data,
            allowance=self.allowance,
            obstacles=self.obstacles,
            views=views,
        )

    def containment(self) -> Containment:
        return self.conditions.sandbox.containment(retried(self.runner.layers))

    @cached_property
    def loaded(self) -> Run:
        """What the program defines, once it is loaded without playing its game."""

        def inspect() -> Run:
            return self.execute(Scenario(steps=[Inspect()]), RunOptions(fresh=True))

        run = retried(inspect)
        for _ in range(_MOST_HANGS_IN_LOADING):
            if run.ending.top_level:
                self.known.leave_out([run.ending.top_level])
                run = retried(inspect)
        self.known.leave_out(run.stuck)
        return run

    def defines(self, name: str) -> bool:
        if name in self.known.near_misses:
            return False
        if self.loaded.ending.kind != "finished":
            return self.known.source.function(name) is not None
        return name in self.loaded.functions

    def load_with(self, keys: Iterable[str]) -> None:
        self.known.load_with(keys)
        self.memory.clear()

    def take_as(self, function: str, spelling: str, *, earning: bool) -> None:
        self.known.take_as(function, spelling, earning=earning)
        vars(self).pop("loaded", None)
        self.memory.clear()
        self.runner.watch(self.known.spellings)

    def execute(self, scenario: Scenario, options: RunOptions) -> Run:
        """Fill in what is known of the program, and run it. It may raise MachineFault."""
        known = self.known
        scenario = scenario.replacing(
            budget=self.allowance.budget(options.presumes),
            loading=known.loading,
            stand_ins=known.stand_ins(
                options.stand_ins, options.usable, options.falls_back, options.reshaped
            ),
            variables=known.variables,
            fresh=options.fresh,
        )
        if self.conditions.is_selfcheck:
            scenario, recording = recorded(scenario, known.spellings)
            self.recordings[run := self.runner.run(scenario)] = recording
        else:
            run = self.runner.run(scenario)
        self.allowance.charge(run, self.runner.take_seconds())
        known.apply_views(run)
        self.obstacles.add(run)
        for denial in run.denied:
            where = f" ({denial.place.file}, line {denial.place.line})" if denial.place else ""
            self.noted.add_review(f"The program tried to {denial.act}{where}. It was not allowed.")
        return run

    def repeat(self, recording: Recording, keys: Sequence[str]) -> Run:
        """Make an earlier run of this program again, with these keys."""
        self.runner.watch(recording.spellings)
        return retried(lambda: self.runner.run(replace(recording.given(keys), fresh=True)))


def _without_the_assignments(spec: Spec, data: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """A file left from a student's own trials must not change how a table's run starts."""
    if not spec.rubric.tables:
        return data
    return {name: it for name, it in data.items() if not spec.names_file(name)}


_references: dict[tuple[Spec, Conditions], Subject] = {}


def reference_of(spec: Spec, conditions: Conditions) -> Subject:
    """The reference as a subject. A worker keeps it, so its runs serve a whole class."""
    if (spec, conditions) not in _references:
        code = Code.of_reference(spec.reference)
        allowance = Allowance(conditions.budget, math.inf)
        subject = Subject(spec, code, conditions, allowance=allowance, is_reference=True)
        _references[spec, conditions] = subject
    return _references[spec, conditions]


@atexit.register
def close_references() -> None:
    """Their servers start again if they are needed."""
    for subject in _references.values():
        subject.close()
