"""What a run is to do: its steps, what the program is given, and its budget.

A run's result depends on its scenario and the program alone. The steps are `Script`, which runs the
file as `python` would, or any number of `Call`, `Each`, `Statement` and `Inspect`, for which the
file is first loaded without playing its game.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from harness.runner.child.orders import (
    Answer,
    Budget,
    Call,
    Each,
    Inspect,
    Loading,
    Plan,
    Script,
    StandIns,
    Statement,
    Step,
)
from harness.runner.observation import END_OF_INPUT_KEY, Prompt, State
from harness.runner.observation import Call as SeenCall
from harness.runner.packing import pack

__all__ = [
    "END_OF_INPUT",
    "Budget",
    "Inspect",
    "Keys",
    "Loading",
    "Reply",
    "Scenario",
    "Script",
    "StandIns",
    "Statement",
    "call",
    "each",
    "typing",
]


@dataclass(frozen=True)
class Reply:
    """A key to type, and changes to make first."""

    key: str = ""
    state: State = field(default_factory=dict)  # top-level variables, changed in place
    returns: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # a function's next results

    def order(self) -> Answer:
        return Answer(
            None if self is END_OF_INPUT else str(self.key),
            pack(dict(self.state)) if self.state else None,
            pack({name: list(it) for name, it in self.returns.items()}) if self.returns else None,
        )


END_OF_INPUT = Reply(END_OF_INPUT_KEY)  # as Ctrl-D on a terminal
Keys = Callable[[Prompt], str | Reply | None]  # None ends the run


@dataclass(frozen=True, kw_only=True)
class Scenario:
    steps: Sequence[Step] = (Script(),)
    label: str = ""  # the call as Python would spell it, or "" for the whole program
    arguments: Sequence[str] = ()  # the command line, after the program's name
    files: Mapping[str, bytes] = field(default_factory=dict)  # put into the working folder
    keys: Keys = lambda prompt: None
    seed: int = 0
    draws: Sequence[float] = ()  # the first random draws, each from 0 up to 1
    first: Reply = Reply()  # changes to make before the first step
    # For a watched function, what to do as it returns. That may give variables new values.
    after: Mapping[str, Callable[[SeenCall], State | None]] = field(default_factory=dict)
    unread: frozenset[str] = frozenset()  # watched functions whose calls nobody will look at
    budget: Budget = Budget()  # noqa: RUF009 - it cannot change
    loading: Loading = Loading()  # noqa: RUF009
    stand_ins: StandIns | None = None
    variables: Mapping[str, str] = field(default_factory=dict)  # to watch, with their spellings
    fresh: bool = True  # if not, it may share a process with earlier runs that left no trace
    purpose: Hashable = None  # tells a prefetched run from those that differ only in their keys

    def __post_init__(self) -> None:
        if not self.steps or (len(self.steps) > 1 and any(type(it) is Script for it in self.steps)):
            raise ValueError("a scenario is one Script, or one or more other steps")
        if not all(0 <= draw < 1 for draw in self.draws):
            raise ValueError("each draw is a number from 0 up to, but not including, 1")

    def replacing(self, **changes: Any) -> "Scenario":
        """As `dataclasses.replace`, in a tenth of the time. The steps and draws must stay."""
        changed = object.__new__(Scenario)
        vars(changed).update(vars(self), **changes)
        return changed

    def plan(self, assumes_enter: bool) -> Plan:
        return Plan(
            tuple(self.steps),
            tuple(map(str, self.arguments)),
            self.seed,
            tuple(map(float, self.draws)),
            self.budget,
            self.loading,
            self.stand_ins,
            dict(self.variables),
            self.first.order(),
            frozenset(self.after),
            self._recorded_once(),
            assumes_enter,
        )

    def _recorded_once(self) -> frozenset[str]:
        """A fresh run, from which a failure is shown, is recorded whole. So is every stand-in."""
        if self.fresh:
            return frozenset()
        if not (stand_ins := self.stand_ins):
            return self.unread
        unread = (it for it in self.unread if not stand_ins.called_back.get(it))
        return frozenset(unread) - stand_ins.functions


def call(function: str, *args: Any, for_a_student: bool = False) -> Call:
    """With `for_a_student`, an object that the student's program made goes back as its pickle."""
    return Call(function, pack(args, for_a_student), {}, None)


def each(function: str, calls: Iterable[Sequence[Any]], for_a_student: bool = False) -> Each:
    return Each(function, pack(list(calls), for_a_student))


def typing(keys: Iterable[str | Reply]) -> Keys:
    """Types these in turn, whatever is asked."""
    waiting = (key if isinstance(key, Reply) else str(key) for key in keys)
    return lambda prompt: next(waiting, None)
