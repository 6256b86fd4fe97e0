"""Who may use the desk. Each has a secret link, of which only a digest is stored."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from pathlib import Path

from harness.decisions.database import select, transaction
from harness.errors import UsageError
from harness.text import printable, spaced

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Tutor:
    name: str
    is_coordinator: bool
    has_link: bool


@dataclass(frozen=True)
class Tutors:
    """The table of tutors in a results folder's database."""

    file: Path

    def everyone(self) -> list[Tutor]:
        """Every tutor, including those whose links were revoked, for their marking counts."""
        rows = select(self.file, "SELECT * FROM tutors ORDER BY is_coordinator DESC, name")
        return [Tutor(it["name"], bool(it["is_coordinator"]), bool(it["secret"])) for it in rows]

    def holder_of(self, secret: str) -> Tutor | None:
        wanted = _digest(secret)
        for row in select(self.file, "SELECT * FROM tutors WHERE secret IS NOT NULL"):
            if hmac.compare_digest(row["secret"], wanted):
                return Tutor(row["name"], bool(row["is_coordinator"]), has_link=True)
        return None

    def new_link(self, name: str, *, is_coordinator: bool = False) -> str:
        """Makes a link for someone, and returns its secret.

        Their earlier link stops working, as does any other coordinator's.
        """
        name, secret = spaced(name), secrets.token_urlsafe(32)
        if not 0 < len(name) <= _LONGEST_NAME or printable(name) != name:
            raise UsageError(f"Give a name of 1 to {_LONGEST_NAME} ordinary characters.")
        with transaction(self.file) as database:
            coordinators = database.execute("SELECT name FROM tutors WHERE is_coordinator")
            if name in [row["name"] for row in coordinators] and not is_coordinator:
                raise UsageError(f"{name} is the coordinator. Give the tutor another name.")
            if is_coordinator:
                demote = "UPDATE tutors SET is_coordinator = 0, secret = NULL WHERE is_coordinator"
                database.execute(demote)
            row = name, is_coordinator, _digest(secret)
            database.execute("INSERT OR REPLACE INTO tutors VALUES (?, ?, ?)", row)
        return secret

    def revoke(self, name: str) -> None:
        with transaction(self.file) as database:
            change = "UPDATE tutors SET secret = NULL WHERE name = ? AND NOT is_coordinator"
            if not database.execute(change, [name]).rowcount:
                raise UsageError(f"There is no tutor called {name}.")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
