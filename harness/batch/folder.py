"""The results folder: claiming it, and the records from which every report can be made again."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from harness.batch.older_records import bring_up_to_date
from harness.errors import UsageError
from harness.files import UNFINISHED, write_whole
from harness.intake.listing import RESULTS_MARKER
from harness.results import FORMAT, Result, RunFacts, slug

_SECONDS_TO_WAIT = 3  # for the workers of a killed run to go
_Stored = TypeVar("_Stored")


class Record(msgspec.Struct, kw_only=True):
    """One submission's automatic results. Overrides are applied to them when reports are made."""

    format: int = FORMAT
    fingerprint: str  # of all that the results depend on; empty if they must not be reused
    work: str  # of the submission's files alone
    setting: str = ""  # of all but the submission
    results: list[Result]
    data: dict[str, dict[str, bytes]] = {}  # by assignment, the files that a replay needs


class Manifest(msgspec.Struct, kw_only=True):
    """The last run, as `override` and `replay` need to know it."""

    format: int = FORMAT
    submissions: list[str]
    assignments: dict[str, str]  # by name, what to give to --assignment
    python: str | None = None
    column: str | None = None  # the export itself is kept beside this
    lms: str = ""  # whose export it is
    setting: str = ""  # as in each of its records, unless a later run was stopped
    facts: RunFacts
    schemes: dict[str, str] = {}  # by assignment, a digest of its prices, if it has any


@dataclass(frozen=True)
class ResultsFolder:
    path: Path

    @property
    def records(self) -> Path:
        return self.path / "records"

    @property
    def pages(self) -> Path:
        return self.path / "students"

    @property
    def overrides(self) -> Path:
        return self.path / "overrides.toml"

    @property
    def export(self) -> Path:
        return self.records / "gradebook-export"

    def page(self, result_slug: str) -> Path:
        return self.pages / f"{result_slug}.html"

    def require_ours(self) -> None:
        """It has to be new, empty, or Fairdeal's own."""
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"{self.path} is a file. Name a folder for the results.")
        # A copy made by hand may have lost the marker, which is a hidden file.
        ours = (self.path / RESULTS_MARKER).is_file() or self._manifest.is_file()
        present = self.path.iterdir() if self.path.exists() else ()
        if not ours and any(entry.name != ".DS_Store" for entry in present):
            raise UsageError(
                f"{self.path} holds files that are not Fairdeal's. Name a new or empty folder."
            )

    @contextmanager
    def claimed(self) -> Iterator[None]:
        self.require_ours()
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / RESULTS_MARKER).open("a") as marker:
            self._lock(marker)
            for folder in (self.path, self.records, self.pages):
                folder.mkdir(exist_ok=True)
                for draft in folder.glob(f".*{UNFINISHED}"):
                    draft.unlink()
            if self._manifest.is_file():
                _read(self._manifest, Manifest)  # refuses a later format before anything changes
            yield

    def manifest(self) -> Manifest:
        if not self._manifest.is_file():
            raise UsageError(
                f"{self.path} is not a folder of finished results. Grade into it first."
            )
        if manifest := _read(self._manifest, Manifest):
            return manifest
        raise UsageError(f"{self._manifest} is damaged. Grade into {self.path} again to mend it.")

    def schemes(self) -> dict[str, str]:
        """The scheme that each assignment was last graded by, which is "" for marks by weight."""
        stored = _read(self._manifest, Manifest)
        return {it: stored.schemes.get(it, "") for it in stored.assignments} if stored else {}

    def save_manifest(self, manifest: Manifest) -> None:
        write_whole(self._manifest, msgspec.json.encode(manifest))

    def record(self, submission: str) -> Record | None:
        record = _read(self._record(submission), Record)
        for result in record.results if record else ():
            bring_up_to_date(result)
        return record

    def required_record(self, submission: str) -> Record:
        if record := self.record(submission):
            return record
        raise UsageError(f"The record of {submission} is damaged. Grade into {self.path} again.")

    def save_record(self, submission: str, record: Record) -> None:
        write_whole(self._record(submission), msgspec.json.encode(record))

    @property
    def _manifest(self) -> Path:
        return self.records / "run.json"

    def _record(self, submission: str) -> Path:
        return self.records / f"{slug(submission, '')}.json"

    def _lock(self, marker: IO[str]) -> None:
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while True:
            try:
                fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise UsageError(f"Another run is using {self.path}. Wait for it.") from None
                time.sleep(0.05)
            else:
                return


class _Versioned(msgspec.Struct):
    format: int


def _read(path: Path, kind: type[_Stored]) -> _Stored | None:
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
            raise UsageError(f"{path} was written by a later Fairdeal. Use that version.")
        return msgspec.json.decode(data, type=kind)
    except (FileNotFoundError, ValueError, msgspec.DecodeError):
        return None
