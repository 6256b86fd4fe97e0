"""One program under test, and all that has been learnt about it so far."""

import atexit
import difflib
import math
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from harness.errors import RefusedError
from harness.intake.program import Code
from harness.intake.source import parse
from harness.judge.source import Source, declared_globals
from harness.judge.spec import Spec
from harness.runner.floor import Floor
from harness.runner.observation import Run
from harness.runner.runner import Runner, Watched
from harness.runner.sandbox import Containment, Sandbox
from harness.runner.scenario import Scenario
from harness.runner.stand_ins import Cast, Habit

# Seconds to reach the next prompt: beside other workers, and then alone.
_LIMITS = (1.0, 4.0)
_LIMITS_ONCE_IT_HAS_HUNG = (0.1, 0.3)
_MOST_STUCK_STATEMENTS = 2
_NEAR_MISS = 0.8


class OutOfTime(BaseException):
    """A run passed its time limit beside other work. The check is to be run again, alone."""


class TooCostly(BaseException):
    """This item has hung often enough. Holds the last run that did."""


@dataclass(frozen=True)
class Conditions:
    """What holds for every submission in a run of Fairdeal."""

    sandbox: Sandbox
    seed: int
    floor: Floor = field(default_factory=Floor)


class Subject:
    def __init__(
        self,
        spec: Spec,
        code: Code,
        conditions: Conditions,
        data: Mapping[str, bytes] | None = None,
    ) -> None:
        self.spec = spec
        self.code = code
        self.conditions = conditions
        self.near_misses = _near_misses(spec, code)
        self.spellings = spec.spellings | {it: name for name, it in self.near_misses.items()}
        self.variables = {name: name for name in spec.rubric.variables}
        self.source = Source(code, self.spellings)
        self.faulty: set[str] = set()
        self.hanging: set[str] = set()
        self.hangs: list[Run] = []
        self.most_hangs = _MOST_STUCK_STATEMENTS + 1
        self.alone = False
        self.seconds_left = math.inf
        self.memory: dict[Any, tuple[Any, list[Run | str]]] = {}
        self.notes: dict[str, None] = {}  # these two keep their order and drop repeats
        self.review: dict[str, None] = {}
        self.exhibits: dict[str, str] = {}
        self._data = data or {}
        self._implied: dict[str, list[str]] = {}
        self._own_globals: dict[str, dict[str, object]] = {}
        self._habits: dict[str, Habit] = {}
        self._runner = Runner(code, self._watched(), conditions.sandbox, spec.provided, self._data)

    def close(self) -> None:
        self._runner.close()

    def containment(self, meanwhile: Callable[[], object]) -> Containment:
        self._runner.warm_up()
        meanwhile()
        return self.conditions.sandbox.containment(self._runner.layers)

    @cached_property
    def loaded(self) -> Run:
        """What the program defines, once it is loaded without playing its game."""
        run = self._inspect()
        for _ in range(_MOST_STUCK_STATEMENTS):
            if run.ending.kind == "timed out" and run.ending.place:
                self._runner.stuck.append(run.ending.place)
                run = self._inspect()
        self._runner.stuck += run.stuck[:100]
        return run

    def defines(self, name: str) -> bool:
        if name in self.near_misses:
            return False
        if self.loaded.ending.kind != "finished":
            return self.source.function(name) is not None
        return name in self.loaded.functions

    def own_globals(self, function: str) -> dict[str, object]:
        """What a function sets at the top level, and a stand-in for it would not."""
        if function not in self._own_globals:
            found, shared = declared_globals(self.source.reach(function)), self.variables.values()
            self._own_globals[function] = {
                name: found[name] for name in found if name not in shared
            }
        return self._own_globals[function]

    def copy(self) -> "Subject":
        return Subject(self.spec, self.code, self.conditions, self._data)

    def rename(self, variable: str, spelling: str) -> None:
        self.variables[variable] = spelling
        self._runner.watch(self._watched())

    def load_with(self, keys: Iterable[str]) -> None:
        self._runner.keys_to_load = list(map(str, keys))
        self.memory.clear()

    def take_as(self, function: str, spelling: str, *, earning: bool) -> None:
        self.spellings[spelling] = function
        if not earning:
            self.near_misses[function] = spelling
        vars(self).pop("loaded", None)
        self.memory.clear()
        self._runner.watch(self._watched())

    def execute(self, scenario: Scenario, replaced: frozenset[str], usable: frozenset[str]) -> Run:
        if len(self.hangs) >= self.most_hangs:
            raise TooCostly(self.hangs[-1])
        has_hung = any(run.ending.kind == "timed out" for run in self.hangs)
        seconds = (_LIMITS_ONCE_IT_HAS_HUNG if has_hung else _LIMITS)[self.alone]
        with self.conditions.floor.taken(alone=self.alone):
            started = time.monotonic()
            run = self._runner.run(scenario, self._cast(replaced, usable), seconds)
        self.seconds_left -= time.monotonic() - started
        if self.seconds_left < 0:
            raise RefusedError("The program is too slow to grade within the time limit.")
        if run.ending.kind == "timed out" and not self.alone:
            raise OutOfTime
        self._learn(run, scenario)
        return run

    def _inspect(self) -> Run:
        was_alone, most_hangs = self.alone, self.most_hangs
        inspect = partial(self.execute, Scenario(do="inspect"), frozenset(), frozenset())
        self.most_hangs = len(self.hangs) + 1
        try:
            return inspect()
        except OutOfTime:
            self.alone = True
            return inspect()
        finally:
            self.alone, self.most_hangs = was_alone, most_hangs

    def _learn(self, run: Run, scenario: Scenario) -> None:
        if run.ending.kind == "timed out" or run.ending.detail.startswith("MemoryError"):
            self.hangs.append(run)
            self.hanging.update(run.ending.within)
        for denial in run.denied:
            where = f" ({denial.place.file}, line {denial.place.line})" if denial.place else ""
            self.review[f"The program tried to {denial.detail}{where}. It was not allowed."] = None
        returned = scenario.do == "call" and run.ended_well and not run.call.stood_in
        if returned and (habit := _habit(run.returned, run.call.args_after)):
            self._habits.setdefault(scenario.function, habit)
        if returned and scenario.passed == 0:
            self._implied[scenario.function] = sorted(scenario.bind, key=scenario.bind.__getitem__)

    def _watched(self) -> Watched:
        return Watched(dict(self.spellings), dict(self.variables))

    def _cast(self, replaced: frozenset[str], usable: frozenset[str]) -> Cast:
        spec = self.spec
        if not replaced & spec.functions.keys():
            return Cast()
        # Where the assignment leaves a function's parameters open, the reference keeps to its own.
        called_back = {
            name: name in usable
            for name, node in spec.functions.items()
            if name in spec.rubric.marks or not node.args.args
        }
        habits = {name: habit for name, habit in self._habits.items() if name in usable}
        functions = replaced.intersection(spec.functions)
        defaults = dict(it for name in sorted(functions) for it in self.own_globals(name).items())
        return Cast(
            spec.reference,
            spec.provided_functions,
            functions,
            called_back,
            habits,
            self._implied,
            defaults,
        )


