"""One student's work: where it lies, and reading it within the limits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, starmap
from typing import NamedTuple

from harness.errors import RefusedError
from harness.intake import filenames, limits, wrappers
from harness.intake.limits import ArchiveQuota, too_large
from harness.intake.listing import Entry
from harness.intake.unpacking import format_of, unpack
from harness.intake.wrappers import prose
from harness.intake.wrappers.formats import ARCHIVES, CLOSED_ARCHIVES, Format, identify_zip
from harness.student import Student
from harness.text import decode


class Wrapper(NamedTuple):
    """The file that a program was taken out of."""

    name: str
    kind: Format


@dataclass(frozen=True)
class Contents:
    """What reading a submission found."""

    files: dict[str, bytes] = field(default_factory=dict)  # possible source, and small data files
    others: list[str] = field(default_factory=list)  # files that were not read
    notes: list[str] = field(default_factory=list)
    review: list[str] = field(default_factory=list)
    wrappers: dict[str, Wrapper] = field(default_factory=dict)  # of those files that had one
    formats: dict[str, Format] = field(default_factory=dict)  # of files that are not plain text


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's files, wherever they lie, and who the LMS says that the student is.

    Holds no file's bytes, so that a whole class is cheap to keep and to send to workers.
    """

    id: str
    entries: tuple[Entry, ...]
    student: Student | None = None
    notes: tuple[str, ...] = ()
    review: tuple[str, ...] = ()

    def read(self) -> Contents:
        """Reads its files, opening any archives and documents.

        Raises RefusedError if an archive cannot be opened or a limit is passed.
        """
        reader = _Reader(Contents(notes=list(self.notes), review=list(self.review)))
        reader.take(self.entries, depth=0)
        return reader.finish()


def size_limit(name: str) -> int:
    """The most that is kept of a plain file with this name; -1 for a kind that is never kept."""
    if filenames.is_code(name):
        return limits.SOURCE_BYTES
    return limits.DATA_BYTES if filenames.could_be_source(name) or filenames.is_data(name) else -1


def peek(entry: Entry) -> bytes:
    """A possible source file's bytes, or none. Any trouble is reported when it is graded."""
    readable = entry.kind == "file" and entry.size <= size_limit(entry.name)
    try:
        return entry.read() if readable and filenames.could_be_source(entry.name) else b""
    except RefusedError:
        return b""


def sources_in(entries: Iterable[Entry]) -> dict[str, bytes]:
    """Whatever may be source, out of its wrappers. Any trouble is reported when it is graded."""
    try:
        files = Submission("", tuple(entries)).read().files
    except RefusedError:
        return {}
    return {name: data for name, data in files.items() if data and filenames.could_be_source(name)}


def within_limits(entries: Iterable[Entry]) -> Iterator[Entry]:
    """As many of one student's files as are worth a peek: with more, the work is refused anyway."""
    bytes_left = limits.UNPACKED_BYTES
    for entry in files_only(entries)[: limits.FILES]:
        yield entry
        bytes_left -= entry.size if entry.size <= size_limit(entry.name) else 0
        if bytes_left < 0:
            return


