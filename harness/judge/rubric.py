"""The keys of a rubric, the files that set them, and where an assignment is found by name."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from harness.errors import UsageError, did_you_mean
from harness.judge.tables import ExampleTable, Freedom, RunTable, Table
from harness.judge.variation import Edit, Message, Range
from harness.policy import Criterion, LatePolicy
from harness.text_files import read_text

RUBRIC, WORDING, FORMER_IDS = "rubric.toml", "wording.toml", "former-ids.toml"
# The tables whose keys are items, or ids that start with one.
BY_ITEM = ("marks", "prices", "priced_for", "unconfirmed", "transcripts")
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the specs inside the package; a checkout has them beside it.
BUILT_IN = next(p for p in (_PACKAGE / "data/specs", _PACKAGE.parent / "specs") if p.is_dir())


class Rubric(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The keys of rubric.toml. docs/spec-reference.md describes each."""

    name: str
    title: str = ""
    reference: str
    checks: list[str] = msgspec.field(default_factory=lambda: ["checks.py"])
    file: str | None = None  # the program's name, to pick it from a student's other work
    files: list[str] = []  # data for the working folder of every run
    provided: list[str] = []  # modules that the course hands out
    starters: list[str] = []  # code that everyone was given, which --similar discounts
    watch: list[str] = []  # functions to observe that are not items
    variables: list[str] = []  # top-level variables to observe
    whole_program: str | None = None  # the item that a crash outside any function costs
    entry: str | None = None  # the function that `play` calls if the file does not start itself
    hidden: list[str] = []  # patterns for check ids
    most_penalty: float | None = None
    marks: dict[str, float]
    rules: dict[str, float | Literal["off"]] = {}  # 0 flags it at no cost
    aliases: dict[str, str] = {}  # other accepted spellings of a function
    transcripts: dict[str, str] = {}  # by item, a pattern for its files
    wording: dict[str, str | bool | list[str]] = {}  # messages, `confirmed` and `free`
    messages: dict[str, Message] = {}
    sample_reader: str | None = None  # the file that `fairdeal wording` reads a sample's runs with
    unconfirmed: dict[str, str] = {}  # by item, a note to show until the wording is confirmed
    settings: dict[str, bool | int | float | str] = {}
    constants: list[str] = []  # settings that are also the reference's constants, in capitals
    ranges: dict[str, Range] = {}  # by setting
    edits: list[Edit] = []
    names: dict[str, str] = {}  # a function of the reference, to what students are to call it
    prices: dict[str, float | Literal["off"]] = {}  # by requirement, or by kind of mend
    priced_for: dict[str, float] = {}  # by item, the marks that its checks' own prices assume
    own_work: list[str] = []  # requirements of which the code that was handed out meets none
    former_ids: dict[str, list[str]] = {}  # by requirement, the ids of the checks that it replaced
    dropped: list[str] = []  # items that a variant has taken out, and for which nothing is charged
    run: list[RunTable] = []
    example: list[ExampleTable] = []
    stray_lines: float | None = None  # the price of those tables' extra lines that are no answer
    # How screens are compared, in those tables and in dialogue files.
    prompts: Freedom = "match"
    extra_lines: Freedom = "match"
    ignore_case: bool = False
    exact: bool = False
    only: list[str] = []
    wildcards: bool = False
    # These act on marks after grading.
    criteria: dict[str, Criterion] = {}
    late: LatePolicy | None = None
    pass_mark: float | None = None

    @property
    def tables(self) -> list[Table]:
        return [*self.example, *self.run]

    @property
    def free_messages(self) -> list[str]:
        """Those that a student may word in any way."""
        return free if isinstance(free := self.wording.get("free"), list) else []

    def unconfirmed_notes(self, item: str) -> list[str]:
        """What to say of an item for as long as the wording is not confirmed."""
        is_due = item in self.unconfirmed and not self.wording.get("confirmed")
        return [self.unconfirmed[item]] if is_due else []


@dataclass(frozen=True)
class Loaded:
    """A rubric after merging, with the file that each key came from, for errors to name."""

    rubric: Rubric
    folder: Path  # where its relative paths start
    origins: dict[str, Path]  # the file that set each key

    def error(self, key: str, cause: str) -> UsageError:
        """An error about one key, which names the file that set it."""
        file = self.origins.get(key) or self.origins.get(key.partition(".")[0])
        return UsageError(f"{file or self.folder / RUBRIC}: {key}: {cause}")

    def table_error(self, table: Table, key: str, cause: str) -> UsageError:
        kind = "run" if isinstance(table, RunTable) else "example"
        files = dict.fromkeys([self.origins[kind]] if kind in self.origins else [])
        files.update(dict.fromkeys(self.origins.values()))
        return error_in_table(list(files), kind, table.title, f"{key}: {cause}" if key else cause)

    def matching(self, pattern: str) -> list[Path]:
        """The files that fit a pattern. A variant's pattern is absolute."""
        if (path := Path(pattern)).is_absolute():
            fixed = next(it for it in path.parents if it.is_dir())
            return sorted(fixed.glob(str(path.relative_to(fixed))))
        return sorted(self.folder.glob(pattern)) if pattern.strip("./") == pattern else []


def built_in() -> dict[str, Path]:
    """The rubric file of each built-in assignment, by name."""
    return {p.parent.name.replace("_", "-"): p for p in sorted(BUILT_IN.glob(f"*/{RUBRIC}"))}


def locate(assignment: str, beside: Path = Path()) -> Path:
    """The rubric file for a name or a path.

    A built-in name comes first, since a folder of submissions may share it.
    """
    known = built_in()
    if found := known.get(re.sub(r"[_ ]", "-", assignment.lower())):
        return found
    path = beside / Path(assignment).expanduser()
    if path.is_dir() and not (path / RUBRIC).is_file():
        raise UsageError(f"{path} is not an assignment: it has no {RUBRIC}.")
    if not path.exists():
        raise UsageError(
            f'There is no assignment "{assignment}".{did_you_mean(assignment, known)} '
            f"Give {', '.join(known)}, or the path of your own."
        )
    return (path / RUBRIC if path.is_dir() else path).resolve()


def error_in_table(files: list[Path], kind: str, title: str, cause: str) -> UsageError:
    """An error about a [[run]] or an [[example]].

    It names the line with the table's title, in the first of the files that has it.
    """
    titled = re.compile(rf"""\s*title\s*=\s*["']{re.escape(title)}["']""")
    places = (
        f"{file}, line {number}"
        for file in dict.fromkeys(files)
        for number, line in enumerate(read_text(file).split("\n"), 1)
        if titled.match(line)
    )
    return UsageError(f'{next(places, files[0])}: [[{kind}]] "{title}": {cause}')
