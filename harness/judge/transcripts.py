"""Makes checks of dialogue files, which show the screen with typing in [[double brackets]]."""

import re
from collections.abc import Iterator

from harness.judge.checks import Checks, check
from harness.judge.failure import Failure
from harness.judge.program import Program
from harness.judge.rubric import Loaded, read_text
from harness.runner.observation import Prompt, Run, Text
from harness.runner.screen import on_screen

_TYPED = re.compile(r"\[\[(.*)\]\][ \t]*$", re.MULTILINE)


def transcript_checks(loaded: Loaded) -> Iterator[Checks]:
    for item, pattern in loaded.rubric.transcripts.items():
        files = sorted(loaded.folder.glob(pattern)) if pattern.strip("./") == pattern else []
        if not files:
            raise loaded.error(f"transcripts.{item}", f'no file in its folder matches "{pattern}".')
        yield check(item, cases={file.stem: read_text(file) for file in files})(_replays)


def recorded(run: Run, exit_message: bool = True) -> str:
    """A run in the form of a transcript file."""
    pieces = []
    for event in run.events:
        if isinstance(event, Prompt):
            pieces.append(event.text if event.key is None else f"{event.text}[[{event.key}]]\n")
        elif isinstance(event, Text) and not event.is_stderr:
            pieces.append(event.text if exit_message or not event.is_exit_message else "")
    return "".join(pieces)


def _replays(program: Program, transcript: str) -> None:
    """Shows the dialogue."""
    run = program.run(keys=_TYPED.findall(transcript), strict=False)
    exact = bool(program.settings.get("exact"))
    expected, actual = _lines(transcript, exact), _lines(recorded(run), exact)
    # The message of sys.exit goes to stderr, which a dialogue need not show.
    if run.ending.message and expected == _lines(recorded(run, exit_message=False), exact):
        return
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
