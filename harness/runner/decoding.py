"""Reads an event from a program's process. None is trusted, so each is checked against its type."""

from typing import Any, get_args

import msgspec

from harness.runner.child.events import Event

_DECODERS: dict[bytes, msgspec.json.Decoder[Any]] = {
    kind.__name__.encode(): msgspec.json.Decoder(kind) for kind in get_args(Event)
}


def parse_event(line: bytes) -> Event:
    """Raises ValueError on anything but a type's name and its fields."""
    name, _, fields = line.partition(b" ")
    try:
        event: Event = _DECODERS[name].decode(fields)
    except KeyError:
        raise ValueError("there is no such event") from None
    except msgspec.DecodeError:
        # Half of a surrogate pair is a legal Python string but not legal JSON.
        escaped = fields.replace(b"\\ud", b"\\\\ud") if b"\\ud" in fields else b""
        try:
            event = _DECODERS[name].decode(escaped)
        except msgspec.DecodeError as error:
            raise ValueError(str(error)) from None
    return event
