"""What one submission may hold. Each limit is far above any real first-year program."""

from dataclasses import dataclass

from harness.errors import RefusedError

MEGABYTE = 1024 * 1024

# Past one of these, the submission is held.
SOURCE_BYTES = 1 * MEGABYTE  # one Python file
SOURCE_LINES = 20_000  # salvage.py has the limits on nesting and on functions
UNPACKED_BYTES = 32 * MEGABYTE  # all the source and data files together
FILES = 2000  # not counting virtual environments and other clutter
PATH_BYTES = 800  # a file's name with its folders; macOS stops at 1,024 for a whole path
ARCHIVE_DEPTH = 4  # archives within archives
ARCHIVE_ENTRIES = 100_000  # all that its archives list, clutter included
ARCHIVE_BYTES = 1024 * MEGABYTE  # all that must be copied out of archives to be opened
# A tar or gzip file is a bomb if it unpacks to more than both of these.
BOMB_BYTES = 64 * MEGABYTE
BOMB_RATIO = 100

# Past one of these, the file is listed and not read.
DATA_BYTES = 1 * MEGABYTE
DOCUMENT_BYTES = 8 * MEGABYTE  # notebooks and RTF carry their pictures inside them
MARKUP_BYTES = 2 * MEGABYTE  # RTF without its pictures

# Past one of these, a class is refused.
CLASS_SUBMISSIONS = 20_000
CLASS_FILES = 150_000  # in an archive, not counting clutter
CLASS_ENTRIES = 1_000_000
CLASS_BYTES = 16 * 1024 * MEGABYTE


@dataclass
class ArchiveQuota:
    """What archives may still hold. Each is charged for what it declares, before it is unpacked."""

    most_files: int
    most_entries: int
    most_bytes: int
    _entries: int = 0
    _bytes: int = 0

    @classmethod
    def for_a_submission(cls) -> "ArchiveQuota":
        # Not all of a virtual environment can be told from its name, so FILES is applied later.
        return cls(10 * FILES, ARCHIVE_ENTRIES, ARCHIVE_BYTES)

    @classmethod
    def for_a_class(cls) -> "ArchiveQuota":
        return cls(CLASS_FILES, CLASS_ENTRIES, CLASS_BYTES)

    def check_files(self, count: int, label: str) -> None:
        if count > self.most_files:
            raise too_large(f"{label} lists too many files: more than {self.most_files:,}")

    def take_entries(self, count: int, label: str) -> None:
        self._entries += count
        if self._entries > self.most_entries:
            raise too_large(f"{label} lists too many files: more than {self.most_entries:,}")

    def take_bytes(self, count: int, label: str) -> None:
        self._bytes += count
        if self._bytes > self.most_bytes:
            raise too_large(f"With {label}, the archives are over {in_words(self.most_bytes)}")


def too_large(problem: str) -> RefusedError:
    """The error that holds a submission for passing a limit."""
    return RefusedError(f"{problem}, the limit.", "too large")


def in_words(size: int) -> str:
    return f"{size // MEGABYTE} MB"
