"""play: a program under the same containment as when it is graded, answered by a person."""

import re
import secrets
import sys
from contextlib import closing, suppress
from pathlib import Path

from harness.batch import setting
from harness.errors import MachineError, UsageError
from harness.intake.program import Code
from harness.intake.source import parse
from harness.judge import spec as specs
from harness.judge.endings import BadEnding
from harness.judge.grading import data_files, finder_for, programs_in
from harness.judge.machine import suited
from harness.judge.program import Program
from harness.judge.screens import skipped
from harness.judge.spec import Spec
from harness.judge.subject import Conditions, Subject
from harness.runner.faults import MachineFault
from harness.runner.observation import Call, Prompt, Run
from harness.text import printable, without_escapes

_FINE = ("finished", "exited", "stopped")
_COLOUR = re.compile(r"(\x1b\[[0-9;]*m)")


def play(assignment: str, seed: int | None, submission: Path | None, python: str | None) -> None:
    spec = specs.named(assignment)
    seed = secrets.randbelow(2**32) if seed is None else seed
    conditions = setting.conditions_for([spec], seed, python)
    code, data = Code(parse("reference.py", spec.reference.encode()), {}), dict[str, bytes]()
    if submission:
        code, data = _student(submission, assignment, spec, conditions)
        code, conditions = suited(spec, code, conditions)
    with closing(Subject(spec, code, conditions, data)) as subject:
        program, person = Program(subject), _Person()
        try:
            run = program.run(keys=person, seed=seed, strict=False)
            entry = spec.rubric.entry
            if entry and run.ended_well and not run.prompts and program.defines(entry):
                run = program.call(entry, keys=person, seed=seed, strict=False)
        except KeyboardInterrupt:
            print()
            return
        except MachineFault as fault:  # a person's game cannot be played again for them
            raise MachineError(str(fault)) from None
    person.show(run)
    if run.ending.kind not in _FINE:
        trouble = BadEnding(run, run.ending)
        where = f" ({trouble.place.file}, line {trouble.place.line})" if trouble.place else ""
        print(printable(trouble.message + where), file=sys.stderr)


def _student(
    path: Path, assignment: str, spec: Spec, conditions: Conditions
) -> tuple[Code, dict[str, bytes]]:
    reading, _ = setting.read(path, assignment, "one")
    files = reading.submissions[0].read().files
    codes = programs_in(finder_for(files, [spec], conditions), [spec]).get(spec, [])
    if len(codes) != 1:
        names = ", ".join(code.main.name for code in codes)
        problem = f"several programs ({names}). Name one" if codes else "no Python program"
        raise UsageError(f"{path} holds {problem}.")
    return codes[0], data_files(files, {file.name: file.text for file in codes[0].files})


class _Person:
    def __init__(self) -> None:
        self._shown = self._slips_shown = 0

    def __call__(self, prompt: Prompt) -> str | None:
        self.show(prompt.run)
        with suppress(OSError):
            if line := sys.stdin.buffer.readline():
                return line.decode(errors="replace").rstrip("\r\n")
        print()
        return None

    def show(self, run: Run) -> None:
        for slip in run.slips[self._slips_shown :]:
            self._show_until(run, slip.position)
            print(printable(f"[{skipped(slip)}]"), file=sys.stderr)
        self._slips_shown = len(run.slips)
        self._show_until(run, len(run.events))

    def _show_until(self, run: Run, stop: int) -> None:
        """Colours get through to a terminal. Nothing else that could drive one does."""
        text = "".join(it.text for it in run.events[self._shown : stop] if not isinstance(it, Call))
        self._shown = stop
        pieces = _COLOUR.split(text.replace("\r", ""))
        colours = pieces[1::2] if sys.stdout.isatty() else []
        pieces[1::2] = colours or [""] * (len(pieces) // 2)
        pieces[::2] = (printable(without_escapes(piece)) for piece in pieces[::2])
        print("".join(pieces) + ("\x1b[0m" if colours else ""), end="", flush=True)
