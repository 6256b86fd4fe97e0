"""Reads an upload as the command line reads a student's folder."""

import tempfile
from itertools import chain, count
from pathlib import Path

from harness.batch import startup
from harness.errors import UsageError
from harness.intake.filenames import safe_name, stem
from harness.intake.submission import Contents
from harness.web.selfcheck.messages import UnusableError, Upload

CALLED = "Your upload"


def read(upload: Upload, assignment: str) -> Contents:
    """The contents of an upload.

    The files are gone from the disk before any program runs. It may raise RefusedError.
    """
    with tempfile.TemporaryDirectory(prefix="upload-") as name:
        folder = Path(name)
        for file, data in upload:
            _save(folder, safe_name(file) or "unnamed", data)
        try:
            reading, _ = startup.read(folder, assignment, "one")
        except UsageError as error:
            raise UnusableError(str(error).replace(name, CALLED)) from None
        return reading.submissions[0].read()


def _save(folder: Path, name: str, data: bytes) -> None:
    """Saves a file, numbering its name if another has it."""
    numbered = (f"{stem(name)} ({n}){name[len(stem(name)) :]}" for n in count(2))
    try:
        target = next(folder / it for it in chain([name], numbered) if not (folder / it).exists())
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
    except OSError as error:
        raise UnusableError(f"{name[:80]} cannot be saved: {error.strerror}.") from None
