"""Joins the files that an LMS lists into one submission for each student."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from harness.intake.filenames import is_clutter, is_python, is_work, safe_name
from harness.intake.listing import Entry
from harness.intake.submission import Submission
from harness.student import Student


@dataclass(frozen=True)
class Upload:
    """One file in a download, and whose attempt it is part of."""

    id: str
    student: Student
    entry: Entry | None  # under the student's own name for it; None if there is no file
    attempt: str = ""
    order: str | None = ""  # greater is later; None if the date cannot be read
    note: str = ""
    review: str = ""


# A reader's answer: what it recognised, and what it did not.
Recognised = tuple[list[Upload], list[Entry]]
HoldsProgram = Callable[[list[Entry]], bool]

TYPED_IN = "Text or a link was entered in the LMS instead of a file. It was not graded."


def restored(entry: Entry, name: str | None) -> Entry | None:
    """The entry under the student's own name for it, unless that shows it to be no real file."""
    name = safe_name(name or "")
    if entry.kind == "folder" or not name or any(map(is_clutter, name.split("/"))):
        return None
    return entry.named(name)


def submissions_from(uploads: Iterable[Upload], holds_program: HoldsProgram) -> list[Submission]:
    students: dict[str, dict[str, list[Upload]]] = {}
    for upload in uploads:
        students.setdefault(upload.id, {}).setdefault(upload.attempt, []).append(upload)
    return [_latest(list(attempts.values()), holds_program) for attempts in students.values()]


def _latest(attempts: list[list[Upload]], holds_program: HoldsProgram) -> Submission:
    """The last attempt that holds a program, with any files that were sent after it."""
    if len(attempts) > 1 and any(attempt[0].order is None for attempt in attempts):
        return _all_attempts(attempts)
    earlier = sorted(attempts, key=lambda attempt: attempt[0].order or "")
    taken = [earlier.pop()]
    while earlier and not holds_program(_files(taken[0])):
        taken.insert(0, earlier.pop())
    uploads = [upload for attempt in taken for upload in attempt]
    entries: list[Entry] = []
    for files in map(_files, taken):
        sent_again = {entry.name for entry in files}
        entries = [entry for entry in entries if entry.name not in sent_again] + files
    notes = [upload.note for upload in uploads if upload.note]
    review = [upload.review for upload in uploads if upload.review]
    if len(taken) > 1:
        notes.append(
            f"The latest of {len(attempts)} attempts holds no program, so it was added to what "
            "came before."
        )
    elif earlier:
        notes.append(f"The latest of {len(attempts)} attempts was taken.")
    sent = {entry.name for attempt in earlier for entry in _files(attempt)}
    if dropped := sorted(filter(is_work, sent - {entry.name for entry in entries})):
        review.append(f"Only in an earlier attempt, so not graded: {', '.join(dropped)}.")
    # Feedback goes back against the program, where the LMS ties it to a file.
    lead = max(taken[-1], key=_suits_feedback)
    # A report that follows the program does not make the program late.
    timed = next((it for it in reversed(uploads) if it.entry and is_work(it.entry.name)), lead)
    student = replace(lead.student, handed_in=timed.student.handed_in)
    return Submission(lead.id, tuple(entries), student, tuple(notes), tuple(dict.fromkeys(review)))


def _files(attempt: list[Upload]) -> list[Entry]:
    return [upload.entry for upload in attempt if upload.entry]


def _suits_feedback(upload: Upload) -> tuple[bool, bool]:
    """A sort key that puts a Python file last, after any other work."""
    name = upload.entry.name if upload.entry else ""
    return is_python(name), is_work(name)


def _all_attempts(attempts: list[list[Upload]]) -> Submission:
    """One submission with each attempt in a folder, for when their order is not known."""
    entries = tuple(
        upload.entry.named(safe_name(f"{upload.attempt}/{upload.entry.name}"))
        for attempt in attempts
        for upload in attempt
        if upload.entry
    )
    doubt = f"The dates of the {len(attempts)} attempts cannot be read, so all were taken."
    first = attempts[0][0]
    return Submission(first.id, entries, first.student, review=(doubt,))
