"""audit and gradescope: the commands of someone who sets an assignment."""

import json
import zipfile
from collections import Counter
from pathlib import Path

from harness import phrases
from harness.batch import audit as auditing
from harness.batch import startup
from harness.batch.bundle import write_bundle
from harness.batch.distinguishing import tables_to_catch
from harness.batch.survivors import RECORDED, file_for
from harness.cli.console import progress_bar, say
from harness.errors import UsageError
from harness.files import replacing
from harness.judge import spec as specs
from harness.judge.alternatives import Alternative
from harness.judge.mutants import Mutant
from harness.judge.spec import Spec
from harness.judge.suite import is_priced
from harness.judge.table_checks import table_checks
from harness.results import Result
from harness.runner.cores import cores

_MOST_FINDINGS_SHOWN = 3
_MOST_NEEDS_SHOWN = 3


def audit(assignment: str, sample: int | None, seed: int, jobs: int | None) -> int:
    spec, jobs = specs.named(assignment), jobs or cores()
    conditions = startup.conditions_for([spec], seed, None)
    startup.require_working(spec, conditions)
    programs = auditing.programs_for(spec, sample, seed)
    further = auditing.further_for(spec, sample)
    total = len(programs) + len(auditing.alternatives_for(spec)) + sum(further)
    with progress_bar("Auditing", total) as advance:
        found = auditing.audit(spec, programs, further, conditions, jobs, advance)
    survivors = [mutant for mutant, _ in found.survivors]
    with progress_bar("Trying the survivors", len(survivors)) as advance:
        tables = tables_to_catch(spec, survivors, conditions, jobs, advance)
    for line in found.unfair:
        say(f"A right program lost marks: {line}", "red")
    _show_survivors(found, tables)
    for names, breach in found.breaches:
        say(f"Law {breach.law} is broken by {' with '.join(map(json.dumps, names))}", "red")
        say(f"  {breach.problem}.")
    for name in found.stale:
        say(f"No longer needed in {RECORDED}: {json.dumps(name)}", "yellow")
    _warn_of_overlaps(spec, found)
    for alternative, result in found.costly_alternatives:
        _warn_of(spec, alternative, result)
    _sum_up(spec, found, len(tables))
    return 0 if found.passed else 1


def _show_survivors(found: auditing.Audit, tables: dict[Mutant, str]) -> None:
    """Those that one table catches stand together, above it."""
    for table in dict.fromkeys([None, *(tables.get(it) for it, _ in found.survivors)]):
        caught = [each for each in found.survivors if tables.get(each[0]) == table]
        for mutant, outcome in caught:
            say(f"Survivor, line {mutant.line}, {outcome}: {json.dumps(mutant.name)}", "red")
        them = "it" if len(caught) == 1 else "them"
        if table:
            say(f"This table catches {them}:\n\n{table}")
        elif caught:
            say(f"No input was found that tells {them} from the reference.\n")


def _warn_of_overlaps(spec: Spec, found: auditing.Audit) -> None:
    titles = {it.id: json.dumps(it.title, ensure_ascii=False) for it in table_checks(spec)}
    for items in dict.fromkeys(breach.items for _, breach in found.overlaps):
        own = [each for each in found.overlaps if each.breach.items == items]
        ([name], breach), [item] = min(own, key=lambda it: len(it.breach.findings)), items
        say(f"Warning: one mistake can cost several of the tables of {item}.", "yellow")
        say(f"  That holds for {len(own)} of the mutants, such as {json.dumps(name)}:")
        say(f"  {breach.problem}.")
        failed = ([title for it, title in titles.items() if it in b.findings] for _, b in own)
        together = Counter((later, tables[0]) for tables in failed for later in tables[1:])
        for (later, first), _ in together.most_common(_MOST_NEEDS_SHOWN):
            say(f"  If {later} builds on {first}, give it:")
            say(f"    needs = [{first}]")


def _warn_of(spec: Spec, alternative: Alternative, result: Result) -> None:
    lost = result.max_score - (result.score or 0)
    say(
        f"Warning: a program that {alternative.does} loses {lost:g} of {result.max_score:g} marks.",
        "yellow",
    )
    for finding in result.findings[:_MOST_FINDINGS_SHOWN]:
        say(f"  {finding.item}: {finding.title}")
    compared = {*spec.rubric.transcripts, *(table.item for table in spec.rubric.tables)}
    is_compared = None in compared or any(it.item in compared for it in result.findings)
    advice = alternative.advice if is_compared else "make those checks accept it"
    say(f"  If the assignment allows that, {advice}.")
    say(f'  If not, list "{alternative.name}" under [[forbidden]] in {RECORDED}.')


def _sum_up(spec: Spec, found: auditing.Audit, tables: int) -> None:
    say(f"{spec.title}: {found.rewrites} right programs and {found.mutants} mutants.")
    recorded, survived = len(found.excused), len(found.survivors)
    say(f"{found.caught} caught, {recorded} recorded with a reason, {survived} survived.")
    if is_priced(spec):
        pairs, slips = phrases.count(found.pairs, "pair"), phrases.count(found.slips, "slip")
        say(
            f"The laws, on those and on {pairs} and {slips}: "
            f"{len(found.breaches)} breaches, and {found.exceptions} recorded with a reason."
        )
    if found.overlaps:
        say(f"Besides, {len(found.overlaps)} of the mutants cost several tables of one item.")
    file = file_for(spec)
    if found.survivors:
        remedy = f"Paste the tables above into {spec.file}" if tables else "Strengthen the checks"
        say(f"{remedy}, or record in {file} why a survivor is right.")
    if found.breaches:
        say(f"Change the prices, `needs` or `cause`, or record an [[exception]] in {file}.")
    say("The audit passed." if found.passed else "The audit failed.", "bold")


def gradescope(assignment: str, out: Path) -> None:
    spec = specs.named(assignment)
    startup.require_working(spec, startup.conditions_for([spec], 0, None))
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
