"""Recognising the "download all" of each LMS by its file names."""

from dataclasses import dataclass

from harness.intake.filenames import is_work
from harness.intake.listing import Entry
from harness.intake.lms import blackboard, brightspace, canvas, gradescope, moodle
from harness.intake.lms.uploads import submissions_from
from harness.intake.submission import Submission

# Canvas is last because its pattern is the loosest.
_READERS = (gradescope.read, moodle.read, blackboard.read, brightspace.read, canvas.read)


@dataclass(frozen=True)
class Download:
    lms: str
    submissions: list[Submission]
    leftovers: list[Entry]  # not named by the LMS: added by hand, perhaps


def recognise(entries: list[Entry]) -> Download | None:
    for read in _READERS:
        uploads, leftovers = read(entries)
        if not uploads:
            continue
        submissions = submissions_from(uploads)
        strays = {entry.name.partition("/")[0] for entry in leftovers if is_work(entry.name)}
        if len(submissions) >= len(strays):
            return Download(uploads[0].student.lms, submissions, leftovers)
    return None
