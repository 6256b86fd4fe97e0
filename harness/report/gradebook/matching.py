"""Finds the gradebook rows that a submission belongs to. A doubt is reported, never guessed at."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from harness.report.gradebook import names
from harness.report.gradebook.layout import Layout
from harness.report.gradebook.worksheet import participant_word
from harness.student import Student

_SHORTEST_EMBEDDED_ID = 4  # so that the "a2" in "kim_a2" is nobody's username
_FEWEST_TO_SHOW_AN_ORDER = 3
_OTHER_NAME = "the id is this row's, but the name is not"
_LIKE_NAME = "the name is like this row's, but not the same"

Rows = frozenset[int]  # places in the layout's list of rows


@dataclass(frozen=True)
class Match:
    """The rows that one person or team may be."""

    rows: Rows = frozenset()
    doubt: str = ""  # why none of the rows may be marked
    by_name: bool = False
    group: str = ""  # the group that handed it in


class _Index:
    """The rows under each of their keys."""

    def __init__(self, keys_of_each_row: Iterable[Iterable[str]]) -> None:
        self._rows: defaultdict[str, set[int]] = defaultdict(set)
        for row, keys in enumerate(keys_of_each_row):
            for key in filter(None, keys):
                self._rows[key].add(row)

    def __call__(self, *keys: str) -> Rows:
        return frozenset(row for key in keys for row in self._rows.get(key, ()))


class Matcher:
    """Matches submissions to rows. It needs the whole download, to tell teams and name order."""

    def __init__(self, layout: Layout, submissions: Mapping[str, Student | None]) -> None:
        self._layout = layout
        self._listed = listed = [row.student for row in layout.rows]
        self._lms_ids = _Index([_key(it.lms_id)] for it in listed)
        self._logins = _Index([it.login.casefold()] for it in listed)
        self._emails = _Index(_emails(it) for it in listed)
        self._identifiers = _Index(map(_key, it.identifiers) for it in listed)
        self._mailboxes = _Index(map(_mailbox, _emails(it)) for it in listed)
        self._alike = _Index(names.likenesses(it.name) for it in listed)
        self._has_numbers = any(it.number for it in listed)
        self._has_accounts = any(it.login or it.email for it in listed)
        self._has_names = any(it.name for it in listed)
        sent = [person for it in submissions.values() if it for person in it.people]
        self._owners = Counter(_key(number) for number, _ in {(it.number, it.email) for it in sent})
        self._family_name_first = self._puts_family_name_first(sent)
        self.teams = self._teams([it for it in sent if it.lms == "Moodle"])  # of each row, if any
        self._team_folders = _Index(map(names.in_moodle, self.teams))

    def match(self, submission: str, student: Student | None) -> list[Match]:
        """One match for each person or team that the download names."""
        if student is None:
            return [self._folder(submission)]
        return [self._student(each) for each in (student, *student.partners)]

    def team_of(self, row: int) -> Match:
        """A match to the row, and on a worksheet of teams to its team-mates."""
        if not (self.teams and (team := self.teams[row])):
            return Match(frozenset([row]))
        return Match(frozenset(at for at, it in enumerate(self.teams) if it == team), group=team)

    def _student(self, student: Student) -> Match:
        """Matches someone whom an LMS names.

        By the surest thing that the download and the export both give: an id, or else a name.
        """
        if student.lms == self._layout.lms == "Moodle":
            return self._team(student) if self.teams else self._participant(student)
        if student.lms == self._layout.lms == "Canvas" and student.lms_id:
            return self._quiz_taker(student) if student.from_quiz else self._canvas_user(student)
        if student.identifiers:
            found = self._by_identifier(student)
            # Someone whose id is not on the roster is not their namesake who is.
            has_account = student.email or not student.number
            comparable = (student.number and self._has_numbers) or (
                has_account and self._has_accounts
            )
            if found.rows or comparable:
                return found
        if student.name and not self._has_names:
            return Match(doubt="the download gives only a name, so export the names as well")
        return self._by_name(student)

    def _canvas_user(self, student: Student) -> Match:
        """Matches by Canvas's id. Group work has the group's name and one member's id."""
        rows = self._lms_ids(_key(student.lms_id))
        if len(rows) == 1 and not _is_canvas_name(student.name, self._listed[min(rows)]):
            return Match(rows, group=student.name)
        return _one_of(rows)

    def _quiz_taker(self, student: Student) -> Match:
        """Matches a name and an id that Canvas has run together.

        A name can end in digits too, so each place to part it from the id is tried.
        """
        digits = student.lms_id
        fits = frozenset(
            row
            for cut in range(len(digits))
            for row in self._lms_ids(digits[cut:])
            if _is_canvas_name(student.name + digits[:cut], self._listed[row])
        )
        return _one_of(fits) if fits else _doubted(self._lms_ids(digits), _OTHER_NAME)

    def _teams(self, sent: list[Student]) -> list[str]:
        """Each row's team, if the download's numbers are those of teams and not of people."""
        layout = self._layout
        columns = [[row.cells[at].strip() for row in layout.rows] for at in layout.team_columns]

        def folders_named(column: list[str]) -> int:
            folders = {form for team in set(column) for form in names.in_moodle(team)}
            return sum(_moodle_folder(it) in folders for it in sent)

        teams = max(columns, key=folders_named, default=[])
        if not any(teams):
            return []
        if folders_named(teams):
            return teams
        # No folder is a team's. That column may be something else, or the worksheet filtered.
        people = sum(bool(it.rows and not it.doubt) for it in map(self._participant, sent))
        return [] if layout.translated or people > 1 else teams

    def _team(self, student: Student) -> Match:
        """Matches a Moodle team's folder to the rows of its members."""
        folder = _moodle_folder(student)
        rows = self._team_folders(folder)
        if not rows:
            # Older releases have a folder for each member, with the member's own number.
            for row in self._lms_ids(_key(student.lms_id)):
                if folder in names.in_moodle(f"{self.teams[row]}-{self._listed[row].name}"):
                    return Match(frozenset([row]))
            return Match(doubt="no team on the worksheet has this name")
        # A team's members share one status, so two statuses are two teams of one name.
        teams = {(self.teams[row], self._layout.rows[row].status) for row in rows}
        if len(teams) > 1:
            return Match(rows, "more than one team fits this name")
        [(team, status)] = teams
        if status.casefold() == "no submission":
            return Match(rows, "the worksheet says that this team handed nothing in")
        return Match(rows, group=team)

    def _participant(self, student: Student) -> Match:
        """Matches by Moodle's participant number.

        A team's number can equal a stranger's, so the names must agree as well.
        """
        rows, folder = self._lms_ids(_key(student.lms_id)), _moodle_folder(student)
        for row in (self._layout.rows[at] for at in rows):
            nameless = {"", "Participant", *names.in_moodle(participant_word(row, self._layout))}
            listed = row.student.name
            if folder in nameless or (listed and not names.is_legible(listed)):
                continue
            if not listed:
                return Match(rows, "the worksheet has no name to show that the number is no team's")
            # Some sites add a username to the folder's name, and some put the family name first.
            own = set(names.words(folder))
            if not any(set(names.words(it)) <= own for it in names.in_moodle(listed)):
                return Match(rows, _OTHER_NAME)
        return _one_of(rows)

    def _by_identifier(self, student: Student) -> Match:
        """Matches by a number, a login or an email address.

        A login or an email address is enough. Any other id needs a name that agrees.
        """
        certain = self._emails(student.email.casefold()) or self._logins(student.login.casefold())
        # Students type their own number into Gradescope, and some type a placeholder.
        shared = student.number and self._owners[_key(student.number)] > 1
        keys = [_key(it) for it in student.identifiers if not (shared and it == student.number)]
        rows = self._identifiers(*keys)
        if student.login and self._layout.lms == student.lms:
            # It is nobody's student number, though a spreadsheet may have dropped its zeros.
            rows &= self._logins(_key(student.login), f"{_key(student.login)}.0")
        if certain and (student.login or rows <= certain or self._all(certain, student, _agree)):
            return _one_of(certain)
        by_mailbox = not rows
        if by_mailbox:
            rows = self._mailboxes(*keys) or self._identifiers(*map(_mailbox, _emails(student)))
        if student.email and any(self._listed[row].email for row in rows - certain):
            return Match(rows, "an id fits this row, but the email address does not")
        # The start of an address proves little, so there the name has to be known as well.
        if not self._all(rows, student, _same_words if by_mailbox and student.email else _agree):
            return Match(rows, _OTHER_NAME)
        return _one_of(rows)

    def _all(self, rows: Rows, student: Student, test: Callable[[str, str], bool]) -> bool:
        """Whether the student's name and each row's pass this test."""
        return all(test(student.name, self._listed[row].name) for row in rows)

    def _by_name(self, student: Student) -> Match:
        """Matches by name alone.

        Certain only if one row has the very name, and no other has one like it.
        """
        rows = self._alike("".join(names.words(student.name)))
        if len(rows) == 1 and not self._is_named(student, self._listed[min(rows)].name):
            return Match(rows, _LIKE_NAME, by_name=True)
        return _one_of(rows, by_name=True)

    def _is_named(self, student: Student, listed: str) -> bool:
        """Whether the LMS would have made the student's name in the download from `listed`."""
        if student.lms == "Canvas":
            return student.name.replace("_", "") in names.in_canvas(listed)
        forms = names.in_moodle(listed) if student.lms == "Moodle" else {listed}
        own, theirs = names.in_a_file_name(student.name), set(map(names.in_a_file_name, forms))
        if self._family_name_first:
            return any(sorted(own.split()) == sorted(it.split()) for it in theirs)
        return own in theirs

    def _puts_family_name_first(self, sent: list[Student]) -> bool:
        as_listed = {names.in_a_file_name(it.name) for it in self._listed}
        in_any_order = {frozenset(name.split()) for name in as_listed}
        own = {names.in_a_file_name(it.name) for it in sent}
        turned = sum(frozenset(name.split()) in in_any_order for name in own - as_listed)
        return turned >= _FEWEST_TO_SHOW_AN_ORDER and turned > len(own & as_listed)

    def _folder(self, name: str) -> Match:
        """Matches a plain folder by its name.

        A person named it, so an id or a name may be in any form, and among other words.
        """
        rows = self._identified(name)
        if self._layout.lms == "Canvas":
            rows |= self._lms_ids(_key(name))
        if rows:
            return _one_of(rows)
        parts = re.split(r"[\s_,()-]+", name)
        ids = [it for it in parts if len(it) >= _SHORTEST_EMBEDDED_ID and self._identified(it)]
        rows = frozenset().union(*map(self._identified, ids))
        words = names.words(name)
        if named := self._alike("".join(words)):
            listed = names.words(self._listed[min(named)].name)
            if len(named) == 1 and len(words) == len(listed) and sorted(words) != sorted(listed):
                return Match(rows | named, _LIKE_NAME)
            return _one_of(rows | named, by_name=True)
        # A folder called "Jane Sample" need not be the Jane Example whose username is jane.
        own_words = {word for row in rows for word in names.words(self._listed[row].name)}
        if all(_key(part) in own_words for part in ids):
            return _doubted(rows, "only part of the name fits")
        beside = self._alike("".join(names.words(" ".join(it for it in parts if it not in ids))))
        if beside and not beside & rows:
            return Match(rows | beside, "the id is one row's, and the name another's")
        return _one_of(rows)

    def _identified(self, identifier: str) -> Rows:
        key = _key(identifier)
        return self._identifiers(key) or self._mailboxes(key) or self._identifiers(_mailbox(key))


