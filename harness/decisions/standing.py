"""Which decisions are in force, given those that undo others, and whom each concerns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from harness.decisions.actions import Comment, Decision, Identify, Overridden, Reprice, Share, Undo
from harness.results import UNKNOWN

_Kind = TypeVar("_Kind")


class Standing:
    """The log, indexed by what has been undone and by submission."""

    def __init__(self, log: Sequence[Decision] = ()) -> None:
        self.log = log  # whole, so that decision n is at n - 1
        self.undone: dict[int, Decision] = {}  # by number, the decision that undid it
        self.override_notes: dict[str | None, list[tuple[Decision, Overridden]]] = {}
        for decision, note in of_kind(log, Overridden):
            self.override_notes.setdefault(decision.submission, []).append((decision, note))
        for decision in reversed(log):
            if isinstance(decision.action, Undo) and decision.number not in self.undone:
                self.undone[decision.action.number] = decision
        self.in_force = [each for each in log if each.number not in self.undone]
        self._by_submission: defaultdict[str | None, list[Decision]] = defaultdict(list)
        for decision in self.in_force:
            self._by_submission[decision.submission].append(decision)
        self._for_all = [
            it for it in self._by_submission[None] if not isinstance(it.action, Share | Undo)
        ]

    def about(self, submission: str, assignment: str) -> list[Decision]:
        """The decisions in force for one result.

        Those for all, and then the submission's own: of two on one subject, the later counts.
        """
        for_all = [
            decision
            for decision in self._for_all
            if not (isinstance(decision.action, Reprice) and submission in decision.action.excepted)
        ]
        return [
            decision
            for decision in (*for_all, *self._by_submission.get(submission, ()))
            if concerns(decision.assignment, assignment)
        ]

    def identities(self) -> dict[str, str]:
        """By submission, the gradebook row that a tutor has said is its author's."""
        return {str(it.submission): action.row for it, action in of_kind(self.in_force, Identify)}

    def shares(self) -> dict[str, str]:
        """By submission, who is to mark it."""
        shared = of_kind(self._by_submission.get(None, ()), Share)
        return {submission: name for _, it in shared for submission, name in it.tutors.items()}

    def reusable_comments(self) -> list[tuple[Decision, Comment]]:
        """The first use of each reusable comment that has any use in force."""
        used = {it.reuses or made.number for made, it in of_kind(self.in_force, Comment)}
        firsts = of_kind((self.log[number - 1] for number in sorted(used)), Comment)
        return [(decision, comment) for decision, comment in firsts if comment.reusable]


def concerns(named: str | None, assignment: str) -> bool:
    """Whether a decision that named one assignment is about a result for another.

    Work that was not recognised at first is still the same work.
    """
    return named in (None, UNKNOWN, assignment) or assignment == UNKNOWN


def of_kind(decisions: Iterable[Decision], kind: type[_Kind]) -> Iterator[tuple[Decision, _Kind]]:
    """Each decision whose action is of this kind, with that action."""
    return ((each, each.action) for each in decisions if isinstance(each.action, kind))


def latest(decisions: Iterable[Decision], kind: type[_Kind]) -> tuple[Decision, _Kind] | None:
    found = list(of_kind(decisions, kind))
    return found[-1] if found else None
