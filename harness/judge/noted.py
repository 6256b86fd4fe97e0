"""What the checks have noted of a program so far: its faulty parts, and remarks for the report."""

from collections.abc import Iterable


class Noted:
    """The faults, notes and review entries so far. Each list keeps its order and drops repeats."""

    def __init__(self) -> None:
        self._faulty: set[str] = set()
        self._unmet: set[str] = set()
        self._notes: dict[str, None] = {}
        self._review: dict[str, None] = {}
        self.exhibits: dict[str, str] = {}

    @property
    def faulty(self) -> frozenset[str]:
        """The parts that are missing, or have failed a check."""
        return frozenset(self._faulty)

    @property
    def notes(self) -> list[str]:
        return list(self._notes)

    @property
    def review(self) -> list[str]:
        return list(self._review)

    def is_faulty(self, name: str) -> bool:
        return name in self._faulty

    def add_faulty(self, names: Iterable[str]) -> None:
        self._faulty.update(names)

    def is_unmet(self, check: str) -> bool:
        return check in self._unmet

    def add_unmet(self, check: str) -> None:
        self._unmet.add(check)

    def add_note(self, text: str) -> None:
        self._notes[text] = None

    def add_review(self, reason: str) -> None:
        self._review[reason] = None

    def add_exhibit(self, caption: str, text: str) -> None:
        self.exhibits[caption] = text[:4000]
