"""What one submission may hold. Each limit is far above any real first-year program."""

MEGABYTE = 1024 * 1024

# Past one of these, the submission is held.
SOURCE_BYTES = 1 * MEGABYTE  # one Python file
SOURCE_LINES = 20_000  # salvage.py has the limits on nesting and on functions
UNPACKED_BYTES = 32 * MEGABYTE  # all the source and data files together
FILES = 2000  # not counting virtual environments and other clutter
PATH_BYTES = 800  # a file's name with its folders; macOS stops at 1,024 for a whole path
ARCHIVE_DEPTH = 4  # zips within zips
INNER_ARCHIVE_BYTES = 1024 * MEGABYTE  # all the zips that must be copied out of other zips
ARCHIVE_INDEX_BYTES = 16 * MEGABYTE  # a zip's list of names: over 100,000 of them

# Past one of these, the file is listed and not read.
DATA_BYTES = 1 * MEGABYTE
NOTEBOOK_BYTES = 8 * MEGABYTE  # notebooks carry their pictures inside them


def in_words(size: int) -> str:
    return f"{size // MEGABYTE} MB"
