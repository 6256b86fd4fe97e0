"""Recognises the "download all" of each LMS by its file names.

Each LMS has a module whose `read` gives an `Upload` for every file that is named in its way.
`uploads` then joins those into one submission for each student.
"""

from dataclasses import dataclass

from harness.intake.filenames import is_work
from harness.intake.listing import Entry
from harness.intake.lms import blackboard, brightspace, canvas, gradescope, moodle
from harness.intake.lms.uploads import HoldsProgram, submissions_from
from harness.intake.submission import Submission

# Canvas is last because its pattern is the loosest.
_READERS = (gradescope.read, moodle.read, blackboard.read, brightspace.read, canvas.read)


@dataclass(frozen=True)
class Download:
    lms: str
    submissions: list[Submission]
    leftovers: list[Entry]  # not named by the LMS: added by hand, perhaps
    notes: list[str]


def recognise(entries: list[Entry], holds_program: HoldsProgram) -> Download | None:
    """The download that these entries are, or None if most of the work is named by no LMS."""
    for read in _READERS:
        uploads, leftovers = read(entries)
        if not uploads:
            continue
        submissions = submissions_from(uploads, holds_program)
        strays = {entry.name.partition("/")[0] for entry in leftovers if is_work(entry.name)}
        if len(submissions) >= len(strays):
            students, notes = _without_the_test_student(submissions)
            return Download(uploads[0].student.lms, students, leftovers, notes)
    return None


def _without_the_test_student(submissions: list[Submission]) -> tuple[list[Submission], list[str]]:
    """The submissions less Canvas's test student, and a note if one was left out.

    Alone, it is a teacher who is trying things out, and is graded.
    """
    tests = [it for it in submissions if it.student and canvas.is_test_student(it.student)]
    if len(tests) != 1 or len(submissions) == 1:
        return submissions, []
    note = f"{tests[0].id} is Canvas's test student, and was not graded."
    return [it for it in submissions if it is not tests[0]], [note]
