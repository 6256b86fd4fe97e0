"""What the child may say. All of it is untrusted, so each event is checked against its shape."""

from typing import Any, Literal

import msgspec

Places = list[tuple[str, int]]
Changes = dict[str, Any] | None


class _Event(msgspec.Struct, array_like=True, gc=False):
    pass


class Ask(_Event, tag="ask"):
    prompt: str
    places: Places
    changes: Changes


class Enter(_Event, tag="enter"):
    name: str
    args: list[Any]
    aliases: list[str | None]
    depth: int
    changes: Changes


class Leave(_Event, tag="leave"):
    depth: int
    value: Any
    args: list[Any]
    changes: Changes


class Unwind(_Event, tag="unwind"):
    depth: int


class StandIn(_Event, tag="stand_in"):
    name: str
    args: list[Any]
    aliases: list[str | None]
    changes: Changes


class Value(_Event, tag="value"):
    """The result of something that a stand-in asked the child to do."""

    value: Any
    args: list[Any]
    changes: Changes


class Stderr(_Event, tag="stderr"):
    text: str


class Denied(_Event, tag="denied"):
    act: str
    places: Places


class Slip(_Event, tag="slip"):
    """A simple top-level statement crashed, and the run went on without it."""

    error: str
    places: Places


class Batch(_Event, tag="batch"):
    values: list[Any]
    changed: list[int]


class Names(_Event, tag="names"):
    functions: list[str]
    variables: dict[str, Any]
    stuck: Places


class End(_Event, tag="end"):
    kind: Literal["finished", "exited", "crashed", "endless", "flooded"]
    detail: str
    places: Places
    changes: Changes
    stays: bool  # whether the process waits for another run


Event = (
    Ask | Enter | Leave | Unwind | StandIn | Value | Stderr | Denied | Slip | Batch | Names | End
)
_DECODER = msgspec.json.Decoder(Event)


def parse(line: bytes) -> Event:
    """Raises ValueError on anything else."""
    event: Event
    try:
        event = _DECODER.decode(line)
    except msgspec.DecodeError:
        # Half of a surrogate pair is a legal Python string but not legal JSON.
        mended = line.replace(b"\\ud", b"\\\\ud") if b"\\ud" in line else b""
        try:
            event = _DECODER.decode(mended)
        except msgspec.DecodeError as error:
            raise ValueError(str(error)) from None
    return event
