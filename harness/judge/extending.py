"""Loads a rubric, merging a teacher's changes into the assignment that it extends.

This works on tables as TOML gives them. A value of the wrong type is passed on, and is refused
afterwards with its place.
"""

import ast
import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from harness.errors import UsageError, did_you_mean
from harness.judge.adapting import constants_in, only_adds
from harness.judge.renaming import renamed, with_name
from harness.judge.rubric import BY_ITEM, FORMER_IDS, RUBRIC, WORDING, Loaded, locate
from harness.judge.rubric_mistakes import parsed, validate
from harness.judge.setting_ranges import with_settings_applied
from harness.text_files import read_text, read_toml

_MERGED = (
    *("marks", "rules", "wording", "settings", "aliases", "prices", "priced_for", "names"),
    *("ranges", "messages", "transcripts", "criteria", "late", "dropped_with"),
)
_TABLES = ("run", "example")
_Raw = dict[str, Any]


def load(file: Path) -> Loaded:
    """The rubric in a file, merged with all that it extends, and checked for mistakes."""
    table, folder, origins = _merged(file, ())
    _drop(table)
    loaded = Loaded(parsed(table, origins, file), folder, origins)
    loaded = Loaded(renamed(loaded), folder, origins)
    validate(loaded)
    return Loaded(with_settings_applied(loaded), folder, origins)


def has_own_reference(loaded: Loaded) -> bool:
    """Whether a variant has replaced the reference, which then need not follow its settings."""
    return loaded.origins["reference"] != loaded.folder / RUBRIC


def _merged(file: Path, seen: tuple[Path, ...]) -> tuple[_Raw, Path, dict[str, Path]]:
    """The table with all that it extends, its base's folder, and the file that set each key."""
    own = read_toml(file)
    if isinstance(own.get("prices"), dict):
        own["prices"] = dict(_flattened(own["prices"]))
    _anchor_paths(own, file.parent)
    try:
        msgspec.convert(own.get("dropped_with", {}), dict[str, list[str]])
    except msgspec.ValidationError:
        raise UsageError(f"{file}: dropped_with: give a list of ids for each item.") from None
    table: _Raw = {}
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
        _require_known(file, own, table)
        _scale_prices(own, table)
        _take_reference(own, table, folder)
        _add_files(own, table, folder)
        _add_tables(own, table)
        _keep_free(own, table)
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


def _table(rubric: _Raw, key: str) -> _Raw:
    return value if isinstance(value := rubric.get(key), dict) else {}


def _list(rubric: _Raw, key: str) -> list[Any]:
    return value if isinstance(value := rubric.get(key), list) else []


def _entries(rubric: _Raw, *keys: str) -> list[_Raw]:
    return [it for key in keys for it in _list(rubric, key) if isinstance(it, dict)]


def _flattened(prices: _Raw) -> Iterator[tuple[str, Any]]:
    """The prices by whole id. An id has a dot in it, so without quotes TOML reads it as a table."""
    for key, value in prices.items():
        inner = value.items() if isinstance(value, dict) else [("", value)]
        yield from ((f"{key}.{name}".rstrip("."), price) for name, price in inner)


def _anchor_paths(own: _Raw, folder: Path) -> None:
    """Makes absolute each path of a variant's, and each that leads out of the folder to checks."""
    is_variant = "extends" in own

    def anchored(name: Any, start: str = str(folder)) -> Any:
        is_moved = isinstance(name, str) and (is_variant or name.startswith("../"))
        return os.path.normpath(os.path.join(start, name)) if is_moved else name

    lists = ("checks", "files", "provided", "starters") if is_variant else ("checks",)
    for table in (own, *_entries(own, *_TABLES)):
        table.update({it: list(map(anchored, table[it])) for it in lists if _list(table, it)})
    own.update(
        {it: anchored(own[it]) for it in ("reference", "sample_reader") if it in own and is_variant}
    )
    for item, pattern in _table(own, "transcripts").items():
        own["transcripts"][item] = anchored(pattern, glob.escape(str(folder)))


def _by_former_names(own: _Raw, base: _Raw) -> None:
    """Rewrites a variant's keys with each renamed function's first name.

    A teacher may call a renamed function by either name. Tables are merged under the first.
    """
    former = {str(new): old for old, new in _table(base, "names").items()}
    for new in _table(own, "names").keys() & former.keys():
        own["names"][former[new]] = own["names"].pop(new)
    former |= {str(new): old for old, new in _table(own, "names").items()}
    former = {new: old for new, old in former.items() if new not in _table(base, "marks")}
    for key in (it for it in ("marks", "prices", "transcripts") if _table(own, it)):
        own[key] = {with_name(name, former): it for name, it in own[key].items()}
    for table in (it for it in _entries(own, *_TABLES) if isinstance(it.get("item"), str)):
        table["item"] = with_name(table["item"], former)


def _require_known(file: Path, own: _Raw, base: _Raw) -> None:
    """Refuses an item or a setting that the assignment does not have.

    A misspelt change would otherwise do nothing, silently. A new key needs checks too.
    """
    adds = {
        "marks": not own.keys().isdisjoint(("checks", "transcripts", *_TABLES)),
        "settings": "checks" in own,
    }
    for key, may_add in adds.items():
        known = _table(base, key)
        for name, value in _table(own, key).items():
            advice = did_you_mean(name, known)
            is_new = may_add and value != "off" and (key == "marks" or not advice)
            if name not in known and not is_new:
                advice = advice or f" It has: {', '.join(known) or 'none'}."
                if key == "marks" and not may_add:
                    advice += " A new item needs checks, a [[run]] or an [[example]]."
                raise UsageError(f"{file}: {key}.{name}: the assignment has no such key.{advice}")
    for name, value in _table(own, "settings").items():
        present = _table(base, "settings").get(name, value)
        kinds = type(value), type(present)
        if (
            name not in _table(base, "ranges")
            and kinds[0] is not kinds[1]
            and kinds != (int, float)
        ):
            example = msgspec.json.encode(present).decode()
            raise UsageError(f"{file}: settings.{name}: give a value such as {example}.")


