"""The requirement that tables share: nothing is printed that they do not ask for.

A print that is left from debugging shows in many tables, and is one small mistake. So where the
rubric has `stray_lines`, tables pass in spite of them, and this requirement is charged for all.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from harness.judge.checks import Check, check_id, numbered
from harness.judge.prices import whole_item
from harness.judge.program import Program
from harness.judge.spec import Spec
from harness.judge.table_cases import TableCase, leniency_in, require_no_strays, shorter
from harness.judge.tables import RunTable, Table

STRAY_LINES = "stray lines"  # its `of`, which no definition can be called
_TITLE = "Prints no lines but those that are asked for"
_ADVICE = "Delete each print that was only there to see what the program does."


def stray_checks(spec: Spec, checks: list[Check]) -> list[Check]:
    """The requirement, if it has a price and any of these checks is a table that needs it."""
    if not ((price := spec.rubric.stray_lines) and (tables := _covered(spec, checks))):
        return []
    marks = spec.rubric.marks
    runs = [it.item for it in tables if isinstance(it.cases[0].table, RunTable)]
    items = [spec.rubric.whole_program, *runs, whole_item(spec), *marks]
    item = next((it for it in items if it and marks.get(it)), whole_item(spec))
    check = Check(
        numbered(check_id(item, STRAY_LINES), {it.id for it in checks}),
        item,
        _TITLE,
        STRAY_LINES,
        lambda program, case: None,
        shrink=shorter,
        prices={"": price},
        advice=_ADVICE,
    )
    return [_over(spec, check, tables)]


def with_strays_settled(spec: Spec, checks: list[Check]) -> Iterator[Check]:
    """The checks, once it is known which tables are off and which are hidden.

    Those that are off ask for nothing. Hidden ones get a requirement that is hidden too.
    """
    tables = [it for it in _covered(spec, checks) if not it.is_off]
    for check in checks:
        if check.of != STRAY_LINES:
            yield check
            continue
        shown = [it for it in tables if check.hidden or not it.hidden]
        if shown:
            yield _over(spec, check, shown)
        if hidden := [it for it in tables if it not in shown]:
            second = replace(check, id=numbered(check.id, {it.id for it in checks}))
            twin = replace(second, needs=(check.id,)) if shown else check
            yield _over(spec, replace(twin, hidden=True), hidden)


def _covered(spec: Spec, checks: Iterable[Check]) -> list[Check]:
    """The tables that pass in spite of stray lines, and yet do not allow them."""
    tables = (it for it in checks if it.of != STRAY_LINES and it.cases)
    return [
        it
        for it in tables
        if isinstance(case := it.cases[0], TableCase) and _forbids_strays(spec, case.table)
    ]


def _forbids_strays(spec: Spec, table: Table) -> bool:
    leniency = leniency_in(spec, table)
    return bool(leniency and leniency.strays == "priced" and leniency.sets_strays_apart)


def _over(spec: Spec, check: Check, tables: list[Check]) -> Check:
    ids = {it.cases[0]: it.id for it in tables}
    return replace(check, cases=tuple(ids), function=partial(_require_none, spec, ids))


def _require_none(spec: Spec, ids: dict[TableCase, str], program: Program, case: TableCase) -> None:
    # A broken table has been paid for, and one that hangs would be slow to try again.
    if not (case in ids and program.breaks(ids[case])):
        require_no_strays(spec, program, case)
