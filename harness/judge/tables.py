"""The `[[run]]` and `[[example]]` tables of a rubric. `table_checks` makes checks of them."""

import re
from typing import Annotated, Literal

import msgspec

Aspect = Literal["output", "files", "status"]
Freedom = Literal["free", "match"]
ExtraLines = Literal["free", "match", "messages"]
Draw = Annotated[float, msgspec.Meta(ge=0, lt=1)]


class Table(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """One requirement. Where an option is None, the rubric's own applies."""

    title: str
    costs: float
    item: str | None = None
    advice: str = ""
    needs: tuple[str, ...] = ()  # the titles of earlier tables that it builds on
    keys: tuple[str | int, ...] = ()
    files: tuple[str, ...] = ()
    draws: tuple[Draw, ...] = ()
    compare: tuple[Aspect, ...] | None = None
    prompts: Freedom | None = None
    extra_lines: ExtraLines | None = None
    ignore_case: bool | None = None
    exact: bool | None = None
    only: tuple[str, ...] | None = None


class RunTable(Table, kw_only=True, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    args: tuple[str | int, ...] = ()


class ExampleTable(
    Table, kw_only=True, frozen=True, omit_defaults=True, forbid_unknown_fields=True
):
    code: str


def about_pattern(pattern: str) -> str | None:
    """What is wrong with one of the patterns under `only`, if anything is."""
    try:
        re.compile(pattern)
    except re.error as error:
        return f"{pattern!r} is not a regular expression: {error}."
    return None
