"""Fixed dialogues: a file that shows the screen, with each typed line in [[double brackets]]."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from harness.judge.checks import Checks, Failure, check
from harness.judge.rubric import Loaded, read_text
from harness.runner.observation import Prompt, Run
from harness.runner.screen import on_screen

if TYPE_CHECKING:
    from harness.judge.program import Program

_TYPED = re.compile(r"\[\[(.*)\]\][ \t]*$", re.MULTILINE)


def transcript_checks(loaded: Loaded) -> Iterator[Checks]:
    for item, pattern in loaded.rubric.transcripts.items():
        files = sorted(loaded.folder.glob(pattern)) if pattern.strip("./") == pattern else []
        if not files:
            raise loaded.error(f"transcripts.{item}", f'no file in its folder matches "{pattern}".')
        yield check(item, cases={file.stem: read_text(file) for file in files})(_replays)


def recorded(run: Run) -> str:
    """A run in the form of a transcript file."""
    pieces = []
    for event in run.events:
        if isinstance(event, Prompt):
            pieces.append(event.text if event.key is None else f"{event.text}[[{event.key}]]\n")
        elif not getattr(event, "is_stderr", True):
            pieces.append(getattr(event, "text", ""))
    return "".join(pieces)


def _replays(program: "Program", transcript: str) -> None:
    """Shows the dialogue."""
    run = program.run(keys=_TYPED.findall(transcript), strict=False)
    exact = bool(program.settings.get("exact"))
    expected, actual = _lines(transcript, exact), _lines(recorded(run), exact)
    pairs = zip([*expected, ""], [*actual, ""], strict=False)
    wanted, shown = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
    if not shown:
        program.require_end(run)
    if expected != actual:
        raise Failure(
            "The screen differs from the sample dialogue.",
            expected=_TYPED.sub(r"\1", wanted),
            actual=_TYPED.sub(r"\1", shown),
            cause=re.sub(r"\d+|\[\[.*", "", wanted),
        )


def _lines(text: str, exact: bool) -> list[str]:
    if exact:
        return [line.rstrip() for line in text.rstrip().split("\n")]
    spaced = _TYPED.sub(r" [[\1]]", on_screen(text))
    return [" ".join(line.split()) for line in spaced.split("\n") if line.strip()]
