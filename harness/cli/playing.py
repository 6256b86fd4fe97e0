"""play: a program under the same containment as when it is graded, answered by a person."""

import re
import secrets
import sys
from contextlib import closing, suppress
from pathlib import Path

from harness.batch import setting
from harness.errors import MachineError
from harness.judge import spec as specs
from harness.judge.playing import model_subject, play_whole, student_subject, trouble_in
from harness.judge.screens import skipped
from harness.runner.faults import MachineFault
from harness.runner.observation import Call, Prompt, Run
from harness.text import printable, without_escapes

_COLOUR = re.compile(r"(\x1b\[[0-9;]*m)")


def play(assignment: str, seed: int | None, submission: Path | None, python: str | None) -> None:
    spec = specs.named(assignment)
    seed = secrets.randbelow(2**32) if seed is None else seed
    conditions = setting.conditions_for([spec], seed, python)
    if submission:
        files = setting.read(submission, assignment, "one")[0].submissions[0].read().files
        subject = student_subject(spec, files, conditions, str(submission))
    else:
        subject = model_subject(spec, conditions)
    with closing(subject):
        person = _Person()
        try:
            run = play_whole(subject, person, seed)
        except KeyboardInterrupt:
            print()
            return
        except MachineFault as fault:  # a person's game cannot be played again for them
            raise MachineError(str(fault)) from None
    person.show(run)
    if trouble := trouble_in(run):
        print(printable(trouble), file=sys.stderr)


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
