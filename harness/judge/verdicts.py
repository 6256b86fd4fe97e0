"""The verdict on a check, and how verdicts become an item's mark where marks go by weight."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from harness.judge.attempts import Attempt
from harness.judge.checks import Check
from harness.judge.comparing.following import through
from harness.judge.failure import Failure, Undecided
from harness.judge.rubric import Rubric
from harness.judge.subject import RunOptions
from harness.judge.trail import Trail
from harness.results import CheckResult, Explanation, Hint, ItemResult


@dataclass(eq=False)
class Verdict:
    """How one check went for one program. `decided` is the attempt that settled it."""

    check: Check
    decided: Attempt
    given_working: set[str] = field(default_factory=set)
    explanation: Explanation | None = None
    covered_by: str | None = None  # the unmet requirement that it builds on, so it was not run
    is_mend: bool = False
    unset: frozenset[str] = frozenset()  # of a mend: the names that it has left without a value
    repeats: str | None = None  # the earlier requirement whose failure is all that this one shows
    is_complete: bool = True  # whether that failure left the rest of this one to be seen
    is_partly_met: bool = False
    is_followed: bool = False  # it does the right thing with what an earlier fault gives it

    @property
    def price(self) -> float:
        return self.check.cost(self.decided.failure)

    @property
    def undecided(self) -> bool:
        return self.decided.trouble is not None and self.decided.failure is None

    @property
    def cause(self) -> object:
        """What failures with one explanation have in common."""
        failure = self.decided.failure
        return (failure.cause or self.check.function) if failure else "undecided"


def earlier_causes(check: Check, earlier: Iterable[Verdict]) -> dict[str, Verdict]:
    """Each symptom that has been charged for, and that could account for this check's failure."""
    causes: dict[str, Verdict] = {}
    for each in earlier:
        failure, other = each.decided.failure, each.check
        if failure and not other.is_off and (check.hidden or not other.hidden):
            symptoms = failure.mismatch.symptoms if failure.mismatch else ()
            for cause in filter(None, (failure.cause, *(it.failure.cause for it in symptoms))):
                causes.setdefault(cause, each)
            for part in filter(None, (other.of, *(it.source for it in symptoms))):
                causes.setdefault(through(part), each)
    return causes


def relate(verdict: Verdict, causes: Mapping[str, Verdict]) -> None:
    """Notes whether a failed comparison was partly right, or only repeats an earlier failure.

    This is done before shrinking, since a smaller example may show less.
    """
    failure = verdict.decided.failure
    if not (failure and (mismatch := failure.mismatch)):
        return
    verdict.is_partly_met = mismatch.is_partly_right
    if followed := next((causes[it] for it in mismatch.follows if it in causes), None):
        verdict.repeats, verdict.is_followed = followed.check.id, mismatch.is_partly_right
    elif failure.cause and not mismatch.new_failures(causes):
        # The last symptom is the one that ended the run, if any did.
        last = mismatch.symptoms[-1].failure.cause
        first = causes[failure.cause if mismatch.is_complete or not last else last].check
        is_shown = mismatch.is_partly_right or first.item == verdict.check.item
        verdict.repeats, verdict.is_complete = first.id, mismatch.is_complete and is_shown


def covered(check: Check, by: str) -> Verdict:
    """The verdict on a check that is not run, because it builds on one that is not met."""
    trouble = Undecided(f"It builds on {by}, which is not met.")
    return Verdict(check, Attempt(None, RunOptions(), Trail(), trouble), covered_by=by)


def mend_verdict(check: Check, shown: Explanation, failure: Failure | None = None) -> Verdict:
    """The failed verdict by which a mend is charged."""
    decided = Attempt(None, RunOptions(), Trail(), failure or Failure(shown.message))
    return Verdict(check, decided, explanation=shown, is_mend=True)


def counted(verdicts: list[Verdict]) -> list[Verdict]:
    """The verdicts that were decided, or all of them if those are under half by weight."""
    decided = [each for each in verdicts if not each.undecided]
    return decided if 2 * _weight(decided) >= _weight(verdicts) else verdicts


def leaders(verdicts: list[Verdict]) -> dict[Verdict, Verdict]:
    """For each that did not pass, the one whose explanation serves for it."""
    # What is hidden until marks are published must not be the only explanation of what is not.
    failed = sorted((it for it in verdicts if it.decided.trouble), key=lambda it: it.check.hidden)
    by_cause: dict[object, Verdict] = {}
    for verdict in failed:
        by_cause.setdefault(verdict.cause, verdict)
    if real := next((each for each in failed if not each.undecided), None):
        by_cause["undecided"] = real
    return {each: by_cause[each.cause] for each in verdicts if each.decided.trouble}


def left_out_note(item: str, verdicts: list[Verdict]) -> str | None:
    kept = counted(verdicts)
    if not (titles := [each.check.title for each in verdicts if each not in kept]):
        return None
    listed = "; ".join(titles) if len(titles) <= 3 else f"{len(titles)} checks"
    return f"Left out of the mark for {item}, as another fault got in the way: {listed}."


def item_result(
    rubric: Rubric, item: str, verdicts: list[Verdict], hints: list[Hint]
) -> ItemResult:
    """An item's result where marks go by weight."""
    most, verdicts = rubric.marks[item], counted(verdicts)
    failed = leaders(verdicts)
    share = 1 - _weight(list(failed)) / _weight(verdicts)
    # Rounded down, so that a failure never rounds away.
    score = max(0, min(math.floor(most * share * 100 + 1e-6) / 100, most - 0.01))
    return ItemResult(
        name=item,
        score=round(float(score), 2) if failed else most,
        max_score=most,
        checks=[_check_result(each, failed.get(each)) for each in verdicts],
        hints=hints,
        notes=rubric.unconfirmed_notes(item) if failed else [],
    )


def _check_result(verdict: Verdict, leader: Verdict | None) -> CheckResult:
    check = verdict.check
    return CheckResult(
        id=check.id,
        title=check.title,
        passed=leader is None,
        weight=check.weight,
        hidden=check.hidden,
        given_working=sorted(verdict.given_working),
        explanation=verdict.explanation,
        same_as=leader.check.id if leader and leader is not verdict else None,
    )


def _weight(verdicts: list[Verdict]) -> float:
    return sum(each.check.weight for each in verdicts)