def _one_of(rows: Rows, by_name: bool = False) -> Match:
    """A match to these rows, which is in doubt if there are several."""
    shared = "name" if by_name else "id"
    doubt = f"{len(rows)} rows fit this {shared}" if len(rows) > 1 else ""
    return Match(rows, doubt, by_name)


def _doubted(rows: Rows, doubt: str) -> Match:
    return Match(rows, doubt) if rows else Match()


def _moodle_folder(student: Student) -> str:
    """The name in the download, which is kept even where it was taken for "Participant"."""
    return names.as_downloaded(student.name or student.return_as.partition("_")[0])


def _is_canvas_name(sent: str, listed: Student) -> bool:
    """Whether Canvas may have made it from this row. Some releases drop letters beyond ASCII."""

    def letters(name: str) -> list[str]:
        return sorted(re.sub(r"[^a-z0-9]", "", names.as_downloaded(name).lower()))

    if not names.is_legible(listed.name):
        return True
    return any(letters(sent) == letters(it) for it in (listed.name, *listed.identifiers))


def _agree(first: str, second: str) -> bool:
    """Whether two names could be one person's: one lacks or adds words, or is not known."""
    legible = names.is_legible(first) and names.is_legible(second)
    return not legible or _same_words(first, second)


def _same_words(first: str, second: str) -> bool:
    shorter, longer = sorted((set(names.words(it)) for it in (first, second)), key=len)
    return bool(shorter) and shorter <= longer


def _emails(student: Student) -> list[str]:
    return [it.casefold() for it in student.identifiers if "@" in it]


def _mailbox(address: str) -> str:
    return _key(address.partition("@")[0])


def _key(identifier: str) -> str:
    """An id without what a spreadsheet adds to it or takes from it."""
    key = unicodedata.normalize("NFKC", identifier).strip().casefold().lstrip("#'=").strip('"')
    digits = re.fullmatch(r"0*(\d+)(?:[.,]0)?", re.sub(r"(?<=\d)[ ,.'](?=\d{3}\b)", "", key))
    return digits[1] if digits else key
