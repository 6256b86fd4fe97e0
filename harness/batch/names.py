"""Finds a submission by whatever a tutor may call its author."""

from collections import defaultdict
from collections.abc import Mapping

from harness import phrases
from harness.errors import UsageError, did_you_mean
from harness.report.gradebook.names import words
from harness.student import Student

_MOST_SUGGESTED = 3


class Names:
    """An index of submissions by id, and by their authors' names, numbers, logins and emails."""

    def __init__(self, students: Mapping[str, Student | None]) -> None:
        """`students` is by submission."""
        self._students = students
        self._called: dict[str, list[str]] = defaultdict(list)
        for submission, student in students.items():
            names = {submission}
            for it in (student, *student.people) if student else ():
                names |= {it.name, it.number, it.login, it.email, *it.identifiers}
            for name in {name.casefold() for name in names if name}:
                self._called[name].append(submission)

    def called(self, name: str) -> list[str]:
        """Every submission with this id, or whose author has this name, number, login or email."""
        return list(self._called.get(name.strip().casefold(), ()))

    def the_one(self, name: str) -> str:
        """The one submission that a name fits, or else a UsageError. Its own id comes first."""
        found = [name] if name in self._students else self.called(name)
        if len(found) == 1:
            return found[0]
        if found:
            whose = phrases.listed(self._shown(each) for each in found)
            raise UsageError(f'"{name}" fits {whose}. Give the id of the one that is meant.')
        typed = set(words(name))
        parts = {
            it
            for called, ids in self._called.items()
            if name.casefold() in called or (typed and typed <= set(words(called)))
            for it in ids
        }
        advice = did_you_mean(name, {*self._called, *self._students})
        if 0 < len(parts) <= _MOST_SUGGESTED:
            advice = f" Did you mean {' or '.join(map(self._shown, sorted(parts)))}?"
        raise UsageError(f'There is no submission "{name}".{advice}')

    def _shown(self, submission: str) -> str:
        student = self._students[submission]
        return phrases.who(submission, student.shown_name if student else "")
