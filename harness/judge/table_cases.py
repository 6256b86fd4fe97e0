"""Tries one `[[run]]` or `[[example]]` table on a program, and makes smaller tables of it."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from harness.judge.comparing.setup import statements_in
from harness.judge.comparing.symptoms import StrayLine
from harness.judge.failure import Failure, SpecError, Undecided
from harness.judge.program import Program, remembered
from harness.judge.spec import Spec
from harness.judge.tables import ExampleTable, RunTable, Table


@dataclass(frozen=True)
class TableCase:
    """The one case of a table's check."""

    table: Table
    is_shortened: bool = False


def require_answers(spec: Spec, program: Program, case: TableCase) -> None:
    """Fails if the program differs from the reference, but for stray lines.

    Those are charged once for all tables, unless this one says that its lines must match.
    """
    failure = _difference(program, spec, case)
    if failure and (case.table.extra_lines == "match" or not isinstance(failure, StrayLine)):
        raise failure


def require_no_strays(spec: Spec, program: Program, case: TableCase) -> None:
    """Fails if stray lines are all that is wrong. Beside a wrong answer they may be part of it."""
    if isinstance(failure := _difference(program, spec, case), StrayLine):
        raise failure
    if failure:
        raise Undecided("A wrong answer got in the way.")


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
            extra_lines="match" if table.extra_lines == "messages" else table.extra_lines,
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


def _with_less(parts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    size = len(parts) // 2
    while size:
        for start in reversed(range(0, len(parts), size)):
            yield parts[:start] + parts[start + size :]
        size //= 2
