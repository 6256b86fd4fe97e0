"""Deciding whether a path is one student's work or a class, and whose each file is."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Literal

from harness.errors import RefusedError, UsageError
from harness.intake import filenames, lms
from harness.intake.listing import (
    RESULTS_MARKER,
    Entry,
    entry_on_disk,
    list_folder,
    list_zip,
    split,
)
from harness.intake.side_by_side import Neighbours, imported_folders, mentions
from harness.intake.submission import Submission, files_only, peek, within_limits

# Whether a file defines an assignment's functions. Answering with the assignment's name lets one
# student's answers to two assignments be told from two students' answers to one.
IsProgram = Callable[[str, bytes], bool | str | None]

_DEEPEST_WRAPPER = 8
_PART_OF_A_PROJECT = re.compile(
    r"(src|source|code|app|lib|util|helper|module|test|doc|documentation|report|image|img|picture"
    r"|screenshot|asset|resource|data|sound|output|build|dist|old|backup|draft|note|example"
    r"|sample|starter|venv|env|part|stage|step|task|week|lab|assignment|project|version)s?[\W_\d]*",
    re.I,
)


@dataclass(frozen=True)
class Reading:
    description: str
    is_class: bool
    submissions: list[Submission]
    notes: list[str] = field(default_factory=list)


def discover(
    path: Path,
    is_program: IsProgram,
    force: Literal["one", "class"] | None = None,
) -> Reading:
    """Read `path` as a file, one student's folder or zip, a class, or an LMS download."""
    real = Path(os.path.realpath(path))
    name = filenames.safe_name(Path(os.path.abspath(path)).name) or "submission"
    top = entry_on_disk(str(real), name)
    if top.kind == "file" and not filenames.is_zip(name):
        return _lone_file(path, top, force)
    entries = _list(path, top)
    if force != "one":
        reading = _find_class(entries, is_program, _DEEPEST_WRAPPER)
        if reading is None and force == "class":
            reading = _as_class(_unwrapped(entries), is_program)
        if reading is not None:
            if not reading.submissions:
                raise UsageError(f"{path} holds no students' folders, zips or Python files.")
            return reading
    if not files_only(entries):
        raise UsageError(f"{path} is empty: it has folders but no files.")
    if top.kind == "folder":
        return Reading("one student's folder", False, [Submission(name, files_only(entries))])
    return Reading("one student's zip", False, [Submission(filenames.stem(name), (top,))])


def _list(path: Path, top: Entry) -> list[Entry]:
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
            entries = _list_zip(top)
        except RefusedError as error:
            raise UsageError(f"{error} Download or zip it again.") from error
    elif os.path.lexists(Path(top.path, RESULTS_MARKER)):
        raise UsageError(f"{path} is a results folder. Name the submissions instead.")
    else:
        entries = list_folder(Path(top.path))
    if not entries:
        raise UsageError(f"{path} is empty: there is nothing to grade.")
    return entries


def _list_zip(entry: Entry) -> list[Entry]:
    with entry.open() as stream:
        return list_zip(stream, entry.path, entry.name)


def _lone_file(path: Path, entry: Entry, force: str | None) -> Reading:
    if filenames.is_other_archive(entry.name):
        raise UsageError(f"{path} is an archive, but not a zip. Unpack it and name the folder.")
    if not filenames.could_be_source(entry.name):
        kind = entry.name.rpartition(".")[2].upper()
        kind = "backup" if kind.endswith("~") else kind
        raise UsageError(f"{path} is a {kind} file. Name a Python file, a folder or a zip.")
    if force == "class":
        raise UsageError(f"{path} is a single file, so it cannot be read as a class.")
    if not os.access(entry.path, os.R_OK):
        raise UsageError(f"{path} cannot be read. Check its permissions.")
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
    if download := lms.recognise(entries):
        return _as_class(download.leftovers, is_program, download)
    loose, folders = split(entries)
    zips = [entry for entry in loose if filenames.is_zip(entry.name)]
    containers = folders | {entry.name: [entry] for entry in zips}
    holders = (name for name, held in containers.items() if _has_program(held, is_program))
    with_programs = list(islice(holders, 2))
    if len(with_programs) > 1:
        return _as_class(entries, is_program)
    programs = list(islice(_separate_programs(loose, is_program), 20))
    if programs:
        several = len(programs) > len(set(programs))
        return _as_class(entries, is_program) if several else None
    if imported_folders(within_limits(loose), folders):
        return None
    # With one program or none to go by, the names must tell students from parts of a project.
    people = [name for name in containers if not _PART_OF_A_PROJECT.fullmatch(filenames.stem(name))]
    if len(people) > 1:
        return _as_class(entries, is_program)
    wrappers = with_programs or people or list(containers)
    if len(wrappers) != 1 or not depth:
        return None
    return _find_class(_inside(wrappers[0], folders, zips), is_program, depth - 1)


