"""What passes between the web process and its workers."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_KEYS, LONGEST_KEY = 1000, 500
Upload = list[tuple[str, bytes]]  # each file's name, as it was sent, and its contents
KeyPair = tuple[str | None, str | None]  # a line for the student's program, and one for the model
_Key = Annotated[str, Meta(max_length=LONGEST_KEY, pattern=r"\A[^\r\n]*\Z")]
_Keys = Annotated[list[_Key], Meta(max_length=MOST_KEYS)]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The teacher's choices that a worker needs."""

    assignment: str
    seed: int = 0
    python: str | None = None
    with_marks: bool = True
    may_prefetch: bool = True  # on a second core, for a check that is the only job


@dataclass(frozen=True, kw_only=True)
class About:
    """All that the web process knows of the assignment."""

    title: str
    file: str  # the name for pasted code
    guide: str  # a whole page
    left_out: list[str]  # a sentence on each kind of thing that is not checked here
    starts: list[str]  # what there is to play besides the plain program
    cautions: list[str]  # for the teacher


@dataclass(frozen=True)
class CheckJob:
    upload: Upload
    form: Literal["text", "html"]


class Replay(Struct, frozen=True):
    """How to play one finding."""

    example: str  # sealed
    moves: list[KeyPair]


@dataclass(frozen=True, kw_only=True)
class Checked:
    """The answer to a CheckJob."""

    report: str  # in the form that was asked for
    summary: dict[str, object] = field(default_factory=dict)  # the mark and the findings, as JSON
    replays: dict[str, Replay] = field(default_factory=dict)  # by finding


class Game(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """With the student's files, this is the whole state of a game. The browser keeps it."""

    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    start: Annotated[int, Meta(ge=0)] | None = None  # a position in `About.starts`
    example: str = ""  # a finding's, in place of those two
    keys: _Keys = []
    model_keys: _Keys = []


@dataclass(frozen=True)
class PlayJob:
    upload: Upload  # empty to play the model answer alone
    game: Game


class Played(Struct, frozen=True, kw_only=True):
    """The answer to a PlayJob: both screens, and which programs wait for a key."""

    html: str
    yours_waits: bool
    model_waits: bool


class UnusableError(Exception):
    """The job cannot be done as it was sent. No other error's message may reach a student."""


Job = CheckJob | PlayJob
Answer = Checked | Played | UnusableError
