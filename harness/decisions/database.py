"""The results folder's SQLite file: opening it, and its tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from harness.errors import UsageError

_VERSION = 1
_SECONDS_TO_WAIT = 60  # for another writer, each of which takes milliseconds
_TABLES = (
    """CREATE TABLE decisions (
        number INTEGER PRIMARY KEY, time TEXT NOT NULL, author TEXT NOT NULL, reason TEXT NOT NULL,
        submission TEXT, assignment TEXT, work TEXT NOT NULL, action TEXT NOT NULL, request TEXT
    )""",
    "CREATE INDEX requests ON decisions (request)",
    """CREATE TABLE releases (
        number INTEGER PRIMARY KEY, time TEXT NOT NULL, author TEXT NOT NULL, marks TEXT NOT NULL
    )""",
    "CREATE TABLE tutors (name TEXT PRIMARY KEY, is_coordinator INTEGER NOT NULL, secret TEXT)",
    *(
        f"""CREATE TRIGGER no_{change.lower()}_of_{table} BEFORE {change} ON {table}
            BEGIN SELECT RAISE(ABORT, '{table} are only ever added'); END"""
        for table in ("decisions", "releases")
        for change in ("UPDATE", "DELETE")
    ),
    f"PRAGMA user_version = {_VERSION}",
)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def select(file: Path, query: str, *values: object) -> list[sqlite3.Row]:
    """The rows of a query.

    A file that is not there yet has no rows, and is not made by reading it.
    """
    if not file.exists():
        return []
    with _opened(file) as database:
        return database.execute(query, values).fetchall() if _version(file, database) else []


@contextmanager
def transaction(file: Path) -> Iterator[sqlite3.Connection]:
    """Opens the file to write, making its tables if it is new.

    No other writer comes between. What it wrote is on the disk once it has ended.
    """
    with _opened(file) as database:
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("BEGIN IMMEDIATE")
        for statement in () if _version(file, database) else _TABLES:
            database.execute(statement)
        yield database
        database.execute("COMMIT")


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    # The default journal keeps everything in the one file, which people copy and put on shares.
    try:
        with closing(sqlite3.connect(file, _SECONDS_TO_WAIT, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            yield database
    except sqlite3.DatabaseError as error:
        raise UsageError(f"{file} cannot be used: {error}. Nothing was changed.") from None


def _version(file: Path, database: sqlite3.Connection) -> int:
    """The version of the tables, which is 0 before they are made. A later one is refused."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > _VERSION:
        raise UsageError(f"{file} was written by a later Fairdeal. Use that version.")
    return version
