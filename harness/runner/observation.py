"""What was seen of one run: the screen, calls and their values, the ending, and the files written.

Checks read these; nothing here is a verdict.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from harness.results import Place
from harness.runner.child.events import Line, Overrun
from harness.runner.screen import on_screen
from harness.runner.values import Uncomparable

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
END_OF_INPUT_KEY = "<EOF>"


@dataclass(eq=False, slots=True)
class Text:
    text: str
    inside: "Call | None"
    is_stderr: bool = False
    by_stand_in: bool = False
    is_exit_message: bool = False  # from sys.exit("..."), which counts as output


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
    ended_input: bool = False  # then `key` is "<EOF>"
    echoes: bool = True
    by_stand_in: bool = False
    is_bare_wait: bool = False  # a statement such as `input()`: no words, and no use of the answer
    is_unknown: bool = False  # a check tried to tell what it asks, and could not

    @cached_property
    def shown(self) -> str:
        """All that the screen has shown since the last answer, this prompt included."""
        events, start = self.run.events, self.position
        while start and not isinstance(events[start - 1], Prompt):
            start -= 1
        return on_screen(written_in(events[start : self.position]) + self.text)

    @cached_property
    def line(self) -> str:
        """The last line with anything on it."""
        return self.shown.strip().rpartition("\n")[2]

    @property
    def response(self) -> str:
        """All that the screen showed after the answer, up to the end of the next prompt."""
        following = next((it for it in self.run.prompts if it.position > self.position), None)
        rest = self.run.events[self.position + 1 :]
        return following.shown if following else on_screen(written_in(rest))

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
        return on_screen(written_in(self.events))

    @property
    def calls(self) -> "list[Call]":
        """The calls that this one made itself, or through functions that are not watched."""
        return [each for each in self.events if isinstance(each, Call) and each.inside is self]


Event = Text | Prompt | Call


@dataclass(frozen=True)
class Raised:
    """An exception."""

    classes: tuple[str, ...]  # its own first, and then those that it inherits from
    message: str = ""
    missing: str = ""  # the name, module or file that could not be found
    stand_in: str = ""  # the stand-in that raised it, if one did

    @property
    def name(self) -> str:
        return self.classes[0]

    def is_a(self, *names: str) -> bool:
        return any(name in self.classes for name in names)

    def __str__(self) -> str:
        return f"{self.name}: {self.message[:300]}" if self.message else self.name


@dataclass(frozen=True)
class Ending:
    """How a run ended, or how a statement that was skipped did."""

    kind: Kind
    detail: str = ""  # for people: the exception, or the signal
    place: Place | None = None
    within: tuple[str, ...] = ()  # the student's watched functions that were running
    error: Raised | None = None
    status: int | None = None  # as the shell would see it; None if the grader ended it
    message: str = ""  # given to exit()
    position: int = 0  # among the run's events
    top_level: Place | None = None  # of a time-out in a built-in call: the statement it was under

    @property
    def hung(self) -> bool:
        """Whether it used up its budget."""
        return self.kind in ("endless", "flooded", "timed out")


@dataclass(frozen=True)
class Outcome:
    """What one Statement step did."""

    value: Any
    error: Raised | None
    output: str
    crash: Ending | None = None  # the same error, with its place
    end: int = 0  # among the run's events


@dataclass(frozen=True)
class Denial:
    act: str
    place: Place | None


@dataclass(eq=False)
class Run:
    label: str  # the call as Python would spell it, or "" for the whole program
    events: list[Event] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    prompts: list[Prompt] = field(default_factory=list)
    state: State = field(default_factory=dict)
    ending: Ending = Ending("stopped")
    skipped: list[Ending] = field(default_factory=list)  # top-level statements that crashed
    skipped_in_loading: list[Ending] = field(default_factory=list)  # the same, before a call
    denied: list[Denial] = field(default_factory=list)
    lacked: dict[str, bool] = field(default_factory=dict)  # absent imports, and if each was used
    # By path, each file that was made or changed, and None for one that was removed.
    files: dict[str, bytes | Uncomparable | None] = field(default_factory=dict)
    draws_taken: int = 0
    unrecorded: set[str] = field(default_factory=set)  # functions whose later calls are left out
    uncomparable: list[Uncomparable] = field(default_factory=list)  # among its values
    # What the steps gave.
    outcomes: list[Outcome] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)  # of a batch of calls
    changed: set[int] = field(default_factory=set)  # the batch's calls that altered an argument
    functions: list[str] = field(default_factory=list)
    variables: dict[str, Any] = field(default_factory=dict)
    stuck: list[Place] = field(default_factory=list)  # top-level statements that do not end
    # How it was run.
    stand_ins: set[str] = field(default_factory=set)  # those that took part
    stand_in_raised: bool = False
    is_fresh: bool = True  # whether it had its processes to itself, and recorded all calls
    was_long: bool = False  # whether it used a tenth of the quick budget
    confirmed: dict[Line, Overrun] = field(default_factory=dict)  # code that used the full budget
    presumed: bool = False  # whether it was stopped on an earlier run's confirmation
    # The remembered function and arguments that made it. They name the same run of any program.
    origin: Hashable = field(default=None, repr=False)

    @property
    def slips(self) -> list[Ending]:
        """The first release's name for `skipped`."""
        return self.skipped

    @property
    def screen(self) -> str:
        """All that a terminal would show: output, errors and what was typed."""
        pieces = []
        for event in self.events:
            if not isinstance(event, Call):
                pieces.append(event.text)
            if isinstance(event, Prompt) and event.key is not None and not event.ended_input:
                pieces.append(f"{event.key * event.echoes}\n")
        return on_screen("".join(pieces))

    @property
    def written(self) -> str:
        """Output and prompts with their colours, without what was typed."""
        return written_in(self.events)

    @property
    def output(self) -> str:
        return on_screen(self.written)

    @property
    def keys(self) -> list[str]:
        return [prompt.key for prompt in self.prompts if prompt.key is not None]

    @property
    def call(self) -> Call:
        """The call that the check made."""
        if not (self.calls or self.label):
            raise AttributeError(
                "a run of the whole program makes no call and returns nothing. "
                "Read its output or its ending, or use program.call"
            )
        return self.calls[0]

    @property
    def returned(self) -> Any:
        return self.call.returned

    @property
    def ended_well(self) -> bool:
        """A whole program may end by exit(). A function has to return."""
        return self.ending.kind == "finished" or (self.ending.kind == "exited" and not self.label)

    @property
    def stood_in(self) -> set[str]:
        """The reference's functions and classes that took part."""
        return self.stand_ins | {call.name for call in self.calls if call.stood_in}

    def calls_to(self, function: str) -> list[Call]:
        return [call for call in self.calls if call.name == function]


def enclosing(call: Call | None) -> Iterator[Call]:
    while call:
        yield call
        call = call.inside


def written_in(events: list[Event]) -> str:
    pieces = []
    for event in events:
        if isinstance(event, Prompt):
            is_open = event.key is None or event.ended_input
            pieces.append(event.text if is_open else event.text + "\n")
        elif isinstance(event, Text) and not event.is_stderr:
            pieces.append(event.text)
    return "".join(pieces)
