"""One process's pty, driven through pexpect: orders go in, and text and events come out."""

import os
import select
import termios
import tty
from collections.abc import Iterator
from functools import cache
from typing import Any

import pexpect
from pexpect.fdpexpect import fdspawn
from pexpect.spawnbase import SpawnBase

from harness.runner.child.events import Event, Transfer
from harness.runner.child.orders import Order, Plan
from harness.runner.decoding import parse_event
from harness.runner.observation import Kind
from harness.runner.packing import pack_order
from harness.runner.watchdog import INTERVAL, Hang, Watchdog

# In one run. The process stops itself well before, unless it is cheating.
_MOST_BYTES = 64 * 2**20


class Cut(BaseException):
    """The run is over, without the process saying so. No `except` in a check can keep this."""

    def __init__(self, kind: Kind, hang: Hang | None = None) -> None:
        self.kind = kind
        self.hang = hang


class Terminal:
    watchdog: Watchdog

    def __init__(self, marker: str) -> None:
        master, self.device = os.openpty()
        termios.tcsetattr(self.device, termios.TCSANOW, _raw_mode())
        termios.tcsetwinsize(self.device, (40, 100))
        os.set_blocking(master, False)
        self._pty: fdspawn[bytes] = fdspawn(master)
        self._marker = marker.encode()
        self._unread = bytearray()
        self._readable = select.poll()
        self._readable.register(master, select.POLLIN)
        # Each event, after the output before it. It raises Cut when there is none.
        self.events = self._events()
        self._received = 0
        self.plans = 0  # that its process has been given

    def attach(self, watchdog: Watchdog) -> None:
        """A process now has the other end."""
        self.watchdog = watchdog
        os.close(self.device)
        self.device = -1

    def restart_watchdog(self) -> None:
        self.watchdog.restart()

    def close(self) -> None:
        if self.device >= 0:
            os.close(self.device)
        self._pty.close()
        self.events = iter(())

    def _events(self) -> Iterator[tuple[str, Event]]:
        while True:
            for text, line in self._read_events():
                try:
                    event = parse_event(line)
                except (ValueError, RecursionError):
                    raise Cut("garbled") from None
                if type(event) is Transfer:  # it is passed on, and not kept
                    self._received -= len(line)
                yield text.decode("utf-8", "replace") if text else "", event

    def send(self, order: Order) -> None:
        if type(order) is Plan:
            self.plans, self._received = self.plans + 1, 0
            self.watchdog.begin(order.budget)
        message = pack_order(order)
        data, sent = len(message).to_bytes(4, "little") + message, 0
        self.watchdog.restart()
        while sent < len(data):
            try:
                sent += self._pty.send(data[sent : sent + 16384])
            except BlockingIOError:
                writable = select.poll()
                writable.register(self._pty.child_fd, select.POLLOUT)
                if any(state & select.POLLHUP for _, state in writable.poll(INTERVAL * 1000)):
                    raise Cut("died") from None
                self._look()
            except OSError:
                raise Cut("died") from None

    def _read_events(self) -> list[tuple[bytes, bytes]]:
        """Read until at least one event is whole. Returns each, after the output before it."""
        marker, searched = self._marker, 0
        unread = self._unread or bytearray(self._read())
        while (start := unread.find(marker, searched)) < 0:
            searched = max(0, len(unread) - len(marker))
            unread += self._read()
        while unread.find(b"\n", start) < 0:
            start = len(unread)
            unread += self._read()
        text, *pieces = bytes(unread).split(marker)
        unfinished = b"" if b"\n" in pieces[-1] else marker + pieces.pop()
        found = []
        for piece in pieces:
            line, _, following = piece.partition(b"\n")
            found.append((text, line))
            text = following
        self._unread = bytearray(text + unfinished)
        return found

    def _read(self) -> bytes:
        try:
            is_ready = self._readable.poll(INTERVAL * 1000)
            # fdspawn's own would set up a new poll for each read.
            data: bytes = SpawnBase.read_nonblocking(self._pty, 65536) if is_ready else b""
        except pexpect.EOF:
            raise Cut("died") from None
        except BlockingIOError:
            data = b""
        self._received += len(data)
        if self._received > _MOST_BYTES:
            raise Cut("flooded")
        self._look()
        return data

    def _look(self) -> None:
        if hang := self.watchdog.look():
            raise Cut("timed out", hang)


@cache
def _raw_mode() -> list[Any]:
    """No echo, no changed line ends, no limit on a line and no control keys."""
    master, device = os.openpty()
    try:
        tty.setraw(device, termios.TCSANOW)  # older gVisor lacks the ioctl behind the default
        return termios.tcgetattr(device)
    finally:
        os.close(master)
        os.close(device)
