"""What one submission may hold. Each limit is far above any real first-year program."""

MEGABYTE = 1024 * 1024

# Past one of these, the submission is held.
SOURCE_BYTES = 1 * MEGABYTE  # one Python file
UNPACKED_BYTES = 32 * MEGABYTE  # all the source and data files together
FILES = 2000  # not counting virtual environments and other clutter
ARCHIVE_DEPTH = 4  # zips within zips
INNER_ARCHIVE_BYTES = 1024 * MEGABYTE  # all the zips that must be copied out of other zips
ARCHIVE_INDEX_BYTES = 16 * MEGABYTE  # a zip's list of names: over 100,000 of them

# Past one of these, the file is listed and not read.
DATA_BYTES = 1 * MEGABYTE
NOTEBOOK_BYTES = 8 * MEGABYTE  # notebooks carry their pictures inside them


def in_words(size: int) -> str:
    return f"{size // MEGABYTE} MB"
