"""Searches a solution, keeps the tables that the grader accepts, and writes the assignment."""

import tempfile
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from harness.batch.drafting.items import PROGRAM, DraftItem, defined_item, program_item
from harness.batch.drafting.layout import files_of
from harness.batch.drafting.solution import Solution
from harness.batch.search.finder import InputFinder
from harness.batch.search.trying import Trier
from harness.errors import UsageError
from harness.intake.program import Code
from harness.intake.source import parse
from harness.judge import spec as specs
from harness.judge.endings import BadEnding
from harness.judge.rubric import RUBRIC
from harness.judge.soundness import is_sound_table
from harness.judge.subject import Conditions, close_references
from harness.runner.faults import retried
from harness.runner.runner import Installation, Runner
from harness.runner.scenario import Scenario


@dataclass(frozen=True)
class Draft:
    """The files of a drafted assignment, and what the search did and did not find."""

    files: dict[str, bytes]  # by path
    items: list[DraftItem]
    unfound: list[str]  # the definitions with no example, and the program if no run ends it


def draft(solution: Solution, name: str, conditions: Conditions) -> Draft:
    _require_a_start(solution, conditions)
    sandbox, seed = conditions.sandbox, conditions.seed
    with closing(Trier(solution.source, solution.modules, solution.data, sandbox, seed)) as trier:
        finder = InputFinder(trier)
        program = [program_item(finder)] if _is_a_program(finder) else []
        runs = [trier.run(table.input) for item in program for table in item.tables]
        every = [defined_item(finder, node, runs) for node in finder.definitions.values()] + program
        if not (program or any(item.tables for item in every)):
            every.append(program_item(finder))
        never_ends = not finder.whole_runs
    every = _accepted(solution, every, conditions)
    items = [item for item in every if item.tables]
    files = files_of(solution, name, items or every[-1:])
    unfound = [it.name for it in every if not it.tables or (it.name == PROGRAM and never_ends)]
    return Draft(files, items, unfound)


def write(files: dict[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _require_a_start(solution: Solution, conditions: Conditions) -> None:
    """Raises UsageError if the solution cannot start.

    A missing module or file spoils every try, so it is named at once.
    """
    code = Code(parse(solution.name, solution.source.encode()), {})
    data = {Path(name).name: it for name, it in solution.named.items()}
    installation = Installation(code, provided=solution.modules, data=data)
    with closing(Runner(installation, conditions.sandbox)) as runner:
        run = retried(lambda: runner.run(Scenario()))
    if run.ending.error and run.ending.error.is_a("ImportError", "NameError", "OSError"):
        place = f", line {run.ending.place.line}" if run.ending.place else ""
        raise UsageError(
            f"{solution.name}{place}: {BadEnding(run, subject='it').message} "
            "It runs contained, with only the modules and files that lie beside it."
        )


def _is_a_program(finder: InputFinder) -> bool:
    """Whether it is a whole program, and not just functions with a few lines to try them."""
    runs = finder.whole_runs
    takes_input = any(it.placed or it.run.draws_taken or it.run.files for it in runs)
    has_main = any(getattr(node, "name", "") == "main" for node in finder.trier.tree.body)
    return takes_input or has_main or not runs


def _accepted(
    solution: Solution, items: list[DraftItem], conditions: Conditions
) -> list[DraftItem]:
    """Without any table that the solution itself would not pass."""
    with tempfile.TemporaryDirectory(prefix="fairdeal-") as folder:
        write(files_of(solution, "draft", items), Path(folder))
        spec = specs.load(Path(folder) / RUBRIC)
        failed = {it.title for it in spec.rubric.tables if not is_sound_table(spec, it, conditions)}
        close_references()
    return [replace(it, tables=[t for t in it.tables if t.title not in failed]) for it in items]
