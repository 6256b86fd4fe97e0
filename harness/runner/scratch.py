"""The working folder: lays out the files that a run starts with, and reads those that it wrote."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from harness.runner.child.confine import FILE_BYTES
from harness.runner.values import Uncomparable

_MOST_READ = 8 * 2**20  # bytes, of all the files of one run
_DEEPEST = 20
_Listing = dict[str, tuple[int, int, int]]  # by path: mode, size and time of change


class Scratch:
    def __init__(self, owner: int | None) -> None:
        self.path = Path(os.path.realpath(tempfile.mkdtemp(prefix="fairdeal-")))
        self._owner = owner
        self._files: Mapping[str, bytes] | None = None  # what it holds, unless a run has changed it
        self._before: _Listing = {}

    def lay_out(self, files: Mapping[str, bytes]) -> None:
        if files != self._files:
            self._empty()
            self.add(files)
            self._files = files

    def add(self, files: Mapping[str, bytes]) -> None:
        """Write these, and count only later changes as the run's."""
        self._files = None
        for name, data in files.items():
            if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
                raise ValueError(f"{name} is not inside the working folder")
            target = self.path / name
            if target.resolve() == target and not target.is_dir():  # the program has had its turn
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(data)
        for name in ("", *self._listing()):
            os.utime(self.path / name, (0, 0), follow_symlinks=False)  # so any change shows
            if self._owner is not None:
                os.chown(self.path / name, self._owner, self._owner, follow_symlinks=False)
        self._before = self._listing()

    def changes(self) -> dict[str, bytes | Uncomparable | None]:
        """Each file that was made or changed, with None for one that was removed."""
        # `add` set the folder's time to 0, so an empty one need not be listed.
        is_still_empty = not (self._before or self.path.stat().st_mtime_ns)
        if is_still_empty or (now := self._listing()) == self._before:
            return {}
        self._files, room = None, _MOST_READ
        found: dict[str, bytes | Uncomparable | None] = {}
        for name in sorted(now.keys() | self._before.keys()):
            mode, size, _ = now.get(name) or self._before[name]
            if stat.S_ISREG(mode) and now.get(name) != self._before.get(name):
                room -= size
                found[name] = self._read(name, room >= 0) if name in now else None
        return found

    def require_room(self) -> None:
        """Raises OSError if the disk is too full for a program to write a file of any size."""
        with tempfile.TemporaryFile(dir=self.path) as stream:
            if hasattr(os, "posix_fallocate"):
                os.posix_fallocate(stream.fileno(), 0, FILE_BYTES)
            else:
                stream.write(bytes(FILE_BYTES))

    def remove(self) -> None:
        if self.path.exists():
            self._empty()
            self.path.rmdir()

    def _read(self, name: str, fits: bool) -> bytes | Uncomparable:
        try:
            return (self.path / name).read_bytes() if fits else Uncomparable(None)
        except PermissionError:
            return Uncomparable("file that cannot be read")

    def _listing(self) -> _Listing:
        return dict(_entries(str(self.path), ""))

    def _empty(self) -> None:
        self.path.chmod(0o700)
        for folder, below, _ in os.walk(self.path):
            for name in below:
                if not os.path.islink(path := os.path.join(folder, name)):
                    os.chmod(path, 0o700)  # a folder can be made with no permissions at all
        for entry in self.path.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()


def _entries(folder: str, prefix: str) -> Iterator[tuple[str, tuple[int, int, int]]]:
    try:
        entries = list(os.scandir(folder))
    except PermissionError:
        return
    for entry in entries:
        try:
            facts = entry.stat(follow_symlinks=False)
        except PermissionError:
            continue
        yield prefix + entry.name, (facts.st_mode, facts.st_size, facts.st_mtime_ns)
        if stat.S_ISDIR(facts.st_mode) and prefix.count("/") < _DEEPEST:
            yield from _entries(entry.path, f"{prefix}{entry.name}/")
