"""An assignment's data files: reading them, and naming the mistakes in them."""

import math
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from harness.errors import UsageError
from harness.judge.misfits import Misfit, misfit
from harness.judge.misfits import did_you_mean as did_you_mean
from harness.judge.tables import ExampleTable, Freedom, RunTable, Table, about_pattern
from harness.judge.variation import Edit, Message, Range
from harness.policy import Criterion, LatePolicy
from harness.rules.banned import RULES
from harness.text import decode

RUBRIC, WORDING, FORMER_IDS = "rubric.toml", "wording.toml", "former-ids.toml"
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the specs inside the package; a checkout has them beside it.
BUILT_IN = next(p for p in (_PACKAGE / "data/specs", _PACKAGE.parent / "specs") if p.is_dir())
_NOT_MESSAGES = {"confirmed": (bool, "true or false"), "free": (list, "a list of messages")}
_TOML_ADVICE = {
    r"\xa0": "\nIt has a no-break space, as copied text may. Type the line again.",
    r"^\[\[?(run|example)\]": "\nHead every one of these tables with double brackets.",
    r"=\s*(True|False)\b": "\nWrite true and false in lower case.",
    r'"[^"]*\\': "\nPut text that has a backslash in single quotes. A path takes /.",
    r"=[\s\[]*[^\s\d\[\"'{]": "\nText has to be in quotes.",
}
_LARGEST = 8 * 2**20
_Table = TypeVar("_Table")


