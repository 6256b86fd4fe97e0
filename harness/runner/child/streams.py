"""Gives the program stdin, stdout, stderr and input() that behave as they do on a terminal.

They are Python's own buffered text streams over raw ends that talk to the grader, so closing,
wrapping and redirecting them works as it does anywhere. Every other way to the three standard
descriptors (`open(0)`, `os.write`, getpass) leads to the same ends.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
from collections.abc import Callable
from typing import Any

from .channel import Channel
from .events import Stderr

_NAMES = ("stdin", "stdout", "stderr")
_DEVICES: dict[object, int] = {0: 0, 1: 1, 2: 2, **{f"/dev/{it}": n for n, it in enumerate(_NAMES)}}
_input, _open, _read, _write = input, open, os.read, os.write


class _End(io.RawIOBase):
    def __init__(self, streams: Streams, descriptor: int) -> None:
        self._streams = streams
        self._descriptor = descriptor
        self.name = f"<{_NAMES[descriptor]}>"

    def write(self, data: Any) -> int:
        return self._streams.write(self._descriptor, bytes(data))

    def readinto(self, buffer: Any) -> int:
        data = self._streams.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readable(self) -> bool:
        return not self._descriptor

    def writable(self) -> bool:
        return bool(self._descriptor)

    def isatty(self) -> bool:
        return self.fileno() >= 0

    def fileno(self) -> int:
        if self.closed:
            raise ValueError("I/O operation on closed file")
        return self._descriptor


class Streams:
    def __init__(
        self, channel: Channel, ask: Callable[[str, bool], str | None], count: Callable[[int], None]
    ) -> None:
        """`ask` gives a typed line, or None at the end of input. `count` is told of all output."""
        self._channel = channel
        self._ask = ask
        self._count = count
        self._unread = b""
        self._own: list[Any] = []
        self.muted = True
        self.lines_read = self.writes = 0
        self.open_file: Callable[..., Any] = _open
        channel.flush_streams = self.flush

    def install(self, imports: set[str]) -> None:
        vars(builtins).update(input=self.input, open=self._open)
        vars(io)["open"] = self._open
        vars(os).update(
            read=lambda fd, size: _read(fd, size) if fd else self.read(size),
            write=lambda fd, data: (
                self.write(fd, bytes(data)) if fd in (1, 2) else _write(fd, data)
            ),
        )
        self.renew()
        if "getpass" in imports:
            vars(__import__("getpass"))["getpass"] = self._getpass

    def renew(self) -> None:
        """Put three new streams in place."""
        self._unread, self._own = b"", [self._stream(number) for number in range(3)]
        for name, stream in zip(_NAMES, self._own):
            vars(sys).update({name: stream, f"__{name}__": stream})

    def keep_open(self, kept: bool) -> None:
        """While a file is only being loaded, its closing of the streams has no effect."""
        for stream in self._own:
            if kept:
                vars(stream)["close"] = stream.flush
            else:
                vars(stream).pop("close", None)
        for number, name in enumerate(() if kept else _NAMES):
            if getattr(getattr(sys, name, None), "closed", False) is True:
                setattr(sys, name, self._stream(number))

    def mute(self, muted: bool) -> None:
        self.flush()
        self.muted = muted

    def flush(self) -> None:
        """Send on an unfinished line, without running any of the program's code."""
        _, out, errors = self._own
        if sys.stdout is not out and type(sys.stdout) is io.TextIOWrapper:
            _flush(sys.stdout)
        try:
            errors.flush()
            out.flush()
        except (ValueError, RuntimeError):  # closed, or called from inside a write
            _flush(out)

    def flush_all(self) -> None:
        """Flush whatever is in sys.stdout and sys.stderr, as Python does to prompt or to end."""
        _flush(sys.stderr)
        _flush(sys.stdout)

    def write(self, descriptor: int, data: bytes) -> int:
        self.writes += 1
        if not self.muted:
            self.show(descriptor, data)
        self._count(len(data))
        return len(data)

    def show(self, descriptor: int, data: bytes) -> None:
        if descriptor == 1:
            self._channel.write(data)
        else:
            self._channel.emit_in_place(Stderr(data.decode("utf-8", "replace")))

    def read(self, size: int) -> bytes:
        if not self._unread and (line := self._ask("", True)) is not None:
            self._unread = f"{line}\n".encode("utf-8", "replace")
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def input(self, prompt: object = "", /) -> str:
        if not (_is_terminal(sys.stdin, 0) and _is_terminal(sys.stdout, 1)):
            return _input(prompt)
        if sys.stdout is not self._own[1]:
            self.flush_all()
        return self.line(str(prompt), echo=True)

    def _getpass(self, prompt: str = "Password: ", stream: object = None) -> str:
        return self.line(prompt, echo=False)

    def line(self, prompt: str, echo: bool) -> str:
        self.lines_read += 1
        if (line := self._ask(prompt, echo)) is None:
            raise EOFError
        return line

    def _stream(self, number: int, encoding: str | None = None) -> Any:
        end = _End(self, number)
        buffer: Any = io.BufferedWriter(end) if number else io.BufferedReader(end)
        errors = "backslashreplace" if number == 2 else "surrogateescape"
        stream = io.TextIOWrapper(buffer, encoding or "utf-8", errors, "\n", line_buffering=True)
        vars(stream)["mode"] = "w" if number else "r"
        return stream

    def _open(self, file: Any, mode: str = "r", *args: Any, **named: Any) -> Any:
        if type(file) not in (int, str) or file not in _DEVICES:
            return self.open_file(file, mode, *args, **named)
        stream = self._stream(_DEVICES[file], named.get("encoding"))
        return stream.detach() if "b" in mode else stream


def _is_terminal(stream: Any, descriptor: int) -> bool:
    try:
        return bool(stream.fileno() == descriptor)
    except Exception:
        return False


def _flush(stream: Any) -> None:
    try:  # noqa: SIM105 - a context manager is slow, and this runs at every event
        stream.flush()
    except Exception:
        pass
