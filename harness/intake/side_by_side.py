"""Loose files in one folder: which stand alone, and which are another's helper modules."""

import re
import sys
from collections.abc import Iterable, Mapping

from harness.intake.filenames import is_archive, is_data
from harness.intake.listing import Entry
from harness.intake.source import source_text
from harness.intake.submission import sources_in

# A pattern and not a parser, because a file with a syntax error still needs its helpers.
_IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+\.?(\w+)|import[ \t]+([\w., \t]+))", re.M)
_QUOTED_FILE = re.compile(r"""["']([\w -]{1,80}\.\w{2,4})["']""")


def mentions(entry: Entry) -> set[str]:
    """The files beside it that this one imports or names in quotes, in lower case."""
    return set() if is_archive(entry.name) else mentioned_in(sources_in([entry]))


def mentioned_in(sources: Mapping[str, bytes]) -> set[str]:
    text = "\n".join(source_text(name, data)[0] for name, data in sources.items())
    modules = {
        module
        for source, names in _IMPORT.findall(text)
        for module in re.findall(r"(?:^|,)\s*(\w+)", source or names)
    }
    data = (name for name in _QUOTED_FILE.findall(text) if is_data(name) or name.endswith(".txt"))
    imported = (f"{module}.py" for module in modules - sys.stdlib_module_names)
    return {name.lower() for name in (*imported, *data)}


class Neighbours:
    """The files of one folder, and what each of them needs from the others."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_name = {entry.name.lower(): entry for entry in entries}
        self._needs: dict[str, list[Entry]] = {}

    def with_helpers(self, entry: Entry) -> list[Entry]:
        """The entry first, then all that it needs, directly or not."""
        group = [entry]
        for member in group:
            if member.name not in self._needs:
                names = sorted(name for name in mentions(member) if name in self._by_name)
                self._needs[member.name] = [self._by_name[name] for name in names]
            group.extend(helper for helper in self._needs[member.name] if helper not in group)
        return group

    def groups(self, candidates: Iterable[Entry]) -> list[list[Entry]]:
        """A group for each candidate that is not another's helper."""
        groups = []
        covered: set[str] = set()
        # An importer's group is never smaller than its helper's, so importers come first.
        for group in sorted(map(self.with_helpers, candidates), key=len, reverse=True):
            if group[0].name not in covered:
                groups.append(group)
                covered.update(entry.name for entry in group)
        return groups


def imported_folders(entries: Iterable[Entry], folders: Iterable[str]) -> list[str]:
    """The folders that the entries import as packages."""
    folders = list(folders)
    wanted = {name for entry in entries for name in mentions(entry)} if folders else set()
    return [name for name in folders if f"{name.lower()}.py" in wanted]
