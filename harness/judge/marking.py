"""Runs an assignment's checks on one program, and then finds the examples and hints for its faults.

`verdicts` and `examine` run the program. What is asked afterwards only reads what they found.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from harness.judge import basic_checks
from harness.judge.attempts import Attempt, attempt
from harness.judge.cases import CaseJudge
from harness.judge.charging import Charges
from harness.judge.checks import Check, Diagnosis, Preparation
from harness.judge.endings import BadEnding
from harness.judge.explain import explain, place_for
from harness.judge.failure import Failure
from harness.judge.lookalikes import find_by_behaviour
from harness.judge.playable import Example, example_of, sample_of
from harness.judge.prefetching import prefetching
from harness.judge.prices import CRASH, mend_check
from harness.judge.program import Program
from harness.judge.schemes import ByPrice, ByWeight
from harness.judge.subject import RunOptions, Subject, reference_of
from harness.judge.suite import checks_of, is_priced, parts_of
from harness.judge.trail import Trail
from harness.judge.verdicts import Verdict, covered, earlier_causes, relate
from harness.results import Explanation, Finding, Hint, ItemResult, Place

_SHARE_OF_A_TOP_LEVEL_CRASH = 1 / 4
_CASES_TO_INSIST_ON = 3


class Marker:
    def __init__(
        self,
        subject: Subject,
        checks: list[Check] | None = None,
        *,
        mends: Sequence[Verdict] = (),
        only: str | None = None,
    ) -> None:
        """With `only`, it judges that function alone."""
        self.subject = subject
        self._is_priced = is_priced(subject.spec)
        checks = checks or checks_of(subject.spec, subject.conditions.seed)
        self._checks = [each for each in checks if only in (None, each.of)]
        self._is_whole = only is None
        self._judge = CaseJudge(subject, checks)
        self._verdicts: defaultdict[str, list[Verdict]] = defaultdict(list)
        self._hints: defaultdict[str, list[tuple[Hint, Sequence[str]]]] = defaultdict(list)
        self._skipped: defaultdict[str, list[basic_checks.Skipped]] = defaultdict(list)  # by item
        self._is_judged = False
        for mend in mends:
            self._keep(mend)

    def verdicts(self) -> Iterator[Verdict]:
        """Judge each check in the order written, so that a function comes before its callers."""
        subject = self.subject
        _prepare(subject)
        if not self._is_priced:
            find_by_behaviour(subject, self._checks_to_run(), _prepare)
        subject.noted.add_faulty(basic_checks.unusable_names(subject))
        unusable = {
            check.of: check for check in basic_checks.unusable_functions(subject, self._checks)
        }
        ahead = [it for it in self._checks_to_run() if self._is_whole and it.of not in unusable]
        with prefetching(subject, ahead, self._judge) as reach:
            for check in self._checks:
                reach(check)
                yield from self._verdicts_on(check, unusable.get(check.of))
        if self._is_whole:
            yield from self._top_level()
        subject.allowance.require_time_left()
        self._is_judged = True

    def judge_all(self) -> None:
        for _ in () if self._is_judged else self.verdicts():
            pass

    def examine(self) -> None:
        """Reach every verdict, and find each fault's smallest example and each item's hints."""
        self.judge_all()
        explained = self._scheme.leaders()
        for verdict in (each for each in explained if not each.is_mend):
            if verdict.decided.failure:
                verdict.decided = self._judge.shrink(verdict.check, verdict.decided)
                verdict.given_working = self._judge.relied_on(verdict.decided)
            verdict.explanation = explain(self.subject, verdict.check, verdict.decided)
        broken = {each.check.id for each in explained}
        for item in dict.fromkeys(each.check.item for each in explained if not each.is_mend):
            self._hints[item] = list(self._diagnose(item, broken))
        self._forget_scheme()

    def items(self) -> list[ItemResult]:
        return self._scheme.items()

    def findings(self) -> list[Finding]:
        return self._scheme.findings()

    def lost(self) -> float:
        """What all the findings cost."""
        return sum(each.cost for each in self.findings())

    def lost_by(self, function: str) -> float:
        """What its own requirements cost."""
        own = [each for each in self._all() if each.check.of == function]
        return sum(each.cost for each in Charges(self.subject.spec, own, alone=True).findings())

    def met(self, function: str | None = None) -> int:
        """How many requirements are met: a function's, or the whole program's."""
        return sum(not it.decided.trouble for it in self._all() if function in (None, it.check.of))

    def unmet(self, function: str) -> int:
        own = (it for it in self._all() if it.check.of == function and not it.is_mend)
        return sum(bool(each.decided.trouble) for each in own)

    def notes(self) -> list[str]:
        return self._scheme.notes()

    def review(self) -> list[str]:
        return self._scheme.review()

    def top_level_crashes(self) -> dict[Place, BadEnding]:
        """Where the whole program crashes outside the required functions, and how."""
        crashes: dict[Place, BadEnding] = {}
        for verdict in self._all():
            failure = verdict.decided.failure
            if isinstance(failure, BadEnding) and failure.place and failure.is_top_level_crash:
                error = failure.ending.error
                if not verdict.is_mend or (error and error.is_a("ImportError")):
                    crashes.setdefault(failure.place, failure)
        return crashes

    def replay(self, check_id: str) -> Explanation | None:
        """The case that the report has, with nothing left out of its transcripts."""
        for verdict in self._all():
            if verdict.check.id == check_id and verdict.is_mend:
                return verdict.explanation
            if verdict.check.id == check_id:
                return explain(self.subject, verdict.check, verdict.decided, whole=True)
        return None

    def example(self, check_id: str) -> Example | None:
        """In a self-check: the runs that show a verdict, or else some run of its function."""
        for verdict in (each for each in self._all() if each.check.id == check_id):
            check = verdict.check
            own = None if verdict.is_mend else example_of(self.subject, check, verdict.decided)
            alike = (it for it in self._checks_to_run() if it.of == check.of)
            is_function = check.of in self.subject.spec.functions
            return own or (sample_of(self.subject, alike) if is_function else None)
        return None

    def _unmet_needs(self, check: Check) -> list[str]:
        """One that only follows an earlier fault through has no price to cover others with."""
        followed = {it.check.id for it in self._all() if it.is_followed}
        return [it for it in check.needs if self.subject.noted.is_unmet(it) and it not in followed]

    def _verdicts_on(self, check: Check, instead: Check | None) -> Iterator[Verdict]:
        """`instead` takes the place of all the checks of a function that cannot be used."""
        if instead and all(it.check is not instead for it in self._verdicts[instead.item]):
            yield self._decide(instead)
        unmet = [instead.id] if instead else self._unmet_needs(check)
        if not unmet and self._is_withheld(check):
            # By weight it counts as passed, so that the others keep their shares.
            if not self._is_priced:
                yield self._keep(Verdict(check, Attempt(None, RunOptions(), Trail(), None)))
        elif not unmet:
            causes = earlier_causes(check, self._all())
            verdict = self._decide(replace(check, known=frozenset(causes)))
            relate(verdict, causes)
            yield verdict
        elif self._is_priced:
            verdict = covered(check, unmet[0])
            verdict.is_partly_met = self._passes_all_the_same(check, unmet[0])
            yield self._keep(verdict)

    def _is_withheld(self, check: Check) -> bool:
        """Whether to leave a hidden check out, so that nothing of it can show in the report."""
        return check.hidden and self.subject.conditions.is_selfcheck

    def _checks_to_run(self) -> list[Check]:
        return [each for each in self._checks if not self._is_withheld(each)]

    def _all(self) -> list[Verdict]:
        return [each for verdicts in self._verdicts.values() for each in verdicts]

    @cached_property
    def _scheme(self) -> ByPrice | ByWeight:
        """Worked out once, until a verdict is added or changed."""
        scheme = ByPrice if self._is_priced else ByWeight
        return scheme(self.subject.spec, self._all(), self._hints)

    def _forget_scheme(self) -> None:
        vars(self).pop("_scheme", None)

    def _keep(self, verdict: Verdict) -> Verdict:
        self._verdicts[verdict.check.item].append(verdict)
        self._forget_scheme()
        if verdict.decided.trouble:
            self.subject.noted.add_unmet(verdict.check.id)
        return verdict

    def _passes_all_the_same(self, check: Check, covered_by: str) -> bool:
        """Whether a check passes, though one that it builds on has failed.

        It is tried only where one wrong comparison would otherwise leave its item with 0.
        """
        own = self._verdicts[check.item]
        if self._is_withheld(check) or any(
            it.is_partly_met or not it.decided.trouble for it in own
        ):
            return False
        failures = (it.decided.failure for it in self._all() if it.check.id == covered_by)
        if not any(failure and failure.mismatch for failure in failures):
            return False
        return not self._judge.judge(check, check.cases[0], insist=False).trouble

    def _decide(self, check: Check) -> Verdict:
        deciding: Attempt | None = None
        helped: set[str] = set()
        # One case that passes is enough for a requirement, so the others are not insisted on.
        again = check.cases[:_CASES_TO_INSIST_ON] if check.prices else ()
        for number, case in enumerate((*check.cases, *again)):
            if (is_again := number >= len(check.cases)) and deciding and not deciding.trouble:
                break
            decided = self._judge.judge(check, case, insist=is_again or not check.prices)
            if decided.failure:
                deciding, helped = decided, self._judge.relied_on(decided)
                self.subject.noted.add_faulty([check.of])
                break
            if not decided.trouble:
                helped |= self._judge.relied_on(decided)
                self._keep_skipped(check, decided)
            if deciding is None or (deciding.trouble and not decided.trouble):
                deciding = decided
        assert deciding
        return self._keep(Verdict(check, deciding, helped))

    def _keep_skipped(self, check: Check, passed: Attempt) -> None:
        """Note the top-level statements that crashed, and were skipped, in a case that passed."""
        subject = self.subject
        places = {it.place for run in passed.runs for it in run.skipped}
        if places and places - {ending.place for _, ending in self._skipped[check.item]}:
            again = attempt(subject, check, passed.case, replace(passed.options, fresh=True))
            theirs = attempt(reference_of(subject.spec, subject.conditions), check, passed.case)
            self._skipped[check.item] += basic_checks.own_crashes(again.runs, theirs.runs)

    def _top_level(self) -> Iterator[Verdict]:
        """Charge for the top-level crashes that the checks got past.

        This check is listed only if it fails, so that doing nothing earns nothing by it.
        """
        subject, spec = self.subject, self.subject.spec
        skipping = (item for item in spec.rubric.marks if self._skipped[item])
        if not (item := spec.rubric.whole_program or next(skipping, None)):
            return
        charged = {getattr(each.decided.failure, "place", None) for each in self._all()}
        weight = sum(each.check.weight for each in self._verdicts[item])
        weight *= _SHARE_OF_A_TOP_LEVEL_CRASH / (1 - _SHARE_OF_A_TOP_LEVEL_CRASH)
        skipped = [each for its in self._skipped.values() for each in its]
        check = basic_checks.runs_as_handed_in(subject, item, weight, skipped, charged)
        if self._is_priced:  # what does not parse is charged with the slips
            charged.update(ending.place for _, ending in basic_checks.syntax_errors(subject))
            check = replace(mend_check(spec, CRASH), function=check.function)
        verdict = self._decide(check)
        if verdict.decided.failure:
            yield verdict
        else:
            self._verdicts[check.item].remove(verdict)

    def _diagnose(self, item: str, broken: set[str]) -> Iterator[tuple[Hint, Sequence[str]]]:
        """Each hint that fits, with the requirements that it explains."""
        subject, usable = self.subject, self._judge.usable(item)
        if item in basic_checks.unusable_names(subject):
            yield from ((hint, ()) for hint in basic_checks.hints(subject, item))
            return
        # With stand-ins, so that another function's fault is not taken for this one's.
        options = RunOptions(usable, usable, falls_back=True)
        # A hint for the whole item must not give a hidden requirement away.
        checks = (each.check for each in self._verdicts[item] if not each.is_mend)
        own = [each.id for each in sorted(checks, key=lambda it: not it.hidden)]
        if any(self._is_withheld(each) for each in self._checks if each.item == item):
            own = []
        for part in (it for it in parts_of(subject.spec) if isinstance(it, Diagnosis)):
            explains = [each for each in part.explains or own if each in broken]
            if part.item == item and explains:
                found = attempt(subject, _matches, part, options).failure
                if found and found.cause == part.label:
                    place = place_for(subject, found, item)
                    hint = Hint(label=part.label, title=part.title, text=part.text, place=place)
                    yield hint, explains[:1]


def _prepare(subject: Subject) -> None:
    for part in parts_of(subject.spec):
        if isinstance(part, Preparation):
            options = RunOptions(fresh=True)
            attempt(subject, lambda program, step: step(program), part.function, options)


def _matches(program: Program, diagnosis: Diagnosis) -> None:
    if found := diagnosis.matches(program):
        at = found if hasattr(found, "lineno") else None
        raise Failure(diagnosis.title, cause=diagnosis.label, at=at)  # type: ignore[arg-type]
