"""Decides one case of a check so that one mistake costs once.

A case is tried on the code as handed in. If that fails, it is tried with working stand-ins for the
parts already found faulty: all of them, and then fewer. It passes if any attempt does. Before it
fails, the attempts that it would be reported from are made again in fresh processes.

A function that sets globals may be needed as it is, so all the other stand-ins are always tried
without its own. A failure is the check's own if it is the same both ways.

A hang, or a game that will not end, is slow to show. So once stand-ins have got a case past one,
the check's later cases try those first, and go the usual way only if that does not pass.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, islice
from typing import Any

from harness.judge.attempts import Attempt, attempt
from harness.judge.checks import Check
from harness.judge.failure import Undecided
from harness.judge.subject import RunOptions, Subject, reference_of
from harness.runner.observation import Run

_MOST_SUBSETS = 14  # all of them, for up to four faulty functions
_MOST_SHRINKS = 25
_MANY_CALLS = 200
_NONE: frozenset[str] = frozenset()
_Tried = dict[frozenset[str], Attempt]  # by the stand-ins


class CaseJudge:
    def __init__(self, subject: Subject, checks: list[Check]) -> None:
        self._subject = subject
        self._charged_to = {(check.of, check.item) for check in checks}
        self._have_worked: list[frozenset[str]] = []
        self._past_a_hang: dict[str, frozenset[str]] = {}  # the stand-ins, by the check's id

    def usable(self, item: str) -> frozenset[str]:
        """A stand-in never earns marks for the item that its function is charged to."""
        spec = self._subject.spec
        if not (faulty := self._subject.noted.faulty):
            return _NONE
        faulty -= {spec.rubric.whole_program} - {*spec.functions}
        return frozenset(name for name in faulty if (name, item) not in self._charged_to)

    def judge(self, check: Check, case: Any, *, insist: bool = True) -> Attempt:
        """The attempt that decides the case.

        Without `insist`, a case that is undecided even with every stand-in is left at that.
        """
        usable, tried = self.usable(check.item), _Tried()
        start, fitting = usable & self._subject.allowance.slow_to_hang, self._fitting(usable)

        def passes(stand_ins: frozenset[str], options: RunOptions) -> bool:
            if stand_ins not in tried or not tried[stand_ins].trail.meets(options):
                if stand_ins:
                    options = replace(options, stand_ins=stand_ins, usable=usable)
                tried[stand_ins] = self._attempt(check, case, options)
            return not tried[stand_ins].trouble

        if (quick := self._past_a_hang.get(check.id)) and passes(quick, RunOptions()):
            return tried[quick]
        tried.clear()
        for options in self._stricter_options(check, case, tried):
            if passes(start, options):
                return tried[start]
            if (failure := tried[start].failure) and failure.final:
                continue
            for stand_ins in self._sets_to_try(usable, tried, every=not options.fresh):
                is_fewer = stand_ins not in (_NONE, usable, fitting)
                if check.prices and is_fewer and _is_settled(tried[usable], insist):
                    continue
                if passes(stand_ins, options):
                    if stand_ins not in self._have_worked:
                        self._have_worked.append(stand_ins)
                    if _ran_on(tried[start], tried[stand_ins]):
                        self._past_a_hang[check.id] = stand_ins
                    return tried[stand_ins]
            if not insist and not any(each.failure for each in tried.values()):
                break
        first, own = tried[start], tried.get(_NONE)
        if first.failure and first.failure.final:
            return first
        helped = tried.get(usable, first)
        if check.prices and self._setters(helped.stood_in):
            unhelped = tried.get(fitting, first)
            decided = _cheaper(check, self._fairest(check, unhelped, helped, usable), unhelped)
        else:
            decided = self._fairest(check, first, helped, usable)
        if decided.failure:
            decided = _cheaper(check, decided, first)
        return replace(decided, as_handed_in=own) if own and _fail_alike(own, decided) else decided

    def shrink(self, check: Check, failed: Attempt) -> Attempt:
        """The smallest case that fails in the same way."""
        assert failed.failure
        if any(run.ending.kind == "timed out" for run in failed.runs):  # each try would be slow
            return failed
        budget, way = _MOST_SHRINKS, (failed.failure.cause, failed.failure.degree)
        waiting = iter(check.shrink(failed.case) if check.shrink else ())
        while budget and (case := next(waiting, None)) is not None:
            budget -= 1
            smaller = self.judge(check, case)
            if check.shrink and (it := smaller.failure) and (it.cause, it.degree) == way:
                failed, waiting = smaller, iter(check.shrink(case))
        return failed

    def relied_on(self, decided: Attempt) -> set[str]:
        """The stand-ins that took part. One for a variable is the check's own doing."""
        if not decided.options.stand_ins:
            return set()
        variables = set(decided.trail.asked).difference(self._subject.spec.functions)
        return decided.stood_in | (variables & decided.options.stand_ins)

    def _stricter_options(self, check: Check, case: Any, tried: _Tried) -> Iterator[RunOptions]:
        yield RunOptions()
        yield RunOptions(fresh=True)
        # A loop that is endless on one input may just be long on one that is long for all.
        if any(run.presumed for each in tried.values() for run in each.runs):
            reference = reference_of(self._subject.spec, self._subject.conditions)
            if any(run.was_long for run in attempt(reference, check, case).runs):
                yield RunOptions(fresh=True, presumes=False)

    def _attempt(self, check: Check, case: Any, options: RunOptions) -> Attempt:
        """A caller may crash because the stand-in's result is not of the kind that it expects."""
        tried = self._attempt_past_raising(check, case, options)
        is_in_doubt = check.prices and tried.trouble and _crashes_or_skips(tried)
        if not (is_in_doubt and self._subject.known.other_shapes(tried.stood_in)):
            return tried
        reshaped = self._attempt_past_raising(check, case, replace(options, reshaped=True))
        return tried if _crashes_or_skips(reshaped) else reshaped

    def _attempt_past_raising(self, check: Check, case: Any, options: RunOptions) -> Attempt:
        """A stand-in may raise because it should, or because it was called in the student's way."""
        raising = attempt(self._subject, check, case, options)
        if not (raising.trouble and any(run.stand_in_raised for run in raising.runs)):
            return raising
        falling_back = attempt(self._subject, check, case, replace(options, falls_back=True))
        raisers = (run.ending.error.stand_in for run in raising.runs if run.ending.error)
        has_own = any(name and self._subject.defines(name) for name in raisers)
        return falling_back if has_own or not falling_back.trouble else raising

    def _sets_to_try(
        self, usable: frozenset[str], tried: _Tried, every: bool
    ) -> Iterator[frozenset[str]]:
        """Without `every`, only those that a failure is reported from."""
        if not any(usable & self._met(each) for each in tried.values()):
            return
        yield usable
        if fitting := self._fitting(usable):
            yield fitting
        if every:
            # Callers are adapted to some quirks and tripped by others, so fewer may do better.
            missing = frozenset(it for it in usable if self._is_missing(it))
            pool = sorted(
                {it for each in tried.values() for it in usable & self._met(each)} - missing
            )
            sizes = range(len(pool) - 1, -1, -1)
            subsets = (missing.union(each) for size in sizes for each in combinations(pool, size))
            earlier = [each for each in reversed(self._have_worked) if each < usable]
            for stand_ins in chain(earlier, islice(subsets, _MOST_SUBSETS)):
                if not any(self._would_repeat(each, stand_ins) for each in tried.values()):
                    yield stand_ins
        yield _NONE

    def _setters(self, functions: Iterable[str]) -> frozenset[str]:
        """Those that set globals, which their callers may read and a stand-in would not set."""
        return frozenset(filter(self._subject.known.own_globals, functions))

    def _fitting(self, usable: frozenset[str]) -> frozenset[str]:
        """The stand-ins that can do all that the student's own function does."""
        return usable - self._setters(usable)

    def _met(self, tried: Attempt) -> set[str]:
        """The parts that may have had a hand in an attempt."""
        spec, met = self._subject.spec, {*tried.own_calls, *tried.stood_in, *tried.trail.asked}
        if not tried.runs:
            return set()
        # A batch of calls leaves no trace, nor does a class, nor a function that is not there.
        if any(run.values or _was_cut_short(run) for run in tried.runs):
            met.update(spec.functions)
        met.update(self._subject.known.called_while_loading)
        return met.union(spec.classes, filter(self._is_missing, spec.functions))

    def _would_repeat(self, tried: Attempt, stand_ins: frozenset[str]) -> bool:
        """Whether these stand-ins differ from an attempt's only in parts that it never reached."""
        return bool(tried.options.stand_ins) and not (
            (tried.options.stand_ins ^ stand_ins) & self._met(tried)
        )

    def _is_missing(self, name: str) -> bool:
        subject = self._subject
        is_function = name in subject.spec.functions and name not in subject.known.near_misses
        return is_function and not subject.defines(name)

    def _fairest(
        self, check: Check, first: Attempt, helped: Attempt, usable: frozenset[str]
    ) -> Attempt:
        """With stand-ins, the item's own fault shows alone, unless they are what broke it."""
        blamed = usable.intersection(helped.failure.within if helped.failure else ())
        if blamed := blamed & helped.own_calls:  # no stand-in fitted its callers
            return _hindered(helped, blamed)
        suspects = usable.intersection(first.failure.within if first.failure else ())
        setters = self._setters(helped.stood_in)
        differs = bool(check.prices and helped.failure) and not _fail_alike(first, helped)
        if blamed := setters if differs else suspects & setters:
            return _hindered(helped, blamed)
        if setters and len({it.failure.cause for it in (first, helped) if it.failure}) > 1:
            self._subject.noted.add_review(
                f"A stand-in cannot set the globals of {min(setters)}. Check what calls it."
            )
        for name in sorted(usable.intersection(self._subject.spec.classes)):
            if _crashes(helped) or self._subject.known.source.inherits_from(name):
                self._subject.noted.add_review(
                    f"A stand-in for {name} may not fit the code that uses it. Check that code."
                )
        own_fault = first.failure and not suspects
        broke_it = _crashes(helped) and not _crashes(first)
        return first if own_fault and broke_it else helped


