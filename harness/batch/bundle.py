"""A Gradescope autograder: Fairdeal, one assignment, and the two scripts that Gradescope runs."""

import tomllib
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

import msgspec
import tomlkit

from harness.batch.setting import PACKAGE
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
    folder, rubric = spec.loaded.folder, spec.rubric
    for file in spec.files:
        if file.name not in (WORDING, FORMER_IDS):
            yield f"specs/assignment/{file.relative_to(folder).as_posix()}", file.read_bytes()
    # A teacher's changes are folded in, so that the bundle extends nothing.
    given = {f"given/{module}.py": source for module, source in spec.provided.items()}
    table = {key: it for key, it in msgspec.to_builtins(rubric).items() if it is not None}
    table |= {"reference": "given/model answer.py", "provided": list(given), "starters": []}
    table["constants"] = []  # the reference has them already, and -1 would not read as a constant
    texts = {**given, table["reference"]: spec.reference, RUBRIC: tomlkit.dumps(table)}
    yield from ((f"specs/assignment/{name}", text.encode()) for name, text in texts.items())


def _files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(folder.rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            yield file.relative_to(folder).as_posix(), file.read_bytes()


def _requirements() -> list[str]:
    project = PACKAGE.parent / "pyproject.toml"
    if project.is_file() and not (PACKAGE / "data").is_dir():
        return list(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"])
    return [line for line in metadata.requires("fairdeal") or () if "extra ==" not in line]
