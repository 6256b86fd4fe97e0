"""Tries one `[[run]]` or `[[example]]` table on a program, and makes smaller tables of it."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace

import msgspec

from harness.judge.comparing.deviations import are_explained, deviations
from harness.judge.comparing.following import Witness, witnesses
from harness.judge.comparing.screens import Leniency, leniency_of
from harness.judge.comparing.setup import statements_in
from harness.judge.comparing.symptoms import StrayLine
from harness.judge.failure import Failure, SpecError, Undecided
from harness.judge.program import Program, remembered
from harness.judge.spec import Spec
from harness.judge.tables import ExampleTable, RunTable, Table
from harness.runner.observation import Run


@dataclass(frozen=True)
class TableCase:
    """The one case of a table's check."""

    table: Table
    is_shortened: bool = False


def require_answers(spec: Spec, program: Program, case: TableCase) -> None:
    """Fails if the program differs from the reference, but for stray lines that have a price."""
    failure = _difference(program, spec, case)
    if failure and not isinstance(failure, StrayLine):
        if isinstance(case.table, ExampleTable) and not case.is_shortened:
            _follow_through(spec, program, case.table, failure)
        raise failure


def require_no_strays(spec: Spec, program: Program, case: TableCase) -> None:
    """Fails if stray lines are all that is wrong. Beside a wrong answer they may be part of it."""
    if isinstance(failure := _difference(program, spec, case), StrayLine):
        failure.final = _is_its_own(spec, program, case.table, failure)
        raise failure
    if failure:
        raise Undecided("A wrong answer got in the way.")


def _is_its_own(spec: Spec, program: Program, table: Table, stray: StrayLine) -> bool:
    """Whether a function that is right in this example printed it, with no faulty one's help.

    A stand-in for the function would hide the line, though the function's fault lies elsewhere.
    """
    run = stray.seen
    if not (isinstance(table, ExampleTable) and isinstance(run, Run) and run.calls):
        return False
    own = filter(
        None, (leniency_in(spec, it) for it in spec.rubric.tables if it.item == table.item)
    )
    if not all(it.sets_strays_apart or it.extra_lines for it in own):
        return False  # the line may be the very fault, in a table that it fails
    called = {it.name for it in run.calls}
    return table.item in called and not any(map(program.is_faulty, called - {table.item}))


def shorter(case: TableCase) -> Iterator[TableCase]:
    """With some of its statements left out, or some of its keys: many at first, and then one."""
    table = case.table
    if isinstance(table, ExampleTable):
        for kept in filter(None, _with_less(tuple(statements_in(textwrap.dedent(table.code))))):
            yield TableCase(msgspec.structs.replace(table, code="\n".join(kept)), True)
    else:
        for keys in _with_less(tuple(map(str, table.keys))):
            yield TableCase(msgspec.structs.replace(table, keys=keys), True)


@remembered
def _difference(program: Program, spec: Spec, case: TableCase) -> Failure | None:
    table = case.table
    try:
        program.expect_same(
            table.code if isinstance(table, ExampleTable) else None,
            keys=map(str, table.keys),
            args=map(str, table.args) if isinstance(table, RunTable) else (),
            files=table.files,
            draws=table.draws,
            compare=table.compare,
            prompts=table.prompts,
            extra_lines=table.extra_lines,
            ignore_case=table.ignore_case,
            exact=table.exact,
            only=table.only,
        )
    except SpecError as error:
        if case.is_shortened:
            raise Undecided("It is too short for the reference.") from None
        raise spec.loaded.table_error(table, "", str(error)) from None
    except Failure as failure:
        model = failure.reference() if failure.reference else None
        is_whole = model and model.ended_well and len(model.keys) == len(table.keys)
        if case.is_shortened and not is_whole:
            raise Undecided("It is not a whole session.") from None
        return failure.with_traceback(None)
    return None


def _follow_through(spec: Spec, program: Program, table: ExampleTable, failure: Failure) -> None:
    """Notes in the failure if a faulty base class or method accounts for all that is wrong."""
    run, mismatch = failure.seen, failure.mismatch
    if not (isinstance(run, Run) and mismatch and failure.reference and spec.classes):
        return
    leniency = leniency_in(spec, table)
    if not (own := deviations(run, failure.reference(), leniency)):
        return
    found = [it for each in own for it in each]
    # Or else a subclass that is not there would be excused by a base class that is not there.
    if not mismatch.is_partly_right and any(it.is_an_exception for it in found):
        return
    shows_work = mismatch.is_partly_right or any(it.is_an_answer for it in found)
    # A base class may accept what its subclass rightly refuses, and so go on differently.
    steps = zip(statements_in(textwrap.dedent(table.code)), run.outcomes, own, strict=True)
    kept = [(code, "pass" if it.error and not wrong else code) for code, it, wrong in steps]
    codes = dict.fromkeys(map("\n".join, zip(*kept, strict=True)))
    for witness in (it for code in codes for it in witnesses(spec.reference, code)):
        if not any(map(program.is_faulty, witness.classes)):
            continue
        ours, theirs = (_played(it, table, witness) for it in (program, program.reference))
        if are_explained(own, deviations(ours, theirs, leniency) or []):
            followed = replace(mismatch, is_partly_right=shows_work, follows=witness.causes)
            for each in (it.failure for it in mismatch.symptoms):
                each.mismatch = followed
                each.final = not witness.method  # a base's stand-in would hide the witness's fault
            return


def leniency_in(spec: Spec, table: Table) -> Leniency | None:
    """None where what is printed is not compared."""
    if "output" not in (table.compare or ["output"]):
        return None
    names = ("prompts", "extra_lines", "ignore_case", "exact", "only")
    return leniency_of(spec.rubric, **{name: getattr(table, name) for name in names})


@remembered
def _played(program: Program, table: Table, witness: Witness) -> Run:
    keys = map(str, table.keys)
    return program.evaluate(
        witness.code, keys=keys, files=table.files, draws=table.draws, strict=False
    )


def _with_less(parts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    size = len(parts) // 2
    while size:
        for start in reversed(range(0, len(parts), size)):
            yield parts[:start] + parts[start + size :]
        size //= 2
