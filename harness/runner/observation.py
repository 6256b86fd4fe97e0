"""What was seen of one run. Checks read these; nothing here is a verdict."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from harness.results import Place
from harness.runner.screen import on_screen

Kind = Literal[
    "finished",
    "exited",  # by exit() or the like
    "crashed",
    "endless",
    "flooded",
    "timed out",
    "died",  # by a signal
    "garbled",
    "stopped",  # by the grader, when the answers ran out
]
State = Mapping[str, Any]


@dataclass(eq=False, slots=True)
class Text:
    text: str
    inside: "Call | None"
    is_stderr: bool = False


@dataclass(eq=False)
class Prompt:
    """The program is waiting. `text` is what it passed to input(), which may be nothing."""

    text: str
    inside: "Call | None"
    state: State
    place: Place | None
    run: "Run" = field(repr=False)
    position: int
    key: str | None = None

    @cached_property
    def shown(self) -> str:
        """All that the screen has shown since the last answer, this prompt included."""
        events, start = self.run.events, self.position
        while start and not isinstance(events[start - 1], Prompt):
            start -= 1
        return on_screen(_written(events[start : self.position]) + self.text)

    @cached_property
    def line(self) -> str:
        """The last line with anything on it."""
        return self.shown.strip().rpartition("\n")[2]

    def within(self, function: str) -> bool:
        return any(call.name == function for call in enclosing(self.inside))


@dataclass(eq=False, slots=True)
class Call:
    """A call to a watched function. The later fields are filled in if it returns."""

    name: str
    args: list[Any]
    aliases: list[str | None]  # for each argument, the watched variable that it is
    inside: "Call | None"
    before: State
    run: "Run" = field(repr=False)
    position: int
    end: int | None = None
    stood_in: bool = False
    returned: Any = None
    args_after: list[Any] = field(default_factory=list)
    after: State = field(default_factory=dict)
    finished: bool = False

    @property
    def events(self) -> "list[Event]":
        return self.run.events[self.position + 1 : self.end]

    @property
    def output(self) -> str:
        """What the screen showed during the call, without what was typed."""
        return on_screen(_written(self.events))

    @property
    def calls(self) -> "list[Call]":
        """The calls that this one made itself, or through functions that are not watched."""
        return [each for each in self.events if isinstance(each, Call) and each.inside is self]


Event = Text | Prompt | Call


@dataclass(frozen=True)
class Ending:
    kind: Kind
    detail: str = ""
    place: Place | None = None
    within: tuple[str, ...] = ()  # the student's watched functions that were running


@dataclass(eq=False)
class Run:
    label: str  # the call as Python would spell it, or "" for the whole program
    events: list[Event] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    prompts: list[Prompt] = field(default_factory=list)
    state: State = field(default_factory=dict)
    ending: Ending = Ending("stopped")
    slips: list[Ending] = field(default_factory=list)
    denied: list[Ending] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)  # of a batch of calls
    changed: set[int] = field(default_factory=set)  # the batch's calls that altered an argument
    functions: list[str] = field(default_factory=list)
    variables: dict[str, Any] = field(default_factory=dict)
    stuck: list[Place] = field(default_factory=list)  # top-level statements that do not end

    @property
    def written(self) -> str:
        """Output and prompts with their colours, without what was typed."""
        return _written(self.events)

    @property
    def output(self) -> str:
        return on_screen(self.written)

    @property
    def keys(self) -> list[str]:
        return [prompt.key for prompt in self.prompts if prompt.key is not None]

    @property
    def call(self) -> Call:
        """The call that the check made."""
        return self.calls[0]

    @property
    def returned(self) -> Any:
        return self.call.returned

    @property
    def ended_well(self) -> bool:
        """A whole program may end by exit(). A function has to return."""
        return self.ending.kind == "finished" or (self.ending.kind == "exited" and not self.label)

    def calls_to(self, function: str) -> list[Call]:
        return [call for call in self.calls if call.name == function]


def enclosing(call: Call | None) -> Iterator[Call]:
    while call:
        yield call
        call = call.inside


def _written(events: list[Event]) -> str:
    pieces = []
    for event in events:
        if isinstance(event, Prompt):
            pieces.append(event.text if event.key is None else event.text + "\n")
        elif isinstance(event, Text) and not event.is_stderr:
            pieces.append(event.text)
    return "".join(pieces)
