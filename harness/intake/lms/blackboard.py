"""Blackboard: Title_jdoe_attempt_2025-03-01-23-58-07_game.py, and a receipt for each attempt."""

import re
from dataclasses import dataclass
from itertools import takewhile

from harness.intake.listing import Entry
from harness.intake.lms.uploads import Recognised, Upload, restored
from harness.intake.submission import peek
from harness.student import Student
from harness.text import decode

_NAME = re.compile(
    r"(?P<prefix>[^/]+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))"
)
# The receipt's labels are translated, so only its shape is relied on.
_WHO = re.compile(r"\s*[^:\n]+: *(?P<name>.*) \((?P<username>[^()\n]+)\)")
_FILE = re.compile(r"^\t[^:\n]+: (.+)\n\t[^:\n]+: (.+)$", re.M)
_NO_FILE = "The attempt has no file. Text may have been entered in Blackboard instead: see there."


@dataclass(frozen=True)
class _Person:
    name: str
    username: str


def read(entries: list[Entry]) -> Recognised:
    """The uploads that are named in Blackboard's way, and the other entries.

    Receipts are read first, for they give the usernames and the files' own names.
    """
    matches, leftovers = [], []
    people: dict[str, _Person] = {}
    originals: dict[tuple[str, str], str] = {}
    for entry in entries:
        found = _NAME.fullmatch(entry.name)
        if not found:
            leftovers.append(entry)
            continue
        matches.append((entry, found))
        if found["receipt"]:
            prefix = found["prefix"]
            receipt = decode(peek(entry))[0].replace("\r\n", "\n")
            who = _WHO.match(receipt)
            if who and prefix.endswith(f"_{who['username']}"):
                people[prefix] = _Person(who["name"], who["username"])
            originals |= {(prefix, stored): own for own, stored in _FILE.findall(receipt)}
    title = _title({found["prefix"] for _, found in matches}, people)
    with_files = {found.group("prefix", "when") for _, found in matches if found["file"]}
    uploads = []
    for entry, found in matches:
        prefix = found["prefix"]
        handed_in = "{}-{}-{}T{}:{}:{}".format(*found["when"].split("-"))
        if person := people.get(prefix):
            username, usernames = person.username, [person.username]
        else:
            # Without its receipt, the username may start after any underscore.
            username = prefix.removeprefix(title) or prefix
            usernames = [prefix[it.end() :] for it in re.finditer("_", prefix)] or [prefix]
        student = Student(
            lms="Blackboard",
            name=person.name if person else "",
            identifiers=tuple(usernames),
            login=username if len(usernames) == 1 else "",
            handed_in=handed_in,
        )
        name = found["file"] and originals.get((prefix, entry.name), found["file"])
        review = "" if found.group("prefix", "when") in with_files else _NO_FILE
        file = restored(entry, name)
        uploads.append(Upload(username, student, file, handed_in, handed_in, review=review))
    return uploads, leftovers


def _title(prefixes: set[str], people: dict[str, _Person]) -> str:
    """What comes before each username. Both may hold underscores, so a receipt is best."""
    if people:
        prefix, person = next(iter(people.items()))
        return prefix.removesuffix(person.username)
    columns = zip(*(prefix.split("_")[:-1] for prefix in prefixes), strict=False)
    return "".join(
        f"{words[0]}_" for words in takewhile(lambda words: len(set(words)) == 1, columns)
    )
