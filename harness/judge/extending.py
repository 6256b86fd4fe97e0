"""Loads a rubric, merging a teacher's changes into the assignment that it extends."""

import keyword
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from harness.errors import UsageError
from harness.judge.rubric import (
    FORMER_IDS,
    RUBRIC,
    WORDING,
    Loaded,
    Rubric,
    did_you_mean,
    locate,
    parsed,
    read_toml,
    validate,
)
from harness.judge.settling import settled

_MERGED = (
    *("marks", "rules", "wording", "settings", "aliases", "prices", "priced_for", "names"),
    *("ranges", "messages", "criteria", "late"),
)


def load(file: Path) -> Loaded:
    table, folder, origins = _merged(file, ())
    rubric = parsed(table, origins, file)
    _validate_names(Loaded(rubric, folder, origins))
    loaded = Loaded(_renamed(rubric), folder, origins)
    validate(loaded)
    return Loaded(settled(loaded), folder, origins)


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
            is_free = key != "settings" or name in _table(base, "ranges")
            if not is_free and kinds[0] is not kinds[1] and kinds != (int, float):
                example = msgspec.json.encode(known[name]).decode()
                raise UsageError(f"{file}: {key}.{name}: give a value such as {example}.")
    for key in ("reference", "checks", "provided", "transcripts"):
        if key in own:
            raise UsageError(f"{file}: {key}: this cannot be changed in a file that extends.")


def _validate_names(loaded: Loaded) -> None:
    names, marks = loaded.rubric.names, loaded.rubric.marks
    for old, new in names.items():
        if not new.isidentifier() or keyword.iskeyword(new):
            raise loaded.error(f"names.{old}", f'"{new}" cannot be the name of a function.')
        is_taken = new != old and (new in names or {old, new} <= marks.keys())
        if is_taken or list(names.values()).count(new) > 1:
            raise loaded.error(f"names.{old}", f'"{new}" is already in use. Choose another name.')
