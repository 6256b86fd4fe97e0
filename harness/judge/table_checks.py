"""Makes checks of a rubric's `[[run]]` and `[[example]]` tables, and names the mistakes in them."""

import ast
import math
import re
import textwrap
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from harness.errors import UsageError, did_you_mean
from harness.judge.checks import Check, check_id, numbered
from harness.judge.comparing.setup import statements_in
from harness.judge.prices import mend_ids
from harness.judge.spec import Spec
from harness.judge.table_cases import TableCase, require_answers, shorter
from harness.judge.tables import ExampleTable, RunTable, Table
from harness.runner.observation import END_OF_INPUT_KEY
from harness.text import spaced


def table_checks(spec: Spec) -> list[Check]:
    """The examples and then the runs, each in the order written."""
    made: list[Check] = []
    for table in spec.rubric.tables:
        check = check_of(spec, table)
        if any((it.item, it.title) == (check.item, check.title) for it in made):
            raise spec.loaded.table_error(
                table, "title", "another table has it. Give each its own."
            )
        ids = {it.title: it.id for it in sorted(made, key=lambda it: it.item == check.item)}
        needs = list(map(_as_a_title, table.needs))
        for title in (it for it in needs if it not in ids):
            problem = f'no earlier table has the title "{title}".{did_you_mean(title, ids)}'
            raise spec.loaded.table_error(table, "needs", problem)
        free = numbered(check.id, {*mend_ids(spec), *(it.id for it in made)})
        made.append(replace(check, id=free, needs=tuple(ids[it] for it in needs)))
    return made


def example_ids(spec: Spec) -> set[str]:
    """The ids of the checks that are `[[example]]` tables."""
    return {it.id for it in table_checks(spec) if isinstance(it.cases[0].table, ExampleTable)}


def check_of(spec: Spec, table: Table) -> Check:
    _validate(spec, table)
    item = _item(spec, table)
    return Check(
        check_id(item, table.title),
        item,
        _as_a_title(table.title),
        item,
        partial(require_answers, spec),
        cases=(TableCase(table),),
        shrink=shorter,
        prices={"": table.costs},
        advice=spaced(table.advice),
    )


def _as_a_title(text: str) -> str:
    return text.strip().rstrip(".")


def placed(spec: Spec, tables: list[Check], written: list[Check]) -> list[Check]:
    """All the checks, with each table after those of every definition that it uses.

    A fault is then known before it could be charged to its callers.
    """
    uses = {it.id: _used_by(spec, it) for it in tables}
    checks = list(written)
    for check in sorted(tables, key=lambda it: len(uses[it.id])):
        before = [
            at
            for at, it in enumerate(checks)
            if it.id in uses or (it.of in uses[check.id] and it.of != check.of)
        ]
        checks.insert(max(before, default=-1) + 1, check)
    return checks


def _used_by(spec: Spec, check: Check) -> set[str]:
    """The reference's definitions that its item leads to. A whole program uses all, and more."""
    body = ast.parse(spec.reference).body
    defined = {it.name: it for it in body if isinstance(it, ast.FunctionDef | ast.ClassDef)}
    if check.of not in defined:
        return {*defined, ""}
    used, waiting = set[str](), {check.of}
    while waiting:
        used.add(name := waiting.pop())
        waiting |= {getattr(it, "id", "") for it in ast.walk(defined[name])} & defined.keys() - used
    return used


def _item(spec: Spec, table: Table) -> str:
    items = list(spec.rubric.marks)
    if table.item is None and len(items) == 1:
        return items[0]
    if table.item is None:
        raise spec.loaded.table_error(table, "item", f"say which it marks: {', '.join(items)}.")
    if table.item not in items:
        advice = did_you_mean(table.item, items) or f" It has: {', '.join(items)}."
        problem = f'"{table.item}" is not under [marks].{advice}'
        raise spec.loaded.table_error(table, "item", problem)
    return table.item


def _validate(spec: Spec, table: Table) -> None:
    def error(key: str, cause: str) -> UsageError:
        return spec.loaded.table_error(table, key, cause)

    if not re.search(r"[^\W_]", table.title):
        raise error("title", "say what is required, in a few words.")
    if not 0 < table.costs < math.inf:
        raise error("costs", f"{table.costs:g} is not a price. Give more than 0.")
    if table.compare == ():
        raise error("compare", 'give at least one of "output", "files" and "status".')
    for key in map(str, table.keys):
        if "\n" in key or "\r" in key:
            raise error("keys", f"{key!r} has a line break. Give each line by itself, without one.")
        if key != END_OF_INPUT_KEY and re.fullmatch(
            r"<eof>|<ctrl.?d>|\^D|\x04", key, re.IGNORECASE
        ):
            raise error("keys", f'write "<EOF>" to end the input, not {key!r}.')
    if isinstance(table, RunTable) and (problem := _about_args(spec, table)):
        raise error("args", problem)
    if isinstance(table, ExampleTable) and (problem := _about_code(textwrap.dedent(table.code))):
        raise error("code", problem)


def _about_args(spec: Spec, table: RunTable) -> str | None:
    given = {PurePath(it).name: PurePath(it) for it in (*spec.rubric.files, *table.files)}
    programs = {"python", "python3", spec.rubric.file, PurePath(spec.rubric.reference).name}
    if table.args and table.args[0] in programs - given.keys():
        return f'give only what follows the program\'s name, without "{table.args[0]}".'
    for path in (PurePath(str(it)) for it in table.args):
        if (
            len(path.parts) > 1
            and given.get(path.name, PurePath()).parts[-len(path.parts) :] == path.parts
        ):
            return f'{path} is copied beside the program, so call it "{path.name}".'
    return None


def _about_code(code: str) -> str | None:
    if code.lstrip().startswith(">>>"):
        return "give the statements alone, without >>> or what they give."
    try:
        compile(code, "example", "exec", dont_inherit=True)
    except SyntaxError as fault:
        line = code.split("\n")[(fault.lineno or 1) - 1].strip()
        return f"its line {fault.lineno}, {line}: {fault.msg}."
    return None if statements_in(code) else "give at least one statement."
