"""From the files that an LMS lists to one submission for each student."""

from collections.abc import Iterable
from dataclasses import dataclass

from harness.intake.filenames import is_clutter, is_work, safe_name
from harness.intake.listing import Entry
from harness.intake.submission import Submission
from harness.student import Student


@dataclass(frozen=True)
class Upload:
    id: str
    student: Student
    entry: Entry | None  # under the student's own name for it; None if there is no file
    attempt: str = ""
    order: tuple[int, ...] | None = ()  # greater is later; None if the date cannot be read
    note: str = ""
    review: str = ""


# A reader's answer: what it recognised, and what it did not.
Found = tuple[list[Upload], list[Entry]]

TYPED_IN = "Text or a link was entered in the LMS instead of a file. It was not graded."


def restored(entry: Entry, name: str | None) -> Entry | None:
    """The entry under the student's own name for it, unless that shows it to be no real file."""
    name = safe_name(name or "")
    if entry.kind == "folder" or not name or any(map(is_clutter, name.split("/"))):
        return None
    return entry.named(name)


def submissions_from(uploads: Iterable[Upload]) -> list[Submission]:
    students: dict[str, dict[str, list[Upload]]] = {}
    for upload in uploads:
        students.setdefault(upload.id, {}).setdefault(upload.attempt, []).append(upload)
    return [_latest(list(attempts.values())) for attempts in students.values()]


def _latest(attempts: list[list[Upload]]) -> Submission:
    if len(attempts) > 1 and any(attempt[0].order is None for attempt in attempts):
        return _all_attempts(attempts)
    *earlier, latest = sorted(attempts, key=lambda attempt: attempt[0].order or ())
    entries = tuple(upload.entry for upload in latest if upload.entry)
    notes = [upload.note for upload in latest if upload.note]
    review = [upload.review for upload in latest if upload.review]
    if earlier:
        notes.append(f"The latest of {len(attempts)} attempts was taken.")
        sent = {upload.entry.name for attempt in earlier for upload in attempt if upload.entry}
        if dropped := sorted(filter(is_work, sent - {entry.name for entry in entries})):
            review.append(f"Only in an earlier attempt, so not graded: {', '.join(dropped)}.")
    # Feedback goes back against the program, where the LMS ties it to a file.
    lead = max(latest, key=lambda upload: bool(upload.entry and is_work(upload.entry.name)))
    return Submission(lead.id, entries, lead.student, tuple(notes), tuple(dict.fromkeys(review)))


def _all_attempts(attempts: list[list[Upload]]) -> Submission:
    entries = tuple(
        upload.entry.named(safe_name(f"{upload.attempt}/{upload.entry.name}"))
        for attempt in attempts
        for upload in attempt
        if upload.entry
    )
    doubt = f"The dates of the {len(attempts)} attempts cannot be read, so all were taken."
    first = attempts[0][0]
    return Submission(first.id, entries, first.student, review=(doubt,))
