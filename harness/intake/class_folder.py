"""Splits a class's folder into submissions: one for each folder, and each loose program."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from harness.errors import RefusedError
from harness.intake import filenames, lms
from harness.intake.listing import Entry, split
from harness.intake.side_by_side import Neighbours, mentioned_in
from harness.intake.submission import Submission, files_only, sources_in, within_limits
from harness.intake.wrappers.formats import HEAD_BYTES
from harness.text import decode

# Whether a file defines an assignment's functions. Answering with the assignment's name lets one
# student's answers to two assignments be told from two students' answers to one.
IsProgram = Callable[[str, bytes], bool | str | None]

_ABOUT_THE_FOLDER = re.compile(r"index\.html?|(readme|licen[cs]e)(\.(md|txt|rst))?", re.I)
_GRADEBOOK_NAME = re.compile(r"(?<![a-z])(grade(s|book)|marks|roster|class.?list|gc_)", re.I)
_GRADEBOOK_COLUMN = re.compile(r"\b(id|identifier|orgdefinedid|username|e-?mail|name)\b", re.I)


def answer_in(entries: Sequence[Entry], is_program: IsProgram) -> bool | str | None:
    """What `is_program` says of the first program among the files."""
    for entry in within_limits(entries):
        for name, data in sources_in([entry]).items():
            if answer := is_program(name, data):
                return answer
    return None


def submissions_in(
    entries: list[Entry], is_program: IsProgram, download: lms.Download | None
) -> tuple[list[Submission], list[str]]:
    """The submissions in a class's folder, and notes on each file that is not plainly anyone's.

    Each sub-folder is a submission, and so is each loose program with the files that it imports. A
    loose file that students' programs import or open is the course's. With a `download`, `entries`
    are only those that the LMS did not name.
    """
    loose, folders = split(entries)
    found = {name: Submission(name, files_only(inside)) for name, inside in folders.items()}
    enrolled = download.submissions if download else []
    code = {entry.name: entry for entry in loose if _is_code(entry, is_program)}
    rest = [entry for entry in loose if entry.name not in code]
    groups = Neighbours(loose).groups(code.values())
    leading = [group[0] for group in groups]
    archives = [[entry] for entry in leading if filenames.is_archive(entry.name)]
    # What students import or open from their own folders is the course's.
    common = _mentioned(
        {it.name.lower() for it in (*leading, *rest) if _could_be_given(it, is_program)},
        [*(it.entries for it in (*found.values(), *enrolled)), *archives],
    )
    for first, *helpers in groups:
        if first.name.lower() not in common:
            _add(found, first, helpers)
    used = _files_used(found, folders)
    for entry in rest:
        if entry.name not in used and entry.name.lower() not in common and not _is_staffs(entry):
            _join_or_add(found, entry)
            used.add(entry.name)
    notes = []
    imported = code.keys() - found.keys()
    for entry in loose:
        if entry.name not in used:
            notes.append(f"{entry.name} belongs to no student and was not graded.")
        elif entry.name in imported and answer_in([entry], is_program):
            notes.append(f"{entry.name} was graded as part of the file that imports it.")
    if download:
        notes += download.notes
        notes += [f"{name} is not named as {download.lms} names its files." for name in found]
    return _with_unique_ids([*((each.id, each) for each in enrolled), *found.items()]), notes


def _is_code(entry: Entry, is_program: IsProgram) -> bool:
    if entry.kind != "file" or filenames.is_work(entry.name):
        return True
    return filenames.could_be_source(entry.name) and bool(answer_in([entry], is_program))


def _could_be_given(entry: Entry, is_program: IsProgram) -> bool:
    """Whether it may be data or a module that the course handed out."""
    is_data = filenames.is_data(entry.name) or entry.name.endswith(".txt")
    return (is_data or filenames.is_python(entry.name)) and not answer_in([entry], is_program)


def _add(found: dict[str, Submission], first: Entry, helpers: Iterable[Entry] = ()) -> None:
    name = filenames.stem(first.name) if first.kind == "file" else first.name
    key = f"{first.name}/" if first.name in found else first.name
    found[key] = Submission(name, (first, *helpers))


def _join_or_add(found: dict[str, Submission], entry: Entry) -> None:
    """kim.pdf goes with kim.py or the folder kim, if there is one."""
    name = filenames.stem(entry.name)
    if key := next((key for key, it in found.items() if it.id == name), None):
        found[key] = replace(found[key], entries=(*found[key].entries, entry))
    else:
        _add(found, entry)


def _files_used(found: dict[str, Submission], folders: Iterable[str]) -> set[str]:
    """The names of the loose files that are part of some submission."""
    return {entry.name for name in found.keys() - folders for entry in found[name].entries}


def _mentioned(names: set[str], submissions: Iterable[Sequence[Entry]]) -> set[str]:
    """Those of the names that some submission imports or opens."""
    wanted: set[str] = set()
    for entries in submissions:
        if names <= wanted:
            break
        wanted |= mentioned_in(sources_in(entries))
    return names & wanted


def _is_staffs(entry: Entry) -> bool:
    """Whether it is an LMS's index, a README or a gradebook export, and so no student's work."""
    if not entry.name.lower().endswith((".csv", ".tsv", ".xls", ".xlsx", ".ods")):
        return bool(_ABOUT_THE_FOLDER.fullmatch(entry.name))
    try:
        heading = decode(entry.read(HEAD_BYTES))[0].partition("\n")[0]
    except RefusedError:
        heading = ""
    return bool(_GRADEBOOK_NAME.search(entry.name) or _GRADEBOOK_COLUMN.search(heading))


def _with_unique_ids(named: list[tuple[str, Submission]]) -> list[Submission]:
    """The submissions in order of id, each with an id of its own.

    Where two would share an id, as kim.py and kim.zip would, each keeps its whole name.
    """
    uses = Counter(submission.id for _, submission in named)
    unique: dict[str, Submission] = {}
    for whole_name, submission in named:
        wanted = chosen = submission.id if uses[submission.id] == 1 else whole_name.rstrip("/")
        number = 1
        while chosen in unique:
            number += 1
            chosen = f"{wanted} ({number})"
        unique[chosen] = replace(submission, id=chosen)
    return [unique[name] for name in sorted(unique, key=lambda it: (_padded(it), it))]


def _padded(name: str) -> str:
    """The name with its numbers at one width, so that 2 sorts before 10."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name)
