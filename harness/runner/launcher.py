"""The grader's end of a launcher: one Python that is already started, from which servers fork.

Starting Python and importing the runner takes several times as long as forking. So each process of
the grader's keeps one launcher for each interpreter, and starts another if that one has gone.
"""

import atexit
import ctypes
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from harness.runner.child import END, LAUNCH

_PATIENCE = 60  # seconds, for a process that only ever forks and reaps
_ADDR_NO_RANDOMIZE = 0x0040000
_BOOT = (
    "import gc, sys; gc.disable(); sys.path[0] = sys.argv[1]; "
    "import child.launching as it; it.serve()"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LC_ALL": "C.UTF-8",
    "TERM": "xterm",
    "TZ": "UTC",
    "LD_BIND_NOW": "1",  # once in the launcher, and not again after each fork
    "USER": "student",
    "USERNAME": "student",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # or each thread would claim an eighth of the memory limit
    "MIMALLOC_ARENA_RESERVE": "0",  # or a free-threaded Python would claim twice that limit
}


class Launcher:
    def __init__(self, executable: str) -> None:
        """Start it, without waiting for it."""
        self._numbers = count()
        self._turn = threading.Lock()
        self._orders, theirs = socket.socketpair()
        self._orders.settimeout(_PATIENCE)
        needed = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        try:
            with theirs, _same_addresses():
                self._process = subprocess.Popen(
                    [executable, "-S", "-c", _BOOT, str(Path(__file__).parent)],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    cwd="/",
                    env=_ENVIRONMENT | needed,
                    start_new_session=True,
                )
        except OSError:
            self._orders.close()
            raise

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def launch(self, descriptors: Sequence[int]) -> bytes:
        """Returns the new server's number. If there is no server, its descriptors are closed."""
        number = next(self._numbers).to_bytes(4, "little")
        with self._turn:
            _launch(self._orders, self._process.pid, number, descriptors)
        return number

    @contextmanager
    def lent(self, servers: int) -> Iterator["LentLauncher"]:
        """For a fork to launch this many servers with. They are ended when the block is."""
        numbers = [next(self._numbers).to_bytes(4, "little") for _ in range(servers)]
        try:
            with self._orders.dup() as orders:
                yield LentLauncher(orders, self._process.pid, iter(numbers))
        finally:
            for number in numbers:
                self.end(number)

    def end(self, number: bytes) -> None:
        """Kill a server and its process. If the launcher has gone, they end by themselves."""
        with self._turn, suppress(OSError):
            self._orders.send(END + number)
            self._orders.recv(1)

    def last_words(self) -> bytes:
        """What it printed, if it has stopped."""
        errors = self._process.stderr
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        return b"" if self.is_running or not errors or errors.closed else errors.read()

    def close(self) -> None:
        self._orders.close()
        with self._process:
            self._process.kill()

    def disown(self) -> None:
        """Let go of it without ending it, in a fork of the grader that owns it."""
        self._orders.close()
        self._process.returncode = 0
        with self._process:
            pass


class LentLauncher(NamedTuple):
    """It only launches. The launcher's replies are for the grader that owns it."""

    orders: socket.socket
    process: int
    numbers: Iterator[bytes]

    def launch(self, descriptors: Sequence[int]) -> bytes:
        _launch(self.orders, self.process, number := next(self.numbers), descriptors)
        return number

    def end(self, number: bytes) -> None:
        """That is left to the lender."""

    def last_words(self) -> bytes:
        return b""


def _launch(orders: socket.socket, process: int, number: bytes, passed: Sequence[int]) -> None:
    if sys.platform == "linux":
        with suppress(OSError):  # a server belongs on the cores that its grader uses
            os.sched_setaffinity(process, os.sched_getaffinity(0))
    with suppress(OSError):
        socket.send_fds(orders, [LAUNCH + number], passed)


_launchers: dict[str, Launcher] = {}


def launcher_of(executable: str) -> Launcher:
    """Raises OSError if that Python cannot be run."""
    if executable in _launchers and not _launchers[executable].is_running:
        _launchers.pop(executable).close()
    if executable not in _launchers:
        _launchers[executable] = Launcher(executable)
    return _launchers[executable]


@atexit.register
def close_launchers() -> None:
    while _launchers:
        _launchers.popitem()[1].close()


def _disown_launchers() -> None:
    while _launchers:
        _launchers.popitem()[1].disown()


os.register_at_fork(after_in_child=_disown_launchers)


@contextmanager
def _same_addresses() -> Iterator[None]:
    """Where the system allows it, so that a set of objects is in the same order on every run."""
    if sys.platform != "linux":
        yield
        return
    personality = ctypes.CDLL(None).personality
    before = personality(ctypes.c_ulong(0xFFFFFFFF))
    personality(before | _ADDR_NO_RANDOMIZE)
    try:
        yield
    finally:
        personality(before)
