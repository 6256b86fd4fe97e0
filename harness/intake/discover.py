"""Decides whether a path is one student's work or a class, and whose each file is."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal

from harness import phrases
from harness.errors import RefusedError, UsageError
from harness.intake import filenames, folder_names, limits, lms, wrappers
from harness.intake.class_folder import IsProgram, answer_in, submissions_in
from harness.intake.listing import RESULTS_MARKER, Entry, entry_on_disk, list_folder, split
from harness.intake.side_by_side import Neighbours, imported_folders
from harness.intake.submission import Submission, describe, files_only, within_limits
from harness.intake.unpacking import format_of, unpack
from harness.intake.wrappers.formats import ARCHIVES, CLOSED_ARCHIVES, Format, identify_zip

_DEEPEST_NESTING = 8
_MOST_DRAFTS = 3
_ENOUGH_TO_TELL = 20  # programs, for a class to be told from one student's work


@dataclass(frozen=True)
class Reading:
    """What a path was taken to be, and the submissions in it."""

    description: str
    is_class: bool
    submissions: list[Submission]
    notes: list[str] = field(default_factory=list)


def discover(
    path: Path,
    is_program: IsProgram,
    force: Literal["one", "class"] | None = None,
) -> Reading:
    """Read `path` as a file, one student's folder or archive, a class, or an LMS download."""
    real = Path(os.path.realpath(path))
    name = filenames.safe_name(Path(os.path.abspath(path)).name) or "submission"
    top = entry_on_disk(str(real), name)
    entries = _list(path, top)
    if entries is None:
        return _lone_file(path, top, force)
    if force != "one":
        reading = _find_class(entries, is_program, _DEEPEST_NESTING)
        if reading is None and force == "class":
            reading = _as_class(_inside_a_lone_folder(entries), is_program)
        if reading is not None:
            if not reading.submissions:
                raise UsageError(f"{path} holds no students' folders, zips or Python files.")
            return reading
    if not files_only(entries):
        raise UsageError(f"{path} is empty: it has folders but no files.")
    if top.kind == "folder":
        return Reading("one student's folder", False, [Submission(name, files_only(entries))])
    what = "zip" if format_of(top) is Format.ZIP else "archive"
    return Reading(f"one student's {what}", False, [Submission(filenames.stem(name), (top,))])


def _list(path: Path, top: Entry) -> list[Entry] | None:
    """The entries of a folder or an archive. None for any other file."""
    if top.kind in ("unreadable", "link"):
        try:
            path.stat()
        except PermissionError as error:
            raise UsageError(f"{path} cannot be read. Check its permissions.") from error
        except OSError as error:
            raise UsageError(f"{path} does not exist.") from error
    if top.kind not in ("file", "folder"):
        raise UsageError(f"{path} is neither an ordinary file nor a folder.")
    if not os.access(top.path, os.R_OK):
        raise UsageError(f"{path} cannot be read. Check its permissions.")
    if top.kind == "file":
        try:
            entries = _members(top)
        except RefusedError as error:
            step = "Download or zip it again."
            if error.hold == "too large":
                step = "Unpack it and remove what is not needed."
            raise UsageError(f"{error} {step}") from error
    elif os.path.lexists(Path(top.path, RESULTS_MARKER)):
        raise UsageError(f"{path} is a results folder. Name the submissions instead.")
    else:
        entries = list_folder(Path(top.path))
    if entries == []:
        raise UsageError(f"{path} is empty: there is nothing to grade.")
    return entries


def _members(entry: Entry) -> list[Entry] | None:
    """The entries of an archive. None if it is no archive, or is a document or a package."""
    if (kind := format_of(entry)) not in ARCHIVES or filenames.is_package(entry.name):
        return None
    members = unpack(entry, kind, limits.ArchiveQuota.for_a_class())
    is_document = kind is Format.ZIP and identify_zip({it.name for it in members}) is not kind
    return None if is_document else members


def _lone_file(path: Path, entry: Entry, force: str | None) -> Reading:
    """Reads one file as a submission, with the files and packages beside it that it needs."""
    kind = format_of(entry)
    if kind in CLOSED_ARCHIVES:
        raise UsageError(
            f"{path} is an archive, but not a zip or a tar: it is {kind}. "
            "Unpack it and name the folder."
        )
    if not (kind in (Format.TEXT, Format.ZIP) or wrappers.can_hold_a_program(kind)):
        raise UsageError(f"{describe(str(path), kind)} Name a Python file, a folder or a zip.")
    if force == "class":
        raise UsageError(f"{path} is a single file, so it cannot be read as a class.")
    folder = os.path.dirname(entry.path)
    names = sorted(os.listdir(folder)) if os.access(folder, os.R_OK) else []
    beside = {name: entry_on_disk(os.path.join(folder, name), name) for name in names}
    neighbours = Neighbours(each for each in beside.values() if each.kind == "file")
    group = neighbours.with_helpers(entry)
    for package in imported_folders(group, (n for n in names if beside[n].kind == "folder")):
        inside = files_only(list_folder(Path(folder, package)))
        group += (each.named(f"{package}/{each.name}") for each in inside)
    return Reading("one file", False, [Submission(filenames.stem(entry.name), tuple(group))])


