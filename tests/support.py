"""Ways of running Fairdeal that many tests share."""

import json
import os
import subprocess
import sys
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from harness.batch.startup import conditions_for
from harness.intake.program import Code
from harness.intake.submission import Contents
from harness.judge import spec as specs
from harness.judge.grading import finder_for, grade
from harness.judge.program import Program
from harness.judge.subject import RunOptions, Subject
from harness.runner.observation import Prompt, Text
from harness.runner.runner import Installation, Runner
from harness.runner.scenario import Budget
from tests.forking import forked

ROOT = Path(__file__).resolve().parents[1]
GRADE = [sys.executable, str(ROOT / "grade.py")]
# The small example assignment: tests that need any assignment at all use it, for speed.
CHANGE = ROOT / "examples" / "change"
RIGHT = (CHANGE / "submissions/ivy-invented/coins.py").read_bytes()
FAULTY = (CHANGE / "submissions/max-madeup/lab4.py").read_bytes()  # 15 out of 20
# An assignment that is made of tables alone.
RAFFLE = ROOT / "tests/fixtures/one-file"


def fairdeal(*arguments, status=0, typed="", cwd=".", **options):
    """With `options`, which are for subprocess.run, it starts a new Python."""
    command, environment = [*GRADE, *map(str, arguments)], {**os.environ, "COLUMNS": "200"}
    if options:
        options = {"env": environment, "capture_output": True, "text": True, **options}
        done = subprocess.run(command, input=typed, cwd=cwd, **options)
    else:
        done = forked(command, environment, typed, cwd)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def slow(*cases):
    """Cases of a test that are left to `make test-slow`."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]


def stored(out):
    """The submissions in a results folder, by id."""
    return {it["id"]: it for it in json.loads((out / "results.json").read_bytes())["submissions"]}


def scores(out):
    return {name: result["score"] for name, result in stored(out).items()}


@cache
def conditions(python=None):
    return conditions_for(specs.built_in(), 0, python)


def hurried(**changes):
    """Conditions under which a hang is confirmed in a fraction of the usual time."""
    budget = Budget(seconds=0.8, quick_seconds=0.2, blocked_seconds=0.8)
    return replace(conditions(), budget=budget._replace(**changes))


def write_spec(folder, reference, checks, marks, more=""):
    """A small assignment in which each of `marks` is worth 2."""
    folder.mkdir(exist_ok=True)
    (folder / "reference.py").write_text(reference)
    (folder / "checks.py").write_text(f"from harness import *\n{checks}")
    items = "".join(f"{name} = 2\n" for name in marks)
    (folder / "rubric.toml").write_text(
        f'name = "small"\nreference = "reference.py"\n{more}\n[marks]\n{items}'
    )
    return folder


def _files(source):
    files = source if isinstance(source, dict) else {"program.py": source}
    return {name: it.encode() if isinstance(it, str) else it for name, it in files.items()}


def graded(assignment, source, under=None):
    spec = specs.named(str(assignment))
    [result] = grade("student", Contents(_files(source)), [spec], under or conditions())
    return result


def _code(source, spec, under):
    files = _files(source)
    return finder_for(files, [spec], under).code(next(iter(files)))


@contextmanager
def subject_for(source, assignment=CHANGE, under=None, data=None):
    """The first file is the main one."""
    spec, under = specs.named(str(assignment)), under or conditions()
    with closing(Subject(spec, _code(source, spec, under), under, data)) as subject:
        yield subject


@contextmanager
def loaded(source, assignment=CHANGE, under=None, data=None, stand_ins=()):
    """A Program, as a check would be given it."""
    with subject_for(source, assignment, under, data) as subject:
        yield Program(subject, RunOptions(frozenset(stand_ins), frozenset(stand_ins)))


def runner_for(source, spec=None, under=None, data=None):
    spec, under = spec or specs.named(str(CHANGE)), under or conditions()
    code = source if isinstance(source, Code) else _code(source, spec, under)
    installation = Installation(code, spec.spellings, spec.provided, data or {})
    return closing(Runner(installation, under.sandbox))


def edited(source, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def reference(assignment):
    return specs.named(str(assignment)).reference


def lost(result):
    return {item.name for item in result.items if item.score < item.max_score}


def charged(result):
    """What each finding cost, over all the items that paid for it."""
    costs = Counter()
    for finding in result.findings:
        costs[finding.id] += finding.cost
    return dict(costs)


def check_of(result, name):
    [check] = (it for item in result.items for it in item.checks if it.id == name)
    return check


def hints(result):
    return {hint.label.partition(".")[2] for item in result.items for hint in item.hints}


def explanations(result):
    return [it.explanation for item in result.items for it in item.checks if it.explanation]


def processes_in(folder):
    """The ids of the processes whose working folder is under this one."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [int(link.parent.name)] if os.readlink(link).startswith(str(folder)) else []
        except OSError:
            continue
    return found


def as_dialogue_file(run):
    pieces = []
    for event in run.events:
        if isinstance(event, Prompt):
            pieces.append(event.text if event.key is None else f"{event.text}[[{event.key}]]\n")
        elif isinstance(event, Text) and not event.is_stderr:
            pieces.append(event.text)
    return "".join(pieces)
