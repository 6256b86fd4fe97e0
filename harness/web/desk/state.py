"""What the desk's threads share: the class as it now is, and the means of changing it."""

import threading
from collections.abc import Sequence
from datetime import datetime

from flask import current_app

from harness.batch import deciding, reworking
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.records import Manifest
from harness.decisions.actions import Decision
from harness.web.address import Address
from harness.web.desk.background import Rebuilder, in_another_process
from harness.web.desk.tutors import Tutors


class Desk:
    """One results folder being served. Its methods may be called from any thread."""

    def __init__(self, folder: ResultsFolder, address: Address) -> None:
        self.folder, self.address = folder, address
        self.tutors = Tutors(folder.database)
        self._classroom = Classroom(folder)
        self._lock = threading.Lock()
        self._grading = threading.Lock()
        self.rebuilder = Rebuilder(folder)
        if self._reports_are_behind():
            self.rebuilder.ask()

    def classroom(self) -> Classroom:
        """The class, with all that has been decided or graded so far, by whatever means."""
        with self._lock:
            self._classroom = self._classroom.refreshed()
            return self._classroom

    def decide(
        self, decisions: Sequence[Decision], seen: int, request: str
    ) -> tuple[Classroom, list[Decision]]:
        """Logs decisions, after grading any edits. They are on the disk when this returns."""
        deciding.grade_ahead(self.classroom(), decisions, self._grade)
        with self._lock:
            self._classroom, made = deciding.decide(
                self._classroom, decisions, seen=seen, request=request
            )
            self.rebuilder.ask()
            return self._classroom, made

    def _grade(
        self, folder: ResultsFolder, manifest: Manifest, submission: str, rework: reworking.Rework
    ) -> None:
        with self._grading:
            in_another_process(reworking.store, folder, manifest, submission, rework)

    def _reports_are_behind(self) -> bool:
        """Whether they are older than the last decision, as after a killed desk."""
        log, results = self._classroom.log, self.folder.path / "results.json"
        written = results.stat().st_mtime if results.exists() else 0
        return bool(log) and datetime.fromisoformat(log[-1].time).timestamp() > written


def current_desk() -> Desk:
    desk: Desk = current_app.extensions["desk"]
    return desk
