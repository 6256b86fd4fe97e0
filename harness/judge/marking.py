"""Runs an assignment's checks on one program, and then finds the examples and hints for its faults.

`verdicts` and `examine` run the program. What is asked afterwards only reads what they found.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from harness.judge import upfront
from harness.judge.attempts import Attempt, attempt
from harness.judge.carry import CaseJudge
from harness.judge.checks import Check, Diagnosis, Preparation
from harness.judge.endings import BadEnding
from harness.judge.explain import explain, place_for
from harness.judge.failure import Failure
from harness.judge.lookalikes import find_by_behaviour
from harness.judge.program import Program
from harness.judge.subject import RunOptions, Subject, reference_of
from harness.judge.suite import checks_of, parts_of
from harness.judge.verdicts import Verdict, counted, item_result, leaders, left_out_note
from harness.results import Explanation, Hint, ItemResult, Place

_SHARE_OF_A_TOP_LEVEL_CRASH = 1 / 4


class Marker:
    def __init__(self, subject: Subject, checks: list[Check] | None = None) -> None:
        self._subject = subject
        self._checks = checks or checks_of(subject.spec, subject.conditions.seed)
        self._judge = CaseJudge(subject, self._checks)
        self._verdicts: defaultdict[str, list[Verdict]] = defaultdict(list)
        self._hints: defaultdict[str, list[Hint]] = defaultdict(list)
        self._skipped: defaultdict[str, list[upfront.Skipped]] = defaultdict(list)  # by item

    def verdicts(self) -> Iterator[Verdict]:
        """In the order written, so that what a function leans on is judged before it."""
        subject = self._subject
        _prepare(subject)
        find_by_behaviour(subject, self._checks, _prepare)
        subject.findings.add_faulty(upfront.unusable_names(subject))
        unusable = {check.of: check for check in upfront.unusable_functions(subject, self._checks)}
        for check in self._checks:
            if check.of not in unusable:
                yield self._decide(check)
            elif all(it.check is not unusable[check.of] for it in self._verdicts[check.item]):
                yield self._decide(unusable[check.of])
        skipping = (item for item in subject.spec.rubric.marks if self._skipped[item])
        if item := subject.spec.rubric.whole_program or next(skipping, None):
            yield from self._top_level(item)
        subject.allowance.require_time_left()

    def examine(self) -> None:
        """Reach every verdict, and find each fault's smallest example and each item's hints."""
        for _ in self.verdicts():
            pass
        for item in self._subject.spec.rubric.marks:
            failed = leaders(counted(self._verdicts[item]))
            for verdict in (each for each, leader in failed.items() if leader is each):
                if verdict.decided.failure:
                    verdict.decided = self._judge.shrink(verdict.check, verdict.decided)
                    verdict.given_working = self._judge.relied_on(verdict.decided)
                verdict.explanation = explain(self._subject, verdict.check, verdict.decided)
            self._hints[item] = list(self._diagnose(item)) if failed else []

    def items(self) -> list[ItemResult]:
        rubric = self._subject.spec.rubric
        return [item_result(rubric, it, self._verdicts[it], self._hints[it]) for it in rubric.marks]

    def notes(self) -> list[str]:
        found = (left_out_note(it, self._verdicts[it]) for it in self._subject.spec.rubric.marks)
        return list(filter(None, found))

    def top_level_crashes(self) -> dict[Place, BadEnding]:
        """Where the whole program crashes outside the required functions, and how."""
        crashes: dict[Place, BadEnding] = {}
        for verdict in self._all():
            failure = verdict.decided.failure
            if isinstance(failure, BadEnding) and failure.place and failure.is_top_level_crash:
                crashes.setdefault(failure.place, failure)
        return crashes

    def replay(self, check_id: str) -> Explanation | None:
        """The case that the report has, with nothing left out of its transcripts."""
        for verdict in self._all():
            if verdict.check.id == check_id:
                return explain(self._subject, verdict.check, verdict.decided, whole=True)
        return None

    def _all(self) -> list[Verdict]:
        return [each for verdicts in self._verdicts.values() for each in verdicts]

    def _decide(self, check: Check) -> Verdict:
        deciding: Attempt | None = None
        helped: set[str] = set()
        for case in check.cases:
            decided = self._judge.judge(check, case)
            if decided.failure:
                deciding, helped = decided, self._judge.relied_on(decided)
                self._subject.findings.add_faulty([check.of])
                break
            if not decided.trouble:
                helped |= self._judge.relied_on(decided)
                self._keep_skipped(check, decided)
            if deciding is None or (deciding.trouble and not decided.trouble):
                deciding = decided
        assert deciding
        self._verdicts[check.item].append(verdict := Verdict(check, deciding, helped))
        return verdict

    def _keep_skipped(self, check: Check, passed: Attempt) -> None:
        """A case may pass only because a statement that crashed was skipped."""
        subject = self._subject
        seen = {ending.place for _, ending in self._skipped[check.item]}
        if any(it.place not in seen for run in passed.runs for it in run.slips):
            again = attempt(subject, check, passed.case, replace(passed.options, fresh=True))
            theirs = attempt(reference_of(subject.spec, subject.conditions), check, passed.case)
            self._skipped[check.item] += upfront.own_crashes(again.runs, theirs.runs)

    def _top_level(self, item: str) -> Iterator[Verdict]:
        """A check that is listed only if it fails, so that doing nothing earns nothing by it."""
        charged = {getattr(each.decided.failure, "place", None) for each in self._all()}
        weight = sum(each.check.weight for each in self._verdicts[item])
        weight *= _SHARE_OF_A_TOP_LEVEL_CRASH / (1 - _SHARE_OF_A_TOP_LEVEL_CRASH)
        skipped = [each for its in self._skipped.values() for each in its]
        verdict = self._decide(
            upfront.runs_as_handed_in(self._subject, item, weight, skipped, charged)
        )
        if verdict.decided.failure:
            yield verdict
        else:
            self._verdicts[item].remove(verdict)

    def _diagnose(self, item: str) -> Iterator[Hint]:
        subject, usable = self._subject, self._judge.usable(item)
        if item in upfront.unusable_names(subject):
            yield from upfront.hints(subject, item)
            return
        # With stand-ins, so that another function's fault is not taken for this one's.
        options = RunOptions(usable, usable, falls_back=True)
        for part in parts_of(subject.spec):
            if isinstance(part, Diagnosis) and part.item == item:
                found = attempt(subject, _matches, part, options).failure
                if found and found.cause == part.label:
                    place = place_for(subject, found, item)
                    yield Hint(label=part.label, title=part.title, text=part.text, place=place)


def _prepare(subject: Subject) -> None:
    for part in parts_of(subject.spec):
        if isinstance(part, Preparation):
            options = RunOptions(fresh=True)
            attempt(subject, lambda program, step: step(program), part.function, options)


def _matches(program: Program, diagnosis: Diagnosis) -> None:
    if found := diagnosis.matches(program):
        at = found if hasattr(found, "lineno") else None
        raise Failure(diagnosis.title, cause=diagnosis.label, at=at)  # type: ignore[arg-type]
