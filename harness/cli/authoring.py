"""new, audit and gradescope: the commands of someone who sets an assignment."""

import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path

from harness.batch import audit as auditing
from harness.batch import setting
from harness.batch.bundle import write_bundle
from harness.batch.pool import cores
from harness.cli.console import progress_bar, say
from harness.errors import UsageError
from harness.files import replacing
from harness.judge import spec as specs
from harness.judge.rubric import RUBRIC
from harness.judge.suite import is_priced

_STARTER = Path(__file__).with_name("starter")


def new(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} already exists. Name a new or empty folder.")
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(
        _STARTER, folder, ignore=ignore, copy_function=shutil.copyfile, dirs_exist_ok=True
    )
    name = re.sub(r"[^a-z0-9]+", "-", folder.resolve().name.lower()).strip("-") or "assignment"
    rubric = folder / RUBRIC
    rubric.write_text(rubric.read_text("utf-8").replace('"starter"', f'"{name}"'), "utf-8")
    quoted = shlex.quote(str(folder if folder.is_absolute() else f"./{folder}"))
    say(f"Wrote a small assignment in {folder}. Try it, and then make it your own:")
    say(f"  {setting.command()} play {quoted}")
    say(f"  {setting.command()} audit {quoted}")


def audit(assignment: str, sample: int | None, seed: int, jobs: int | None) -> int:
    spec = specs.named(assignment)
    conditions = setting.conditions_for([spec], seed, None)
    setting.require_working(spec, conditions)
    programs = auditing.programs_for(spec, sample, seed)
    further = auditing.further_for(spec, sample)
    with progress_bar("Auditing", len(programs) + sum(further)) as advance:
        found = auditing.audit(spec, programs, further, conditions, jobs or cores(), advance)
    for line in found.unfair:
        say(f"A right program lost marks: {line}", "red")
    for mutant, outcome in found.survivors:
        say(f"Survivor, line {mutant.line}, {outcome}: {json.dumps(mutant.name)}", "red")
    for names, breach in found.breaches:
        say(f"Law {breach.law} is broken by {' with '.join(map(json.dumps, names))}", "red")
        say(f"  {breach.problem}.")
    for name in found.stale:
        say(f"No longer needed in {auditing.RECORDED}: {json.dumps(name)}", "yellow")
    say(f"{spec.title}: {found.rewrites} right programs and {found.mutants} mutants.")
    recorded, survived = len(found.excused), len(found.survivors)
    say(f"{found.caught} caught, {recorded} recorded with a reason, {survived} survived.")
    if is_priced(spec):
        say(
            f"The laws, on those and on {found.pairs} pairs and {found.slips} slips: "
            f"{len(found.breaches)} breaches, and {found.exceptions} recorded with a reason."
        )
    file = spec.loaded.folder / auditing.RECORDED
    if found.survivors:
        say(f"Strengthen the checks, or record in {file} why a survivor is right.")
    if found.breaches:
        say(f"Change the prices, `needs` or `cause`, or record an [[exception]] in {file}.")
    say("The audit passed." if found.passed else "The audit failed.", "bold")
    return 0 if found.passed else 1


def gradescope(assignment: str, out: Path) -> None:
    spec = specs.named(assignment)
    setting.require_working(spec, setting.conditions_for([spec], 0, None))
    if out.exists() and not _is_an_autograder(out):
        raise UsageError(f"{out} exists, and is not an autograder. Name another file.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with replacing(out) as stream:
        write_bundle(stream, spec)
    say(f"Wrote {out}. Upload it as the autograder, and set its points to {spec.max_score:g}.")


def _is_an_autograder(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return "run_autograder" in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False
