"""What the grader tells a program's process. Both sides use these types.

Orders are pickled, which is safe in this direction alone. A field typed `Packed` is a pickle of its
own, opened only when the program's classes exist.
"""

from __future__ import annotations

import _pickle
import io
from collections.abc import Mapping
from typing import Any, NamedTuple, Union

from .events import Line, Overrun, Transfer

Packed = bytes
Source = tuple[str, str]  # a file's name and its text


class Confinement(NamedTuple):
    filters: tuple[bytes, bytes] | None  # seccomp's, for the server and for each run
    as_nobody: bool
    most_tasks: int  # the limit on processes and threads, where there is no seccomp
    readable: list[str]
    hidden: list[str]


class Imports(NamedTuple):
    """What the source says about imports that may fail here."""

    guarded: frozenset[Line]  # where the program is ready for an ImportError
    misspelt: frozenset[str]  # modules that no machine has
    excused: frozenset[str]  # dotted names that a module may have elsewhere, if not here
    unbound: dict[str, tuple[str, ...]]  # by file, the names that an `import *` may be giving


class Sources(NamedTuple):
    """The code that a fork server compiles."""

    main: Source
    modules: dict[str, Source]
    provided: dict[str, Source]
    watched: dict[str, str]  # the program's spelling of a function, to the assignment's
    reusable: bool  # whether a process may take a second plan
    is_stand_in: bool
    is_secret: bool  # a reference may not open its own source, whoever types at its prompts
    aliases: dict[str, str]  # the program's other names for the provided modules
    imports: Imports | None  # None for a reference, which must find all that it imports


class Setup(NamedTuple):
    """The one order to a fork server."""

    sources: Sources
    marker: str  # what comes before each event
    folder: str  # the working folder
    path: list[str]
    confinement: Confinement


class Budget(NamedTuple):
    """What a program may use between one prompt and the next, or in one call of an Each."""

    seconds: float = 5  # of processor time
    output_bytes: int = 8 * 2**20
    # The quick budget. Passing it stops only code that is in `confirmed`.
    quick_steps: int = 2_000_000
    quick_seconds: float = 0.5
    confirmed: tuple[tuple[Line, Overrun], ...] = ()
    # The grader sees to these.
    blocked_seconds: float = 5
    prompts: int = 3000  # in the whole run


class Script(NamedTuple):
    """Run the file from top to bottom."""

    skip_crashes: bool = False  # go on past a simple top-level statement that crashes


class Call(NamedTuple):
    function: str
    args: Packed
    bind: dict[str, int]  # top-level variables that are to be the arguments at these positions
    passed: int | None  # how many of the arguments the function gets, if not all


class Each(NamedTuple):
    function: str
    calls: Packed


class Statement(NamedTuple):
    """Run one statement with the program's definitions. What it assigns lasts for the run."""

    code: str


class Inspect(NamedTuple):
    """Report what the program defines."""


Step = Union[Script, Call, Each, Statement, Inspect]


class Loading(NamedTuple):
    """How to load the program without playing it, for any step but a Script."""

    keys: tuple[str, ...] = ()  # for its first prompts
    stuck: tuple[Line, ...] = ()  # in top-level statements to leave out


# How a student's function hands back its result, where that is not simply as the reference does.
# It is an argument's position; AS_TEXT; or a tuple of positions, None for the result, and OWN.
ReturnShape = Union[int, str, tuple[Union[int, str, None], ...]]
AS_TEXT = "text"  # it returns what it should print
OWN = "own"  # whatever the student's own function has at this place


class StandIns(NamedTuple):
    """Which of the reference's definitions take the place of the student's."""

    functions: frozenset[str]
    classes: frozenset[str]
    # What a stand-in reaches through the student's program. True where that is a stand-in again.
    called_back: Mapping[str, bool]
    # Callers are written round the student's own way of returning, so a stand-in copies it.
    return_shapes: Mapping[str, ReturnShape]
    # The top-level variables that a student's function uses in place of parameters.
    implied: Mapping[str, list[str]]
    # For variables that the replaced functions would have made, so that others can still read them.
    defaults: Mapping[str, object]
    while_loading: frozenset[str]  # the functions that also stand in as top-level tables are made
    falls_back: bool  # where a stand-in raises, run the student's own function instead


class Answer(NamedTuple):
    key: str | None  # None ends the input
    state: Packed | None
    returns: Packed | None


ENTER = Answer("", None, None)
ENTERS_TO_ASSUME = 2


class Plan(NamedTuple):
    """One run."""

    steps: tuple[Step, ...]
    arguments: tuple[str, ...]
    seed: int
    draws: tuple[float, ...]
    budget: Budget
    loading: Loading
    stand_ins: StandIns | None
    variables: dict[str, str]  # the assignment's name for each, to the program's
    first: Answer  # changes to make before the first step
    pause_after: frozenset[str]
    recorded_once: frozenset[str]  # watched functions of which only the first call is reported
    assumes_enter: bool  # at a line whose last ENTERS_TO_ASSUME prompts got nothing else


Order = Union[Setup, Plan, Answer, Transfer]
# A class is slow to pickle. So every order but a Setup is sent as this byte, and then as `flat`.
FLAT = b"="
_TYPES = {
    kind.__name__: kind
    for kind in (
        *(Confinement, Sources, Setup, Budget, Script, Call, Each, Statement, Inspect),
        *(Imports, Loading, StandIns, Answer, Plan, Transfer),
    )
}


class _Reader(_pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return _TYPES[name]  # this package has another name here than in the grader


def flat(order: Any) -> tuple[Any, ...]:
    """A plain tuple of the type's name and the fields."""
    if type(order) is not Plan:
        return type(order).__name__, *order
    steps, arguments, seed, draws, budget, loading, stand_ins, variables, first, *rest = order
    parts = flat(budget), flat(loading), stand_ins and flat(stand_ins)
    start = "Plan", tuple(map(flat, steps)), arguments, seed, draws
    return *start, *parts, variables, flat(first), *rest


def _whole(plain: tuple[Any, ...]) -> Any:
    if plain[0] != "Plan":
        return tuple.__new__(_TYPES[plain[0]], plain[1:])
    _, steps, arguments, seed, draws, budget, loading, stand_ins, variables, first, *rest = plain
    parts = _whole(budget), _whole(loading), stand_ins and _whole(stand_ins)
    start = tuple(map(_whole, steps)), arguments, seed, draws
    return Plan._make((*start, *parts, variables, _whole(first), *rest))


def read(data: bytes) -> Any:
    if data.startswith(FLAT):
        return _whole(_pickle.loads(data[1:]))
    return _Reader(io.BytesIO(data)).load()
