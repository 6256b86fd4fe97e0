"""What this machine can do to contain a program, and which files a program may read."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from harness.runner import syscalls
from harness.runner.child.confine import is_under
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

    @classmethod
    def best(cls, interpreter: Interpreter, hidden: Iterable[Path] = ()) -> Self:
        libraries = [*interpreter.path, os.path.join(interpreter.prefix, "lib"), *_SYSTEM]
        readable = sorted({os.path.realpath(path) for path in libraries if os.path.exists(path)})
        # Another environment may have its own copy of Fairdeal installed.
        copies = (Path(folder, _PACKAGE.name) for folder in interpreter.path)
        secret = {os.path.realpath(it) for it in (*hidden, _PACKAGE, *filter(Path.exists, copies))}
        linux = sys.platform == "linux"
        return cls(
            interpreter,
            _landlock_version() if linux else 0,
            syscalls.filters() if linux else None,
            tuple(readable),
            # A hidden folder may hold the environment, as a checkout holds its .venv.
            tuple(sorted(path for path in secret if is_under(path, readable))),
        )

    @property
    def as_nobody(self) -> bool:
        """Without Landlock, root's files are best protected by not being root."""
        if self.landlock or os.geteuid() != 0:
            return False
        folders = [Path(folder).resolve() for folder in self.interpreter.path]
        return all(up.stat().st_mode & stat.S_IXOTH for it in folders for up in (it, *it.parents))

    def settings(self, ruleset: int) -> dict[str, Any]:
        return {
            "ruleset": ruleset,
            "filters": self.filters,
            "as_nobody": self.as_nobody,
            "readable": list(self.readable),
            "hidden": list(self.hidden),
        }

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
        elif self.landlock < 3:
            found.append("This kernel's Landlock cannot stop a program from emptying a file.")
        if "seccomp" not in layers:
            found.append(
                "Without seccomp (it needs Linux and libseccomp), only a check inside Python "
                "stops network use, new processes and signals."
            )
        return found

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
