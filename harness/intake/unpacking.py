"""Lists what is in a zip, a tar or a compressed file.

Only a zip on disk can be read in place. Anything else is copied to one temporary file, so no
member's path ever reaches the file system.
"""

import bz2
import gzip
import lzma
import os
import re
import shutil
import tarfile
import tempfile
import weakref
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import IO, Any, cast

from harness.errors import RefusedError
from harness.intake import filenames, limits
from harness.intake.limits import ArchiveQuota
from harness.intake.listing import Entry, Kind, list_zip, safe_member_name, without_clutter
from harness.intake.wrappers.formats import HEAD_BYTES, Format, identify

_DECOMPRESSORS: dict[Format, Callable[[IO[bytes]], Any]] = {
    Format.TAR: nullcontext,
    Format.GZIP: gzip.open,
    Format.BZIP2: bz2.open,
    Format.XZ: lzma.open,
}
_DAMAGE = (tarfile.TarError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, EOFError)
_DAMAGE_IN_A_HEADER = (ValueError, LookupError, OverflowError, RecursionError)
_CHUNK_BYTES = limits.MEGABYTE


def format_of(entry: Entry) -> Format:
    return identify(entry.name, entry.read(HEAD_BYTES))


def unpack(entry: Entry, kind: Format, quota: ArchiveQuota) -> list[Entry]:
    """The entries of an archive.

    `kind` is one of `ARCHIVES`. Raises RefusedError for damage, or past the quota.
    """
    if kind is Format.ZIP:
        return list_zip(_on_disk(entry, quota), entry.name, quota)
    try:
        with _decompressed(entry, kind, quota) as stream:
            is_tar = kind is Format.TAR or identify("", stream.read(HEAD_BYTES)) is Format.TAR
        with _decompressed(entry, kind, quota) as stream, _temporary_file() as (path, copy):
            copy_out = _copy_tar if is_tar else _copy_lone_file
            return without_clutter(copy_out(stream, copy, path))
    except (*_DAMAGE, *_DAMAGE_IN_A_HEADER) as error:
        raise RefusedError(f"{entry.name} is {kind} that is damaged or cut short.") from error


class _TemporaryPath(str):
    """The path of a file that is deleted when this process has no more entries that use it."""

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


@contextmanager
def _temporary_file() -> Iterator[tuple[str, IO[bytes]]]:
    descriptor, name = tempfile.mkstemp(prefix="fairdeal-")
    path = _TemporaryPath(name)
    weakref.finalize(path, _delete, name, os.getpid())
    with open(descriptor, "wb") as stream:
        yield path, stream


def _delete(path: str, owner: int) -> None:
    if os.getpid() == owner:  # and not a worker that was forked from it
        with suppress(FileNotFoundError):
            os.remove(path)


def _on_disk(entry: Entry, quota: ArchiveQuota) -> str:
    """The path of the file, or of a temporary copy if it is inside another archive."""
    if entry.is_on_disk:
        return entry.path
    quota.take_bytes(entry.size, entry.name)
    with entry.open() as stream, _temporary_file() as (path, copy):
        shutil.copyfileobj(stream, copy)
    return path


class _Bounded:
    """A decompressed stream that only goes forward, and no further than the quota allows."""

    def __init__(self, stream: IO[bytes], entry: Entry, quota: ArchiveQuota) -> None:
        self.name, self.quota = entry.name, quota
        self._stream = stream
        self._most = max(limits.BOMB_BYTES, limits.BOMB_RATIO * entry.size)
        self._position = self._allowed = 0

    def allow(self, end: int) -> None:
        """Refuse now if the stream may not be read as far as this."""
        if end > self._most:
            size = f"{limits.in_words(limits.BOMB_BYTES)} and {limits.BOMB_RATIO} times its size"
            raise limits.too_large(f"{self.name} unpacks to more than {size}")
        self.quota.take_bytes(max(0, end - self._allowed), self.name)
        self._allowed = max(end, self._allowed)

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _CHUNK_BYTES:  # tarfile asks for whatever a header declares
            raise tarfile.ReadError
        data = self._stream.read(size)
        self._position += len(data)
        self.allow(self._position)
        return data

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        while self._position != position:
            if not self.read(min(position - self._position, _CHUNK_BYTES)):
                raise EOFError


@contextmanager
def _decompressed(entry: Entry, kind: Format, quota: ArchiveQuota) -> Iterator[_Bounded]:
    with entry.open() as packed, _DECOMPRESSORS[kind](packed) as stream:
        try:
            yield _Bounded(stream, entry, quota)
        except OSError as error:
            if error.errno is None:  # how bz2 reports damage
                raise tarfile.ReadError from error
            raise


def _copy_lone_file(stream: _Bounded, copy: IO[bytes], path: str) -> list[Entry]:
    while data := stream.read(_CHUNK_BYTES):
        copy.write(data)
    name = re.sub(r"(?i)(?<=.)\.(gz|bz2|xz)$", "", filenames.base_name(stream.name))
    return [Entry(name, "file", path, copy.tell())]


def _copy_tar(stream: _Bounded, copy: IO[bytes], path: str) -> list[Entry]:
    """Copies a tar's files end to end into `copy`, and gives an entry for each."""
    entries: list[Entry] = []
    clutter: set[str] = set()
    with tarfile.open(fileobj=cast(IO[bytes], stream), mode="r:", encoding="utf-8") as archive:
        for member in archive:
            stream.quota.take_entries(1, stream.name)
            stream.allow(member.offset_data + member.size)
            root = filenames.clutter_root(member.name)
            if root in clutter:
                continue
            start, kind = copy.tell(), _kind(member)
            if root:
                clutter.add(root)
            elif kind == "file":
                _copy(stream, member, copy)
            name = safe_member_name(member.name)
            entries.append(Entry(name, kind, path, copy.tell() - start, offset=start))
            stream.quota.check_files(len(entries), stream.name)
    # The checksum comes last. And tarfile takes a damaged header for the end of the archive.
    while rest := stream.read(_CHUNK_BYTES):
        if rest.strip(b"\0"):
            raise tarfile.ReadError
    return entries


def _kind(member: tarfile.TarInfo) -> Kind:
    if member.isdir():
        return "folder"
    if member.issym() or member.islnk():
        return "link"
    return "file" if member.isreg() and not member.issparse() else "special"


def _copy(stream: _Bounded, member: tarfile.TarInfo, copy: IO[bytes]) -> None:
    stream.seek(member.offset_data)
    end = member.offset_data + member.size
    while stream.tell() != end:
        if not (data := stream.read(min(end - stream.tell(), _CHUNK_BYTES))):
            raise EOFError
        copy.write(data)
