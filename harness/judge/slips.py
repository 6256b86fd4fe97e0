"""Mends the slips that stop a program from starting, and charges them as one finding.

Syntax errors are mended first. The program is then started, and each statement that crashes before
the first prompt is put right or taken out.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from harness.intake.program import Code
from harness.intake.trees import stored_names
from harness.judge import basic_checks, prices
from harness.judge.attempts import attempt
from harness.judge.endings import BadEnding
from harness.judge.mended import Mended
from harness.judge.mends import conflicts, edits, statements, syntax
from harness.judge.program import Program
from harness.judge.subject import RunOptions, Subject
from harness.judge.verdicts import mend_verdict
from harness.results import Explanation
from harness.runner.observation import Ending, Run

_MOST_CRASHES = 4


def without_slips(original: Subject) -> Iterator[Mended]:
    """Each program that the writer may have meant. With no slips, that is the one handed in."""
    code = original.known.code
    for texts in _readings(code):
        parsed = _with_texts(original, code, texts) if texts else code
        if not _is_sounder(parsed, code):
            parsed = code
        started, crashes = _started(original, parsed)
        # A script may do all its work before any prompt, so its crash need be no slip.
        may_be_work = bool(crashes and original.spec.rubric.run)
        if may_be_work:
            yield _charged(original, parsed, parsed, [])
        if not (may_be_work and _lacks_a_needed_value(parsed, started)):
            yield _charged(original, parsed, started, crashes)


def _readings(code: Code) -> list[dict[str, str]]:
    """The files that do not parse, mended in each way that their writer may have meant.

    How wide a tab looked is not known, nor which version of a merge conflict was wanted.
    """
    files = {it.name: it.text for it in code.files if it.broken}
    versions = [
        tuple(conflicts.resolved(text, keep_first=first) for text in files.values())
        for first in (True, False)
    ]
    versions += [tuple(map(syntax.with_wide_tabs, texts)) for texts in versions]
    mended = (tuple(map(syntax.mended, texts)) for texts in dict.fromkeys(versions))
    return [dict(zip(files, texts, strict=True)) for texts in dict.fromkeys(mended)]


def _charged(original: Subject, parsed: Code, started: Code, crashes: list[Ending]) -> Mended:
    """`parsed` has its syntax mended, and `started` its `crashes` too."""
    code = original.known.code
    slips = [ending for _, ending in basic_checks.syntax_errors(original)]
    if not (slips := slips + crashes):
        return Mended(code)
    texts = {it.name: it.text for it in started.files}
    changed = [place for place, _, _ in edits.changed_lines(code, texts)]
    first = BadEnding(Run(""), slips[0])
    count = max(len(slips), len(changed))
    message = first.message + f" In all, {count} lines had to be mended." * (len(changed) > 1)
    shown = Explanation(message=message, place=first.place, mend=edits.diff(code, texts))
    verdict = mend_verdict(prices.mend_check(original.spec, prices.SLIPS), shown, first)
    verdict.unset = frozenset(_assigned(parsed) - _assigned(started))
    return Mended(started, (verdict,))


def _started(original: Subject, code: Code) -> tuple[Code, list[Ending]]:
    """Without the statements that crash before the first prompt, if the program then starts."""
    crashes: list[Ending] = []
    trial = code
    while len(crashes) <= _MOST_CRASHES:
        run, crash = _start(original, trial)
        if crash is None:
            has_started = run.prompts or run.output.strip() or run.ended_well
            return (trial, crashes) if has_started and not run.ending.error else (code, [])
        crashes.append(crash)
        if not (texts := statements.without_crash(trial, crash, original.spec.provided)):
            break
        trial = _with_texts(original, trial, texts)
    return code, []


def _start(original: Subject, code: Code) -> tuple[Run, Ending | None]:
    """A run with no keys, and its first crash that no required function accounts for."""
    spec = original.spec
    found: list[tuple[Run, Ending | None]] = []

    def start(program: Program, _: None) -> None:
        run = basic_checks.opening_run(program, spec)
        crash = next(iter(run.skipped), run.ending)
        error = crash.error
        is_own = error and not (crash.within or error.is_a("SyntaxError"))
        if error and is_own and error.missing not in spec.spellings:
            theirs = basic_checks.opening_run(program.reference, spec)
            is_own = not any(it.error for it in (*theirs.skipped, theirs.ending))
            found.append((run, crash if is_own else None))
        else:
            found.append((replace(run, ending=Ending("stopped")), None))

    subject = Mended(code).subject(original)
    try:
        attempt(subject, start, None, RunOptions(fresh=True))
    finally:
        if subject is not original:
            subject.close()
    return found[-1]


def _with_texts(original: Subject, code: Code, texts: edits.Texts) -> Code:
    return edits.with_texts(code, texts, original.conditions.sandbox.interpreter.parser)


def _lacks_a_needed_value(before: Code, after: Code) -> bool:
    """Whether an assignment was taken out, of a name that the program read."""
    names = (it for file in before.files for it in file.nodes if isinstance(it, ast.Name))
    read = {it.id for it in names if isinstance(it.ctx, ast.Load)}
    return not read.isdisjoint(_assigned(before) - _assigned(after))


def _assigned(code: Code) -> Counter[str]:
    return Counter(stored_names(it for file in code.files for it in file.nodes))


def _is_sounder(mended: Code, code: Code) -> bool:
    """By the students' own Python, which may not be the one that chose the mends."""
    is_less_broken = edits.count_broken(mended) < edits.count_broken(code)
    return is_less_broken or _lines_kept(mended) > _lines_kept(code)


def _lines_kept(code: Code) -> int:
    """How many lines are left once those statements are set aside."""
    return sum(bool(line.strip()) for file in code.files for line in file.runnable.split("\n"))
