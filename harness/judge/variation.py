"""The tables in which a rubric says how far a teacher may vary it, and what follows if they do."""

from collections.abc import Mapping
from typing import Any

import msgspec


class Range(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The values that a numeric setting may have."""

    least: int | float
    most: int | float
    or_none: bool = False  # "none" is allowed too, and checks read it as 0


class Conditional(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """`when` and `unless` name a setting or a message. One that is false, 0 or empty is not set."""

    when: str = ""
    unless: str = ""
    below: dict[str, float] = {}  # numeric settings, and the figure that each has to be under

    def holds(self, values: Mapping[str, Any]) -> bool:
        is_set = bool(not self.when or values[self.when]) and not values.get(self.unless)
        return is_set and all(values[name] < limit for name, limit in self.below.items())


class Edit(Conditional):
    """A change to the reference's source, so that it has no code for rules that do not apply."""

    old: str
    new: str


class Message(Conditional):
    """More about an entry of [wording]. Where its condition does not hold, it is removed."""

    required: bool = False  # a teacher may not remove it
    optional_blanks: list[str] = []
