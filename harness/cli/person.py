"""Shows a running program on the terminal, and reads a person's answers to its prompts."""

import re
import sys
from contextlib import suppress

from harness.judge.transcribing import skipped
from harness.runner.observation import Call, Prompt, Run
from harness.text import printable, without_escapes

_COLOUR = re.compile(r"(\x1b\[[0-9;]*m)")


class Person:
    """Answers a run's prompts from the keyboard. It gives None at the end of the input."""

    def __init__(self) -> None:
        self._shown = self._crashes_shown = 0

    def __call__(self, prompt: Prompt) -> str | None:
        self.show(prompt.run)
        with suppress(OSError):
            if line := sys.stdin.buffer.readline():
                return line.decode(errors="replace").rstrip("\r\n")
        print()
        return None

    def show(self, run: Run) -> None:
        """Prints what the run has done since it was last shown."""
        for crash in run.skipped[self._crashes_shown :]:
            self._show_until(run, crash.position)
            print(printable(f"[{skipped(crash)}]"), file=sys.stderr)
        self._crashes_shown = len(run.skipped)
        self._show_until(run, len(run.events))

    def _show_until(self, run: Run, stop: int) -> None:
        """Prints the output up to this event.

        Colours get through to a terminal. Nothing else that could drive one does.
        """
        text = "".join(it.text for it in run.events[self._shown : stop] if not isinstance(it, Call))
        self._shown = stop
        pieces = _COLOUR.split(text.replace("\r", ""))
        colours = pieces[1::2] if sys.stdout.isatty() else []
        pieces[1::2] = colours or [""] * (len(pieces) // 2)
        pieces[::2] = (printable(without_escapes(piece)) for piece in pieces[::2])
        print("".join(pieces) + ("\x1b[0m" if colours else ""), end="", flush=True)
