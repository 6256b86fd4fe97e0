"""A new pty for each process, driven through pexpect and read as text and events."""

import os
import re
import select
import signal
import termios
import time
import tty
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import pexpect
from pexpect.fdpexpect import fdspawn

from harness.runner import events
from harness.runner.observation import Kind

LONGEST_RUN = 20  # seconds, however promptly it answers
_MOST_BETWEEN_PROMPTS = 2 * 2**20  # the child stops itself well before, unless it is cheating
_MOST_IN_ALL = 4 * 2**20
_DUMP_ENDS = (b'"<string>", line 1 in <module>\n', b"\n  ...\n")
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


class Cut(BaseException):
    """The run is over. Not an Exception, so that a stand-in's `except` cannot keep it."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind


class Terminal:
    def __init__(self, marker: str) -> None:
        master, self.device = os.openpty()
        termios.tcsetattr(self.device, termios.TCSANOW, _raw_mode())
        termios.tcsetwinsize(self.device, (40, 100))
        os.set_blocking(master, False)
        self._pty: fdspawn[bytes] = fdspawn(master, use_poll=True)
        self._marker = marker.encode()
        self._unread = bytearray()
        self._pid = 0
        self._queued = 0.0
        self.begin(0)

    def attach(self, pid: int) -> None:
        self._pid = pid
        os.close(self.device)
        self.device = -1

    def begin(self, seconds: float) -> None:
        """Start a run, in which the program may take this long to reach each prompt."""
        self._seconds = seconds
        self._received = self._received_at_prompt = 0
        self._last_chance = time.monotonic() + LONGEST_RUN
        self.wind_clock()

    def close(self) -> None:
        if self.device >= 0:
            os.close(self.device)
        self._pty.close()

    def wind_clock(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    def next(self) -> tuple[str, events.Event]:
        """The output up to the next event, and that event. Raises Cut when there is none."""
        unread, searched = self._unread, 0
        while True:
            start = unread.find(self._marker, searched)
            end = unread.find(b"\n", start) if start >= 0 else -1
            if end >= 0:
                break
            searched = start if start >= 0 else max(0, len(unread) - len(self._marker))
            self._read()
        text = unread[:start].decode("utf-8", "replace")
        line = bytes(unread[start + len(self._marker) : end])
        del unread[: end + 1]
        return text, events.parse(line)

    def send(self, message: bytes) -> None:
        data, sent = len(message).to_bytes(4, "little") + message, 0
        while sent < len(data):
            try:
                sent += self._pty.send(data[sent : sent + 16384])
            except BlockingIOError:
                writable = select.poll()
                writable.register(self._pty.child_fd, select.POLLOUT)
                writable.poll(self._time_left() * 1000)
            except OSError:
                raise Cut("died") from None

    def answered(self, seconds_taken: float) -> None:
        self._last_chance += seconds_taken
        self._received_at_prompt = self._received
        self.wind_clock()

    def stack(self) -> list[tuple[str, int, str]]:
        """Where a program is stuck: file, line and function, inmost first."""
        with suppress(ProcessLookupError):
            os.kill(self._pid, signal.SIGUSR1)
        self._deadline = self._last_chance = time.monotonic() + 2
        self._unread.clear()
        with suppress(Cut):
            while not self._unread.endswith(_DUMP_ENDS):
                self._read()
        dump = self._unread.decode("ascii", "replace").rpartition("Stack (most recent")[2]
        return [(file, int(line), name) for file, line, name in _FRAME.findall(dump)]

    def _read(self) -> None:
        try:
            data = self._pty.read_nonblocking(65536, self._time_left())
        except pexpect.EOF:
            raise Cut("died") from None
        except (pexpect.TIMEOUT, BlockingIOError):
            return
        self._unread += data
        self._received += len(data)
        recent = self._received - self._received_at_prompt
        if recent > _MOST_BETWEEN_PROMPTS or self._received > _MOST_IN_ALL:
            raise Cut("flooded")

    def _time_left(self) -> float:
        left = min(self._deadline, self._last_chance) - time.monotonic()
        if left <= 0:
            # Time spent waiting for a core is the machine's, not the program's.
            queued, self._queued = self._queued, _seconds_queued(self._pid)
            self._deadline += max(0, self._queued - queued)
            left = min(self._deadline, self._last_chance) - time.monotonic()
        if left <= 0:
            raise Cut("timed out")
        return left


@cache
def _raw_mode() -> list[Any]:
    """No echo, no changed line ends, no limit on a line and no control keys."""
    master, device = os.openpty()
    try:
        tty.setraw(device)
        return termios.tcgetattr(device)
    finally:
        os.close(master)
        os.close(device)


def _seconds_queued(pid: int) -> float:
    try:
        return int(Path(f"/proc/{pid}/schedstat").read_text().split()[1]) / 1e9
    except (OSError, ValueError, IndexError):
        return 0
