"""Looks for an input that tells each survivor from the reference, and writes it as a table.

The inputs come from `search`. Each is judged by the check that its table would become, so a table
that is shown is sure to catch its survivor.
"""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from harness.batch.adding_runs import item_for
from harness.batch.inputs import Input, table_of, table_text, unused_title
from harness.batch.pool import in_parallel
from harness.batch.search.finder import InputFinder
from harness.batch.search.trying import Trier, Try
from harness.intake.program import Code
from harness.judge import spec as specs
from harness.judge.attempts import attempt
from harness.judge.comparing.setup import statements_in
from harness.judge.mutants import Mutant
from harness.judge.soundness import is_sound_table
from harness.judge.spec import Spec
from harness.judge.subject import Conditions, RunOptions, Subject
from harness.judge.table_checks import check_of
from harness.judge.tables import ExampleTable, Table

_MOST_INPUTS = 80  # to try on one survivor
_OPTIONS = ("compare", "prompts", "extra_lines", "ignore_case", "exact", "only")
_Candidate = tuple[dict[str, Any], Input]  # a table's heading, and its input
_Task = tuple[Mutant, list[_Candidate]]


def tables_to_catch(
    spec: Spec,
    survivors: Sequence[Mutant],
    conditions: Conditions,
    jobs: int,
    progress: Callable[[], object],
) -> dict[Mutant, str]:
    """The text of a table, for each survivor where one was found."""
    if not survivors:
        return {}
    files = {name: (spec.loaded.folder / name).read_bytes() for name in _file_names(spec)}
    trier = Trier(spec.reference, spec.provided, files, conditions.sandbox, conditions.seed)
    with closing(trier):
        finder = InputFinder(trier, [_input_of(it, spec) for it in spec.rubric.tables])
        functions = dict.fromkeys(each.function or "" for each in survivors)
        candidates = {function: list(_candidates(spec, finder, function)) for function in functions}
    tasks = [(each, candidates[each.function or ""]) for each in survivors]
    found = {}
    for (mutant, _), caught in in_parallel(_Trial(spec.file), tasks, conditions, jobs):
        progress()
        if caught:
            found[mutant] = caught
    titles, texts = [it.title for it in spec.rubric.tables], dict[tuple[str, Input], str]()
    for heading, given in (found[it] for it in survivors if it in found):
        if (heading["item"], given) not in texts:
            titles.append(unused_title(heading["title"], titles))
            texts[heading["item"], given] = table_text(heading | {"title": titles[-1]}, given)
    return {mutant: texts[heading["item"], given] for mutant, (heading, given) in found.items()}


@dataclass(frozen=True)
class _Trial:
    """In a worker process, finds the first candidate that catches a survivor."""

    spec_file: Path

    def __call__(self, conditions: Conditions, task: _Task) -> _Candidate | None:
        spec, (mutant, candidates) = specs.load(self.spec_file), task
        code = Code.of_reference(mutant.source)
        with closing(Subject(spec, code, conditions)) as subject:
            for candidate in candidates:
                table = table_of(*candidate)
                if is_sound_table(spec, table, conditions):
                    check = check_of(spec, table)
                    if attempt(subject, check, check.cases[0], RunOptions(fresh=True)).failure:
                        return candidate
        return None


def _candidates(spec: Spec, finder: InputFinder, function: str) -> Iterator[_Candidate]:
    """The tables that might catch a mutant of this function.

    A function that is an item has to be caught by itself. Any other, through what uses it.
    """
    marks = spec.rubric.marks
    defined = [function] if function in marks else list(marks)
    sources = {it: finder.varied_uses(it) for it in defined if it in finder.definitions}
    if function not in marks and (program := item_for(spec, None)) in marks:
        sources = {program: finder.varied_runs()} | sources
    for item, tries in sources.items():
        for tried in tries[: max(10, _MOST_INPUTS // len(sources))]:
            yield _candidate(spec, item, tried)


def _candidate(spec: Spec, item: str, tried: Try) -> _Candidate:
    """The table for one try, which is as lenient as the item's first table."""
    given, fails = tried.input, bool(tried.run.ending.status)
    own = (it for it in spec.rubric.tables if it.item in (item, None))
    first = next((it for it in own if it.compare != ("status",)), None)
    heading = {"item": item, "title": given.title(fails), "costs": 1}
    heading |= {name: getattr(first, name, None) for name in _OPTIONS}
    files = tuple(it for it in given.files if it not in spec.rubric.files)
    return heading | ({"compare": ["status"]} if fails else {}), replace(given, files=files)


def _file_names(spec: Spec) -> list[str]:
    return [*spec.rubric.files, *(it for table in spec.rubric.tables for it in table.files)]


def _input_of(table: Table, spec: Spec) -> Input:
    code = statements_in(textwrap.dedent(table.code)) if isinstance(table, ExampleTable) else ()
    args, keys = (tuple(map(str, it)) for it in (getattr(table, "args", ()), table.keys))
    return Input(args, (*spec.rubric.files, *table.files), table.draws, keys, tuple(code))