class Rubric(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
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
    rubric: Rubric
    folder: Path  # where its relative paths start
    origins: dict[str, Path]  # the file that set each key

    def error(self, key: str, cause: str) -> UsageError:
        file = self.origins.get(key) or self.origins.get(key.partition(".")[0])
        return UsageError(f"{file or self.folder / RUBRIC}: {key}: {cause}")

    def table_error(self, table: Table, key: str, cause: str) -> UsageError:
        kind = "run" if isinstance(table, RunTable) else "example"
        files = dict.fromkeys([self.origins[kind]] if kind in self.origins else [])
        files.update(dict.fromkeys(self.origins.values()))
        return _table_error(list(files), kind, table.title, f"{key}: {cause}" if key else cause)

    def matching(self, pattern: str) -> list[Path]:
        """The files that fit a pattern. A variant's pattern is absolute."""
        if (path := Path(pattern)).is_absolute():
            fixed = next(it for it in path.parents if it.is_dir())
            return sorted(fixed.glob(str(path.relative_to(fixed))))
        return sorted(self.folder.glob(pattern)) if pattern.strip("./") == pattern else []


def built_in() -> dict[str, Path]:
    return {p.parent.name.replace("_", "-"): p for p in sorted(BUILT_IN.glob(f"*/{RUBRIC}"))}


def locate(assignment: str, beside: Path = Path()) -> Path:
    """A built-in name comes first, since a folder of submissions may share it."""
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


def parsed(table: dict[str, Any], origins: dict[str, Path], file: Path) -> Rubric:
    if not (found := misfit(table, Rubric)):
        return msgspec.convert(table, Rubric)
    (first, *rest), cause = found
    names = [it for it in found.path if isinstance(it, str)]
    if not rest and first in table and first not in Rubric.__struct_fields__:
        cause = _about_an_unknown_key(str(first))
    elif len(names) > 1 and names[-1] in Rubric.__struct_fields__ and _is_astray(table, found):
        cause += " If it is not meant for that table, move it above the first [table]."
    if first in ("run", "example") and rest and isinstance(given := table[first][rest[0]], dict):
        files = [origins.get(first, file), *origins.values()]
        title = given.get("title", f"number {int(rest[0]) + 1}")
        raise _table_error(
            files, first, str(title), f"{names[-1]}: {_about_a_tables_key(first, names[-1], cause)}"
        )
    key = ".".join(names)
    origin = origins.get(".".join(names[:2])) or origins.get(names[0], file)
    raise UsageError(f"{origin}: {key}: {cause}")


def read_text(file: Path) -> str:
    try:
        if file.stat().st_size > _LARGEST:
            raise UsageError(f"{file} is over 8 MB, the limit for such a file.")
        return re.sub(r"\r+\n|\r", "\n", decode(file.read_bytes())[0]).rstrip("\x1a")
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None


def read_toml(file: Path) -> dict[str, Any]:
    text = read_text(file)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{file} is not valid TOML: {error}.{_about_toml(error, text)}") from None


def read_as(kind: type[_Table], file: Path) -> _Table:
    """A file that is not there is an empty one."""
    try:
        return msgspec.convert(read_toml(file) if file.exists() else {}, kind)
    except msgspec.ValidationError as error:
        raise UsageError(f"{file}: {str(error).replace('`', '').replace('$.', '')}") from None


def _about_toml(error: Exception, text: str) -> str:
    if re.search("[“”]", text):
        return " It has curly quotes; TOML needs straight ones."
    number = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
    advice = (it for pattern, it in _TOML_ADVICE.items() if re.search(pattern, line))
    return f" The line is: {line[:100]}{next(advice, '')}" if line else ""


def _about_a_tables_key(kind: str, key: str, cause: str) -> str:
    keys = (RunTable if kind == "run" else ExampleTable).__struct_fields__
    if re.fullmatch(r"expect(ed|s)?|output|stdout|returns?|result|raises|status", key):
        return "there is no such key. What is expected comes from running the reference."
    if key in keys or did_you_mean(key, keys):
        return cause
    return f"{cause} The keys of [[{kind}]] are {', '.join(keys)}."


def _about_an_unknown_key(key: str) -> str:
    for kind, table in (("run", RunTable), ("example", ExampleTable)):
        if key in table.__struct_fields__:
            return f"this key belongs in a [[{kind}]] table."
    return f"there is no such key.{did_you_mean(key, [*Rubric.__struct_fields__, 'extends'])}"


def _is_astray(table: dict[str, Any], found: Misfit) -> bool:
    """Whether the value would do as a key of the rubric itself."""
    value: Any = table
    for step in found.path:
        if isinstance(step, str) and step not in value:
            return False
        value = value[step]
    return not misfit(value, Rubric.__annotations__.get(str(found.path[-1]), None))


def _table_error(files: list[Path], kind: str, title: str, cause: str) -> UsageError:
    """It names the line with the table's title, in the first of the files that has it."""
    titled = re.compile(rf"""\s*title\s*=\s*["']{re.escape(title)}["']""")
    places = (
        f"{file}, line {number}"
        for file in dict.fromkeys(files)
        for number, line in enumerate(read_text(file).split("\n"), 1)
        if titled.match(line)
    )
    return UsageError(f'{next(places, files[0])}: [[{kind}]] "{title}": {cause}')


def validate(loaded: Loaded) -> None:
    rubric = loaded.rubric
    if not re.fullmatch(r"\w[\w-]*", rubric.name):
        raise loaded.error("name", "use letters, digits and hyphens only.")
    figures = {f"marks.{name}": value for name, value in rubric.marks.items()}
    figures |= {f"priced_for.{name}": value for name, value in rubric.priced_for.items()}
    figures |= {f"rules.{name}": it for name, it in rubric.rules.items() if it != "off"}
    for key, figure in {
        **figures,
        "most_penalty": rubric.most_penalty or 0,
        "pass_mark": rubric.pass_mark or 0,
    }.items():
        if not (math.isfinite(figure) and figure >= 0):
            raise loaded.error(key, f"{figure} is not a number of marks. Give 0 or more.")
    for key, price in rubric.prices.items():
        if price != "off" and not 0 < price < math.inf:
            problem = f'{price:g} is not a price. Give more than 0, or "off".'
            raise loaded.error(f"prices.{key}", problem)
    if not sum(rubric.marks.values()):
        raise loaded.error("marks", "the items add up to no marks at all.")
    for rule in rubric.rules.keys() - set(RULES):
        raise loaded.error(f"rules.{rule}", f"there is no such rule. They are {', '.join(RULES)}.")
    named = {f"transcripts.{item}": item for item in rubric.transcripts}
    named |= {f"priced_for.{item}": item for item in rubric.priced_for}
    named |= {f"unconfirmed.{item}": item for item in rubric.unconfirmed}
    for key, item in {**named, "whole_program": rubric.whole_program}.items():
        if item is not None and item not in rubric.marks:
            raise loaded.error(key, f'"{item}" is not under [marks].')
    for problem in filter(None, map(about_pattern, rubric.only)):
        raise loaded.error("only", problem)
    for name in rubric.criteria.keys() & rubric.marks.keys():
        raise loaded.error(f"criteria.{name}", "an item under [marks] has that name already.")
    for name, value in rubric.wording.items():
        kind, wanted = _NOT_MESSAGES.get(name, (str, "text in quotes"))
        if not isinstance(value, kind):
            raise loaded.error(f"wording.{name}", f"give {wanted}.")
