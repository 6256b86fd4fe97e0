"""Looks for the other Pythons on this machine: on PATH, and where version managers keep them."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from harness.errors import UsageError
from harness.runner.interpreter import Interpreter

_NAME = re.compile(r"python3(?:\.(\d+))?")
# The variable that moves each manager's folder, the usual folder, and where the versions are in it.
_MANAGERS = (
    ("PYENV_ROOT", "~/.pyenv", "versions/*/bin"),
    ("UV_PYTHON_INSTALL_DIR", "~/.local/share/uv/python", "*/bin"),
    ("ASDF_DATA_DIR", "~/.asdf", "installs/python/*/bin"),
    ("MISE_DATA_DIR", "~/.local/share/mise", "installs/python/*/bin"),
    ("", "/Library/Frameworks/Python.framework", "Versions/*/bin"),
)


@cache
def other_pythons(ours: Interpreter) -> tuple[Interpreter, ...]:
    """The working Pythons that are no older than ours, newest first. Each borrows our packages."""
    found: dict[tuple[str, ...], Interpreter] = {}
    programs = [it for it in _programs() if not _is_named_as_older(it, ours)]
    with ThreadPoolExecutor() as threads:  # each takes a while to start
        for other in filter(None, threads.map(_working, programs)):
            if other.minor >= ours.minor and other.path != ours.path:
                found.setdefault(other.path, other.borrowing_from(ours))
    return tuple(sorted(found.values(), key=lambda it: -it.minor))


def _is_named_as_older(program: Path, ours: Interpreter) -> bool:
    """Then it need not be asked. `python3` is usually a link to such a name as `python3.9`."""
    named = _NAME.fullmatch(os.path.basename(os.path.realpath(program)))
    return bool(named and named[1] and int(named[1]) < ours.minor)


def _working(program: Path) -> Interpreter | None:
    try:
        return Interpreter.find(str(program))
    except UsageError:
        return None


def _programs() -> Iterator[Path]:
    """One name for each program in each folder. A link in another folder may be an environment."""
    seen = set()
    for folder in _folders():
        with suppress(OSError):
            for name in sorted(filter(_NAME.fullmatch, os.listdir(folder))):
                if (identity := (folder.resolve(), (folder / name).resolve())) not in seen:
                    seen.add(identity)
                    yield folder / name


def _folders() -> Iterator[Path]:
    # A relative folder could be a student's. A shim only starts a version that is found below.
    on_path = map(Path, os.get_exec_path())
    yield from (it for it in on_path if it.is_absolute() and it.name != "shims")
    for variable, usual, pattern in _MANAGERS:
        root = os.path.abspath(os.path.expanduser(os.environ.get(variable) or usual))
        yield from sorted(Path(root).glob(pattern))