def _scale_prices(own: _Raw, base: _Raw) -> None:
    """Scales the base's prices for each item whose marks the variant changes."""
    before, after = _table(base, "marks"), _table(own, "marks")
    if changed := {it: before[it] for it in after if isinstance(before.get(it), int | float)}:
        base["priced_for"] = changed | _table(base, "priced_for")
    for key, price in _table(base, "prices").items():
        figures = [price, before.get(item := key.partition(".")[0]), after.get(item)]
        if all(isinstance(it, int | float) and it > 0 for it in figures):
            base["prices"][key] = price * after[item] / before[item]


def _take_reference(own: _Raw, base: _Raw, folder: Path) -> None:
    """The constants of a variant's own reference stand in place of the base's.

    It need not have them all. The base's edits apply to it only if it just adds to the base's code.
    """
    if not isinstance(own.get("reference"), str):
        return
    constants, takes_edits = {}, False
    with suppress(UsageError, SyntaxError, ValueError):  # refused when the reference is read
        source = read_text(Path(own["reference"]))
        constants = constants_in(ast.parse(source))
        edited = [str(it.get("old")) for it in _entries(base, "edits")]
        takes_edits = only_adds(source, read_text(folder / str(base.get("reference"))), edited)
    messages = [name for name, it in _table(base, "wording").items() if isinstance(it, str)]
    base["edits"] = _list(base, "edits") if takes_edits else []
    base["messages"] = {name: {} for name in messages} | _table(base, "messages")
    base["constants"] = [it for it in _list(base, "constants") if str(it).upper() in constants]
    for name in constants.keys() & messages:
        base["wording"][name] = constants[name].value
    for name in _table(base, "settings").keys() & base["constants"]:
        base["settings"][name] = constants[name.upper()].value


def _add_files(own: _Raw, base: _Raw, folder: Path) -> None:
    """Joins the base's lists of files to the variant's.

    A variant's checks come after the base's. Its other files replace those of the same name.
    """
    if isinstance(own.get("checks"), list):
        default = ["checks.py"] if (folder / "checks.py").is_file() else []
        theirs = [
            str(folder / str(it)) for it in (_list(base, "checks") if "checks" in base else default)
        ]
        own["checks"] = [*theirs, *(it for it in own["checks"] if it not in theirs)]
    for key in (it for it in ("provided", "files") if _list(own, it)):
        names = {Path(str(it)).name for it in own[key]}
        own[key] = [*(it for it in _list(base, key) if Path(str(it)).name not in names), *own[key]]


def _add_tables(own: _Raw, base: _Raw) -> None:
    """Joins the [[run]] and [[example]] tables. One with the same item and title is replaced."""
    before = list(_table(base, "marks"))
    for rubric, items in ((base, before), (own, list({*before, *_table(own, "marks")}))):
        for table in _entries(rubric, *_TABLES) if len(items) == 1 else ():
            table.setdefault("item", items[0])
    for kind in (it for it in _TABLES if isinstance(own.get(it), list)):
        tables = list(_list(base, kind))
        places = {_identity(it): at for at, it in enumerate(tables)}
        for table in own[kind]:
            at = places.pop(_identity(table), len(tables))
            tables[at : at + 1] = [table]
        own[kind] = tables


def _identity(table: Any) -> str:
    return repr((table.get("item"), table.get("title")) if isinstance(table, dict) else table)


def _keep_free(own: _Raw, base: _Raw) -> None:
    """Takes each message that the variant words off the base's list of free ones."""
    if free := _list(_table(base, "wording"), "free"):
        base["wording"]["free"] = [it for it in free if str(it) not in _table(own, "wording")]


def _drop(rubric: _Raw) -> None:
    """Takes out each item whose marks are "off", with all that names it.

    The requirements that `dropped_with` lists for it are turned off, and that table is used up.
    """
    dependents = _table(rubric, "dropped_with")
    rubric.pop("dropped_with", None)
    if not (dropped := [name for name, it in _table(rubric, "marks").items() if it == "off"]):
        return

    def is_kept(name: Any) -> bool:
        return str(name).partition(".")[0] not in dropped

    rubric["dropped"] = [*_list(rubric, "dropped"), *dropped]
    if needless := [str(it) for name in dropped for it in _list(dependents, name)]:
        rubric["prices"] = _table(rubric, "prices") | dict.fromkeys(needless, "off")
    for key in (it for it in BY_ITEM if _table(rubric, it)):
        rubric[key] = {name: it for name, it in rubric[key].items() if is_kept(name)}
    for key in (it for it in ("hidden", "own_work") if _list(rubric, it)):
        rubric[key] = list(filter(is_kept, rubric[key]))
    gone = [it for it in _entries(rubric, *_TABLES) if not is_kept(it.get("item"))]
    for kind in (it for it in _TABLES if _list(rubric, it)):
        rubric[kind] = [it for it in rubric[kind] if it not in gone]
    for table in (it for it in _entries(rubric, *_TABLES) if _list(it, "needs")):
        table["needs"] = [
            it for it in table["needs"] if it not in (each.get("title") for each in gone)
        ]
    if not is_kept(rubric.get("whole_program")):
        del rubric["whole_program"]
