"""A Gradescope autograder: Fairdeal, one assignment, and the two scripts that Gradescope runs."""

import os
import posixpath
import tomllib
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

import msgspec
import tomlkit
from msgspec.structs import replace

from harness.batch.startup import PACKAGE
from harness.judge.rubric import FORMER_IDS, RUBRIC, WORDING
from harness.judge.spec import Spec

_SCRIPTS = Path(__file__).with_name("gradescope")


def write_bundle(stream: BinaryIO, spec: Spec) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in dict(_contents(spec)).items():
            member = zipfile.ZipInfo(name)  # undated, so the same assignment gives the same bytes
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)


def _contents(spec: Spec) -> Iterator[tuple[str, bytes]]:
    yield from _files(_SCRIPTS)
    yield "requirements.txt", "".join(f"{line}\n" for line in _requirements()).encode()
    for name, data in _files(PACKAGE):
        if not name.startswith("data/"):
            yield f"harness/{name}", data
    for name, data in _assignment(spec):
        yield posixpath.normpath(f"specs/assignment/{name}"), data


def _assignment(spec: Spec) -> Iterator[tuple[str, bytes]]:
    """The assignment's files, by their paths in the bundle.

    A teacher's changes are folded in, so that the bundle extends nothing.

    Files from outside the assignment's folder go in a folder beside it, laid out as they were.
    """
    folder, rubric = spec.loaded.folder, spec.rubric
    files = [Path(os.path.normpath(it)) for it in spec.files]
    outside = [it.parent for it in files if not it.is_relative_to(folder)]

    def moved(name: str | Path) -> str:
        path = Path(os.path.normpath(folder / name))
        if path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
        return f"../variant/{os.path.relpath(path, os.path.commonpath(outside))}"

    for file in (it for it in files if it.name not in (WORDING, FORMER_IDS)):
        yield moved(file), file.read_bytes()
    given = {f"given/{module}.py": source for module, source in spec.provided.items()}
    folded = replace(
        rubric,
        reference="given/model answer.py",
        provided=list(given),
        checks=list(map(moved, spec.check_files)),
        files=list(map(moved, rubric.files)),
        run=[replace(it, files=tuple(map(moved, it.files))) for it in rubric.run],
        example=[replace(it, files=tuple(map(moved, it.files))) for it in rubric.example],
        transcripts={item: moved(pattern) for item, pattern in rubric.transcripts.items()},
        starters=[],
        sample_reader=None,
        # The reference has these in it already, and -1 would not read as a constant.
        constants=[],
        edits=[],
    )
    table = {key: it for key, it in msgspec.to_builtins(folded).items() if it is not None}
    texts = {**given, folded.reference: spec.reference, RUBRIC: tomlkit.dumps(table)}
    yield from ((name, text.encode()) for name, text in texts.items())


def _files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(folder.rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            yield file.relative_to(folder).as_posix(), file.read_bytes()


def _requirements() -> list[str]:
    """Fairdeal's dependencies, from the checkout or else from the installed package."""
    project = PACKAGE.parent / "pyproject.toml"
    if project.is_file() and not (PACKAGE / "data").is_dir():
        return list(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"])
    return [line for line in metadata.requires("fairdeal") or () if "extra ==" not in line]
