"""Watches a process from outside, for the two kinds of hang that its own meter cannot see.

One is a long built-in call, in which the meter's timer is not heard: that is limited in processor
time. The other is being blocked, as on a lock: that is limited by counting the times that the
process is found asleep. The clock decides neither, so a busy or suspended machine costs nothing.
"""

import os
import re
import select
import signal
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from harness.errors import RefusedError
from harness.runner.child.confine import PROCESSOR_SECONDS
from harness.runner.child.events import Line
from harness.runner.child.meter import HEARTBEAT
from harness.runner.child.orders import Budget
from harness.runner.faults import MachineFault

INTERVAL = 0.1  # seconds between looks
TOO_SLOW = "The program is too slow to grade within the time limit."
_MOST_LOOKS_AT_A_STANDSTILL = 600  # of a process that is neither running nor waiting of itself
_SECONDS_OF_PROGRESS = 0.25  # a process that uses this much is not blocked
_LOOKS_FOR_A_DUMP = 50
_DUMP_ENDS = (b'"<string>", line 1 in <module>\n', b"\n  ...\n", b" in _bootstrap\n")
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


class Frame(NamedTuple):
    line: Line
    function: str


class Hang(NamedTuple):
    frames: list[Frame]  # the program's own, innermost first
    presumed: bool


class Watchdog:
    def __init__(self, pid: int, side: int, files: Collection[str]) -> None:
        """`side` is the pipe that has the process's heartbeats and stack dumps."""
        self._pid = pid
        self._side = side
        # A dump spells file names in ASCII.
        self._files = {name.encode("ascii", "backslashreplace").decode(): name for name in files}
        self.blocked_seconds = 0.0  # in all
        self.begin(Budget())

    def begin(self, budget: Budget) -> None:
        self._budget = budget
        self.restart()

    def restart(self) -> None:
        """The process has just been given something to do."""
        self._next_look = time.monotonic() + INTERVAL
        self._heard_at: float | None = None  # these three are its processor time
        self._progressed_at = self._used = 0.0
        self._asleep = self._standstill = 0
        self._next_presumption = self._budget.quick_seconds

    def look(self) -> Hang | None:
        """Call this often while waiting. It raises MachineFault if the process is not let run."""
        if time.monotonic() < self._next_look:
            return None
        self._next_look = time.monotonic() + INTERVAL
        if (seconds := self._seconds_hung()) is None:
            return None
        if seconds[0] >= self._budget.seconds or seconds[1] >= self._budget.blocked_seconds:
            return Hang(self._frames(), presumed=False)
        confirmed = dict(self._budget.confirmed)
        if max(seconds) >= self._next_presumption and "timed out" in confirmed.values():
            self._next_presumption = max(seconds) + self._budget.quick_seconds
            frames = self._frames()
            if frames and confirmed.get(frames[0].line) == "timed out":
                return Hang(frames, presumed=True)
        return None

    def _seconds_hung(self) -> tuple[float, float] | None:
        """In one built-in call, and blocked. None if it has ended, which its terminal will show."""
        import psutil  # slow to import, and few runs last long enough to need it

        try:
            process = psutil.Process(self._pid)
            status, used = process.status(), sum(process.cpu_times()[:2])
        except psutil.Error:
            return None
        if self._heard_at is None or used - self._progressed_at >= _SECONDS_OF_PROGRESS:
            self._progressed_at, self._asleep = used, 0
        if HEARTBEAT in self._drain() or self._heard_at is None:
            self._heard_at = used
        if status == psutil.STATUS_SLEEPING:
            self._asleep += 1
            self.blocked_seconds += INTERVAL
        self._standstill = self._standstill + 1 if used == self._used else 0
        self._used = used
        if self._standstill - self._asleep > _MOST_LOOKS_AT_A_STANDSTILL:
            raise MachineFault("The system did not let the program run.")
        if self.blocked_seconds > PROCESSOR_SECONDS:
            raise RefusedError(TOO_SLOW, "too slow")
        return used - self._heard_at, self._asleep * INTERVAL

    def _frames(self) -> list[Frame]:
        self._drain()
        with suppress(ProcessLookupError):
            os.kill(self._pid, signal.SIGUSR1)
        dump, waiting = b"", select.poll()
        waiting.register(self._side, select.POLLIN)
        silences = 0
        while silences < _LOOKS_FOR_A_DUMP and len(dump) < 2**16:
            ready = waiting.poll(INTERVAL * 1000)
            more = self._drain() if ready else b""
            dump, silences = dump + more, silences + (not more.strip(HEARTBEAT))
            if dump.replace(HEARTBEAT, b"").endswith(_DUMP_ENDS):
                break
        found = _FRAME.findall(dump.replace(HEARTBEAT, b"").decode("ascii", "replace"))
        return [
            Frame((self._files[file], int(line)), name)
            for file, line, name in found
            if file in self._files
        ]

    def _drain(self) -> bytes:
        try:
            return os.read(self._side, 2**16)
        except BlockingIOError:
            return b""
