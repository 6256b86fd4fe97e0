"""The Python that runs submissions, and where its libraries are."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Self

from harness.errors import UsageError

OLDEST = (3, 9)
# Only the standard library and installed packages: a .pth file could name the checkout.
_DESCRIBE = """
import os, site, sys, sysconfig
paths = sysconfig.get_paths()
library = os.path.dirname(os.__file__)
folders = [library, os.path.join(library, "lib-dynload"), paths["purelib"], paths["platlib"]]
folders += site.getsitepackages() + ([site.getusersitepackages()] if site.ENABLE_USER_SITE else [])
path = [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]
description = [sys.executable, list(sys.version_info[:3]), path, sys.base_prefix]
"""


@dataclass(frozen=True)
class Interpreter:
    executable: str
    version: str
    path: tuple[str, ...]
    prefix: str
    is_ours: bool
    was_named: bool = False  # by the user, so that no other is to be used
    borrowed: tuple[str, ...] = ()  # the end of `path`: another Python's packages

    @classmethod
    def find(cls, python: str | None = None) -> Self:
        if python is None:
            answer: dict[str, list[object]] = {}
            exec(_DESCRIBE, answer)
            described = json.dumps(answer["description"])
        else:
            described = _ask(python)
        try:
            executable, version, path, prefix = json.loads(described.splitlines()[-1])
        except (ValueError, IndexError, TypeError):
            raise UsageError(f"{python} does not answer as a Python interpreter does.") from None
        number = ".".join(map(str, version))
        if tuple(version) < OLDEST:
            raise UsageError(f"{python} is Python {number}. Submissions need 3.9 or later.")
        return cls(
            executable, number, tuple(path), prefix, executable == sys.executable, bool(python)
        )

    @property
    def minor(self) -> int:
        return int(self.version.split(".")[1])

    def borrowing_from(self, other: "Interpreter") -> Self:
        folders = (it for it in other.path if it.endswith("-packages") and it not in self.path)
        borrowed = tuple(folders)
        return replace(self, path=self.path + borrowed, borrowed=borrowed)

    def has(self, package: str) -> bool:
        """Nothing is imported. Compiled code that was built for another Python does not count."""
        found = PathFinder.find_spec(package, list(self.path))
        if found is None:
            return False
        places = map(Path, found.submodule_search_locations or [found.origin or ""])
        lent = (it for it in places if str(it.parent) in self.borrowed)
        return not any(it.suffix == ".so" or any(it.rglob("*.so")) for it in lent)

    @property
    def parser(self) -> str | None:
        """The interpreter to parse with, where it is not the one that runs Fairdeal."""
        return None if self.is_ours else self.executable


def _ask(python: str) -> str:
    found = shutil.which(os.path.expanduser(python))
    if found is None:
        raise UsageError(f"--python {python}: there is no such program, or it cannot be run.")
    script = _DESCRIBE + "import json; print(json.dumps(description))"
    try:
        return subprocess.run(
            [os.path.abspath(found), "-E", "-c", script],
            cwd="/",
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=30,
        ).stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UsageError(f"--python {python} could not be run: {error}") from error
