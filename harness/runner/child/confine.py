"""Applies the containment that the grader prepared, and reports what it would refuse."""

from __future__ import annotations

import os
import resource
import sys
from collections.abc import Callable, Iterable
from types import CodeType
from typing import Any

from .orders import Confinement

MEMORY_BYTES = 512 * 2**20
FILE_BYTES = 2**20
MOST_FILES = 100
PROCESSOR_SECONDS = 120  # for one process, and for all of a submission's together
_STACK_BYTES = 120 * 2**20  # a watched function that recurses needs more than it would alone
NOBODY = 65534
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2
_LANDLOCK_RESTRICT_SELF = 446  # the same on every architecture

_ACTS = {
    **dict.fromkeys(
        ("os.fork", "os.forkpty", "os.exec", "os.posix_spawn", "os.system", "subprocess.Popen"),
        "start a process",
    ),
    **dict.fromkeys(
        ("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"), "use the network"
    ),
    **dict.fromkeys(("os.kill", "os.killpg"), "signal a process"),
    **dict.fromkeys(("os.link", "os.symlink"), "make a link"),
    **dict.fromkeys(("os.chmod", "os.chown"), "change a file's permissions"),
}
# How many of each event's first arguments are paths that it changes.
_CHANGES = {"os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "os.truncate": 1, "os.rename": 2}
_LISTINGS = ("os.listdir", "os.scandir")
_AUDITED = frozenset({"open", "exec", *_LISTINGS, *_CHANGES, *_ACTS})
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class Guard:
    def __init__(
        self,
        settings: Confinement,
        deny: Callable[[str], None],
        before_writing: Callable[[], None],
        before_evaluating: Callable[[CodeType], None],
    ) -> None:
        self._settings = settings
        self._deny = deny
        self._before_writing = before_writing
        self._before_evaluating = before_evaluating
        self._scratch = os.getcwd()
        self.paths_used = 0
        self._made: set[str] = set()
        self._filter_run: Callable[[], bool] | None = None

    def confine_server(self, ruleset: int | None) -> list[str]:
        """`ruleset` is Landlock's descriptor. Returns the layers that took hold."""
        settings, layers = self._settings, []
        _limit(resource.RLIMIT_AS, MEMORY_BYTES)
        _limit(resource.RLIMIT_FSIZE, FILE_BYTES)
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_STACK, _STACK_BYTES)
        kernel = _Kernel() if ruleset or settings.filters else None
        if kernel and ruleset:
            layers += ["landlock"] if kernel.restrict(ruleset) else []
            os.close(ruleset)
        if settings.as_nobody:
            os.setgroups([])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
            layers.append("nobody")
        if kernel and settings.filters and kernel.filter(settings.filters[0])():
            self._filter_run = kernel.filter(settings.filters[1])
            layers.append("seccomp")
        return layers

    def confine_run(self) -> None:
        _limit(resource.RLIMIT_CPU, PROCESSOR_SECONDS + 1)
        if not self._filter_run:
            _limit(resource.RLIMIT_NPROC, self._settings.most_tasks)
        elif not self._filter_run():
            raise OSError("the system-call filter could not be applied")
        sys.addaudithook(self._audit)

    def forget_files(self) -> None:
        self._made.clear()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _AUDITED:  # most are not: there is one for every call of id()
            return
        if event == "open":
            self._check(arguments[0], writing=bool(arguments[2] & _WRITING))
        elif event in _LISTINGS:
            self._check(arguments[0] or ".", writing=False)
        elif event in _CHANGES:
            for path in arguments[: _CHANGES[event]]:
                self._check(path, writing=True)
        elif event in _ACTS:
            self._refuse(_ACTS[event])
        else:
            self._before_evaluating(arguments[0])

    def _check(self, path: Any, writing: bool) -> None:
        if isinstance(path, int):
            return
        self.paths_used += 1
        name = os.fsdecode(path)
        real = os.path.realpath(name)
        if is_under(real, [self._scratch]):
            if writing:
                self._before_writing()
                self._made.add(real)
            if writing and len(self._made) > MOST_FILES:
                self._refuse(f"write more than {MOST_FILES} files")
        elif real != os.devnull and (
            writing
            or not is_under(real, self._settings.readable)
            or is_under(real, self._settings.hidden)
        ):
            self._refuse(f"{'change' if writing else 'read'} {name[:200]!r}")

    def _refuse(self, act: str) -> None:
        self._deny(act)
        raise PermissionError(13, f"a program being graded may not {act}")


class _Kernel:
    def __init__(self) -> None:
        import ctypes

        self._ctypes = ctypes
        self._libc = ctypes.CDLL(None)
        self._libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
        self._libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)

    def restrict(self, ruleset: int) -> bool:
        arguments = map(self._ctypes.c_long, (_LANDLOCK_RESTRICT_SELF, ruleset, 0))
        return bool(self._libc.syscall(*arguments) == 0)

    def filter(self, instructions: bytes) -> Callable[[], bool]:
        ctypes = self._ctypes

        class Program(ctypes.Structure):  # type: ignore[name-defined, misc]
            _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))

        program, prctl = Program(len(instructions) // 8, instructions), self._libc.prctl
        return lambda: (
            not prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program), 0, 0)
        )


def is_under(path: str, folders: Iterable[str]) -> bool:
    return any(path == folder or path.startswith(folder + "/") for folder in folders)


def _limit(kind: int, value: int) -> None:
    try:  # noqa: SIM105 - contextlib is slow to import
        resource.setrlimit(kind, (value, value))
    except (ValueError, OSError):  # already lower, or not a limit that this system has
        pass
