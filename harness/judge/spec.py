"""Loads an assignment by path: its rubric, its reference and the course's modules.

`suite` loads its checks.
"""

import ast
import hashlib
import re
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import msgspec

from harness.errors import UsageError, did_you_mean
from harness.intake.trees import called_name
from harness.judge import extending
from harness.judge import rubric as rubrics
from harness.judge.adapting import adapted, functions_in, messages_of
from harness.judge.failure import SpecError
from harness.judge.rubric import Loaded, Rubric
from harness.text_files import read_text

_OWN_FILES = ("*.py", "*.txt", "*.json", "*.csv", "*.toml", "data/**/*")
_LARGEST_DATA = 32 * 2**20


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
        return [
            self.file,
            self.loaded.folder,
            self.loaded.folder / self.rubric.reference,
            *self.check_files,
            *self.given_files,
        ]

    @cached_property
    def wording(self) -> dict[str, str]:
        return messages_of(self.rubric)

    @property
    def starters(self) -> list[str]:
        return [read_text(self.loaded.folder / name) for name in self.rubric.starters]

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """The reference's functions that a student must write: items, and those watched."""
        wanted = {*self.rubric.marks, *self.rubric.watch, *self.rubric.dropped}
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
    def reference_words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", "\n".join([self.reference, *self.provided.values()])))

    @cached_property
    def reference_calls(self) -> frozenset[str]:
        return frozenset(filter(None, map(called_name, ast.walk(ast.parse(self.reference)))))

    @cached_property
    def data(self) -> dict[str, bytes]:
        """For the working folder of every run."""
        return read_files(self.loaded.folder, self.rubric.files)

    @cached_property
    def args_and_files(self) -> tuple[list[str], list[str]]:
        """The arguments and the files with which a program should be able to start."""
        fullest = max(self.rubric.run, key=lambda it: (len(it.files), bool(it.args)), default=None)
        return (list(map(str, fullest.args)), list(fullest.files)) if fullest else ([], [])

    def names_file(self, name: str) -> bool:
        """Whether the reference or a table mentions it, so that it is not the student's own."""
        return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", self._mentions))

    @cached_property
    def _mentions(self) -> str:
        rubric = self.rubric
        given = [it for table in rubric.tables for it in (*table.keys, *table.files)]
        given += [it for table in rubric.run for it in table.args]
        code = [self.reference, *self.provided.values(), *(it.code for it in rubric.example)]
        return "\n".join(map(str, [*code, *given, *rubric.files]))

    @cached_property
    def provided_functions(self) -> dict[str, dict[str, ast.FunctionDef]]:
        return {module: functions_in(source) for module, source in self.provided.items()}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each accepted name of a watched function, to the name that checks use."""
        return {name: name for name in (*self.functions, *self.rubric.watch)} | self.rubric.aliases

    @cached_property
    def known_names(self) -> set[str]:
        """The names by which a submission is recognised."""
        return {*self.functions, *self.rubric.aliases}

    @property
    def check_files(self) -> list[Path]:
        """The default one need not be there."""
        files = [self.loaded.folder / name for name in self.rubric.checks]
        is_default = "checks" not in self.loaded.origins
        return [it for it in files if it.is_file() or not is_default]

    @property
    def given_files(self) -> list[Path]:
        """The data that the rubric and its tables list under `files`."""
        names = [*self.rubric.files, *(it for table in self.rubric.tables for it in table.files)]
        return [self.loaded.folder / name for name in dict.fromkeys(names)]

    @property
    def files(self) -> list[Path]:
        """Its checks and their data, but never submissions or results that lie beside them."""
        home = self.loaded.folder
        folders = {home, *(it.parent for it in self.check_files if not it.is_relative_to(home))}
        found = {file for folder in folders for it in _OWN_FILES for file in folder.glob(it)}
        found.update(*map(self.loaded.matching, self.rubric.transcripts.values()))
        return sorted(it for it in {*found, *self.check_files, *self.given_files} if it.is_file())

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that grading depends on. What acts on marks afterwards is left out."""
        loaded, late = self.loaded, self.rubric.late
        skipped = set(loaded.origins.values())  # what they say is in the rubric
        if late and late.extensions:
            skipped.add((loaded.origins["late.extensions"].parent / late.extensions).resolve())
        kept = (it for it in self.files if it.resolve() not in skipped and not _is_variant(it))
        contents = [file.read_bytes() for file in kept]
        rubric = msgspec.structs.replace(self.rubric, criteria={}, late=None, pass_mark=None)
        whole = msgspec.json.encode([rubric, self.reference, self.provided, contents])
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
    _require_files(loaded)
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
    kind = "" if isinstance(error, SpecError) else f"{type(error).__name__}: "
    return f"{Path(file).name if briefly else file}, line {line}: {kind}{detail}"


def read_files(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Each file's contents, under its own name. Raises SpecError."""
    found: dict[str, bytes] = {}
    for file in (folder / name for name in names):
        if file.is_dir():
            raise SpecError(f"{file} is a folder. List the files in it.")
        if file.name in found:
            raise SpecError(f"two are called {file.name}, and both would go beside the program.")
        try:
            if file.stat().st_size > _LARGEST_DATA:
                raise SpecError(
                    f"{file} is over {_LARGEST_DATA >> 20} MB, the limit for such a file."
                )
            found[file.name] = file.read_bytes()
        except FileNotFoundError:
            near = [
                it.relative_to(folder).as_posix()
                for it in (*folder.glob("*"), *folder.glob("data/*"))
            ]
            raise SpecError(f"there is no file {file}.{did_you_mean(file.name, near)}") from None
        except OSError as error:
            raise SpecError(f"{file} cannot be read: {error.strerror}.") from None
    return found


def _require_files(loaded: Loaded) -> None:
    for table in (None, *loaded.rubric.tables):
        try:
            read_files(loaded.folder, (table or loaded.rubric).files)
        except SpecError as error:
            explain = partial(loaded.table_error, table) if table else loaded.error
            raise explain("files", str(error)) from None


def _is_variant(file: Path) -> bool:
    return file.suffix == ".toml" and bool(re.search(rb"(?m)^\W*extends\s*=", file.read_bytes()))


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
