"""Runs a whole program for a person to play, in the same way as when it is graded."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress

from harness.errors import UsageError
from harness.intake.program import Code
from harness.judge.comparing.setup import padded
from harness.judge.endings import BadEnding
from harness.judge.failure import Failure, Undecided
from harness.judge.grading import data_files, finder_for, programs_in
from harness.judge.machine import suited
from harness.judge.program import Program
from harness.judge.spec import Spec
from harness.judge.subject import Conditions, RunOptions, Subject
from harness.judge.suite import module_of
from harness.runner.observation import Run
from harness.runner.scenario import Keys

# What one game showed of a program must not change the next.
AFRESH = RunOptions(fresh=True, presumes=False)
_BESIDE = "beside.py"
_FINE = ("finished", "exited", "stopped")


def model_subject(spec: Spec, conditions: Conditions) -> Subject:
    """The reference, ready to be played.

    Apart from the reference that checks use, which remembers what it is put through.
    """
    return Subject(spec, Code.of_reference(spec.reference), conditions, is_reference=True)


def student_subject(
    spec: Spec, files: Mapping[str, bytes], conditions: Conditions, called: str
) -> Subject:
    """The one program among these files, ready to be played. `called` names them in errors."""
    codes = programs_in(finder_for(files, [spec], conditions), [spec]).get(spec, [])
    if len(codes) != 1:
        names = ", ".join(code.main.name for code in codes)
        problem = f"several programs ({names}). Name one" if codes else "no Python program"
        raise UsageError(f"{called} holds {problem}.")
    code, conditions = suited(spec, codes[0], conditions)
    data = data_files(files, {file.name: file.text for file in code.files})
    return Subject(spec, code, conditions, data)


def play_whole(subject: Subject, keys: Keys, seed: int, beside: Run | None = None) -> Run:
    """Runs the whole program on a person's keys.

    If the file does not start itself, its entry function is called.

    beside: the model answer's run on this seed, which the assignment may have a way to follow.
    """
    program, entry = Program(subject, AFRESH), subject.spec.rubric.entry
    returns = _returns_for(program, subject.spec, beside) if beside else {}
    draws = _draws(subject.spec, seed)
    args, files = subject.spec.args_and_files
    run = program.run(
        keys=keys, args=args, files=files, returns=returns, draws=draws, seed=seed, strict=False
    )
    if entry and run.ended_well and not run.prompts and program.defines(entry):
        return program.call(entry, keys=keys, returns=returns, draws=draws, seed=seed, strict=False)
    return run


def _draws(spec: Spec, seed: int) -> list[float]:
    """The random draws for a seed.

    As in a table's run, so that every way of spelling a draw comes out alike.
    """
    chance = random.Random(seed)
    return [chance.random() for _ in padded((), spec)] if spec.rubric.tables else []


def _returns_for(program: Program, spec: Spec, model: Run) -> Mapping[str, Sequence[object]]:
    """What watched functions are to return, so that a game follows the model answer's.

    A seed is not enough where right programs may take their random values in another order.
    """
    if (spec.loaded.folder / _BESIDE).is_file():
        with suppress(Failure, Undecided):
            return dict(module_of(spec, _BESIDE).returns_for(program, model))
    return {}


def trouble_in(run: Run, *, with_place: bool = True) -> str:
    """Why it ended badly, or nothing if it did not."""
    if run.ending.kind in _FINE:
        return ""
    trouble = BadEnding(run, run.ending)
    place = trouble.place if with_place else None
    return trouble.message + (f" ({place.file}, line {place.line})" if place else "")
