"""What the names of folders say: whether they are people's, or parts of one student's work."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from harness.intake.filenames import is_archive, stem
from harness.text import folded

_PART_OF_A_PROJECT = re.compile(
    r"(src|source|code|app|lib|util|helper|module|test|doc|documentation|report|image|img|picture"
    r"|screenshot|asset|resource|data|sound|output|build|dist|old|backup|draft|note|example"
    r"|sample|starter|venv|env|part|stage|step|task|week|lab|assignment|project|version|final"
    r"|archive|exercise|practical|practice|tutorial|homework|workshop|lecture)s?[\W_\d]*",
    re.I,
)
# At most two digits, since a1234567 is a student's number.
_COURSEWORK = re.compile(
    r"(?:[a-z]{2,4}[ _-]?\d{3,4}[ _-])?"  # the course's code
    r"(week|wk|w|lab|a|ass|asg|assign|assignment|assessment|hw|homework|prac|practical|tut|tute"
    r"|tutorial|workshop|lecture|lesson|ex|exercise|project|proj|pset|ps|pa|task|part|stage|day"
    r"|chapter|ch|module|unit|topic|version|v)[ _.#-]*(\d{1,2})(?![\da-z])",
    re.I,
)


def may_be_people(names: Collection[str]) -> list[str]:
    """The names that are neither a part of a project nor a piece of coursework."""
    pieces = coursework(names)
    return [it for it in names if it not in pieces and not _PART_OF_A_PROJECT.fullmatch(_bare(it))]


def coursework(names: Iterable[str]) -> set[str]:
    """The names that are pieces of coursework, such as week1 and A2-cards.

    But a2-kim beside a2-lee are two people's, so neither is given.
    """
    labels = {
        name: (found[1].lower(), int(found[2]))
        for name in names
        if (found := _COURSEWORK.match(_bare(name)))
    }
    uses = Counter(labels.values())
    is_mostly_distinct = 2 * len(uses) > len(labels)
    return {
        name
        for name, label in labels.items()
        if uses[label] == 1 or (is_mostly_distinct and len(uses) > 2)
    }


def named_for(assignment: str, names: Iterable[str]) -> set[str]:
    """The one name that has the assignment's in it, such as My_Card_Game for card-game.

    If several have, the rest of each name is a person's, and none is given.
    """
    found = {name for name in names if folded(assignment) in folded(name)}
    return found if len(found) == 1 else set()


def _bare(name: str) -> str:
    return stem(name) if is_archive(name) else name
