"""Tests an assignment's checks: right programs must keep every mark, and wrong ones must lose some.

Of `alternatives`, which the assignment may or may not allow, it only notes those that lose marks.
In a priced assignment each program is graded as a student's is, mends and all, and the results are
held to `laws`. So are a seeded sample of pairs of mutants, and of mutants with a slip.
"""

import ast
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from harness.batch import laws
from harness.batch.laws import Breach
from harness.batch.pool import in_parallel
from harness.batch.survivors import Recorded, own_entries, recorded_for
from harness.errors import MachineError, UsageError
from harness.intake.program import Code
from harness.intake.trees import is_main_guard
from harness.judge import spec as specs
from harness.judge.alternatives import Alternative, alternatives
from harness.judge.grading import marking, result_of
from harness.judge.marking import Marker
from harness.judge.mutants import Mutant, combined, mutants, with_a_slip
from harness.judge.rewrites import rewrites
from harness.judge.spec import Spec, describe_fault
from harness.judge.stray_checks import STRAY_LINES
from harness.judge.subject import Conditions
from harness.judge.suite import checks_of, is_priced
from harness.judge.table_checks import table_checks
from harness.results import Result

_MOST_PAIRS = 40
_MOST_SLIPS = 10


class ShownBreach(NamedTuple):
    mutants: tuple[str, ...]  # the names of those that show it
    breach: Breach


class PairsAndSlips(NamedTuple):
    """The most programs to grade for laws 3 and 4."""

    pairs: int
    slips: int


@dataclass
class Audit:
    """All that an audit found."""

    rewrites: int = 0
    mutants: int = 0
    caught: int = 0
    pairs: int = 0
    slips: int = 0
    exceptions: int = 0  # breaches that are recorded with a reason
    unfair: list[str] = field(default_factory=list)  # right programs that lost marks
    survivors: list[tuple[Mutant, str]] = field(default_factory=list)  # each with what happened
    excused: list[tuple[Mutant, str]] = field(default_factory=list)  # each with its reason
    stale: list[str] = field(default_factory=list)  # recorded, but caught or no longer made
    breaches: list[ShownBreach] = field(default_factory=list)
    overlaps: list[ShownBreach] = field(default_factory=list)  # between the tables of one item
    costly_alternatives: list[tuple[Alternative, Result]] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not (self.unfair or self.survivors or self.breaches)


class _Graded(NamedTuple):
    lost: list[str]  # the items that lost marks, or for a right program the reasons
    result: Result | None = None  # left out for a mutant, unless the assignment is priced


@dataclass(frozen=True)
class _Trial:
    """Grades one program of the audit, in a worker process."""

    spec_file: Path

    def __call__(self, conditions: Conditions, program: Mutant) -> _Graded:
        spec = specs.load(self.spec_file)
        code = Code.of_reference(program.source)
        try:
            with marking(spec, code, conditions) as marker:
                if program.function is not None and not is_priced(spec):
                    return _Graded(_lost_by_weight(marker, program.function))
                result = result_of("", code, marker)
        except MachineError:
            raise
        except Exception as error:
            fault = describe_fault(error, spec.loaded.folder)
            raise UsageError(f'A check failed on "{program.name}". {fault}') from None
        if program.function is None:
            return _Graded(_reasons(result), result)
        return _Graded([it.name for it in result.items if it.score < it.max_score], result)


def _reasons(result: Result) -> list[str]:
    """Why a right program lost marks."""
    checks = (check for item in result.items for check in item.checks)
    reasons = [f"{it.id}: {it.explanation.message}" for it in checks if it.explanation]
    return reasons + [f"penalty for {rule}" for rule in result.penalties]


def _lost_by_weight(marker: Marker, function: str) -> list[str]:
    """The items that a mutant loses marks on. It stops as soon as the mutant is caught."""
    marks, lost = marker.subject.spec.rubric.marks, []
    for verdict in marker.verdicts():
        if verdict.decided.failure and marks[verdict.check.item]:
            lost.append(verdict.check.item)
            if function not in marks or function in lost:
                return lost
    return [item.name for item in marker.items() if item.score < item.max_score]


