"""Which gradebook rows a submission belongs to. A doubt is reported and never settled by chance."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from harness.report.gradebook_layouts import Layout
from harness.results import Result
from harness.student import Student

_SHORTEST_EMBEDDED_ID = 4  # so that the "a2" in "kim_a2" is nobody's username


@dataclass(frozen=True)
class Match:
    rows: frozenset[int] = frozenset()  # places in the layout's list of people
    doubt: str = ""  # why none of the rows may be marked
    by_name: bool = False


class Matcher:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._lms_ids: defaultdict[str, set[int]] = defaultdict(set)
        self._identifiers: defaultdict[str, set[int]] = defaultdict(set)
        self._mailboxes: defaultdict[str, set[int]] = defaultdict(set)
        self._names: defaultdict[str, set[int]] = defaultdict(set)
        self._groups: defaultdict[str, set[int]] = defaultdict(set)
        for row, person in enumerate(layout.people):
            keys = [_key(identifier) for identifier in person.identifiers]
            for index, values in (
                (self._lms_ids, [_key(person.lms_id)]),
                (self._identifiers, keys),
                (self._mailboxes, [key.partition("@")[0] for key in keys if "@" in key]),
                (self._names, _name_orders(person.name)),
                (self._groups, ["".join(_words(person.group))]),
            ):
                for value in filter(None, values):
                    index[value].add(row)
        self._has_identifiers = bool(self._identifiers)

    def match(self, result: Result) -> list[Match]:
        """One match for each person who made the submission."""
        if result.student is None:
            return [self._folder(result.id)]
        return [self._student(each) for each in (result.student, *result.student.partners)]

    def _student(self, student: Student) -> Match:
        if student.lms == self._layout.lms == "Moodle":
            return self._participant(student)
        if student.lms == self._layout.lms and student.lms_id:
            return _one_of(self._lms_ids[_key(student.lms_id)])
        # Someone whose id is not on the roster is not their namesake who is.
        if student.identifiers and self._has_identifiers:
            return self._by_identifier(student)
        if student.name and not any(person.name for person in self._layout.people):
            return Match(doubt="the download gives only a name, so export the names as well")
        words = (word for word in _words(student.name) if not word.isdigit())
        return _one_of(self._names["".join(words)], by_name=True)

    def _by_identifier(self, student: Student) -> Match:
        if rows := set().union(*(self._identifiers[_key(it)] for it in student.identifiers)):
            return _one_of(rows)
        rows = set().union(*map(self._identified, student.identifiers))
        own = set(_words(student.name))
        for listed in (set(_words(self._layout.people[row].name)) for row in rows):
            if not (own <= listed or listed <= own):
                return Match(doubt="only the start of an email address fits a row, not the name")
        return _one_of(rows)

    def _participant(self, student: Student) -> Match:
        name = "".join(_words(student.name))
        if members := self._groups[name]:
            return Match(frozenset(members))
        rows = self._lms_ids[_key(student.lms_id)]
        # A team's number can equal a stranger's, so the names must agree as well.
        for row in rows:
            person = self._layout.people[row]
            listed = person.name
            if name and not listed and person.handed_in_nothing:
                return Match(frozenset(rows), "the number is this row's, but it has no submission")
            legible = listed and not {"?", "\ufffd"} & set(listed)
            if name and legible and not any(order in name for order in _name_orders(listed)):
                return Match(frozenset(rows), "the number is this row's but the name is not")
        return _one_of(rows)

    def _folder(self, name: str) -> Match:
        rows = self._identified(name)
        if self._layout.lms == "Canvas":
            rows |= self._lms_ids[_key(name)]
        if not rows:
            parts = re.split(r"[\s_,()-]+", name)
            long_parts = [part for part in parts if len(part) >= _SHORTEST_EMBEDDED_ID]
            rows = set().union(*map(self._identified, long_parts))
            named = self._names["".join(_words(name))]
            if named:
                return _one_of(rows | named, by_name=True)
            # A folder called "Jane Sample" need not be the Jane Example whose username is jane.
            own_words = {word for row in rows for word in _words(self._layout.people[row].name)}
            if rows and all(
                _key(part) in own_words for part in long_parts if self._identified(part)
            ):
                return Match(frozenset(rows), "only part of the name fits")
        return _one_of(rows)

    def _identified(self, identifier: str) -> set[int]:
        key = _key(identifier)
        mailbox = key.partition("@")[0]
        return set(self._identifiers[key] or self._mailboxes[key] or self._identifiers[mailbox])


def _one_of(rows: set[int], by_name: bool = False) -> Match:
    shared = "name" if by_name else "id"
    doubt = f"{len(rows)} rows fit this {shared}" if len(rows) > 1 else ""
    return Match(frozenset(rows), doubt, by_name)


def _key(identifier: str) -> str:
    """An id without what a spreadsheet adds to it or takes from it."""
    key = unicodedata.normalize("NFKC", identifier).strip().casefold().lstrip("#'=").strip('"')
    digits = re.fullmatch(r"0*(\d+)(?:[.,]0)?", re.sub(r"(?<=\d)[ ,.'](?=\d{3}\b)", "", key))
    return digits[1] if digits else key


def _words(name: str) -> list[str]:
    """A name's words, without the accents and punctuation that file names lose."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = (
        "".join(char for char in word if unicodedata.category(char)[0] in "LMN")
        for word in re.split(r"[\s,_]+", plain)
    )
    return list(filter(None, words))


def _name_orders(name: str) -> list[str]:
    """The name run together, starting from each word: the family name may come first or last."""
    words = _words(name)
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]
