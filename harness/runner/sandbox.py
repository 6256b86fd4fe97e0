"""Finds what this machine can do to contain a program, and which files a program may read."""

import os
import stat
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from harness.runner import syscalls
from harness.runner.child.confine import is_under
from harness.runner.child.orders import Confinement
from harness.runner.interpreter import Interpreter

_SYSTEM = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/terminfo",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
)
_EVERYWHERE = [
    "step budget",
    "resource limits",
    "clean environment",
    "scratch folder",
    "audit hook",
]
_NAMES = {"landlock": "Landlock", "seccomp": "seccomp", "nobody": "unprivileged user"}
_MORE_TASKS = 256
_PACKAGE = Path(__file__).resolve().parents[1]


class Containment(NamedTuple):
    layers: list[str]
    gaps: list[str]


@dataclass(frozen=True)
class Sandbox:
    interpreter: Interpreter
    landlock: int  # the kernel's ABI version, or 0
    filters: tuple[bytes, bytes] | None
    readable: tuple[str, ...]
    hidden: tuple[str, ...]  # these win over `readable`
    landlock_fails_at: str = ""  # a folder on a file system where its rules do not work
    private: tuple[Path, ...] = ()  # all that was to be hidden, for a sandbox with another Python

    @classmethod
    def best(cls, interpreter: Interpreter, hidden: Iterable[Path] = ()) -> Self:
        private = tuple(hidden)
        libraries = [*interpreter.path, os.path.join(interpreter.prefix, "lib"), *_SYSTEM]
        readable = sorted({os.path.realpath(path) for path in libraries if os.path.exists(path)})
        # Another environment may have its own copy of Fairdeal installed.
        copies = (Path(folder, _PACKAGE.name) for folder in interpreter.path)
        secret = {os.path.realpath(it) for it in (*private, _PACKAGE, *filter(Path.exists, copies))}
        linux = sys.platform == "linux"
        sandbox = cls(
            interpreter,
            _landlock_version() if linux else 0,
            syscalls.filters() if linux else None,
            tuple(readable),
            # A hidden folder may hold the environment, as a checkout holds its .venv.
            tuple(sorted(path for path in secret if is_under(path, readable))),
            private=private,
        )
        if folder := sandbox.landlock and sandbox._where_landlock_fails():
            return replace(sandbox, landlock=0, landlock_fails_at=folder)
        return sandbox

    @property
    def as_nobody(self) -> bool:
        """Whether programs run as `nobody`, which protects root's files if Landlock cannot."""
        if self.landlock or os.geteuid() != 0:
            return False
        folders = [Path(folder).resolve() for folder in self.interpreter.path]
        return all(up.stat().st_mode & stat.S_IXOTH for it in folders for up in (it, *it.parents))

    def confinement(self) -> Confinement:
        readable, hidden = list(self.readable), list(self.hidden)
        return Confinement(self.filters, self.as_nobody, _most_tasks(), readable, hidden)

    def ruleset(self, scratch: Path) -> int:
        """A Landlock ruleset for the child to apply to itself, or 0. The caller closes it."""
        if not self.landlock:
            return 0
        import py_landlock as landlock
        from py_landlock import AccessFs, abi

        version = landlock.ABIVersion(self.landlock)
        handled = abi.get_supported_fs(version)
        ruleset = landlock.create_ruleset(
            landlock.RulesetAttr(
                handled, abi.get_supported_net(version), abi.get_supported_scope(version)
            )
        )
        read = AccessFs.READ_FILE | AccessFs.READ_DIR
        on_files = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
        own = read | on_files | AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REFER
        own |= AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
        grants = [(str(scratch), own), (os.devnull, on_files)]
        for root in self.readable:
            if not is_under(root, [other for other in self.readable if other != root]):
                grants += [(root, AccessFs.READ_DIR), *((it, read) for it in self._around(root))]
        for path, access in grants:
            try:
                target = os.open(path, os.O_PATH | os.O_NOFOLLOW)
            except OSError:
                continue
            try:
                if not stat.S_ISDIR(os.fstat(target).st_mode):
                    access &= on_files
                if access:
                    landlock.add_rule(ruleset, landlock.PathBeneathAttr(access & handled, target))
            except (landlock.LandlockError, OSError):
                continue  # `_where_landlock_fails` finds out whether it was needed
            finally:
                os.close(target)
        return ruleset

    def containment(self, layers: list[str]) -> Containment:
        """What is in force and what is left open, when these layers took hold."""
        return Containment([*_EVERYWHERE, *(_NAMES[it] for it in layers)], self._gaps(layers))

    def _gaps(self, layers: list[str]) -> list[str]:
        found = []
        if "landlock" not in layers:
            files = "files that any user may read" if "nobody" in layers else "your files"
            found.append(f"Without Landlock, only a check inside Python protects {files}.")
            if self.landlock_fails_at:
                found.append(
                    f"Landlock does not work on the file system of {self.landlock_fails_at}. "
                    "In WSL, keep Fairdeal and its environment out of /mnt."
                )
        elif self.landlock < 3:
            found.append("This kernel's Landlock cannot stop a program from emptying a file.")
        if "seccomp" not in layers:
            found.append(
                "Without seccomp (it needs Linux and libseccomp), only a check inside Python "
                "stops network use, new processes and signals."
            )
        return found

    def _where_landlock_fails(self) -> str:
        """Try the rules on a thread, which they bind alone. Returns a folder that they shut out."""
        import py_landlock as landlock
        from py_landlock.prctl import set_no_new_privs

        shut: list[str] = []

        def enter_each(ruleset: int, folders: list[str]) -> None:
            try:
                set_no_new_privs()
                landlock.restrict_self(landlock.RulesetFd(ruleset), None)
            except (landlock.LandlockError, OSError):  # each server reports that for itself
                return
            for folder in folders:
                try:
                    os.close(os.open(folder, os.O_RDONLY))
                except PermissionError:
                    shut.append(folder)

        # A folder of its own, or its rule would let in an environment that is kept beside it.
        with tempfile.TemporaryDirectory(prefix="fairdeal-") as made:
            scratch = os.path.realpath(made)
            ruleset = self.ruleset(Path(scratch))
            folders = [*self.interpreter.path, scratch]
            thread = threading.Thread(target=enter_each, args=(ruleset, folders))
            thread.start()
            thread.join()
            os.close(ruleset)
        shut[:] = [os.path.dirname(it) if it == scratch else it for it in shut]
        return next(iter(shut), "")

    def _around(self, path: str) -> Iterator[str]:
        """Landlock can only allow, so a hidden folder is left out by allowing all beside it."""
        if not any(is_under(secret, [path]) for secret in self.hidden):
            yield path
        elif path not in self.hidden:
            for entry in os.scandir(path):
                if not entry.is_symlink():
                    yield from self._around(entry.path)


def _landlock_version() -> int:
    try:
        import py_landlock
    except ImportError:
        return 0
    try:
        return int(py_landlock.get_abi_version())
    except (py_landlock.LandlockError, OSError):
        return 0


def _most_tasks() -> int:
    """Linux counts a user's threads with their processes, so the limit leaves room for some."""
    if sys.platform != "linux":
        return 0
    try:
        running = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
    except (OSError, ValueError, IndexError):
        running = 0
    return running + _MORE_TASKS
