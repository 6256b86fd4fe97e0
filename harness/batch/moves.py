"""The marks that differ between two gradings of a class."""

from collections.abc import Iterator

from harness.batch.classroom import Classroom
from harness.batch.marked_work import MarkedWork
from harness.batch.records import Move
from harness.decisions.database import now


def moves(before: Classroom, after: Classroom) -> Iterator[Move]:
    """Each mark that differs. Work that is new to the class is not among them."""
    for submission in sorted({each.id for each in before.works.values()}):
        old, new = before.results_of(submission), after.results_of(submission)
        for earlier in old:
            same = (it for it in new if it.stored.assignment == earlier.stored.assignment)
            # Work that was not recognised at first is still the same work.
            later = new[0] if len(old) == len(new) == 1 else next(same, None)
            if move := _move(earlier, later):
                yield move


def _move(earlier: MarkedWork, later: MarkedWork | None) -> Move | None:
    automatic = earlier.automatic.score, later.automatic.score if later else None
    final = earlier.result.score, later.result.score if later else None
    is_automatic = automatic[0] != automatic[1]
    if not is_automatic and final[0] == final[1]:
        return None
    before, after = automatic if is_automatic else final
    return Move(
        id=earlier.id,
        name=(later or earlier).result.shown_name,
        assignment=(later or earlier).result.assignment,
        before=before,
        after=after,
        cause=(
            "no longer handed in"
            if not later or (earlier.is_handed_in and not later.is_handed_in)
            else "new work"
            if later.work != earlier.work
            else "regrade"
            if is_automatic
            else "rubric"
        ),
        time=now(),
        final_marks=final if final != (before, after) else None,
    )
