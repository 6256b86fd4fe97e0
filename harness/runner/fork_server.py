"""The grader's end of a fork server: starts it, and has it start and end one process at a time."""

import os
import secrets
import signal
import socket
import struct
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path

from harness.errors import RefusedError
from harness.runner.child import AWAIT, KILL, START
from harness.runner.child.confine import PROCESSOR_SECONDS
from harness.runner.child.orders import Setup, Sources
from harness.runner.faults import MachineFault
from harness.runner.launcher import LentLauncher, launcher_of
from harness.runner.packing import pack_order
from harness.runner.sandbox import Sandbox
from harness.runner.terminal import Terminal
from harness.runner.watchdog import TOO_SLOW, Watchdog

_PATIENCE = 60  # seconds, for a server that only ever forks and reaps
# A program may not send signals, so these come from the system or from a person.
_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)


class ForkServer:
    def __init__(
        self, sources: Sources, sandbox: Sandbox, folder: Path, lent: LentLauncher | None = None
    ) -> None:
        self._marker = f"\x1e{secrets.token_hex(6)}"
        self._files = [file for file, _ in (sources.main, *sources.modules.values())]
        self._launcher = lent or launcher_of(sandbox.interpreter.executable)
        self._number: bytes | None = None  # by which the launcher knows it
        self._terminal: Terminal | None = None
        self._seconds = 0.0
        self._descriptors = ExitStack()
        try:
            self._launch(sources, sandbox, folder)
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
        """Wait for a process whose terminal has closed. Returns its status, or minus the signal.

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
        self._descriptors.close()
        number, self._number = self._number, None
        if number is not None:
            self._launcher.end(number)
        self._hang_up()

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

    def _launch(self, sources: Sources, sandbox: Sandbox, folder: Path) -> None:
        path = list(sandbox.interpreter.path)
        setup = Setup(sources, self._marker, str(folder), path, sandbox.confinement())
        with ExitStack() as theirs:
            self._control, control = socket.socketpair()
            self._descriptors.enter_context(self._control).settimeout(_PATIENCE)
            theirs.enter_context(control)
            self._side, side = os.pipe()  # for heartbeats, stack dumps and its last words
            self._descriptors.callback(os.close, self._side)
            theirs.callback(os.close, side)
            os.set_blocking(self._side, False)
            sender, receiver = socket.socketpair()
            self._descriptors.enter_context(sender).settimeout(_PATIENCE)
            passed = [theirs.enter_context(receiver).fileno(), side, control.fileno()]
            if ruleset := sandbox.ruleset(folder):
                theirs.callback(os.close, ruleset)
                passed.append(ruleset)
            self._number = self._launcher.launch(passed)
        with suppress(ConnectionError), sender:
            sender.sendall(pack_order(setup))

    def _reply(self) -> tuple[int, ...]:
        return struct.unpack("<3I", self._receive(12))

    def _receive(self, size: int) -> bytes:
        with suppress(OSError):
            if len(data := self._control.recv(size)) == size:
                return data
        last_words = b""
        with suppress(BlockingIOError):
            last_words = os.read(self._side, 2**16).replace(b"\0", b"")
        last_words = last_words or self._launcher.last_words()
        cause = last_words.decode(errors="replace").strip().rpartition("\n")[2]
        raise MachineFault(f"The process that runs the program stopped. {cause}".strip())
