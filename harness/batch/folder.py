"""The results folder: where each thing is, reading and writing its records, and its two locks."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from harness.batch.older_records import bring_up_to_date
from harness.batch.records import Manifest, Record, digest
from harness.errors import UsageError
from harness.files import UNFINISHED, write_whole
from harness.intake.listing import RESULTS_MARKER
from harness.results import FORMAT, slug

_SECONDS_TO_WAIT = 3  # for the workers of a killed run to go
_Stored = TypeVar("_Stored")


@dataclass(frozen=True)
class ResultsFolder:
    """The paths in a results folder, and the only code that writes its records."""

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
    def database(self) -> Path:
        return self.path / "decisions.sqlite"

    @property
    def manifest_file(self) -> Path:
        return self.records / "run.json"

    def page(self, result_slug: str) -> Path:
        return self.pages / f"{result_slug}.html"

    def release(self, number: int) -> Path:
        return self.path / "releases" / str(number)

    def require_ours(self) -> None:
        """Raises UsageError unless it is new, empty, or Fairdeal's own."""
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"{self.path} is a file. Name a folder for the results.")
        # A copy made by hand may have lost the marker, which is a hidden file.
        ours = (self.path / RESULTS_MARKER).is_file() or self.manifest_file.is_file()
        present = self.path.iterdir() if self.path.exists() else ()
        if not ours and any(entry.name != ".DS_Store" for entry in present):
            raise UsageError(
                f"{self.path} holds files that are not Fairdeal's. Name a new or empty folder."
            )

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Makes the folder, and locks it for a grading.

        For one grading at a time. A second is refused; decisions go on meanwhile.
        """
        self.require_ours()
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / RESULTS_MARKER).open("a") as marker:
            self._lock(marker)
            self.records.mkdir(exist_ok=True)
            self.last_manifest()  # refuses a later format before anything changes
            yield

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits until nobody else is writing the manifest, the overrides or the reports."""
        with (self.records / ".turn").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def wait_for_first_grading(self) -> None:
        if not self.manifest_file.exists() and (self.path / RESULTS_MARKER).is_file():
            with (self.path / RESULTS_MARKER).open() as marker:
                fcntl.flock(marker, fcntl.LOCK_SH)

    def manifest(self) -> Manifest:
        """The manifest of the last grading. Raises UsageError if there is none."""
        if not self.manifest_file.is_file():
            raise UsageError(
                f"{self.path} is not a folder of finished results. Grade into it first."
            )
        if manifest := self.last_manifest():
            return manifest
        raise UsageError(
            f"{self.manifest_file} is damaged. Grade into {self.path} again to put it right."
        )

    def last_manifest(self) -> Manifest | None:
        """The same, but None if it is missing or damaged."""
        manifest = _read(self.manifest_file, Manifest)
        if manifest and not manifest.records:
            manifest.records = {it: f"{slug(it, '')}.json" for it in manifest.submissions}
        return manifest

    def save_manifest(self, manifest: Manifest) -> None:
        write_whole(self.manifest_file, msgspec.json.encode(manifest))

    def save_export(self, data: bytes) -> str:
        """Keeps a copy of the LMS's export, and returns the copy's name."""
        name = f"gradebook-export-{digest(data)[:16]}"
        write_whole(self.records / name, data)
        return name

    def original(self, name: str) -> Path:
        return self.records / "originals" / name

    def save_original(self, data: bytes) -> str:
        """Keeps a copy of a file that was handed in, and returns the copy's name."""
        self.original(name := digest(data)).parent.mkdir(exist_ok=True)
        write_whole(self.original(name), data)
        return name

    def record(self, name: str) -> Record | None:
        """The record with this name. None if it is missing or damaged."""
        record = _read(self.records / name, Record)
        for result in record.results if record else ():
            bring_up_to_date(result)
        return record

    def required_record(self, manifest: Manifest, submission: str) -> Record:
        """A submission's record in this grading, or else a UsageError."""
        record = self.record(manifest.records[submission])
        if record is None:
            raise UsageError(
                f"The record of {submission} is damaged. Grade into {self.path} again."
            )
        if record.setting != manifest.setting:  # earlier releases wrote over their records
            raise UsageError(
                f"The last run into {self.path} did not finish, so its marks are a mix of old "
                "and new. Run it again first."
            )
        return record

    def newest_record(self, submission: str) -> Record | None:
        """A submission's latest record, even if the last grading left it out."""
        return next(self.records_of(submission), None)

    def records_of(self, submission: str) -> Iterator[Record]:
        """Of everything that it has handed in, as it was handed in. The newest comes first."""
        files = (it for it in self.records.glob(f"{slug(submission, '')}*") if "+" not in it.name)
        for file in sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True):
            if record := self.record(file.name):
                yield record

    def save_record(self, name: str, record: Record) -> None:
        write_whole(self.records / name, msgspec.json.encode(record))

    def tidy(self, manifest: Manifest, earlier: Manifest | None) -> None:
        """Remove half-written files, and gradings of the same work from before the last two."""
        kept = {*manifest.records.values(), *(earlier.records.values() if earlier else ())}
        regraded = {name.rpartition("-")[0] for name in manifest.records.values()}
        for file in self.records.glob("*.json"):
            name = f"{file.stem.partition('+')[0]}.json"
            if name not in kept and name.rpartition("-")[0] in regraded:
                file.unlink()
        for folder in (self.path, self.records):
            for draft in folder.glob(f".*{UNFINISHED}"):
                draft.unlink(missing_ok=True)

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


def record_name(submission: str, work: str, version: str) -> str:
    """The file name of a record.

    `version` is a digest that tells this grading of the work from any other.
    """
    return f"{slug(submission, '')}-{work[:8]}-{version[:16]}.json"


def rework_name(record: str, version: str) -> str:
    """The name for the same work, graded with a tutor's choice of file or edits."""
    return f"{record.removesuffix('.json')}+{version[:16]}.json"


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
