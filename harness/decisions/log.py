"""The append-only log of decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.decisions.actions import Action, Decision
from harness.decisions.database import now, select, transaction
from harness.errors import UsageError

_FIELDS = ("author", "reason", "submission", "assignment", "work")


class OvertakenError(Exception):
    """Another decision was logged first."""


@dataclass(frozen=True)
class Log:
    """The table of decisions in a results folder's database."""

    file: Path

    def after(self, number: int = 0) -> list[Decision]:
        """The decisions with a higher number than this, oldest first."""
        rows = select(self.file, "SELECT * FROM decisions WHERE number > ? ORDER BY number", number)
        try:
            return [
                Decision(
                    **{field: row[field] for field in ("number", "time", *_FIELDS)},
                    action=msgspec.json.decode(row["action"], type=Action),
                )
                for row in rows
            ]
        except msgspec.DecodeError:
            raise UsageError(
                f"{self.file} has a decision that this Fairdeal does not know. Use a later one."
            ) from None

    def made_by(self, request: str) -> list[int]:
        """The numbers of the decisions that were logged under this key."""
        rows = select(self.file, "SELECT number FROM decisions WHERE request = ?", request)
        return [row["number"] for row in rows]

    def append(
        self, decisions: Sequence[Decision], *, last: int | None = None, request: str | None = None
    ) -> None:
        """Logs the decisions.

        All of them or none. With `last`, only if the log still ends at that number.
        """
        rows = [
            (
                now(),
                *(getattr(each, field) for field in _FIELDS),
                msgspec.json.encode(each.action).decode(),
                request,
            )
            for each in decisions
        ]
        with transaction(self.file) as database:
            [(latest,)] = database.execute("SELECT coalesce(max(number), 0) FROM decisions")
            if latest < (last or 0):
                raise UsageError(f"{self.file} has been replaced by an older copy. Start again.")
            if last not in (None, latest):
                raise OvertakenError
            database.executemany("INSERT INTO decisions VALUES (NULL, ?,?,?,?,?,?,?,?)", rows)