def _inside(wrapper: str, folders: dict[str, list[Entry]], zips: list[Entry]) -> list[Entry]:
    if wrapper in folders:
        return folders[wrapper]
    entry = next(entry for entry in zips if entry.name == wrapper)
    try:
        return _list_zip(entry) if entry.kind == "file" and entry.member is None else []
    except RefusedError:
        return []


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Step into a lone folder while it holds nothing but several folders and zips."""
    loose, folders = split(entries)
    if len(folders) == 1 and not any(filenames.is_work(entry.name) for entry in loose):
        [inner] = folders.values()
        files, below = split(inner)
        work = [entry for entry in files if filenames.is_work(entry.name)]
        if len(below) + len(work) > 1 and all(filenames.is_zip(entry.name) for entry in work):
            return inner
    return entries


def _has_program(entries: Sequence[Entry], is_program: IsProgram) -> bool:
    for entry in within_limits(entries):
        if filenames.is_zip(entry.name):
            try:
                files = Submission("", (entry,)).read().files
            except RefusedError:
                continue
        else:
            files = {entry.name: peek(entry)}
        sources = (name for name in files if files[name] and filenames.could_be_source(name))
        if any(is_program(name, files[name]) for name in sources):
            return True
    return False


def _separate_programs(loose: list[Entry], is_program: IsProgram) -> Iterator[bool | str]:
    """What `is_program` says of each program, counting one that spans several files once."""
    sources = (entry for entry in loose if filenames.could_be_source(entry.name))
    verdicts: dict[str, bool | str | None] = {}
    counted: set[str] = set()
    for group in Neighbours(loose).groups(sources):
        for entry in group:
            if entry.name not in verdicts:
                data = peek(entry)
                verdicts[entry.name] = is_program(entry.name, data) if data else None
        parts = {entry.name: verdict for entry in group if (verdict := verdicts[entry.name])}
        # game.txt or game.ipynb beside game.py is a copy, and not another student's.
        stems = {filenames.module_name(name) for name in parts}
        if parts and counted.isdisjoint(stems):
            yield next(iter(parts.values()))
        counted.update(stems)


def _as_class(
    entries: list[Entry], is_program: IsProgram, download: lms.Download | None = None
) -> Reading:
    loose, folders = split(entries)
    found = {name: Submission(name, files_only(held)) for name, held in folders.items()}
    enrolled = download.submissions if download else []
    candidates = [
        entry
        for entry in loose
        if entry.kind != "file"
        or filenames.is_work(entry.name)
        or _has_program([entry], is_program)
    ]
    groups = Neighbours(loose).groups(candidates)
    common = _common_modules([group[0] for group in groups], [*found.values(), *enrolled])
    notes = []
    for first, *helpers in groups:
        if first.name not in common or _has_program([first], is_program):
            name = filenames.stem(first.name) if first.kind == "file" else first.name
            found[f"{first.name}/" if first.name in found else first.name] = Submission(
                name, (first, *helpers)
            )
    used = {entry.name for name in found.keys() - folders.keys() for entry in found[name].entries}
    for entry in loose:
        if entry.name not in used:
            notes.append(f"{entry.name} belongs to no student and was not graded.")
        elif entry.name not in found and _has_program([entry], is_program):
            notes.append(f"{entry.name} was graded as part of the file that imports it.")
    if download:
        notes += [f"{name} is not named as {download.lms} names its files." for name in found]
    submissions = _with_unique_ids([*((each.id, each) for each in enrolled), *found.items()])
    counted = f"{len(submissions)} submission{'' if len(submissions) == 1 else 's'}"
    origin = f" ({download.lms} download)" if download else ""
    return Reading(f"a class of {counted}{origin}", True, submissions, notes)


def _common_modules(loose: list[Entry], submissions: list[Submission]) -> set[str]:
    """The loose files that students import from their own folders, such as the course's module."""
    modules = {entry.name.lower(): entry.name for entry in loose if filenames.is_python(entry.name)}
    wanted: set[str] = set()
    for submission in submissions:
        if modules.keys() <= wanted:
            break
        for entry in within_limits(submission.entries):
            wanted |= mentions(entry)
    return {name for key, name in modules.items() if key in wanted}


def _with_unique_ids(named: list[tuple[str, Submission]]) -> list[Submission]:
    """Where two would share an id, as kim.py and kim.zip would, each keeps its whole name."""
    uses = Counter(submission.id for _, submission in named)
    unique: dict[str, Submission] = {}
    for whole_name, submission in named:
        wanted = chosen = submission.id if uses[submission.id] == 1 else whole_name.rstrip("/")
        number = 1
        while chosen in unique:
            number += 1
            chosen = f"{wanted} ({number})"
        unique[chosen] = replace(submission, id=chosen)
    return [unique[name] for name in sorted(unique)]
