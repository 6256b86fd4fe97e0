"""Running an assignment's checks on one program, and turning their verdicts into marks."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from harness.judge import upfront
from harness.judge.carry import Attempt, Carrier, attempt
from harness.judge.checks import Check, Diagnosis, Failure, Preparation
from harness.judge.endings import BadEnding
from harness.judge.explain import explain, place_for
from harness.judge.lookalikes import find_by_behaviour
from harness.judge.program import Program
from harness.judge.subject import Subject, reference_of
from harness.results import CheckResult, Explanation, Hint, ItemResult, Place

_HANGS_FOR_AN_ITEM = 3
_HANGS_BEFORE_LOSING_PATIENCE = 4
_SHARE_OF_A_TOP_LEVEL_CRASH = 1 / 4


@dataclass
class Verdict:
    check: Check
    decided: Attempt
    given_working: set[str] = field(default_factory=set)

    @property
    def undecided(self) -> bool:
        return self.decided.trouble is not None and self.decided.failure is None

    @property
    def cause(self) -> object:
        failure = self.decided.failure
        return (failure.cause or self.check.function) if failure else "undecided"


class Marker:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._checks = subject.spec.checks(subject.conditions.seed)
        self._carrier = Carrier(subject, self._checks)
        self._verdicts: defaultdict[str, list[Verdict]] = defaultdict(list)
        self._slips: list[Attempt] = []

    def verdicts(self) -> Iterator[Verdict]:
        """In the order written, so that what a function leans on is judged before it."""
        subject = self._subject
        _prepare(subject)
        find_by_behaviour(subject, self._checks, _prepare)
        subject.faulty.update(upfront.unusable_names(subject))
        unusable = {check.of: check for check in upfront.unusable_functions(subject, self._checks)}
        item = None
        for check in self._checks:
            if check.item != item:
                item = check.item
                patient = len(subject.hangs) < _HANGS_BEFORE_LOSING_PATIENCE
                subject.most_hangs = len(subject.hangs) + (_HANGS_FOR_AN_ITEM if patient else 1)
            if check.of not in unusable:
                yield self._judge(check)
            elif all(it.check is not unusable[check.of] for it in self._verdicts[check.item]):
                yield self._judge(unusable[check.of])
        if whole := subject.spec.rubric.whole_program:
            yield from self._top_level(whole)

    def items(self) -> list[ItemResult]:
        """Once `verdicts` is used up."""
        return [self._item(name, most) for name, most in self._subject.spec.rubric.marks.items()]

    def top_level_crashes(self) -> dict[Place, str]:
        """Where the whole program crashes outside the required functions, and how."""
        crashes: dict[Place, str] = {}
        for verdict in (each for verdicts in self._verdicts.values() for each in verdicts):
            failure = verdict.decided.failure
            if isinstance(failure, BadEnding) and failure.place and failure.is_top_level_crash:
                crashes.setdefault(failure.place, failure.message)
        return crashes

    def replay(self, check_id: str) -> Explanation | None:
        for verdict in (each for verdicts in self._verdicts.values() for each in verdicts):
            if verdict.check.id == check_id:
                return self._explain(verdict, whole=True)
        return None

    def _judge(self, check: Check) -> Verdict:
        deciding: Attempt | None = None
        helped: set[str] = set()
        for case in check.cases:
            decided = self._carrier.judge(check, case)
            if decided.failure:
                deciding, helped = decided, self._carrier.relied_on(decided)
                self._subject.faulty.add(check.of)
                break
            if not decided.trouble:
                helped |= self._carrier.relied_on(decided)
                if any(run.slips for run in decided.runs):
                    self._slips.append(decided)
            if deciding is None or (deciding.trouble and not decided.trouble):
                deciding = decided
        assert deciding
        self._verdicts[check.item].append(verdict := Verdict(check, deciding, helped))
        return verdict

    def _top_level(self, item: str) -> Iterator[Verdict]:
        """A check that is listed only if it fails, so that doing nothing earns nothing by it."""
        subject = self._subject
        subject.most_hangs = len(subject.hangs) + 1
        verdicts = [each for verdicts in self._verdicts.values() for each in verdicts]
        failures = [each.decided.failure for each in verdicts]
        charged = {getattr(failure, "place", None) for failure in failures}
        weight = sum(each.check.weight for each in self._verdicts[item])
        weight *= _SHARE_OF_A_TOP_LEVEL_CRASH / (1 - _SHARE_OF_A_TOP_LEVEL_CRASH)
        slipped = [run for each in self._slips for run in each.runs if run.slips]
        check = upfront.runs_as_handed_in(subject, item, weight, slipped, charged)
        verdict = self._judge(check)
        if verdict.decided.failure:
            yield verdict
        else:
            self._verdicts[item].remove(verdict)

    def _item(self, name: str, most: float) -> ItemResult:
        verdicts, notes = self._verdicts[name], []
        whole = sum(each.check.weight for each in verdicts)
        decided = [each for each in verdicts if not each.undecided]
        # What little can be seen of a program that barely runs must not stand for all of it.
        if len(decided) < len(verdicts) and 2 * sum(it.check.weight for it in decided) >= whole:
            titles = [each.check.title for each in verdicts if each.undecided]
            listed = "; ".join(titles) if len(titles) <= 3 else f"{len(titles)} checks"
            note = f"Left out of the mark for {name}, as another fault got in the way: {listed}."
            self._subject.notes[note] = None
            verdicts, whole = decided, sum(each.check.weight for each in decided)
        failed = [each for each in verdicts if each.decided.trouble]
        share = 1 - sum(each.check.weight for each in failed) / whole
        # Rounded down, so that a failure never rounds away.
        score = max(0, min(math.floor(most * share * 100 + 1e-6) / 100, most - 0.01))
        rubric = self._subject.spec.rubric
        if failed and name in rubric.unconfirmed and not rubric.wording.get("confirmed"):
            notes.append(rubric.unconfirmed[name])
        return ItemResult(
            name=name,
            score=round(float(score), 2) if failed else most,
            max_score=most,
            checks=list(self._results(verdicts)),
            hints=list(self._hints(name)) if failed else [],
            notes=notes,
        )

    def _results(self, verdicts: list[Verdict]) -> Iterator[CheckResult]:
        # What is hidden until marks are published must not be the only explanation of what is not.
        failed = sorted(
            (it for it in verdicts if it.decided.trouble), key=lambda it: it.check.hidden
        )
        leaders: dict[object, Verdict] = {}
        for verdict in failed:
            leaders.setdefault(verdict.cause, verdict)
        if real := next((each for each in failed if not each.undecided), None):
            leaders["undecided"] = real
        for verdict in verdicts:
            check = verdict.check
            leader = leaders[verdict.cause] if verdict.decided.trouble else None
            explanation = self._explain(verdict) if leader is verdict else None
            yield CheckResult(
                id=check.id,
                title=check.title,
                passed=leader is None,
                weight=check.weight,
                hidden=check.hidden,
                given_working=sorted(verdict.given_working),
                explanation=explanation,
                same_as=leader.check.id if leader and leader is not verdict else None,
            )

    def _explain(self, verdict: Verdict, *, whole: bool = False) -> Explanation:
        subject = self._subject
        subject.most_hangs = len(subject.hangs) + 1
        if verdict.decided.failure and not whole:  # a replay shows the case that the report has
            verdict.decided = self._carrier.shrink(verdict.check, verdict.decided)
            verdict.given_working = self._carrier.relied_on(verdict.decided)
        reference = reference_of(subject.spec, subject.conditions)
        reference.most_hangs = len(reference.hangs) + 1
        return explain(subject, verdict.check, verdict.decided, whole=whole)

    def _hints(self, item: str) -> Iterator[Hint]:
        subject, usable = self._subject, self._carrier.usable(item)
        if item in upfront.unusable_names(subject):
            yield from upfront.hints(subject, item)
            return
        subject.most_hangs = len(subject.hangs) + (item not in subject.hanging)
        for part in subject.spec.parts:
            if isinstance(part, Diagnosis) and part.item == item:
                # With stand-ins, so that another function's fault is not taken for this one's.
                found = attempt(subject, _diagnose, part, usable, usable).failure
                if found and found.cause == part.label:
                    place = place_for(subject, found, item)
                    yield Hint(label=part.label, title=part.title, text=part.text, place=place)


def _prepare(subject: Subject) -> None:
    for part in subject.spec.parts:
        if isinstance(part, Preparation):
            attempt(subject, lambda program, step: step(program), part.function)


def _diagnose(program: Program, diagnosis: Diagnosis) -> None:
    if found := diagnosis.matches(program):
        at = found if hasattr(found, "lineno") else None
        raise Failure(diagnosis.title, cause=diagnosis.label, at=at)  # type: ignore[arg-type]