_references: dict[tuple[Spec, Sandbox, int], Subject] = {}


def reference_of(spec: Spec, conditions: Conditions) -> Subject:
    """One for each worker, so that what it prints is found once for a whole class."""
    key = (spec, conditions.sandbox, conditions.seed)
    if key not in _references:
        code = Code(parse("reference.py", spec.reference.encode()), {})
        _references[key] = Subject(spec, code, conditions)
    return _references[key]


@atexit.register
def close_references() -> None:
    """Their servers start again if they are needed."""
    for subject in _references.values():
        subject.close()


def _near_misses(spec: Spec, code: Code) -> dict[str, str]:
    """For each missing function, the student's that seems meant for it."""
    present = {spec.spellings[name] for name in code.functions if name in spec.spellings}
    spare = [name for name in code.functions if name not in spec.spellings]
    found = {}
    for name in spec.functions:
        if name not in present and not _is_bound(name, code) and (near := _closest(name, spare)):
            found[name] = near
            spare.remove(near)
    return found


def _is_bound(name: str, code: Code) -> bool:
    """By an assignment or an import, at the top level."""
    for statement in (each for file in code.files for each in file.tree.body):
        targets = [*getattr(statement, "targets", ()), *getattr(statement, "names", ())]
        if any(name in (getattr(it, "id", ""), getattr(it, "asname", "")) for it in targets):
            return True
    return False


def _closest(name: str, names: Collection[str]) -> str | None:
    plain = {each.lower().replace("_", ""): each for each in names}
    close = difflib.get_close_matches(name.lower().replace("_", ""), list(plain), 1, _NEAR_MISS)
    return plain[close[0]] if close else None


def _habit(returned: Any, args: list[Any]) -> Habit | None:
    """A function that hands back its own list, alone or in a tuple with its result."""

    def position(value: Any) -> int | None:
        return args.index(value) if isinstance(value, list) and value in args else None

    if (only := position(returned)) is not None:
        return lambda result, given: given[only]
    shape = [position(value) for value in returned] if isinstance(returned, tuple) else []
    if any(each is not None for each in shape):
        return lambda result, given: tuple(result if at is None else given[at] for at in shape)
    return None
