"""Writes a file so that it is either whole or untouched."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

UNFINISHED = ".fairdeal-unfinished"
_OWN_FILES = Path("/proc/self/fd")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a stream whose bytes become `path` only if all of them reach the disk."""
    draft = path.with_name(f".{secrets.token_hex(8)}{UNFINISHED}")
    try:
        nameless = _nameless_file(path.parent)
        with nameless or draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
            if nameless:
                # Naming a folder makes Python use linkat, which can follow the link in /proc.
                os.link(_OWN_FILES / str(stream.fileno()), draft, src_dir_fd=stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)


def _nameless_file(folder: Path) -> BinaryIO | None:
    """Opens a file that has no name yet, if the system can.

    Where the system has these, not even a killed process leaves part of a file behind.
    """
    if not (hasattr(os, "O_TMPFILE") and _OWN_FILES.is_dir()):
        return None
    try:
        return open(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    except OSError:
        return None
