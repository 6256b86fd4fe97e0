"""Lists a folder or a zip as a flat list of entries, leaving out what tools have put there."""

import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal
from zipfile import ZipInfo

from harness.errors import RefusedError
from harness.intake import limits, zips
from harness.intake.filenames import clutter_root, is_clutter, safe_name, safe_part
from harness.intake.limits import ArchiveQuota

RESULTS_MARKER = ".fairdeal"
_ENVIRONMENT_MARKER = re.compile(
    r"(.*/)?(?:pyvenv\.cfg|conda-meta(?:/.*)?|(?:bin|Scripts)/activate)"
)
_ENVIRONMENT_PARTS = {"pyvenv.cfg", "conda-meta", "bin", "scripts", "include", "share", "etc"}
_ENVIRONMENT_PARTS |= {"lib", "lib64", "cachedir.tag"}

Kind = Literal["file", "folder", "link", "special", "unreadable"]


@dataclass(frozen=True, slots=True)
class Entry:
    """Where a file's bytes are, and the name that it goes by."""

    name: str
    kind: Kind
    path: str = ""  # on disk: the file itself, or the one that holds it
    size: int = 0
    member: ZipInfo | None = None  # if that is a zip
    offset: int | None = None  # if that is a row of files that were copied out of a tar

    @property
    def is_on_disk(self) -> bool:
        return self.member is None and self.offset is None

    def named(self, name: str) -> "Entry":
        """The same file under another name."""
        return Entry(name, self.kind, self.path, self.size, self.member, self.offset)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with open(self.path, "rb") as stream:
                if self.member is not None:
                    with zips.open_member(stream, self.member, self.name) as opened:
                        yield opened
                elif self.offset is not None:
                    stream.seek(self.offset)
                    yield io.BufferedReader(_Stretch(stream, self.size))
                else:
                    yield stream
        except OSError as error:
            raise RefusedError(f"{self.name} cannot be read: {error.strerror}.") from error

    def read(self, most: int | None = None) -> bytes:
        with self.open() as stream:
            return stream.read(self.size + 1 if most is None else most)


class _Stretch(io.RawIOBase):
    """The next `size` bytes of a stream."""

    def __init__(self, stream: IO[bytes], size: int) -> None:
        self._stream, self._left = stream, size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), self._left))
        buffer[: len(data)] = data
        self._left -= len(data)
        return len(data)


def entry_on_disk(path: str, name: str) -> Entry:
    """The entry for a path, which is not followed if it is a link."""
    try:
        status = os.lstat(path)
    except OSError:
        return Entry(name, "unreadable")
    kinds: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}
    return Entry(name, kinds.get(stat.S_IFMT(status.st_mode), "special"), path, status.st_size)


def list_folder(root: Path) -> list[Entry]:
    """Everything under a folder, by its path from there.

    Links are listed and never followed: one could lead to another student's work.
    """
    entries = []
    pending = [Entry("", "folder", str(root))]
    while pending:
        folder = pending.pop()
        try:
            names = sorted(os.listdir(folder.path))
        except OSError:
            entries.append(Entry(folder.name or root.name, "unreadable"))
            continue
        taken: set[str] = set()
        for name in names:
            part = safe_part(name) or "_"
            while part in taken:  # two students' folders must not merge
                part = f"_{part}"
            taken.add(part)
            path = os.path.join(folder.path, name)
            entry = entry_on_disk(path, f"{folder.name}/{part}".lstrip("/"))
            entries.append(entry)
            if entry.kind == "folder" and not is_clutter(name):
                pending.append(entry)
    return without_clutter(entries)


def list_zip(path: str, label: str, quota: ArchiveQuota) -> list[Entry]:
    """The entries of the zip at `path`. `label` is its name in an error."""
    with Entry(label, "file", path).open() as stream:
        members = zips.members(stream, label, quota)
    # One entry stands for all that is in a folder of clutter, which may be most of the zip.
    kept = {clutter_root(it.filename) or number: it for number, it in enumerate(members)}
    quota.check_files(len(kept), label)
    entries = []
    for member in kept.values():
        name = zips.member_name(member)
        kind: Kind = "file"
        if name.endswith(("/", "\\")):
            kind = "folder"
        elif stat.S_ISLNK(member.external_attr >> 16):
            kind = "link"
        entries.append(Entry(safe_member_name(name), kind, path, member.file_size, member))
    return without_clutter(entries)


def safe_member_name(name: str) -> str:
    # Still long enough to be refused, but no longer slow to take apart.
    return safe_name(name)[: 2 * limits.PATH_BYTES].rstrip("/")


def without_clutter(entries: list[Entry]) -> list[Entry]:
    """Sorted, and without tools' files, virtual environments or Fairdeal's own results."""
    environments = set()
    results = set()
    for entry in entries:
        if found := _ENVIRONMENT_MARKER.fullmatch(entry.name):
            environments.add(found[1] or "")
        above, marker, _ = f"/{entry.name}/".partition(f"/{RESULTS_MARKER}/")
        if marker:
            results.add(f"{above}/"[1:])
    kept = filter(
        None, (_own_part(entry, environments, results) for entry in entries if entry.name)
    )
    return sorted(kept, key=lambda entry: entry.name)


def _own_part(entry: Entry, environments: set[str], results: set[str]) -> Entry | None:
    """The entry, or only the folder above its clutter: that may be all a student handed in."""
    above = outside = ""
    for part in entry.name.split("/"):
        # An environment can be made in the project's own folder, so only its parts are dropped.
        if above in results or (above in environments and part.lower() in _ENVIRONMENT_PARTS):
            return _folder(outside)
        if is_clutter(part):
            return _folder(outside if above in environments else above)
        above, outside = f"{above}{part}/", above
    return _folder(outside) if above in results or above in environments else entry


def _folder(prefix: str) -> Entry | None:
    return Entry(prefix[:-1], "folder") if prefix else None


def split(entries: Iterable[Entry]) -> tuple[list[Entry], dict[str, list[Entry]]]:
    """The entries at the top, and each sub-folder's entries named from inside it."""
    loose = []
    folders: dict[str, list[Entry]] = {}
    for entry in entries:
        top, _, rest = entry.name.partition("/")
        if rest:
            folders.setdefault(top, []).append(entry.named(rest))
        elif entry.kind == "folder":
            folders.setdefault(top, [])
        else:
            loose.append(entry)
    return loose, folders
