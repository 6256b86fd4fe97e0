"""One student's work: where it lies, and reading it within the limits."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count

from harness.errors import RefusedError
from harness.intake import archive, filenames, limits
from harness.intake.listing import Entry, list_zip
from harness.student import Student


@dataclass(frozen=True)
class Contents:
    files: dict[str, bytes] = field(default_factory=dict)  # possible source, and small data files
    others: list[str] = field(default_factory=list)  # files that were not read
    notes: list[str] = field(default_factory=list)
    review: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Submission:
    """Holds no file's bytes, so that a whole class is cheap to keep and to send to workers."""

    id: str
    entries: tuple[Entry, ...]
    student: Student | None = None
    notes: tuple[str, ...] = ()
    review: tuple[str, ...] = ()

    def read(self) -> Contents:
        """Raises RefusedError if an archive cannot be opened or a limit is passed."""
        reader = _Reader(Contents(notes=list(self.notes), review=list(self.review)))
        reader.take(self.entries, depth=0)
        return reader.finish()


def size_limit(name: str) -> int:
    """The most that is read of a file with this name; -1 for a kind that is never read."""
    if filenames.is_python(name):
        return limits.SOURCE_BYTES
    if filenames.is_notebook(name):
        return limits.NOTEBOOK_BYTES
    return limits.DATA_BYTES if filenames.could_be_source(name) or filenames.is_data(name) else -1


def peek(entry: Entry) -> bytes:
    """A possible source file's bytes, or none. Any trouble is reported when it is graded."""
    readable = entry.kind == "file" and entry.size <= size_limit(entry.name)
    try:
        return entry.read() if readable and filenames.could_be_source(entry.name) else b""
    except RefusedError:
        return b""


def within_limits(entries: Iterable[Entry]) -> Iterator[Entry]:
    """As many of one student's files as are worth a peek: with more, the work is refused anyway."""
    room = limits.UNPACKED_BYTES
    for entry in files_only(entries)[: limits.FILES]:
        yield entry
        room -= entry.size if entry.size <= size_limit(entry.name) else 0
        if room < 0:
            return


def files_only(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(entry for entry in entries if entry.kind != "folder")


@dataclass
class _Reader:
    contents: Contents
    files_seen: int = 0
    unpacked_bytes: int = 0
    archive_bytes: int = 0

    def take(self, entries: Sequence[Entry], depth: int, folder: str = "") -> None:
        entries = files_only(entries)
        self.files_seen += len(entries)
        if self.files_seen > limits.FILES:
            raise RefusedError(
                f"The submission has more than {limits.FILES} files, the limit.", "too large"
            )
        for listed in entries:
            entry = listed.named(folder + listed.name)
            if len(entry.name.encode()) > limits.PATH_BYTES:
                raise RefusedError(
                    f"The path {entry.name[:40]}... is over {limits.PATH_BYTES} bytes, the limit.",
                    "too large",
                )
            if entry.kind == "unreadable":
                raise RefusedError(f"{entry.name} cannot be read. Check its permissions.")
            if entry.kind != "file":
                what = "a link" if entry.kind == "link" else "not an ordinary file"
                self.contents.review.append(f"{entry.name} is {what}, so it was not read.")
                self.contents.others.append(entry.name)
            elif filenames.is_zip(entry.name):
                inside = folder if len(entries) == 1 else f"{filenames.stem(entry.name)}/"
                self._open_zip(entry, depth + 1, inside)
            elif entry.size <= size_limit(entry.name):
                self._keep(entry)
            elif filenames.is_python(entry.name):
                limit = limits.in_words(limits.SOURCE_BYTES)
                raise RefusedError(
                    f"{entry.name} is over {limit}, the limit for a source file.", "too large"
                )
            else:
                self.contents.others.append(entry.name)
                if filenames.is_notebook(entry.name):
                    limit = limits.in_words(limits.NOTEBOOK_BYTES)
                    self.contents.review.append(
                        f"{entry.name} is over {limit}, so it was not read."
                    )

    def _open_zip(self, entry: Entry, depth: int, folder: str) -> None:
        if depth > limits.ARCHIVE_DEPTH:
            raise RefusedError(
                f"Zips are nested more than {limits.ARCHIVE_DEPTH} deep, the limit.", "too large"
            )
        with ExitStack() as stack:
            stream, path = stack.enter_context(entry.open()), entry.path
            if entry.member is not None:
                self.archive_bytes += entry.size
                if self.archive_bytes > limits.INNER_ARCHIVE_BYTES:
                    limit = limits.in_words(limits.INNER_ARCHIVE_BYTES)
                    raise RefusedError(
                        f"The submission's zips are over {limit}, the limit.", "too large"
                    )
                # On disk, because a zip with a video in it would not fit in memory.
                copy = stack.enter_context(tempfile.NamedTemporaryFile(prefix="fairdeal-"))
                shutil.copyfileobj(stream, copy)
                copy.flush()
                stream, path = copy, copy.name
            archive.refuse_huge_index(stream, entry.name)
            self.take(list_zip(stream, path, entry.name), depth, folder)

    def _keep(self, entry: Entry) -> None:
        self.unpacked_bytes += entry.size
        if self.unpacked_bytes > limits.UNPACKED_BYTES:
            limit = limits.in_words(limits.UNPACKED_BYTES)
            raise RefusedError(
                f"The submission unpacks to more than {limit}, the limit.", "too large"
            )
        data, name, files = entry.read(), entry.name, self.contents.files
        stem = filenames.stem(name)
        numbers = count(2)
        while files.setdefault(name, data) != data:
            name = f"{stem} ({next(numbers)}){entry.name[len(stem) :]}"
        if name != entry.name:
            self.contents.notes.append(f"Two files are named {entry.name}. One is shown as {name}.")

    def finish(self) -> Contents:
        found = self.contents
        # A zip can hold a file and a folder of one name, which no file system can.
        folders = {name[:at] for name in found.files for at, char in enumerate(name) if char == "/"}
        files = {name: found.files[name] for name in sorted(found.files.keys() - folders)}
        others = sorted({*found.others, *(found.files.keys() & folders)})
        for name in filter(filenames.is_other_archive, others):
            problem = f"{name} was not opened: zip is the only kind of archive that is read."
            if not any(map(filenames.is_work, files)):
                raise RefusedError(f"{problem} Unpack it by hand.")
            found.review.append(problem)
        return Contents(files, others, found.notes, found.review)
