"""Makes a Rubric of a TOML table, and names the key and the file of any mistake in it."""

import math
import re
from pathlib import Path
from typing import Any

import msgspec

from harness.errors import UsageError, did_you_mean
from harness.judge.misfits import Misfit, misfit
from harness.judge.rubric import Loaded, Rubric, error_in_table
from harness.judge.tables import ExampleTable, RunTable, about_pattern
from harness.rules.banned import RULES

_NOT_MESSAGES = {"confirmed": (bool, "true or false"), "free": (list, "a list of messages")}


def parsed(table: dict[str, Any], origins: dict[str, Path], file: Path) -> Rubric:
    """The table as a Rubric. Raises UsageError for an unknown key or a wrong type.

    `origins` has the file that set each key, for an error to name.
    """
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
        raise error_in_table(
            files, first, str(title), f"{names[-1]}: {_about_a_tables_key(first, names[-1], cause)}"
        )
    key = ".".join(names)
    origin = origins.get(".".join(names[:2])) or origins.get(names[0], file)
    raise UsageError(f"{origin}: {key}: {cause}")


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


def validate(loaded: Loaded) -> None:
    """Refuses values that have the right type, but make no sense."""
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
    if rubric.stray_lines is not None and not 0 < rubric.stray_lines < math.inf:
        raise loaded.error(
            "stray_lines", f"{rubric.stray_lines:g} is not a price. Give more than 0."
        )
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
