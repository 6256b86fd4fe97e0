"""Lists and reads the members of a zip. No member's path ever reaches the file system."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, cast

from harness.errors import RefusedError
from harness.intake.filenames import most_clutter_in
from harness.intake.limits import ArchiveQuota

_ENCRYPTED = 0x1
_NAME_IS_UTF8 = 0x800
_UNICODE_PATH_FIELD = 0x7075
_LOCAL_HEADER = struct.Struct("<4s22xHH")
_INDEX_BYTES_AN_ENTRY = 256
_LONGEST_ENDING = 70_000  # with a comment
_ZIP64_ENDING = 76  # what a large zip has before the usual record
# Each record that ends a zip, with where it keeps the number of entries and the index's size.
_END_RECORDS = ((b"PK\x06\x06", struct.Struct("<32xQQ")), (b"PK\x05\x06", struct.Struct("<10xHI")))
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError)


def members(stream: IO[bytes], label: str, quota: ArchiveQuota) -> list[zipfile.ZipInfo]:
    """A zip's members. Raises RefusedError if it is damaged or lists too many."""
    try:
        _check_index(stream, label, quota)
        with zipfile.ZipFile(stream) as archive:
            return archive.infolist()
    except (*_DAMAGE, NotImplementedError, OSError) as error:
        raise RefusedError(f"{label} is damaged or is not a zip file.") from error


def _check_index(stream: IO[bytes], label: str, quota: ArchiveQuota) -> None:
    """Refuse a huge zip from its last bytes, because zipfile takes seconds to load its index."""
    tail = _last_bytes(stream, _LONGEST_ENDING)
    last = tail.rfind(_END_RECORDS[-1][0])
    for signature, record in _END_RECORDS:
        # A zip stored inside this one has such records too, further from the end.
        if (start := tail.rfind(signature, max(0, last - _ZIP64_ENDING), last + 4)) >= 0:
            entries, size = record.unpack_from(tail, start)
            quota.take_entries(max(entries, size // _INDEX_BYTES_AN_ENTRY), label)
            if entries > quota.most_files:
                index = _last_bytes(stream, size + len(tail) - start)
                quota.check_files(entries - most_clutter_in(index), label)
            return


def _last_bytes(stream: IO[bytes], count: int) -> bytes:
    stream.seek(max(0, stream.seek(0, 2) - count))
    return stream.read()


def member_name(member: zipfile.ZipInfo) -> str:
    """The name as its author saw it. Many tools write UTF-8 and do not say so."""
    if member.flag_bits & _NAME_IS_UTF8:
        return member.filename
    extra = member.extra
    with suppress(UnicodeError):
        while len(extra) >= 4:
            field, length = struct.unpack_from("<HH", extra)
            if field == _UNICODE_PATH_FIELD:
                return extra[9 : 4 + length].decode() or member.filename
            extra = extra[4 + length :]
        return member.filename.encode("cp437").decode()
    return member.filename


@contextmanager
def open_member(stream: IO[bytes], member: zipfile.ZipInfo, label: str) -> Iterator[IO[bytes]]:
    """Go straight to one member, so that a class's zip is not indexed again for each student.

    The stream never yields more than the member's declared size.
    """
    if member.flag_bits & _ENCRYPTED:
        raise RefusedError(f"{label} is in a zip that needs a password.")
    # zipfile puts no bound on how far one block of bzip2 or LZMA expands.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RefusedError(f"{label} is compressed in an unusual way. Unzip it by hand.")
    try:
        stream.seek(member.header_offset)
        signature, name_length, extra_length = _LOCAL_HEADER.unpack(stream.read(_LOCAL_HEADER.size))
        if signature != b"PK\x03\x04":
            raise zipfile.BadZipFile
        stream.seek(name_length + extra_length, 1)
        with zipfile.ZipExtFile(stream, "r", member) as opened:
            yield cast(IO[bytes], opened)
    except _DAMAGE as error:
        raise RefusedError(f"{label} cannot be unpacked: its zip is damaged.") from error