def programs_for(spec: Spec, sample: int | None, seed: int) -> list[Mutant]:
    """The right programs, which belong to no function, and then the mutants."""
    right = {"the reference": spec.reference, **rewrites(spec.reference, spec.rubric.variables)}
    wrong = [it for it in mutants(spec.reference) if it.function not in spec.rubric.dropped]
    untried = _lines_only_for_trying(spec, seed)
    wrong = [it for it in wrong if it.line not in untried]
    if sample is not None and sample < len(wrong):
        chosen = set(random.Random(seed).sample(range(len(wrong)), sample))
        wrong = [mutant for number, mutant in enumerate(wrong) if number in chosen]
    return [*(Mutant(name, None, 0, source) for name, source in right.items()), *wrong]


def _lines_only_for_trying(spec: Spec, seed: int) -> set[int]:
    """The lines under the main guard, where examples alone mark and so nothing is asked of them."""
    if spec.rubric.run or _tabled_items(spec, seed) != {*spec.rubric.marks}:
        return set()
    guards = filter(is_main_guard, ast.parse(spec.reference).body)
    return {line for it in guards for line in range(it.lineno, (it.end_lineno or 0) + 1)}


def alternatives_for(spec: Spec) -> list[Alternative]:
    """The alternatives that the assignment may allow. With a [wording], its words are fixed."""
    forbidden = {name for each in recorded_for(spec).forbidden for name in each.alternatives}
    forbidden |= {"prompts", "label"} if spec.wording else set()
    return [each for each in alternatives(spec.reference) if each.name not in forbidden]


