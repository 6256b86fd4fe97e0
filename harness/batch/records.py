"""What the results folder stores about a grading: a record for each submission, and a manifest.

A record never changes once it is written. The manifest names the records that count, so saving it
moves the whole class from one grading to the next in one step.
"""

import hashlib
from pathlib import PurePosixPath
from typing import Literal

import msgspec

from harness.intake.submission import Contents
from harness.policy import Policy
from harness.results import FORMAT, Result, RunFacts


class Record(msgspec.Struct, kw_only=True):
    """One submission's automatic results. Decisions are applied to them when reports are made."""

    format: int = FORMAT
    fingerprint: str  # of all that the results depend on; empty if they must not be reused
    work: str  # of the submission's files alone
    setting: str = ""  # of all but the submission
    results: list[Result]
    data: dict[str, dict[str, bytes]] = {}  # by assignment, the files that a replay needs
    other_files: dict[str, bytes] = {}  # the rest, for a tutor to read, choose or edit
    contents: Contents | None = None  # what reading them found, without the files themselves
    originals: dict[str, str] = {}  # of work with no mark: by file, the name of its copy

    def files(self) -> dict[str, bytes]:
        """By name, each file that is kept of the submission."""
        files: dict[str, bytes] = {}
        for result in (it for it in self.results if it.sources):
            folder = PurePosixPath(next(iter(result.sources))).parent
            data = self.data.get(result.assignment, {})
            files |= {str(folder / name): content for name, content in data.items()}
            files |= {name: text.encode() for name, text in result.sources.items()}
        return files | self.other_files


class Move(msgspec.Struct, frozen=True, kw_only=True):
    """A change that a grading made to a mark."""

    id: str
    name: str
    assignment: str
    before: float | None
    after: float | None
    cause: Literal["new work", "regrade", "no longer handed in", "rubric"]
    time: str
    # Where those two are the automatic marks, these are the marks after decisions, if they differ.
    final_marks: tuple[float | None, float | None] | None = None


class Manifest(msgspec.Struct, kw_only=True):
    """The last grading that finished."""

    format: int = FORMAT
    submissions: list[str]
    assignments: dict[str, str]  # by name, what to give to --assignment
    python: str | None = None
    column: str | None = None
    setting: str = ""  # as in each of its records
    facts: RunFacts
    schemes: dict[str, str] = {}  # by assignment, a digest of its prices, if it has any
    records: dict[str, str] = {}  # file names by submission; earlier releases named them by id
    export: str = "gradebook-export"  # the name of its copy of the LMS's export
    policies: dict[str, Policy] = {}  # by assignment
    moves: list[Move] = []  # by every grading so far


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()
