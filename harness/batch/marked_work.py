"""One result of a graded class: the outline that is kept in memory, and the rest, on the disk."""

from dataclasses import dataclass
from dataclasses import replace as changed
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from harness.batch.folder import ResultsFolder
from harness.batch.outlines import Quote
from harness.batch.records import Manifest, Record
from harness.batch.reworking import Rework
from harness.decisions.applying import Circumstances, decided
from harness.results import Result

NO_WORK = "none"  # stands for the files of someone who handed nothing in


@dataclass(frozen=True)
class MarkedWork:
    """One result, before and after the decisions about it. None has its checks or sources."""

    stored: Result  # as first graded
    automatic: Result  # as graded with a tutor's choice of file or edits, if there are any
    result: Result  # with every decision applied
    circumstances: Circumstances
    record: str  # the name of the record that has `automatic` in full
    quotes: dict[str, Quote]  # by finding or rule
    waiting: Rework | None = None  # decided, and not yet graded

    @property
    def key(self) -> str:
        """Tells it from every other result of the class. A submission may have two."""
        return self.stored.slug

    @property
    def id(self) -> str:
        return self.stored.id

    @property
    def work(self) -> str:
        """A digest of the submission's files."""
        return self.circumstances.work

    @property
    def is_handed_in(self) -> bool:
        return self.work != NO_WORK

    def beneath(self, item: str | None) -> float | None:
        """The mark of an item, or the total, without its override."""
        others = [entry for entry in self.circumstances.overrides if entry.item != item]
        result = decided(self.automatic, changed(self.circumstances, overrides=others))
        return next((it.score for it in result.items if it.name == item), result.score)


class FullWork:
    """Reads what a `MarkedWork` leaves on the disk. Each record is read once, when it is needed."""

    def __init__(self, folder: ResultsFolder, manifest: Manifest, work: MarkedWork) -> None:
        self._folder, self._manifest, self._work = folder, manifest, work

    @cached_property
    def result(self) -> Result:
        """The final result, with its checks, explanations and sources."""
        work = self._work
        if not work.is_handed_in:
            return work.result
        [stored] = [it for it in self.record.results if it.assignment == work.automatic.assignment]
        whole = replace(
            work.automatic,
            items=stored.items,
            findings=stored.findings,
            sources=stored.sources,
            exhibits=stored.exhibits,
        )
        return decided(whole, work.circumstances)

    @cached_property
    def record(self) -> Record:
        """The record that its mark rests on, which may be of a tutor's choice of file or edit."""
        is_reworked = self._work.record != self._manifest.records[self._work.id]
        return (is_reworked and self._folder.record(self._work.record)) or self._as_handed_in

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The files that were kept in its record, as they were handed in."""
        return self._as_handed_in.files() if self._work.is_handed_in else {}

    @property
    def originals(self) -> dict[str, Path]:
        """For work with no mark: by name, the copy of each file that a tutor may download."""
        kept = self._as_handed_in.originals if self._work.is_handed_in else {}
        return {name: self._folder.original(copy) for name, copy in kept.items()}

    @cached_property
    def _as_handed_in(self) -> Record:
        return self._folder.required_record(self._manifest, self._work.id)
