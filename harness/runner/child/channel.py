"""The program's terminal. Events share it with the output, so that their order is certain."""

from __future__ import annotations

import _json
import io
import marshal
import os
import sys
from collections.abc import Callable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FLOOD_BYTES = 400_000  # between two prompts


class _Terminal(io.RawIOBase):
    def __init__(self, on_flood: Callable[[bool], None]) -> None:
        self._on_flood = on_flood
        self.written = 0
        self.muted = True

    def write(self, data: Any) -> int:
        size = len(data)
        if not self.muted:
            write_all(data)
        self.written += size
        if self.written > FLOOD_BYTES:
            self._on_flood(self.written > 2 * FLOOD_BYTES)
        return size

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """A program may close its output; the events still have to get through."""


class _Buffer(io.BufferedWriter):
    def flush(self) -> None:
        """Nobody is looking until the next prompt, so a program's own flushes can wait for it."""

    send = io.BufferedWriter.flush


class _Errors(io.RawIOBase):
    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def write(self, data: Any) -> int:
        self._channel.emit("stderr", bytes(data).decode("utf-8", "replace"))
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2


class _Keyboard(io.RawIOBase):
    def __init__(self, ask: Callable[[str], str]) -> None:
        self._ask = ask
        self._unread = b""

    def readinto(self, buffer: Any) -> int:
        data = self._unread or (self._ask("") + "\n").encode()
        size = min(len(buffer), len(data))
        buffer[:size], self._unread = data[:size], data[size:]
        return size

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0


class Channel:
    def __init__(self, marker: str, on_flood: Callable[[bool], None]) -> None:
        self._marker = marker
        self._terminal = _Terminal(on_flood)
        self._buffer = _Buffer(self._terminal, 4096)
        self._stdout = _text(self._buffer)
        # The C half of json, set up once: the rest is slow to import and to call.
        self._encode = _json.make_encoder(
            None, repr, _json.encode_basestring_ascii, None, ":", ",", False, False, False
        )
        self.event_bytes = 0

    def take_over_streams(self, ask: Callable[[str], str]) -> None:
        streams = {
            "stdin": io.TextIOWrapper(io.BufferedReader(_Keyboard(ask)), "utf-8"),
            "stdout": self._stdout,
            "stderr": _text(_Errors(self)),
        }
        for name, stream in streams.items():
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def mute(self, muted: bool) -> None:
        self.flush()
        self._terminal.muted = muted
        self.forget_output()

    def forget_output(self) -> None:
        self._terminal.written = self.event_bytes = 0

    def emit(self, *event: Any) -> None:
        if sys.stdout is not self._stdout:
            self._flush_replacement()
        data = self._frame(event)
        self.event_bytes += len(data)
        self._buffer.write(data)

    def emit_now(self, *event: Any) -> None:
        """Send an event even while muted, or from inside a write."""
        self.flush()
        write_all(self._frame(event))

    def exchange(self, *event: Any) -> Any:
        """Send an event and wait for the grader's reply."""
        if self._terminal.muted:
            self.emit_now(*event)
        else:
            self.emit(*event)
            self._buffer.send()
        return receive()

    def flush(self) -> None:
        self._flush_replacement()
        try:  # noqa: SIM105 - contextlib is slow to import
            self._buffer.send()
        except RuntimeError:  # called from inside a write
            pass

    def _frame(self, event: Any) -> bytes:
        return f"{self._marker}{''.join(self._encode(event, 0))}\n".encode()

    def _flush_replacement(self) -> None:
        """A program that wraps sys.stdout again may be holding text back."""
        if sys.stdout is not self._stdout:
            try:  # noqa: SIM105
                sys.stdout.flush()
            except Exception:
                pass


# Taken now, because the program's versions of these are replaced.
_read, _write, _exit = os.read, os.write, os._exit


def receive() -> Any:
    """One message from the grader, which sends the next only when it is asked."""
    data = bytearray()
    while len(data) < 4 or len(data) - 4 < int.from_bytes(data[:4], "little"):
        if not (more := _read(0, 4096)):
            _exit(0)
        data += more
    return marshal.loads(data[4:])


def write_all(data: Any) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[_write(1, rest) :]


def _text(stream: Any) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, "utf-8", "backslashreplace", write_through=True)
