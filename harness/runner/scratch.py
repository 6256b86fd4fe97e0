"""The working folder, which every run finds as the submission left it."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path


class Scratch:
    def __init__(self, files: Mapping[str, bytes], owner: int | None) -> None:
        self.path = Path(os.path.realpath(tempfile.mkdtemp(prefix="fairdeal-")))
        self._files = files
        self._owner = owner
        self._fresh: list[tuple[str, int, int]] | None = None

    def reset(self) -> None:
        if self._fresh == list(_listing(self.path)):
            return
        self._empty()
        for name, data in self._files.items():
            target = self.path / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
        for path in (self.path, *self.path.rglob("*")):
            os.utime(path, (0, 0))  # so that any change shows, however soon it comes
            if self._owner is not None:
                os.chown(path, self._owner, self._owner)
        self._fresh = list(_listing(self.path))

    def remove(self) -> None:
        self._empty()
        self.path.rmdir()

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


def _listing(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    for entry in os.scandir(folder):
        facts = entry.stat(follow_symlinks=False)
        yield entry.path, facts.st_size, facts.st_mtime_ns
        # Only our own folders have this time, so none of the program's making is entered.
        if entry.is_dir(follow_symlinks=False) and not facts.st_mtime_ns:
            yield from _listing(entry.path)
