"""An assignment's data files: reading them, merging a teacher's changes, and naming mistakes."""

import difflib
import keyword
import math
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from harness.errors import UsageError
from harness.rules.banned import RULES
from harness.text import decode

RUBRIC, WORDING, FORMER_IDS = "rubric.toml", "wording.toml", "former-ids.toml"
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the specs inside the package; a checkout has them beside it.
BUILT_IN = next(p for p in (_PACKAGE / "data/specs", _PACKAGE.parent / "specs") if p.is_dir())
_MERGED = ("marks", "rules", "wording", "settings", "aliases", "prices", "priced_for", "names")
_LARGEST = 8 * 2**20
_Table = TypeVar("_Table")


class Rubric(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    name: str
    title: str = ""
    reference: str
    checks: list[str] = msgspec.field(default_factory=lambda: ["checks.py"])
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
    wording: dict[str, str | bool] = {}  # constants of the reference, and `confirmed`
    unconfirmed: dict[str, str] = {}  # by item, a note to show until the wording is confirmed
    settings: dict[str, bool | int | float | str] = {}
    constants: list[str] = []  # settings that are also the reference's constants, in capitals
    names: dict[str, str] = {}  # a function of the reference, to what students are to call it
    prices: dict[str, float | Literal["off"]] = {}  # by requirement, or by kind of mend
    priced_for: dict[str, float] = {}  # by item, the marks that its checks' own prices assume
    own_work: list[str] = []  # requirements of which the code that was handed out meets none
    former_ids: dict[str, list[str]] = {}  # by requirement, the ids of the checks that it replaced


@dataclass(frozen=True)
class Loaded:
    rubric: Rubric
    folder: Path  # where its relative paths start
    origins: dict[str, Path]  # the file that set each key

    def error(self, key: str, cause: str) -> UsageError:
        file = self.origins.get(key) or self.origins.get(key.partition(".")[0])
        return UsageError(f"{file or self.folder / RUBRIC}: {key}: {cause}")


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


def load(file: Path) -> Loaded:
    table, folder, origins = _merged(file, ())
    try:
        rubric = msgspec.convert(table, Rubric)
    except msgspec.ValidationError as error:
        raise _explained(error, table, origins, file) from None
    _validate_names(Loaded(rubric, folder, origins))
    loaded = Loaded(_renamed(rubric), folder, origins)
    _validate(loaded)
    return loaded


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
        curly = " It has curly quotes; TOML needs straight ones." if re.search("[“”]", text) else ""
        raise UsageError(f"{file} is not valid TOML: {error}.{curly}") from None


def read_as(kind: type[_Table], file: Path) -> _Table:
    """A file that is not there is an empty one."""
    try:
        return msgspec.convert(read_toml(file) if file.exists() else {}, kind)
    except msgspec.ValidationError as error:
        raise UsageError(f"{file}: {str(error).replace('`', '').replace('$.', '')}") from None


def did_you_mean(word: str, known: Collection[str]) -> str:
    by_lower = {each.lower(): each for each in known}
    close = difflib.get_close_matches(word.lower(), list(by_lower), 1)
    return f' Did you mean "{by_lower[close[0]]}"?' if close else ""


def _merged(file: Path, seen: tuple[Path, ...]) -> tuple[dict[str, Any], Path, dict[str, Path]]:
    own = read_toml(file)
    if isinstance(own.get("prices"), dict):
        own["prices"] = dict(_flattened(own["prices"]))
    table: dict[str, Any] = {}
    origins: dict[str, Path] = {}
    folder = file.parent
    if "extends" in own:
        try:
            base = locate(str(own.pop("extends")), file.parent)
        except UsageError as error:
            raise UsageError(f"{file}: extends: {error}") from None
        if base in (*seen, file):
            raise UsageError(f"{file}: extends: it leads back to this file.")
        table, folder, origins = _merged(base, (*seen, file))
        _by_former_names(own, table)
        _adapt(file, own, table)
        _scale_prices(own, table)
    if isinstance(starters := own.get("starters"), list):
        own["starters"] = [str(file.parent / str(name)) for name in starters]
    layers = [(file, own)]
    if file.name == RUBRIC and (wording := file.with_name(WORDING)).is_file():
        layers.insert(0, (wording, {"wording": read_toml(wording)}))
    if file.name == RUBRIC and (former := file.with_name(FORMER_IDS)).is_file():
        layers.insert(0, (former, {"former_ids": read_toml(former)}))
    for origin, layer in layers:
        for key, value in layer.items():
            origins[key] = origin
            if isinstance(value, dict):
                origins.update({f"{key}.{inner}": origin for inner in value})
                value = {**_table(table, key), **value} if key in _MERGED else value
            table[key] = value
    return table, folder, origins


def _table(rubric: dict[str, Any], key: str) -> dict[str, Any]:
    """Anything but a table is refused later, with its place."""
    return value if isinstance(value := rubric.get(key), dict) else {}


def _by_former_names(own: dict[str, Any], base: dict[str, Any]) -> None:
    """A teacher may call a renamed function by either name. Tables are merged under the first."""
    names = _table(base, "names") | _table(own, "names")
    former = {str(new): old for old, new in names.items() if str(new) not in _table(base, "marks")}
    for key in (it for it in ("marks", "prices") if _table(own, it)):
        own[key] = {_with_name(name, former): it for name, it in own[key].items()}


def _with_name(text: str, names: Mapping[str, str]) -> str:
    """`text` is a function's name, or an id that starts with one."""
    first, dot, rest = text.partition(".")
    return names.get(first, first) + dot + rest


def _flattened(prices: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """An id has a dot in it, so without quotes TOML reads it as a table."""
    for key, value in prices.items():
        inner = value.items() if isinstance(value, dict) else [("", value)]
        yield from ((f"{key}.{name}".rstrip("."), price) for name, price in inner)


def _scale_prices(own: dict[str, Any], base: dict[str, Any]) -> None:
    """When an item's marks change, its prices change with them."""
    before, after = _table(base, "marks"), _table(own, "marks")
    if changed := {it: before[it] for it in after if isinstance(before[it], int | float)}:
        base["priced_for"] = changed | _table(base, "priced_for")
    for key, price in _table(base, "prices").items():
        figures = [price, before.get(item := key.partition(".")[0]), after.get(item)]
        if all(isinstance(it, int | float) and it > 0 for it in figures):
            base["prices"][key] = price * after[item] / before[item]


def _renamed(rubric: Rubric) -> Rubric:
    """With each function under `names` called by its new name, wherever the rubric has it."""
    if not rubric.names:
        return rubric

    name = partial(_with_name, names=rubric.names)
    tables = ("marks", "prices", "priced_for", "unconfirmed", "transcripts")
    return msgspec.structs.replace(
        rubric,
        **{key: {name(n): it for n, it in getattr(rubric, key).items()} for key in tables},
        **{key: list(map(name, getattr(rubric, key))) for key in ("watch", "own_work", "hidden")},
        former_ids={
            name(heir): list(dict.fromkeys([*ids, *map(name, ids)]))
            for heir, ids in rubric.former_ids.items()
        },
        aliases={alias: it for alias, it in rubric.aliases.items() if it not in rubric.names},
        entry=rubric.entry and name(rubric.entry),
    )


def _adapt(file: Path, own: dict[str, Any], base: dict[str, Any]) -> None:
    """A misspelt change would otherwise do nothing, silently."""
    for key in ("marks", "settings"):
        for name in own[key] if isinstance(own.get(key), dict) else ():
            if name not in (known := _table(base, key)):
                advice = did_you_mean(name, known) or f" It has: {', '.join(known) or 'none'}."
                raise UsageError(f"{file}: {key}.{name}: the assignment has no such key.{advice}")
            kinds = type(own[key][name]), type(known[name])
            if key == "settings" and kinds[0] is not kinds[1] and kinds != (int, float):
                example = msgspec.json.encode(known[name]).decode()
                raise UsageError(f"{file}: {key}.{name}: give a value such as {example}.")
    for key in ("reference", "checks", "provided", "transcripts"):
        if key in own:
            raise UsageError(f"{file}: {key}: this cannot be changed in a file that extends.")


def _explained(
    error: Exception, table: dict[str, Any], origins: dict[str, Path], file: Path
) -> UsageError:
    cause, _, at = str(error).partition(" - at ")
    if named := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause):
        key = named[2]
        advice = did_you_mean(key, [*Rubric.__struct_fields__, "extends"])
        cause = f"there is no such key.{advice}" if key in table else "this key is required."
    else:
        key = re.sub(r"[`$]|\[.*", "", at).lstrip(".")
        if isinstance(table.get(key), dict):  # msgspec does not say which entry
            key += "." + next((n for n in table[key] if not _fits(key, n, table)), "")
        cause = cause.replace("`", "").replace("float", "a number").replace("str", "text") + "."
        if key.startswith("prices."):
            cause = 'give a number of marks, or "off".'
    if "." in key and key.rpartition(".")[2] in Rubric.__struct_fields__:
        cause += " If it is not meant for that table, move it above the first [table]."
    return UsageError(f"{origins.get(key, file)}: {key.rstrip('.')}: {cause}")


def _fits(key: str, name: str, table: dict[str, Any]) -> bool:
    try:
        msgspec.convert({name: table[key][name]}, Rubric.__annotations__[key])
    except msgspec.ValidationError:
        return False
    return True


def _validate_names(loaded: Loaded) -> None:
    names, marks = loaded.rubric.names, loaded.rubric.marks
    for old, new in names.items():
        if not new.isidentifier() or keyword.iskeyword(new):
            raise loaded.error(f"names.{old}", f'"{new}" cannot be the name of a function.')
        is_taken = new != old and (new in names or {old, new} <= marks.keys())
        if is_taken or list(names.values()).count(new) > 1:
            raise loaded.error(f"names.{old}", f'"{new}" is already in use. Choose another name.')


def _validate(loaded: Loaded) -> None:
    rubric = loaded.rubric
    if not re.fullmatch(r"\w[\w-]*", rubric.name):
        raise loaded.error("name", "use letters, digits and hyphens only.")
    figures = {f"marks.{name}": value for name, value in rubric.marks.items()}
    figures |= {f"priced_for.{name}": value for name, value in rubric.priced_for.items()}
    figures |= {f"rules.{name}": it for name, it in rubric.rules.items() if it != "off"}
    for key, figure in {**figures, "most_penalty": rubric.most_penalty or 0}.items():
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
    for name, value in rubric.wording.items():
        if isinstance(value, bool) != (name == "confirmed"):
            wanted = "true or false" if name == "confirmed" else "text in quotes"
            raise loaded.error(f"wording.{name}", f"give {wanted}.")