def further_for(spec: Spec, sample: int | None) -> PairsAndSlips:
    if not is_priced(spec):
        return PairsAndSlips(0, 0)
    if sample is None:
        return PairsAndSlips(_MOST_PAIRS, _MOST_SLIPS)
    return PairsAndSlips(min(_MOST_PAIRS, sample // 3), min(_MOST_SLIPS, sample // 6))


def audit(
    spec: Spec,
    programs: list[Mutant],
    further: PairsAndSlips,
    conditions: Conditions,
    jobs: int,
    progress: Callable[[], object],
) -> Audit:
    """Grades the programs, then the alternatives, then pairs of costly mutants and slips."""

    def grade(batch: list[Mutant]) -> dict[Mutant, _Graded]:
        done = {}
        for program, graded in in_parallel(_Trial(spec.file), batch, conditions, jobs):
            if graded is None:
                raise UsageError(f'The worker process was killed while it graded "{program.name}".')
            done[program] = graded
            progress()
        return {program: done[program] for program in batch}

    recorded = recorded_for(spec)
    graded = grade(programs)
    found = _tallied(spec, graded, recorded)
    others = {Mutant(it.name, None, 0, it.source): it for it in alternatives_for(spec)}
    for program, (lost, result) in grade(list(others)).items():
        least = spec.max_score * (1 - others[program].fair_share)
        if lost and result and (result.score or 0) < least:
            found.costly_alternatives.append((others[program], result))
    results = _results(graded)
    chance, costly = random.Random(conditions.seed), [it for it in results if graded[it].lost]
    pairs = {combined(spec.reference, *it): it for it in _pairs(costly, further.pairs, chance)}
    chosen = chance.sample(costly, min(further.slips, len(costly)))
    slips = {slipped: it for it in chosen if (slipped := with_a_slip(it, chance))}
    found.pairs, found.slips = len(pairs), len(slips)
    results |= _results(grade([*pairs, *slips]))
    shown = list(_breaches(results, pairs, slips))
    _sort_breaches(found, shown, recorded, _tabled_items(spec, conditions.seed))
    found.stale += _needless_exceptions(recorded, programs, shown)
    own = own_entries(spec).mutants  # a variant cannot edit what it inherits
    found.stale = [name for name in found.stale if name in own]
    return found


def _sort_breaches(
    found: Audit, shown: list[ShownBreach], recorded: Recorded, tabled: set[str]
) -> None:
    """Each is recorded with a reason, is an overlap of one item's tables, or fails the audit."""
    for each in shown:
        if any(exception.covers(*each) for exception in recorded.exception):
            found.exceptions += 1
        elif each.breach.law == 2 and any(each.breach.items == {item} for item in tabled):
            found.overlaps.append(each)
        else:
            found.breaches.append(each)


def _needless_exceptions(
    recorded: Recorded, programs: list[Mutant], shown: list[ShownBreach]
) -> list[str]:
    """The mutants that have an [[exception]] and break no law.

    Pairs are a sample, so only an exception to law 2 can be known to be needless.
    """
    lawful = {it.name for it in programs} - {it.mutants[0] for it in shown if it.breach.law == 2}
    excepted = (name for it in recorded.exception if it.law == 2 for name in it.mutants)
    return [name for name in excepted if name in lawful]


def _tabled_items(spec: Spec, seed: int) -> set[str]:
    """The items that tables alone mark. Tables differ in input, so a mistake may fail several."""
    tables = {each.id for each in table_checks(spec)}
    others = (it for it in checks_of(spec, seed) if it.id not in tables and it.of != STRAY_LINES)
    return {*spec.rubric.marks} - {it.item for it in others}


def _results(graded: Mapping[Mutant, _Graded]) -> dict[Mutant, Result]:
    """The result of each mutant that has one."""
    return {
        it: each.result for it, each in graded.items() if each.result and it.function is not None
    }


def _pairs(costly: list[Mutant], most: int, chance: random.Random) -> list[tuple[Mutant, Mutant]]:
    every = [
        (first, second)
        for at, first in enumerate(costly)
        for second in costly[:at]
        if first.function != second.function
    ]
    return chance.sample(every, min(most, len(every)))


def _breaches(
    results: Mapping[Mutant, Result],
    pairs: Mapping[Mutant, tuple[Mutant, Mutant]],
    slips: Mapping[Mutant, Mutant],
) -> Iterator[ShownBreach]:
    for program, result in results.items():
        names: tuple[str, ...] = (program.name,)
        if program in pairs:
            first, second = pairs[program]
            names = (first.name, second.name)
            breaches = laws.of_a_pair(results[first], results[second], result)
        elif program in slips:
            breaches = laws.adds_up(result) + laws.never_raises(results[slips[program]], result)
        else:
            breaches = laws.adds_up(result) + laws.one_finding(result)
        yield from (ShownBreach(names, breach) for breach in breaches)


def _tallied(spec: Spec, graded: Mapping[Mutant, _Graded], recorded: Recorded) -> Audit:
    """Sorts the programs into right ones, and mutants caught, excused or surviving."""
    equivalent, elsewhere = (
        {name: each.reason for each in kind for name in each.mutants}
        for kind in (recorded.equivalent, recorded.elsewhere)
    )
    found = Audit()
    for program, (lost, _) in graded.items():
        name = program.name
        if program.function is None:
            found.rewrites += 1
            found.unfair += [f"{name}: {reason}" for reason in lost]
            continue
        found.mutants += 1
        if lost and (program.function in lost or program.function not in spec.rubric.marks):
            found.caught += 1
            found.stale += [name] if name in equivalent or name in elsewhere else []
        elif reason := (elsewhere if lost else equivalent).get(name):
            found.excused.append((program, reason))
        else:
            found.survivors.append(
                (program, f"lost only {', '.join(lost)}" if lost else "full marks")
            )
    made = {mutant.name for mutant in mutants(spec.reference)}
    found.stale += sorted(recorded.mutants - made)
    return found
