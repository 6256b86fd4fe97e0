"""One mistake costs once: a failed check is tried again with working stand-ins."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice
from typing import Any

from harness.judge.checks import Check, Failure, Undecided
from harness.judge.endings import BadEnding
from harness.judge.program import Program, trail_of
from harness.judge.subject import OutOfTime, Subject, TooCostly, reference_of
from harness.runner.observation import Run

_MOST_SUBSETS = 14  # all of them, for up to four faulty functions
_SEARCHES_FOR_A_CAUSE = 3
_MOST_SHRINKS = 25


@dataclass(frozen=True)
class Attempt:
    case: Any
    stand_ins: frozenset[str]
    trail: list[Run | str]
    trouble: Failure | Undecided | None

    @property
    def failure(self) -> Failure | None:
        return self.trouble if isinstance(self.trouble, Failure) else None

    @cached_property
    def runs(self) -> list[Run]:
        return [step for step in self.trail if isinstance(step, Run)]

    @cached_property
    def consulted(self) -> set[str]:
        return {step for step in self.trail if isinstance(step, str)}

    @cached_property
    def entered(self) -> set[str]:
        return {call.name for run in self.runs for call in run.calls}

    def played_by(self, *, stand_in: bool) -> set[str]:
        return {call.name for run in self.runs for call in run.calls if call.stood_in == stand_in}


def attempt(
    subject: Subject,
    action: Callable[[Program, Any], object],
    case: Any,
    stand_ins: frozenset[str] = frozenset(),
    usable: frozenset[str] = frozenset(),
) -> Attempt:
    program = Program(subject, stand_ins, usable)
    trouble: Failure | Undecided | None = None
    try:
        action(program, case)
    except (Failure, Undecided) as raised:
        trouble = raised.with_traceback(None)
    except TooCostly as costly:
        trouble = BadEnding(costly.args[0])
        trouble.final = True
    except OutOfTime:
        subjects = [subject, reference_of(subject.spec, subject.conditions)]
        for each in subjects:
            each.alone = True
        try:
            return attempt(subject, action, case, stand_ins, usable)
        finally:
            for each in subjects:
                each.alone = False
    return Attempt(case, stand_ins, trail_of(program), trouble)


class Carrier:
    def __init__(self, subject: Subject, checks: list[Check]) -> None:
        self._subject = subject
        self._charged_to = {(check.of, check.item) for check in checks}
        self._have_worked: list[frozenset[str]] = []
        self._searches: Counter[tuple[str, str | None]] = Counter()

    def usable(self, item: str) -> frozenset[str]:
        """A stand-in never earns marks for the item that its function is charged to."""
        faulty = self._subject.faulty
        return frozenset(name for name in faulty if (name, item) not in self._charged_to)

    def judge(self, check: Check, case: Any) -> Attempt:
        """The attempt that decides the case."""
        subject, usable = self._subject, self.usable(check.item)
        first = attempt(subject, check, case, usable & subject.hanging, usable)
        if not first.trouble or (first.failure and first.failure.final):
            return first
        tried = {first.stand_ins: first}
        for stand_ins in self._sets_to_try(check, usable, tried):
            if stand_ins not in tried:
                tried[stand_ins] = again = attempt(subject, check, case, stand_ins, usable)
                if not again.trouble:
                    if stand_ins not in self._have_worked:
                        self._have_worked.append(stand_ins)
                    return again
        return self._fairest(first, tried.get(usable, first), usable)

    def shrink(self, check: Check, failed: Attempt) -> Attempt:
        """The smallest case that fails in the same way."""
        assert failed.failure
        budget, cause = _MOST_SHRINKS, failed.failure.cause
        waiting = iter(check.shrink(failed.case) if check.shrink else ())
        while budget and not self._subject.hangs and (case := next(waiting, None)) is not None:
            budget -= 1
            smaller = self.judge(check, case)
            if check.shrink and smaller.failure and smaller.failure.cause == cause:
                failed, waiting = smaller, iter(check.shrink(case))
        return failed

    def relied_on(self, decided: Attempt) -> set[str]:
        """The stand-ins that took part. One for a variable is the check's own doing."""
        if not decided.stand_ins:
            return set()
        variables = decided.consulted.difference(self._subject.spec.functions)
        return decided.played_by(stand_in=True) | (variables & decided.stand_ins)

    def _sets_to_try(
        self, check: Check, usable: frozenset[str], tried: dict[frozenset[str], Attempt]
    ) -> Iterator[frozenset[str]]:
        def involved() -> list[str]:
            subject, attempts = self._subject, tried.values()
            met = {name for each in attempts for name in each.entered | each.consulted}
            # Neither a missing function nor a batch of calls leaves a trace.
            blind = any(run.values for each in attempts for run in each.runs)
            functions = usable.intersection(subject.spec.functions)
            return sorted(
                usable & met | {it for it in functions if blind or not subject.defines(it)}
            )

        if not any(each.runs for each in tried.values()) or not involved():
            return
        yield usable
        # Callers are adapted to some quirks and tripped by others, so fewer may do better.
        yield from (each for each in reversed(self._have_worked) if each < usable)
        failure = tried[usable].failure
        key = (check.item, failure.cause if failure else None)
        self._searches[key] += 1
        if self._searches[key] <= _SEARCHES_FOR_A_CAUSE:
            pool = involved()
            sizes = range(len(pool) - 1, 0, -1)
            subsets = (frozenset(each) for size in sizes for each in combinations(pool, size))
            yield from islice(subsets, _MOST_SUBSETS)

    def _fairest(self, first: Attempt, helped: Attempt, usable: frozenset[str]) -> Attempt:
        """With stand-ins, the item's own fault shows alone, unless they are what broke it."""
        blamed = usable.intersection(helped.failure.within if helped.failure else ())
        if blamed := blamed & helped.played_by(stand_in=False):  # no stand-in fitted its callers
            return replace(helped, trouble=Undecided(f"The fault in {min(blamed)} got in the way."))
        suspects = usable.intersection(first.failure.within if first.failure else ())
        # Callers may read a variable that only the student's own function sets.
        setters = frozenset(filter(self._subject.own_globals, helped.played_by(stand_in=True)))
        if blamed := suspects & setters:
            return replace(helped, trouble=Undecided(f"The fault in {min(blamed)} got in the way."))
        if setters and len({it.failure.cause for it in (first, helped) if it.failure}) > 1:
            doubt = f"A stand-in cannot set the globals of {min(setters)}. Check what calls it."
            self._subject.review[doubt] = None
        own_fault = first.failure and not suspects
        broke_it = _breaks(helped) and not _breaks(first)
        return first if own_fault and broke_it else helped


def _breaks(tried: Attempt) -> bool:
    return any(run.ending.kind == "crashed" for run in tried.runs)
