"""Reads overrides.toml, and writes an entry into it without disturbing what a tutor wrote there."""

from pathlib import Path

import msgspec

from harness.decisions.overrides import Entry
from harness.files import write_whole
from harness.text_files import read_as, read_text

_HEADING = "Marks set by a tutor. Edit or delete an entry, then grade again to update the reports."


class _File(msgspec.Struct, forbid_unknown_fields=True):
    override: list[Entry] = []


def read(file: Path) -> list[Entry]:
    return read_as(_File, file).override


def add(file: Path, entry: Entry) -> None:
    """Writes an entry into the file.

    An earlier one for the same mark is changed where it stands, so its comments stay.
    """
    import tomlkit
    from tomlkit.items import Array

    same = [
        position
        for position, old in enumerate(read(file))
        if (old.id, old.item) == (entry.id, entry.item)
        and old.assignment in (None, entry.assignment)
    ]
    text = (read_text(file) if file.exists() else f"# {_HEADING}").rstrip("\n") + "\n"
    document, values = tomlkit.parse(text), msgspec.to_builtins(entry)
    entries = document.get("override")
    if entries and same:  # of several, the last is the one that counts
        entries[same[-1]].update(values)
        text = tomlkit.dumps(document)
    elif isinstance(entries, Array):  # written as override = [{...}]
        entries.append(values)
        text = tomlkit.dumps(document)
    else:
        text += f"\n[[override]]\n{tomlkit.dumps(values)}"
    write_whole(file, text.encode())
