"""Carries output and events to the grader, and orders back, all on the program's terminal.

Events share the terminal with the output so that their order is certain. Each is a marker, its
type's name and a line of JSON. Nobody looks until the program waits, so both are held back till
then.
"""

from __future__ import annotations

import _json
import _thread
import os
from collections.abc import Callable
from typing import Any

from . import orders
from .events import Event

_HELD_BACK = 8192  # bytes
# Taken now, because the program's versions of these are replaced.
_read, _write, _exit = os.read, os.write, os._exit


class Channel:
    def __init__(self, marker: str) -> None:
        self.descriptor = -1  # its own, since a program may close the standard three
        self.flush_streams: Callable[[], None] = lambda: None
        self.turn = _thread.RLock()  # one thread at a time waits for the grader
        self.orders_taken = 0
        self._marker = marker
        self._unsent = bytearray()
        # The C half of json, set up once: the rest is slow to import and to call.
        self._encode = _json.make_encoder(
            None, repr, _json.encode_basestring_ascii, None, ":", ",", False, False, False
        )

    def write(self, data: bytes) -> None:
        self._unsent += data
        if len(self._unsent) > _HELD_BACK:
            self.send()

    def emit(self, event: Event) -> int:
        """Report an event after all that has been printed. Returns its size."""
        self.flush_streams()
        return self.emit_in_place(event)

    def emit_in_place(self, event: Event) -> int:
        """Report an event, and leave an unfinished line in the program's buffer."""
        text = "".join(self._encode(event, 0))
        self._unsent += f"{self._marker}{type(event).__name__} {text}\n".encode()
        if len(self._unsent) > _HELD_BACK:
            self.send()
        return len(text)

    def exchange(self, event: Event) -> Any:
        """Report an event and wait for the grader's order."""
        with self.turn:
            self.emit(event)
            return self.receive()

    def send(self) -> None:
        with self.turn:
            data, self._unsent = self._unsent, bytearray()
            rest = memoryview(data)
            while rest:
                rest = rest[_write(self.descriptor, rest) :]

    def receive(self) -> Any:
        """One order. The grader sends the next only when it is asked."""
        self.send()
        self.orders_taken += 1
        data = bytearray()
        while len(data) < 4 or len(data) - 4 < int.from_bytes(data[:4], "little"):
            if not (more := _read(self.descriptor, 4096)):
                _exit(0)
            data += more
        return orders.read(bytes(data[4:]))
