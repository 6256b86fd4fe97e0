"""Adds a `[[run]]` to an assignment's rubric, leaving the rest of the file as it is."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

import tomlkit

from harness.batch.drafting.items import PROGRAM, PROGRAM_MARKS
from harness.batch.drafting.solution import DATA
from harness.errors import UsageError, did_you_mean
from harness.files import write_whole
from harness.judge.failure import SpecError
from harness.judge.rubric import BUILT_IN
from harness.judge.spec import Spec, read_files
from harness.text import decode
from harness.text_files import read_text


def require_editable(spec: Spec) -> None:
    if spec.file.is_relative_to(BUILT_IN) or spec.file.parent != spec.loaded.folder:
        raise UsageError(
            f"{spec.title} is built in, or extends another assignment. "
            "Name the folder of one of your own."
        )
    _with_run(spec, PROGRAM, "[[run]]\n")


def item_for(spec: Spec, given: str | None) -> str:
    """The item for a new run: the one given, or else the one that runs mark. It may be new."""
    rubric = spec.rubric
    if given is None:
        others = [it for it in rubric.marks if it not in (*spec.functions, *spec.classes)]
        used = (table.item for table in reversed(rubric.run))
        return next(filter(None, (*used, rubric.whole_program, *others)), PROGRAM)
    if given not in (*rubric.marks, PROGRAM):
        advice = did_you_mean(given, rubric.marks) or f" It has: {', '.join(rubric.marks)}."
        raise UsageError(f'--item: "{given}" is not under [marks] in {spec.file}.{advice}')
    return given


def usual_cost(spec: Spec, item: str) -> float:
    """A new run's price: what the item's tables leave uncharged, or else one mark."""
    marks = spec.rubric.marks.get(item, PROGRAM_MARKS)
    charged = sum(it.costs for it in spec.rubric.tables if it.item in (item, None))
    is_all_tables = not (spec.check_files or item in spec.rubric.transcripts)
    return max(1, marks - charged) if is_all_tables else 1


def placed_files(spec: Spec, files: Sequence[Path]) -> dict[str, bytes]:
    """The files' contents, by their paths in the spec's folder, where any others are to go."""
    folder = spec.loaded.folder
    found = [(it if it.exists() or not (folder / it).exists() else folder / it) for it in files]
    try:
        contents = read_files(Path(), map(str, found))
    except SpecError as error:
        raise UsageError(f"--file: {error}") from None
    placed = {}
    for file in found:
        is_inside = (whole := file.parent.resolve() / file.name).is_relative_to(folder)
        name = whole.relative_to(folder).as_posix() if is_inside else f"{DATA}/{file.name}"
        if (folder / name).exists() and (folder / name).read_bytes() != contents[file.name]:
            raise UsageError(f"--file: {folder / name} exists, and differs. Rename {file}.")
        placed[name] = contents[file.name]
    return placed


def add_run(spec: Spec, item: str, table: str, files: dict[str, bytes]) -> None:
    text = _with_run(spec, item, table)
    if "\r\n" in decode(spec.file.read_bytes())[0]:
        text = text.replace("\n", "\r\n")
    for name, data in files.items():
        if not (file := spec.loaded.folder / name).exists():
            file.parent.mkdir(exist_ok=True)
            write_whole(file, data)
    write_whole(spec.file, text.encode())


def _with_run(spec: Spec, item: str, table: str) -> str:
    """The rubric's text with the table added, and its item under [marks]."""
    text = read_text(spec.file)
    try:
        if item not in spec.rubric.marks:
            document = tomlkit.parse(text)
            document["marks"][item] = PROGRAM_MARKS
            text = document.as_string()
        text = f"{text.rstrip()}\n\n{table}"
        tomllib.loads(text)
    except (ValueError, KeyError) as error:
        raise UsageError(
            f"A [[run]] cannot be added to {spec.file}: {error}. Write its runs as [[run]] tables."
        ) from None
    return text
