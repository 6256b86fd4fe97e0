"""The grader's end of a fork server: starts it, and has it start and end one process at a time."""

import ctypes
import os
import secrets
import signal
import socket
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from harness.errors import RefusedError
from harness.runner.child import AWAIT, KILL, START
from harness.runner.child.confine import PROCESSOR_SECONDS
from harness.runner.child.orders import Setup, Sources
from harness.runner.faults import MachineFault
from harness.runner.packing import pack_order
from harness.runner.sandbox import Sandbox
from harness.runner.terminal import Terminal
from harness.runner.watchdog import TOO_SLOW, Watchdog

_PATIENCE = 60  # seconds, for a server that only ever forks and reaps
_ADDR_NO_RANDOMIZE = 0x0040000
_BOOT = (
    "import gc, sys; gc.disable(); sys.path[0] = sys.argv[1]; "
    "import child.server as s; s.serve(int(sys.argv[2]))"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LC_ALL": "C.UTF-8",
    "TERM": "xterm",
    "TZ": "UTC",
    "LD_BIND_NOW": "1",  # once in the server, and not again after each fork
    "USER": "student",
    "USERNAME": "student",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # or each thread would claim an eighth of the memory limit
    "MIMALLOC_ARENA_RESERVE": "0",  # or a free-threaded Python would claim twice that limit
}
_FOLDERS = ("HOME", "TMPDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP")
# A program may not send signals, so these come from the system or from a person.
_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)


class ForkServer:
    def __init__(self, sources: Sources, sandbox: Sandbox, folder: Path) -> None:
        self._marker = f"\x1e{secrets.token_hex(6)}"
        self._files = [file for file, _ in (sources.main, *sources.modules.values())]
        self._control, theirs = socket.socketpair()
        self._control.settimeout(_PATIENCE)
        self._server: subprocess.Popen[bytes] | None = None
        self._terminal: Terminal | None = None
        self._seconds = 0.0
        try:
            with theirs:
                self._launch(sources, sandbox, folder, theirs.fileno())
        except BaseException:
            self.close()
            raise

    @cached_property
    def layers(self) -> list[str]:
        """The layers of containment that took hold. Waits until the server is ready."""
        return list(filter(None, self._receive(64).decode().strip().split(",")))

    def process(self, fresh: bool) -> Terminal:
        """The terminal of a process that waits for a plan: a new one, or else the last one."""
        if fresh:
            self.kill()
        if self._terminal is None:
            _ = self.layers  # its first message
            self._terminal = Terminal(self._marker)
            with suppress(OSError):  # the reply, or its absence, says what happened
                socket.send_fds(self._control, [START], [self._terminal.device])
            self._terminal.attach(Watchdog(self._reply()[0], self._side, self._files))
        return self._terminal

    def kill(self) -> None:
        if self._terminal:
            self._end(KILL)

    def await_death(self) -> int | None:
        """For a process whose terminal has closed: its exit status, or minus the signal.

        None if it had only closed the terminal. Raises MachineFault if it was ended from outside.
        """
        status, seconds, was_killed = self._end(AWAIT)
        code = os.waitstatus_to_exitcode(status)
        if seconds >= PROCESSOR_SECONDS:
            raise RefusedError(TOO_SLOW, "too slow")
        if -code in _FROM_OUTSIDE and not was_killed:
            raise MachineFault(f"The system ended the program ({signal.strsignal(-code)}).")
        return None if was_killed else code

    def take_seconds(self) -> float:
        """The time that ended processes spent running or blocked, since this was last asked."""
        seconds, self._seconds = self._seconds, 0
        return seconds

    def close(self) -> None:
        self._control.close()
        if self._server:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._server.pid, signal.SIGKILL)
            with self._server:
                pass
        self._hang_up()

    @property
    def _side(self) -> int:
        assert self._server and self._server.stderr
        return self._server.stderr.fileno()

    def _end(self, order: bytes) -> tuple[int, float, bool]:
        assert self._terminal
        with suppress(OSError):
            self._control.send(order)
        status, milliseconds, was_killed = self._reply()
        self._seconds += milliseconds / 1000 + self._terminal.watchdog.blocked_seconds
        self._hang_up()
        return status, milliseconds / 1000, bool(was_killed)

    def _hang_up(self) -> None:
        terminal, self._terminal = self._terminal, None
        if terminal:
            terminal.close()

    def _launch(self, sources: Sources, sandbox: Sandbox, folder: Path, control: int) -> None:
        interpreter, ruleset = sandbox.interpreter, sandbox.ruleset(folder)
        boot = ["-S", "-c", _BOOT, str(Path(__file__).parent), str(control)]
        needed = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        try:
            with _same_addresses():
                self._server = subprocess.Popen(
                    [interpreter.executable, *boot],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    bufsize=0,
                    cwd=folder,
                    env={**_ENVIRONMENT, **needed, **dict.fromkeys(_FOLDERS, str(folder))},
                    pass_fds=[control, ruleset] if ruleset else [control],
                    start_new_session=True,
                )
        finally:
            if ruleset:
                os.close(ruleset)
        assert self._server.stdin
        os.set_blocking(self._side, False)
        setup = Setup(sources, self._marker, list(interpreter.path), sandbox.confinement(ruleset))
        with suppress(BrokenPipeError), self._server.stdin as stream:
            unsent = memoryview(pack_order(setup))
            while unsent:
                unsent = unsent[stream.write(unsent) :]

    def _reply(self) -> tuple[int, ...]:
        return struct.unpack("<3I", self._receive(12))

    def _receive(self, size: int) -> bytes:
        with suppress(OSError):
            if len(data := self._control.recv(size)) == size:
                return data
        assert self._server
        with suppress(subprocess.TimeoutExpired):
            self._server.wait(1)  # for its last words
        last_words = b""
        with suppress(BlockingIOError):
            last_words = os.read(self._side, 2**16).replace(b"\0", b"")
        cause = last_words.decode(errors="replace").strip().rpartition("\n")[2]
        raise MachineFault(f"The process that runs the program stopped. {cause}".strip())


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
