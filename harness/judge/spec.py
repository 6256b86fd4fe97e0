"""Loads an assignment by path: its rubric, its reference and the course's modules.

`suite` loads its checks.
"""

import ast
import hashlib
import traceback
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec

from harness.errors import UsageError
from harness.intake.program import called_name
from harness.judge import extending
from harness.judge import rubric as rubrics
from harness.judge.adapting import adapted, functions_in, messages_of
from harness.judge.rubric import Loaded, Rubric, did_you_mean, read_text

_OWN_FILES = ("*.py", "*.txt", "*.json", "*.csv", "*.toml", "data/**/*")


@dataclass(frozen=True, eq=False)
class Spec:
    file: Path
    loaded: Loaded
    reference: str  # its source, with the teacher's wording, settings and names put in
    provided: dict[str, str]  # source by module name

    @property
    def rubric(self) -> Rubric:
        return self.loaded.rubric

    @property
    def name(self) -> str:
        return self.rubric.name

    @property
    def title(self) -> str:
        return self.rubric.title or self.name

    @property
    def max_score(self) -> float:
        return round(sum(self.rubric.marks.values()), 2)

    @property
    def paths(self) -> list[Path]:
        """What no submission may read."""
        return [self.file, self.loaded.folder, self.loaded.folder / self.rubric.reference]

    @cached_property
    def wording(self) -> dict[str, str]:
        return messages_of(self.rubric)

    @property
    def starters(self) -> list[str]:
        return [read_text(self.loaded.folder / name) for name in self.rubric.starters]

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """The reference's functions that a student must write: items, and those watched."""
        wanted = {*self.rubric.marks, *self.rubric.watch}
        return {name: node for name, node in functions_in(self.reference).items() if name in wanted}

    @cached_property
    def silent_functions(self) -> frozenset[str]:
        """Those of `functions` that neither print nor prompt, nor call another that might."""
        defined = functions_in(self.reference)
        calls = {n: set(map(called_name, ast.walk(it))) for n, it in defined.items()}
        loud = {"print", "input", *(name for it in self.provided_functions.values() for name in it)}
        while more := {name for name in calls.keys() - loud if calls[name] & loud}:
            loud |= more
        return frozenset(self.functions.keys() - loud)

    @cached_property
    def classes(self) -> list[str]:
        """The reference's classes that are items."""
        defined = (it.name for it in ast.parse(self.reference).body if isinstance(it, ast.ClassDef))
        return [name for name in defined if name in self.rubric.marks]

    @cached_property
    def provided_functions(self) -> dict[str, dict[str, ast.FunctionDef]]:
        return {module: functions_in(source) for module, source in self.provided.items()}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each accepted name of a watched function, to the name that checks use."""
        return {name: name for name in (*self.functions, *self.rubric.watch)} | self.rubric.aliases

    @cached_property
    def wanted(self) -> set[str]:
        """The names by which a submission is recognised."""
        return {*self.functions, *self.rubric.aliases}

    @property
    def files(self) -> list[Path]:
        """Its checks and their data, but never submissions or results that lie beside them."""
        folder = self.loaded.folder
        patterns = (*_OWN_FILES, *self.rubric.transcripts.values())
        found = {file for pattern in patterns for file in folder.glob(pattern) if file.is_file()}
        return sorted(found | {folder / name for name in self.rubric.checks})

    @cached_property
    def fingerprint(self) -> str:
        contents = [file.read_bytes() for file in self.files]
        whole = msgspec.json.encode([self.rubric, self.reference, self.provided, contents])
        return hashlib.sha256(whole).hexdigest()


@cache
def load(file: Path) -> Spec:
    """Quick, for it imports no checks. `suite.checks_of` does, and finds their mistakes."""
    loaded = extending.load(file)
    rubric = loaded.rubric
    reference = adapted(read_source(loaded, "reference", rubric.reference), loaded)
    provided = {Path(name).stem: read_source(loaded, "provided", name) for name in rubric.provided}
    spec = Spec(file, loaded, reference, provided)
    for name in rubric.starters:
        read_source(loaded, "starters", name)
    if rubric.entry and rubric.entry not in spec.functions:
        raise loaded.error("entry", f'"{rubric.entry}" is neither an item nor under watch.')
    known = {*spec.functions, *(name for it in spec.provided_functions.values() for name in it)}
    named = [("watch", name) for name in rubric.watch]
    for key, name in [*named, *((f"aliases.{it}", name) for it, name in rubric.aliases.items())]:
        if name not in known:
            advice = did_you_mean(name, functions_in(reference))
            raise loaded.error(key, f'the reference has no function "{name}".{advice}')
    return spec


def named(assignment: str) -> Spec:
    return load(rubrics.locate(assignment))


def built_in() -> list[Spec]:
    return [load(file) for file in rubrics.built_in().values()]


def describe_fault(error: BaseException, folder: Path, *, briefly: bool = False) -> str:
    """An exception in an author's code, with the file and line of theirs that it came through."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    detail = str(error)
    if isinstance(error, SyntaxError):
        places, detail = [*places, (error.filename or "", error.lineno)], error.msg
    file, line = ([it for it in places if Path(it[0]).is_relative_to(folder)] or places)[-1]
    return f"{Path(file).name if briefly else file}, line {line}: {type(error).__name__}: {detail}"


def read_source(loaded: Loaded, key: str, name: str) -> str:
    file = loaded.folder / name
    if not file.is_file():
        raise loaded.error(key, f"there is no file {file}.")
    text = read_text(file)
    try:
        if key in ("reference", "provided"):
            compile(text, str(file), "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise UsageError(describe_fault(error, file.parent)) from None
    return text
