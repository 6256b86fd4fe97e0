"""What to know before uploading to each LMS, and the steps in the order that it needs."""

from collections.abc import Iterator, Sequence

from harness import phrases
from harness.intake.filenames import is_python
from harness.report.gradebook.export import Gradebook
from harness.results import Result, RosterEntry

GRADEBOOK, FEEDBACK = "gradebook.csv", "feedback.zip"

_MARKS = {
    "Canvas": f"In Grades, choose Import and upload {GRADEBOOK}. Check the changes, and save them.",
    "Moodle": f'First the marks: choose "Upload grading worksheet" and give it {GRADEBOOK}. Moodle '
    "skips every mark if the feedback goes first.",
    "Blackboard": f"In the Full Grade Centre, choose Work Offline, then Upload, and give it "
    f"{GRADEBOOK}.",
    "Brightspace": f"In Grades, choose Enter Grades, then Import, and give it {GRADEBOOK}. Marks "
    "in an item that is linked to an assignment are published at once.",
    "": f"{GRADEBOOK} is your own sheet, with the marks filled in.",
}
_MOODLE_AGAIN = (
    'If marks or feedback were uploaded since you took the worksheet, tick "Allow updating '
    'records that have been modified more recently in Moodle", or Moodle skips every mark. That '
    "also overwrites marks changed there since, so a fresh worksheet is safer."
)
_MOODLE_SEPARATORS = {";": "Semicolon", "\t": "Tab"}
_FEEDBACK = {
    "Canvas": f'On the assignment\'s page, choose "Re-Upload Submissions" and give it {FEEDBACK}.',
    "Moodle": f'Last, the feedback: choose "Upload multiple feedback files in a zip" and give it '
    f"{FEEDBACK}.",
    "Brightspace": f'In the assignment\'s submissions, choose "Add Feedback Files" and give it '
    f"{FEEDBACK}.",
}
_EXPORTS = {
    "Canvas": "Canvas's gradebook",
    "Moodle": "Moodle's grading worksheet",
    "Blackboard": "the Grade Centre",
    "Brightspace": "Brightspace's grades, with names,",
    "Gradescope": "your LMS's gradebook",
}


def upload_steps(sent_by: str, gradebook: Gradebook | None) -> list[str]:
    """What to do in the LMS, in order.

    `sent_by` is the LMS of the download, or "" for plain folders.
    """
    if gradebook:
        steps = list(_mark_steps(gradebook))
    elif sent_by:
        first = " Upload them before the feedback, or Moodle skips them." * (sent_by == "Moodle")
        steps = [
            f"For marks to upload, export {_EXPORTS[sent_by]} and grade again with "
            f"--gradebook and that file.{first}"
        ]
    else:
        return []
    by_hand = f"{FEEDBACK} has a folder for each submission, to hand back yourself."
    return [*steps, _FEEDBACK.get(sent_by, by_hand)]


def _mark_steps(gradebook: Gradebook) -> Iterator[str]:
    lms = gradebook.layout.lms
    separator = _MOODLE_SEPARATORS.get(gradebook.sheet.delimiter) if lms == "Moodle" else None
    yield _MARKS[lms] + (f" Set the separator to {separator}." if separator else "")
    if lms == "Moodle":
        yield _MOODLE_AGAIN


def gradebook_warnings(gradebook: Gradebook, entries: Sequence[RosterEntry]) -> Iterator[str]:
    """Warnings about the rows that will get no mark.

    `entries` start with one for each of the gradebook's rows.
    """
    if doubted := [it for it in entries if it.state == "ambiguous"]:
        yield (
            f"No mark is uploaded for {_named(doubted)}: it is not certain which work is theirs. "
            "The class page has the details."
        )
    if strangers := [it for it in entries if it.state == "not on the roster"]:
        yield f"No mark is uploaded for {_named(strangers)}: no row of the export is theirs."
    rows = zip(gradebook.layout.rows, entries, strict=False)
    if ignored := [it for row, it in rows if it.mark and gradebook.is_unassigned(row)]:
        yield (
            f"Canvas will ignore the marks of {_named(ignored)}, whose cells read N/A. Either the "
            "assignment is not assigned to them, or it is anonymous and not yet posted. Change "
            "that in Canvas, and export again."
        )
    if gradebook.layout.translated:
        yield (
            "The worksheet is not in English, so lateness, extensions, drafts and locked marks "
            "cannot be read from it. Upload it in the language that it was downloaded in."
        )


def download_warnings(results: Sequence[Result], has_late_policy: bool) -> Iterator[str]:
    """Warnings about what the LMS will do with these marks and this feedback.

    `results` are those of the submissions, each with its `Student` from the roster.
    """
    sent = [(it, it.student) for it in results if it.student]
    canvas = [(result, student) for result, student in sent if student.lms == "Canvas"]
    if groups := [student.group for _, student in canvas if student.group]:
        yield (
            f"This looks like group work ({phrases.first_few(groups)}). Canvas gives one member's "
            "mark to all of the group, unless it is set to grade individually. The others count "
            "here as missing, with no submission, and a mark for one would replace the whole "
            "group's."
        )
    if any(student.anonymous for _, student in canvas):
        yield (
            "Canvas imports no marks for an anonymous assignment until it is posted. Enter them in "
            "SpeedGrader, or download the submissions again once the names are shown."
        )
    if has_late_policy and any(student.late for _, student in canvas):
        yield (
            "Canvas may take its own late penalty off these marks, as well as the rubric's. Turn "
            "off its Late Policies in the gradebook's settings, or take [late] out of the rubric."
        )
    if any(student.from_quiz for _, student in canvas):
        yield f"These are a quiz's uploads, so Canvas may not take {FEEDBACK} for them."
    if unreadable := [
        f"{_who(result)} as {phrases.one_line(student.attachment)}"
        for result, student in canvas
        if student.attachment and not _opens_as_text(student.attachment)
    ]:
        yield (
            "Canvas gives feedback the name of the file that was handed in, so it will not open "
            f"until it is renamed to .txt: it reaches {phrases.first_few(unreadable)}."
        )
    # Canvas routes feedback by an attachment's id, which would follow the student's.
    if typed := [
        _who(it) for it, student in canvas if f"_{student.return_as}".endswith(f"_{it.id}")
    ]:
        names = phrases.first_few(typed)
        yield f"Canvas takes no feedback file for {names}, who handed in no file."
    # Moodle routes feedback by the number in the folder's name, and this group has none.
    for result, student in sent:
        if student.lms == "Moodle" and not student.return_as.partition("_")[2][:1].isdigit():
            yield (
                "The default group gets no feedback file: Moodle skips it without a word. Take "
                f'"{_who(result)}" from {FEEDBACK} and hand it back yourself.'
            )


def _opens_as_text(name: str) -> bool:
    return is_python(name) or name.lower().endswith(".txt")


def _who(result: Result) -> str:
    return phrases.who(result.id, result.shown_name)


def _named(entries: Sequence[RosterEntry]) -> str:
    return phrases.first_few([phrases.who(it.id, it.name) for it in entries])
