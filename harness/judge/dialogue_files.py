"""Makes checks of dialogue files, which show the screen with typing in [[double brackets]]."""

import re
from collections.abc import Iterator
from dataclasses import replace

from harness.judge.checks import Checks, check
from harness.judge.comparing.screens import Leniency, Turn, leniency_of, paired, turns_of
from harness.judge.failure import Failure
from harness.judge.program import Program, remembered
from harness.judge.rubric import Loaded
from harness.text import spaced
from harness.text_files import read_text

_BRACKETED = re.compile(r"\[\[.*\]\][ \t]*$")


def transcript_checks(loaded: Loaded) -> Iterator[Checks]:
    """For each item under [transcripts], a check of each of its files."""
    leniency = replace(leniency_of(loaded.rubric), is_drawn=True, wildcards=loaded.rubric.wildcards)

    def replays(program: Program, transcript: str) -> None:
        """Shows the dialogue."""
        _replay(program, transcript, leniency)

    for item, pattern in loaded.rubric.transcripts.items():
        if not (files := loaded.matching(pattern)):
            raise loaded.error(f"transcripts.{item}", f'no file in its folder matches "{pattern}".')
        cases = {file.stem: read_text(file) for file in files}
        yield check(item, cases=cases)(replays)


def _replay(program: Program, transcript: str, leniency: Leniency) -> None:
    """Types a dialogue's keys, and raises Failure at the first line that differs from it."""
    expected = _turns(program.reference, transcript)
    run = program.run(keys=[it.key for it in expected if it.key is not None], strict=False)
    difference = _first_difference(expected, turns_of(run.events), leniency)
    # The message of sys.exit goes to stderr, which a dialogue need not show.
    if run.ending.message and not _first_difference(
        expected, turns_of(run.events, message=False), leniency
    ):
        return
    wanted, shown = difference or ("", "")
    if not shown:
        program.require_end(run)
    if difference:
        raise Failure(
            "The screen differs from the sample dialogue.",
            expected=wanted,
            actual=shown,
            cause=re.sub(r"\d+", "", wanted),
        )


def _first_difference(
    expected: list[Turn], actual: list[Turn], leniency: Leniency
) -> tuple[str, str] | None:
    """The line that should be there, and the one that is."""
    for model, turn, pairs in zip(
        expected, actual, paired(expected, actual, leniency), strict=False
    ):
        if first := next((at for at, it in enumerate(pairs, 1) if not it.is_same), None):
            wanted = (it.expected for it in pairs[first - 1 :] if it.expected)
            shown = (it.actual for it in pairs[first - 1 :] if it.actual)
            return next(wanted, ""), next(shown, "")
        if model.waits != turn.waits:
            return _reading(model), _reading(turn)
    return None


def _reading(turn: Turn) -> str:
    return f"{turn.prompt or ''} (waits for input)".strip() if turn.waits else ""


@remembered
def _turns(reference: Program, transcript: str) -> list[Turn]:
    """Splits a dialogue into turns, by playing it on the reference.

    What stands in double brackets is typed, unless the reference prints it.
    """
    left, turns = transcript.split("\n"), list[Turn]()

    def take_turn(printed: list[str]) -> str | None:
        """`printed` has the reference's lines since the last key, the unfinished one included."""
        *whole, unfinished = printed
        own = list(map(spaced, whole))
        for at, line in enumerate(left):
            if spaced(line) in own:
                own.remove(spaced(line))
            elif _BRACKETED.search(line):
                parts = line.split("[[")
                count = min(unfinished.count("[[") + 1, len(parts) - 1)
                prompt, key = "[[".join(parts[:count]), "[[".join(parts[count:]).rstrip()[:-2]
                turns.append(Turn("".join(f"{it}\n" for it in left[:at]), prompt, key))
                del left[: at + 1]
                return key
        return None

    run = reference.run(keys=lambda prompt: take_turn(prompt.shown.split("\n")), strict=False)
    ending = turns_of(run.events)[-1].printed.split("\n")
    while take_turn([*ending, ""]) is not None:
        ending = []
    return [*turns, Turn("\n".join(left))]
