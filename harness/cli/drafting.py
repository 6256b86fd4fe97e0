"""new: a folder to start an assignment from, either a small sample or a draft from a solution."""

import re
import shlex
import shutil
from pathlib import Path

from harness import phrases
from harness.batch import startup
from harness.batch.drafting.draft import Draft, draft, write
from harness.batch.drafting.items import PROGRAM
from harness.batch.drafting.solution import read_solution
from harness.cli.console import say, warn
from harness.errors import UsageError
from harness.intake.program import REFERENCE_FILE
from harness.judge.rubric import RUBRIC

_STARTER = Path(__file__).with_name("starter")


def new(folder: Path, solution: Path | None) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} already exists. Name a new or empty folder.")
    name = re.sub(r"[^a-z0-9]+", "-", folder.resolve().name.lower()).strip("-") or "assignment"
    if solution:
        conditions = startup.conditions_for([], 0, None)
        read = read_solution(solution)
        say(f"Trying {solution} on many inputs. A long program may take a minute.", "dim")
        drafted = draft(read, name, conditions)
        write(drafted.files, folder)
        _describe(drafted, folder)
    else:
        _copy_starter(folder, name)


def _copy_starter(folder: Path, name: str) -> None:
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(
        _STARTER, folder, ignore=ignore, copy_function=shutil.copyfile, dirs_exist_ok=True
    )
    rubric = folder / RUBRIC
    rubric.write_text(rubric.read_text("utf-8").replace('"starter"', f'"{name}"'), "utf-8")
    say(f"Wrote a small assignment in {folder}. Try it, and then make it your own:")
    say(_command("play", folder))
    say(_command("audit", folder))
    say("To start from a solution of your own instead, add --from SOLUTION.py.")


def _describe(drafted: Draft, folder: Path) -> None:
    """Says what was drafted, and what to do next."""
    say(f"Wrote a draft in {folder / RUBRIC}.")
    for item in drafted.items:
        tables = phrases.count(len(item.tables), "run" if item.name == PROGRAM else "example")
        say(f"  {item.name}: {item.marks} marks, {tables}")
    if others := [name for name in drafted.files if name not in (RUBRIC, REFERENCE_FILE)]:
        say(f"Students' programs are given {', '.join(others)}.")
    for name in drafted.unfound:
        if name == PROGRAM:
            warn("No input was found that takes the program to its end. Play it with `record`.")
        else:
            warn(f"No use of {name} was found, so it is not an item. Write an [[example]] for it.")
    say("Read it, and make it your own. To add a run by playing it, and to look for gaps:")
    say(_command("record", folder))
    say(_command("audit", folder))


def _command(name: str, folder: Path) -> str:
    quoted = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    return f"  {startup.command()} {name} {quoted}"