def files_only(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(entry for entry in entries if entry.kind != "folder")


def describe(name: str, kind: Format) -> str:
    """Why a file of this format gave no program."""
    if wrappers.can_hold_a_program(kind):
        return f"{name} is {kind}, but no whole Python program could be taken out of it."
    step = " Unpack it by hand." if kind in CLOSED_ARCHIVES else ""
    return f"{name} is {kind}, which Fairdeal cannot open.{step}"


def _may_be_python(name: str, data: bytes) -> bool:
    is_text = filenames.could_be_source(name)
    return filenames.is_code(name) or (is_text and prose.is_program(decode(data)[0]))


@dataclass
class _Reader:
    """Gathers `contents`, opening archives and wrappers, and counting against the limits."""

    contents: Contents
    quota: ArchiveQuota = field(default_factory=ArchiveQuota.for_a_submission)
    files_seen: int = 0
    unpacked_bytes: int = 0
    # Programs that need a new name, which depends on what else is found.
    unnamed: list[tuple[Wrapper, bytes]] = field(default_factory=list)

    def take(self, entries: Sequence[Entry], depth: int, folder: str = "") -> None:
        """Reads files that are `depth` archives deep, and names each as being in `folder`."""
        entries = files_only(entries)
        self.files_seen += len(entries)
        if self.files_seen > limits.FILES:
            raise too_large(f"The submission has more than {limits.FILES} files")
        for listed in entries:
            entry = listed.named(folder + listed.name)
            if len(entry.name.encode()) > limits.PATH_BYTES:
                raise too_large(f"The path {entry.name[:40]}... is over {limits.PATH_BYTES} bytes")
            if entry.kind == "unreadable":
                raise RefusedError(f"{entry.name} cannot be read. Check its permissions.")
            if entry.kind != "file":
                what = "a link" if entry.kind == "link" else "not an ordinary file"
                self._leave(entry, f"{entry.name} is {what}, so it was not read.")
                continue
            inside = folder if len(entries) == 1 else f"{filenames.stem(entry.name)}/"
            try:
                self._take_file(entry, depth, inside)
            except RefusedError as refusal:
                # Damage to a picture or a report is no reason to hold the program beside it.
                could_matter = size_limit(entry.name) >= 0 or filenames.is_zip(entry.name)
                if could_matter or refusal.hold == "too large":
                    raise
                self._leave(entry, str(refusal))

    def _take_file(self, entry: Entry, depth: int, inside: str) -> None:
        if filenames.is_package(entry.name) or filenames.is_backup(entry.name):
            self._leave(entry)
        elif (kind := format_of(entry)) in ARCHIVES:
            self._take_archive(entry, kind, depth + 1, inside)
        elif kind is Format.TEXT:
            self._take_text(entry)
        else:
            self._unwrap(entry, kind, entry)

    def _take_archive(self, entry: Entry, kind: Format, depth: int, folder: str) -> None:
        members = files_only(unpack(entry, kind, self.quota))
        if kind is Format.ZIP:
            kind = identify_zip({member.name for member in members})
        if kind not in ARCHIVES:
            part = wrappers.TEXT_PARTS.get(kind, "")
            texts = (member for member in members if re.fullmatch(part, member.name))
            self._unwrap(entry, kind, next(texts, None))
        elif depth > limits.ARCHIVE_DEPTH:
            raise too_large(f"Archives are nested more than {limits.ARCHIVE_DEPTH} deep")
        elif members:
            self.files_seen -= 1  # its files are counted in its place
            self.take(members, depth, folder)
        else:
            self._leave(entry, f"{entry.name} is {kind} with no work in it.")

    def _take_text(self, entry: Entry) -> None:
        name = entry.name
        if entry.size <= size_limit(name):
            self._keep(name, self._read(entry))
        elif filenames.is_code(name):
            raise too_large(f"{name} is over {limits.in_words(limits.SOURCE_BYTES)}")
        elif filenames.may_be_a_disguise(name) and self._looks_like_a_program(entry):
            self.unnamed.append((Wrapper(name, Format.TEXT), self._read(entry)))
        elif filenames.is_archive(name):
            self._leave(entry, f"{name} is damaged or is not an archive.")
        else:
            self._leave(entry)

    def _looks_like_a_program(self, entry: Entry) -> bool:
        return entry.size <= limits.SOURCE_BYTES and prose.is_program(decode(self._read(entry))[0])

    def _unwrap(self, entry: Entry, kind: Format, text: Entry | None) -> None:
        """Keeps the program that a notebook or a document holds, or else sets the file aside.

        `text` is the file itself, or the part of it that would hold the program.
        """
        name, program = entry.name, None
        if text and wrappers.can_hold_a_program(kind):
            if text.size > limits.DOCUMENT_BYTES:
                limit = limits.in_words(limits.DOCUMENT_BYTES)
                self._leave(entry, f"{name} is over {limit}, so it was not read.")
                return
            program = wrappers.program_in(kind, self._read(text))
        source = (program or "").encode(errors="replace")
        if len(source) > limits.SOURCE_BYTES:
            raise too_large(f"The code in {name} is over {limits.in_words(limits.SOURCE_BYTES)}")
        if not source:
            self._set_aside(entry, kind)
        elif filenames.is_code(name):
            self.contents.wrappers[self._keep(name, source)] = Wrapper(name, kind)
        else:
            self.unnamed.append((Wrapper(name, kind), source))

    def _set_aside(self, entry: Entry, kind: Format) -> None:
        """A file that gave no program. It may still be data for one."""
        name = entry.name
        self.contents.formats[name] = kind
        if filenames.is_work(name) or kind in CLOSED_ARCHIVES:
            self._leave(entry, describe(name, kind))
        elif entry.size > size_limit(name) or self._looks_like_a_program(entry):
            self._leave(entry)
        else:
            self._keep(name, entry.read())

    def _leave(self, entry: Entry, doubt: str = "") -> None:
        """Lists a file as not read. A `doubt` becomes a review entry."""
        self.contents.others.append(entry.name)
        if doubt:
            self.contents.review.append(doubt)

    def _read(self, entry: Entry) -> bytes:
        self.unpacked_bytes += entry.size
        if self.unpacked_bytes > limits.UNPACKED_BYTES:
            limit = limits.in_words(limits.UNPACKED_BYTES)
            raise too_large(f"The submission unpacks to more than {limit}")
        return entry.read()

    def _keep(self, wanted: str, data: bytes) -> str:
        """Keeps a file, and returns its name, which is numbered if another file has it."""
        name, stem, numbers = wanted, filenames.stem(wanted), count(2)
        while self.contents.files.setdefault(name, data) != data:
            name = f"{stem} ({next(numbers)}){wanted[len(stem) :]}"
        if name != wanted:
            self.contents.notes.append(f"Two files are named {wanted}. One is shown as {name}.")
        return name

    def finish(self) -> Contents:
        """Names the programs that were taken out of documents, and gives all that was found."""
        found = self.contents
        # A .txt is looked at only if no .py is the program, so a report is never a rival to one.
        ending = ".txt" if any(starmap(_may_be_python, found.files.items())) else ".py"
        for wrapper, source in self.unnamed:
            found.wrappers[self._keep(wrapper.name + ending, source)] = wrapper
        # A zip can hold a file and a folder of one name, which no file system can.
        folders = {name[:at] for name in found.files for at, char in enumerate(name) if char == "/"}
        files = {name: found.files[name] for name in sorted(found.files.keys() - folders)}
        others = sorted({*found.others, *(found.files.keys() & folders)})
        return replace(found, files=files, others=others)
