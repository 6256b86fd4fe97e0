"""What one run or example gives a program, and how that is written as a table in a rubric."""

import json
import random
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import chain, count
from typing import Any

import msgspec
import tomlkit

from harness.judge.tables import ExampleTable, RunTable, Table
from harness.runner.observation import END_OF_INPUT_KEY, Run
from harness.text import printable

MOST_DRAWS = 200  # that are written in a table
_WIDTH = 100
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Input:
    args: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # by their paths in the spec's folder
    draws: tuple[float, ...] = ()
    keys: tuple[str, ...] = ()
    code: tuple[str, ...] = ()  # an example's statements. Without any, the whole program runs

    def taken_by(self, run: Run) -> "Input":
        """This input, with the keys that the run was given, and only the draws that it made."""
        # No key can depend on the draws of a long simulation, so they need not be written out.
        taken = 0 if run.draws_taken >= MOST_DRAWS and not run.keys else run.draws_taken
        return replace(self, keys=tuple(run.keys), draws=self.draws[: min(taken, MOST_DRAWS)])

    @property
    def first_draw(self) -> float:
        """The first random draw, which is what picks a program's secret."""
        return self.draws[0] if self.draws else 0

    def title(self, fails: bool = False, is_odd: bool = False) -> str:
        """A first title for its table, which says what is given."""
        typed = ["Ctrl-D" if it == END_OF_INPUT_KEY else it.strip() or "Enter" for it in self.keys]
        words = [*(it for it in self.code if "(" in it), " ".join(self.args), *typed]
        given = textwrap.shorten(
            printable(", ".join(filter(None, words))), _LONGEST_TITLE, placeholder=" and more"
        )
        if fails:
            return f"Exits with a failure, given {given or 'nothing'}"
        return (
            f"{'Copes with' if is_odd else 'Is right for'} {given}"
            if given
            else "Gives the right output"
        )


def unused_title(title: str, titles: Iterable[str]) -> str:
    """The title, with a number added if it is taken."""
    taken = {it.casefold() for it in titles}
    numbered = (f"{title} ({number})" for number in count(2))
    return next(it for it in chain([title], numbered) if it.casefold() not in taken)


def seeded_draws(seed: int | str) -> tuple[float, ...]:
    """Random draws that are short to write.

    Their last digits keep them off the line between two outcomes, where spellings may differ.
    """
    chance = random.Random(seed)
    thousandths = (
        10 * chance.randrange(100) + chance.choice((1, 3, 7, 9)) for _ in range(MOST_DRAWS)
    )
    return tuple(each / 1000 for each in thousandths)


def table_of(heading: Mapping[str, Any], given: Input) -> Table:
    """The table for an input. `heading` has the keys that are not the input's."""
    return msgspec.convert(_values(heading, given), ExampleTable if given.code else RunTable)


def table_text(heading: Mapping[str, Any], given: Input) -> str:
    """The same table, as TOML."""
    lines = [f"{key} = {value_text(value)}\n" for key, value in _values(heading, given).items()]
    return "".join(["[[example]]\n" if given.code else "[[run]]\n", *lines])


def key_text(name: str) -> str:
    return tomlkit.key(name).as_string()


def value_text(value: Any) -> str:
    """A value as TOML."""
    if isinstance(value, tuple | list):
        return _array_text([value_text(each) for each in value])
    if not isinstance(value, str):
        return json.dumps(value).removesuffix(".0")
    if value.endswith("\n") and "'''" not in value and printable(value) == value:
        return f"'''\n{value}'''"
    # JSON's strings are TOML's, but for Delete. tomlkit's may have escapes that tomllib refuses.
    whole = value.encode(errors="replace").decode()
    return json.dumps(whole, ensure_ascii=False).replace("\x7f", "\\u007f")


def _values(heading: Mapping[str, Any], given: Input) -> dict[str, Any]:
    values = {**heading, **asdict(given), "code": "".join(f"{it}\n" for it in given.code)}
    return {key: it for key, it in values.items() if it or it is False}


def _array_text(items: list[str]) -> str:
    if len(whole := f"[{', '.join(items)}]") < _WIDTH - len("draws = "):
        return whole
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _WIDTH - 6:
            lines.append("")
        lines[-1] += f" {item},"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"
