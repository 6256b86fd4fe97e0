"""The grader's end of a submission's fork server."""

import ctypes
import marshal
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.errors import RefusedError
from harness.runner.child import START, STOP
from harness.runner.child.confine import NOBODY
from harness.runner.sandbox import Sandbox
from harness.runner.scratch import Scratch

_PATIENCE = 60  # seconds, for a server that only ever forks and reaps
_MARSHAL_VERSION = 4  # every Python that can run a submission reads it
_ADDR_NO_RANDOMIZE = 0x0040000
_BOOT = "import sys; sys.path[0] = sys.argv[1]; import child.server as s; s.serve(int(sys.argv[2]))"
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LC_ALL": "C.UTF-8",
    "TERM": "xterm",
    "TZ": "UTC",
    "LD_BIND_NOW": "1",  # once in the server, and not again after each fork
    "USER": "student",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # or each thread would claim an eighth of the memory limit
}


def pack(value: Any) -> bytes:
    return marshal.dumps(value, _MARSHAL_VERSION)


class ForkServer:
    def __init__(self, setup: dict[str, Any], data: Mapping[str, bytes], sandbox: Sandbox) -> None:
        self.scratch = Scratch(data, NOBODY if sandbox.as_nobody else None)
        self._control, theirs = socket.socketpair()
        self._control.settimeout(_PATIENCE)
        self._process: subprocess.Popen[bytes] | None = None
        try:
            with theirs:
                self.scratch.reset()
                self._launch(setup, sandbox, theirs.fileno())
        except BaseException:
            self.close()
            raise

    @cached_property
    def layers(self) -> list[str]:
        """The layers of containment that took hold. Waits until the server is ready."""
        return list(filter(None, self._receive(64).decode().strip().split(",")))

    def start(self, terminal: int) -> int:
        """Fork a process on this terminal, and return its id."""
        _ = self.layers  # its first message
        with suppress(OSError):  # the reply, or its absence, says what happened
            socket.send_fds(self._control, [START], [terminal])
        return int.from_bytes(self._receive(4), "little")

    def stop(self) -> int:
        """End that process if it has not ended, and return its wait status."""
        with suppress(OSError):
            self._control.send(STOP)
        return int.from_bytes(self._receive(4), "little")

    def close(self) -> None:
        self._control.close()
        if self._process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            with self._process:
                pass
        self.scratch.remove()

    def _launch(self, setup: dict[str, Any], sandbox: Sandbox, control: int) -> None:
        interpreter, folder = sandbox.interpreter, str(self.scratch.path)
        ruleset = sandbox.ruleset(self.scratch.path)
        boot = ["-S", "-c", _BOOT, str(Path(__file__).parent), str(control)]
        needed = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        try:
            with _same_addresses():
                self._process = subprocess.Popen(
                    [interpreter.executable, *boot],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    bufsize=0,
                    cwd=folder,
                    env={**_ENVIRONMENT, **needed, "HOME": folder, "TMPDIR": folder},
                    pass_fds=[control, ruleset] if ruleset else [control],
                    start_new_session=True,
                )
        finally:
            if ruleset:
                os.close(ruleset)
        assert self._process.stdin
        setup = {**setup, "path": list(interpreter.path), "confinement": sandbox.settings(ruleset)}
        with suppress(BrokenPipeError), self._process.stdin as stream:
            unsent = memoryview(pack(setup))
            while unsent:
                unsent = unsent[stream.write(unsent) :]

    def _receive(self, size: int) -> bytes:
        with suppress(OSError):
            if len(data := self._control.recv(size)) == size:
                return data
        assert self._process
        self._process.kill()
        last_words = self._process.stderr.read(10_000) if self._process.stderr else b""
        cause = last_words.decode(errors="replace").strip().rpartition("\n")[2]
        raise RefusedError(f"The process that runs the program stopped. {cause}".strip())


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
