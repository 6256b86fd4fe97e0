"""One process's pty, driven through pexpect: orders go in, and text and events come out."""

import os
import select
import termios
import tty
from functools import cache
from typing import Any

import pexpect
from pexpect.fdpexpect import fdspawn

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
        self._pty: fdspawn[bytes] = fdspawn(master, use_poll=True)
        self._marker = marker.encode()
        self._unread = bytearray()
        self._received = 0
        self.plans = 0  # that its process has been given

    def attach(self, watchdog: Watchdog) -> None:
        """A process now has the other end."""
        self.watchdog = watchdog
        os.close(self.device)
        self.device = -1

    def close(self) -> None:
        if self.device >= 0:
            os.close(self.device)
        self._pty.close()

    def next(self) -> tuple[str, Event]:
        """The output up to the next event, and that event. Raises Cut when there is none."""
        unread, searched = self._unread, 0
        while (start := unread.find(self._marker, searched)) < 0:
            searched = max(0, len(unread) - len(self._marker))
            self._read()
        searched = start
        while (end := unread.find(b"\n", searched)) < 0:
            searched = len(unread)
            self._read()
        text = unread[:start].decode("utf-8", "replace")
        line = bytes(unread[start + len(self._marker) : end])
        del unread[: end + 1]
        try:
            event = parse_event(line)
        except (ValueError, RecursionError):
            raise Cut("garbled") from None
        if type(event) is Transfer:  # it is passed on, and not kept
            self._received -= len(line)
        return text, event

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

    def _read(self) -> None:
        try:
            data = self._pty.read_nonblocking(65536, INTERVAL)
        except pexpect.EOF:
            raise Cut("died") from None
        except (pexpect.TIMEOUT, BlockingIOError):
            data = b""
        self._unread += data
        self._received += len(data)
        if self._received > _MOST_BYTES:
            raise Cut("flooded")
        self._look()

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