def _find_class(entries: list[Entry], is_program: IsProgram, depth: int) -> Reading | None:
    """The class here, or up to `depth` lone folders further in. None for one student's work."""
    if download := lms.recognise(entries, lambda files: bool(answer_in(files, is_program))):
        return _as_class(download.leftovers, is_program, download)
    loose, folders = split(entries)
    if len(loose) + len(folders) > limits.CLASS_SUBMISSIONS:
        return None  # and as one student's work, it is refused
    archives = {entry.name: [entry] for entry in loose if _is_archive(entry)}
    containers = folders | archives
    people = folder_names.may_be_people(containers)
    answers = dict(islice(_answers(containers, people, is_program), _ENOUGH_TO_TELL))

    def class_inside(name: str) -> Reading | None:
        inside = folders[name] if name in folders else _inside(archives[name][0])
        return _find_class(inside, is_program, depth - 1) if depth else None

    if _is_one_students_coursework(list(containers), people, answers):
        # Or a tutor's, with a class in one of them. A few programs may be one student's drafts.
        reading = class_inside(*answers) if len(answers) == 1 else None
        return reading if reading and len(reading.submissions) > _MOST_DRAFTS else None
    # sample1 and sample2 may stand for people, but src and docs do not.
    if sum(name in people or any(map(str.isdigit, name)) for name in answers) > 1:
        return _as_class(entries, is_program)
    files = [entry for entry in loose if entry.name not in archives]
    # Documents count only where nothing else does, since a report may quote the program.
    sources = [entry for entry in files if filenames.could_be_source(entry.name)]
    programs = list(islice(_separate_programs(sources, is_program), _ENOUGH_TO_TELL))
    if not (programs or answers):
        programs = list(islice(_separate_programs(files, is_program), _ENOUGH_TO_TELL))
    if programs:
        several = len(programs) > len(set(programs))
        return _as_class(entries, is_program) if several else None
    if imported_folders(within_limits(files), folders):
        return None
    # With one program or none to go by, the names must tell students from parts of a project.
    if len(people) > 1:
        return _as_class(entries, is_program)
    inner = list(answers) or people or list(containers)
    return class_inside(*inner) if len(inner) == 1 else None


def _is_archive(entry: Entry) -> bool:
    name = entry.name
    if filenames.is_code(name) or not filenames.could_be_source(name) or entry.kind != "file":
        return filenames.is_archive(name)
    try:
        return format_of(entry) in ARCHIVES
    except RefusedError:
        return False


def _inside(archive: Entry) -> list[Entry]:
    """The entries of an archive on the disk, which may be a download that lies in a folder.

    One that is inside another archive gives none, and so is taken for a student's work.
    """
    try:
        return (_members(archive) or []) if archive.kind == "file" and archive.is_on_disk else []
    except RefusedError:
        return []


def _answers(
    containers: Mapping[str, list[Entry]], people: list[str], is_program: IsProgram
) -> Iterator[tuple[str, bool | str]]:
    """Each folder or archive that holds a program, with what `is_program` says. People's first."""
    for name in dict.fromkeys([*people, *containers]):
        if answer := answer_in(containers[name], is_program):
            yield name, answer


def _is_one_students_coursework(
    names: list[str], people: list[str], answers: Mapping[str, bool | str]
) -> bool:
    """Whether the folders are one student's, as with one for each week or each assignment."""
    pieces = folder_names.coursework(names)
    for assignment in {it for it in answers.values() if isinstance(it, str)}:
        pieces |= folder_names.named_for(assignment, names) & answers.keys()
    strangers = (answers.keys() - pieces) & set(people)
    if len(names) < 2 or not pieces or len(strangers) > 1:
        return False
    is_mostly_coursework = len(pieces) > 1 and 2 * len(pieces) >= len(names)
    return is_mostly_coursework or bool(answers.keys() & pieces and not strangers)


def _inside_a_lone_folder(entries: list[Entry]) -> list[Entry]:
    """Step into a lone folder while it holds nothing but several folders and zips."""
    loose, folders = split(entries)
    if len(folders) == 1 and not any(filenames.is_work(entry.name) for entry in loose):
        [inner] = folders.values()
        files, below = split(inner)
        work = [entry for entry in files if filenames.is_work(entry.name)]
        if len(below) + len(work) > 1 and all(filenames.is_archive(entry.name) for entry in work):
            return inner
    return entries


def _separate_programs(loose: list[Entry], is_program: IsProgram) -> Iterator[bool | str]:
    """What `is_program` says of each program, counting one that spans several files once."""
    answers: dict[str, bool | str | None] = {}
    counted: set[str] = set()
    for group in Neighbours(loose).groups(loose):
        for entry in group:
            if entry.name not in answers:
                answers[entry.name] = answer_in([entry], is_program)
        parts = {entry.name: answer for entry in group if (answer := answers[entry.name])}
        # game.txt or game.ipynb beside game.py is a copy, and not another student's.
        stems = {filenames.module_name(name) for name in parts}
        if parts and counted.isdisjoint(stems):
            yield next(iter(parts.values()))
        counted.update(stems)


def _as_class(
    entries: list[Entry], is_program: IsProgram, download: lms.Download | None = None
) -> Reading:
    submissions, notes = submissions_in(entries, is_program, download)
    counted = phrases.count(len(submissions), "submission")
    origin = f" ({download.lms} download)" if download else ""
    return Reading(f"a class of {counted}{origin}", True, submissions, notes)
