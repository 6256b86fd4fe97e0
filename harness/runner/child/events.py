"""What a program's process tells the grader. Both sides use these types.

A field typed `Data` holds a value as `describe` writes it. The grader trusts none of this, and
checks each event against its type.
"""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, Optional, Union

Data = Any
Line = tuple[str, int]  # a file of the student's, and a line in it
Changes = Optional[dict[str, Data]]  # the watched variables that have a new value
Overrun = Literal["endless", "flooded", "timed out"]


class Error(NamedTuple):
    """An exception."""

    classes: list[str]  # its own first, and then those that it inherits from
    message: str
    name: str  # the name, module or file that could not be found
    errno: int
    line: Line | None
    within: list[str]  # the student's watched functions that it came through, outermost first
    stand_in: str  # the stand-in that raised it, if one did


class Ask(NamedTuple):
    """The program asks for a line. If it waits, the grader sends an Answer."""

    prompt: str
    echo: bool
    line: Line | None
    changes: Changes
    waits: bool = True  # if not, it has gone on as if Enter were pressed


class Enter(NamedTuple):
    number: int
    name: str
    args: list[Data]
    aliases: list[str | None]
    stand_in: bool
    changes: Changes


class Leave(NamedTuple):
    """A call returns. If the plan says to pause after it, the grader sends an Answer."""

    number: int
    value: Data
    args: list[Data]
    changes: Changes


class Unwind(NamedTuple):
    """An exception ends a call."""

    number: int


class Unrecorded(NamedTuple):
    """Later calls to this function are not reported: they are too many, or will not be read."""

    name: str


class StoodIn(NamedTuple):
    """What came of using a stand-in. `number` is its call's, or -1 if that is not reported."""

    name: str
    number: int
    outcome: Literal["used", "raised", "declined"]


class Speaker(NamedTuple):
    """Who wrote the output and prompts that follow."""

    is_stand_in: bool


class Transfer(NamedTuple):
    """One turn in the exchange between a program and its stand-ins. The grader only passes it on.

    `link` says what the fields hold.
    """

    kind: Literal["request", "return", "raise", "decline"]
    payload: Data
    contents: list[Data]
    released: list[int]
    variables: dict[str, Data]
    printed: list[tuple[bool, str]]


class Ready(NamedTuple):
    """The reference is loaded, and waits to stand in."""

    stays: bool  # whether its process can take another plan afterwards


class Stderr(NamedTuple):
    text: str


class ExitMessage(NamedTuple):
    """What sys.exit("...") prints."""

    text: str


class Denied(NamedTuple):
    act: str
    line: Line | None


class Lacked(NamedTuple):
    """The program imports something that this machine does not have."""

    module: str
    used: bool


class Wrote(NamedTuple):
    """The program is about to write a file, for the first time in this run."""


class Loaded(NamedTuple):
    """Loading the program wrote files. The grader notes them, and sends an Answer."""


class Skipped(NamedTuple):
    """A top-level statement crashed, and the run goes on without it."""

    error: Error
    while_loading: bool


class Long(NamedTuple):
    """The program has done a tenth of its quick budget since the last prompt, or soon would."""


class Confirmed(NamedTuple):
    """Code at this line used up the full budget."""

    kind: Overrun
    line: Line


class Presumed(NamedTuple):
    """Code that was confirmed before used up the quick budget, and was stopped for that."""


class Batch(NamedTuple):
    values: list[Data]
    changed: list[int]


class Names(NamedTuple):
    functions: list[str]
    variables: dict[str, Data]
    stuck: list[Line]


class Evaluated(NamedTuple):
    """A Statement step is over."""

    value: Data
    error: Error | None


class End(NamedTuple):
    kind: Literal["finished", "exited", "crashed", "endless", "flooded", "timed out"]
    status: int | None  # as the shell would see it
    line: Line | None
    within: list[str]
    message: str = ""  # given to exit()
    error: Error | None = None
    draws: int = 0
    changes: Changes = None
    stays: bool = False  # whether the process waits for another plan


Event = Union[
    Ask,
    Enter,
    Leave,
    Unwind,
    Unrecorded,
    StoodIn,
    Speaker,
    Transfer,
    Ready,
    Stderr,
    ExitMessage,
    Denied,
    Lacked,
    Wrote,
    Loaded,
    Skipped,
    Long,
    Confirmed,
    Presumed,
    Batch,
    Names,
    Evaluated,
    End,
]
