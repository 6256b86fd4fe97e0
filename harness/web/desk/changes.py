"""How two versions of a student's work differ: old and new, or two rivals for the program."""

from collections.abc import Iterator
from typing import NamedTuple

from harness import phrases
from harness.batch.classroom import Classroom
from harness.batch.records import Record
from harness.batch.reworking import text_of
from harness.report.mend import diff

_MOST_FILES = 12
_MOST_LINES = 200  # of one file's diff


class Change(NamedTuple):
    """What differs in one file. The diff is empty if only its name does."""

    caption: str
    diff: str


def change_between(caption: str, before: str, after: str) -> Change:
    lines = diff(before, after).split("\n")
    if rest := lines[_MOST_LINES:]:
        lines[_MOST_LINES:] = [f"@@ and {phrases.count(len(rest), 'more line')} @@"]
    return Change(caption, "\n".join(lines))


def since_earlier_work(
    classroom: Classroom, submission: str, work: str | None = None
) -> list[Change]:
    """What a resubmission changed: since the version whose digest is `work`, or the one before."""
    folder = classroom.folder
    now = folder.required_record(classroom.manifest, submission)
    others = (it for it in folder.records_of(submission) if it.work != now.work)
    earlier = next((it for it in others if work in (None, it.work)), None)
    if not earlier:
        return []
    old, new, changes = earlier.files(), now.files(), list[Change]()
    for was, name in _paired(earlier, now):
        before, after = text_of(was, old) if was else "", text_of(name, new) if name else ""
        if (was, before) != (name, after) and len(changes) < _MOST_FILES:
            changes.append(change_between(_caption(was, name), before, after))
    return changes


def _paired(earlier: Record, now: Record) -> Iterator[tuple[str | None, str | None]]:
    """Each file's old name and its new one. The program comes first, even if it was renamed."""
    old, new = set(earlier.files()), set(now.files())
    was, name = _program_of(earlier), _program_of(now)
    if was and name:
        yield was, name
        old, new = old - {was}, new - {name}
    for file in sorted(old | new):
        yield file if file in old else None, file if file in new else None


def _program_of(record: Record) -> str | None:
    return next((file for result in record.results for file in result.sources), None)


def _caption(was: str | None, name: str | None) -> str:
    if was and name:
        return name if was == name else f"{name}, which was {was}"
    return f"{name} is new" if name else f"{was} has gone"