def _is_settled(helped: Attempt, insist: bool) -> bool:
    """Whether there is no call to try fewer stand-ins than all."""
    return helped.failure.final if helped.failure else not insist


def _cheaper(check: Check, decided: Attempt, other: Attempt) -> Attempt:
    """`other`, if it fails in a lesser degree. What is undecided costs the full price."""
    is_cheaper = other.failure and check.cost(other.failure) < check.cost(decided.failure)
    return other if is_cheaper else decided


def _ran_on(failed: Attempt, passed: Attempt) -> bool:
    """Whether it hung, or went on for far longer than it does with stand-ins."""
    own, helped = (sum(len(run.calls) for run in it.runs) for it in (failed, passed))
    return own > max(2 * helped, _MANY_CALLS) or any(
        run.confirmed or run.presumed for run in failed.runs
    )


def _hindered(tried: Attempt, by: frozenset[str]) -> Attempt:
    name = min(by)
    return replace(tried, trouble=Undecided(f"The fault in {name} got in the way.", because=name))


def _was_cut_short(run: Run) -> bool:
    """Then some of its calls are not on record."""
    return run.ending.hung or run.ending.kind == "died"


def _crashes(tried: Attempt) -> bool:
    return any(run.ending.kind == "crashed" for run in tried.runs)


def _crashes_or_skips(tried: Attempt) -> bool:
    """A top-level statement that crashes is skipped, and the run goes on."""
    return _crashes(tried) or any(run.skipped for run in tried.runs)


def _fail_alike(one: Attempt, other: Attempt) -> bool:
    first, second = (it.failure and (it.failure.message, it.failure.actual) for it in (one, other))
    return one is not other and first is not None and first == second
