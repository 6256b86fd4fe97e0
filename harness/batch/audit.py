"""Testing the tests: right programs must keep every mark, and wrong ones must lose some."""

import random
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from harness.batch.pool import in_parallel
from harness.errors import MachineError, UsageError
from harness.intake.program import Code
from harness.intake.source import parse
from harness.judge import spec as specs
from harness.judge.grading import result_of
from harness.judge.marking import Marker
from harness.judge.mutants import Mutant, mutants
from harness.judge.rewrites import rewrites
from harness.judge.rubric import read_as
from harness.judge.spec import Spec, describe_fault
from harness.judge.subject import Conditions, Subject

RECORDED = "survivors.toml"


class _Reason(msgspec.Struct, forbid_unknown_fields=True):
    reason: str
    mutants: list[str]


class _Recorded(msgspec.Struct, forbid_unknown_fields=True):
    equivalent: list[_Reason] = []  # the assignment allows what they do
    elsewhere: list[_Reason] = []  # they rightly lose marks on another item than their function's


@dataclass
class Audit:
    rewrites: int = 0
    mutants: int = 0
    caught: int = 0
    unfair: list[str] = field(default_factory=list)  # right programs that lost marks
    survivors: list[tuple[Mutant, str]] = field(default_factory=list)  # each with what happened
    excused: list[tuple[Mutant, str]] = field(default_factory=list)  # each with its reason
    stale: list[str] = field(default_factory=list)  # recorded, but caught or no longer made

    @property
    def passed(self) -> bool:
        return not (self.unfair or self.survivors)


@dataclass(frozen=True)
class _Trial:
    """Returns the items that lost marks, or for a right program the reasons."""

    spec_file: Path

    def __call__(self, conditions: Conditions, program: Mutant) -> list[str]:
        spec = specs.load(self.spec_file)
        code = Code(parse("reference.py", program.source.encode()), {})
        try:
            with closing(Subject(spec, code, conditions)) as subject:
                if program.function is None:
                    return _lost_by_a_right_program(subject)
                return _lost_by_a_mutant(subject, program.function)
        except MachineError:
            raise
        except Exception as error:
            fault = describe_fault(error, spec.loaded.folder)
            raise UsageError(f'A check failed on "{program.name}". {fault}') from None


def _lost_by_a_right_program(subject: Subject) -> list[str]:
    result = result_of("", subject.known.code, Marker(subject))
    checks = (check for item in result.items for check in item.checks)
    reasons = [f"{it.id}: {it.explanation.message}" for it in checks if it.explanation]
    return reasons + [f"penalty for {rule}" for rule in result.penalties]


def _lost_by_a_mutant(subject: Subject, function: str) -> list[str]:
    marks, lost, marker = subject.spec.rubric.marks, [], Marker(subject)
    for verdict in marker.verdicts():
        if verdict.decided.failure and marks[verdict.check.item]:
            lost.append(verdict.check.item)
            if function not in marks or function in lost:
                return lost
    return [item.name for item in marker.items() if item.score < item.max_score]


def programs_for(spec: Spec, sample: int | None, seed: int) -> list[Mutant]:
    """The right programs, which belong to no function, and then the mutants."""
    right = {"the reference": spec.reference, **rewrites(spec.reference, spec.rubric.variables)}
    wrong = mutants(spec.reference)
    if sample is not None and sample < len(wrong):
        chosen = set(random.Random(seed).sample(range(len(wrong)), sample))
        wrong = [mutant for number, mutant in enumerate(wrong) if number in chosen]
    return [*(Mutant(name, None, 0, source) for name, source in right.items()), *wrong]


def audit(
    spec: Spec,
    programs: list[Mutant],
    conditions: Conditions,
    jobs: int,
    progress: Callable[[], object],
) -> Audit:
    equivalent, elsewhere = _recorded(spec)
    losses: dict[str, list[str]] = {}
    for program, lost in in_parallel(_Trial(spec.file), programs, conditions, jobs):
        if lost is None:
            raise UsageError(f'The worker process was killed while it graded "{program.name}".')
        losses[program.name] = lost
        progress()
    found = Audit()
    for program in programs:
        name, lost = program.name, losses[program.name]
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
    found.stale += [name for name in (*equivalent, *elsewhere) if name not in made]
    return found


def _recorded(spec: Spec) -> tuple[dict[str, str], dict[str, str]]:
    file = spec.loaded.folder / RECORDED
    recorded = read_as(_Recorded, file)
    if any(not each.reason.strip() for each in recorded.equivalent + recorded.elsewhere):
        raise UsageError(f"{file}: reason: every entry needs one.")
    equivalent, elsewhere = (
        {name: each.reason for each in kind for name in each.mutants}
        for kind in (recorded.equivalent, recorded.elsewhere)
    )
    return equivalent, elsewhere
