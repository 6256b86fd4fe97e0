"""Compares a whole run's screen and ending with the reference's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from harness.intake.program import REFERENCE_FILE
from harness.judge.comparing.screens import (
    Leniency,
    Pair,
    Turn,
    differences,
    lines_of,
    paired,
    turns_of,
)
from harness.judge.comparing.symptoms import Tally
from harness.judge.endings import BadEnding
from harness.judge.failure import Failure
from harness.runner.observation import END_OF_INPUT_KEY, Event, Run, Text

Status = Literal["success", "failure", "crash", "waiting", "runaway"]
_PAUSE = re.compile(r"(^\W*|[.!] +)(press|hit)\W+(the )?(enter|return|any key)", re.IGNORECASE)
_TRACEBACK = "Traceback (most recent call last)"
_DOES = {
    "success": "ends as a success, with exit status 0",
    "failure": "ends as a failure, as sys.exit(1) does",
    "crash": "stops with an exception",
    "waiting": "asks for more input",
}


def status_of(run: Run) -> Status:
    if run.ending.kind in ("finished", "exited"):
        return "failure" if run.ending.status else "success"
    if run.ending.kind == "crashed":
        return "crash"
    return "waiting" if run.ending.kind == "stopped" else "runaway"


def without_last_pause(run: Run, model: Run, leniency: Leniency) -> Run:
    """Where prompts are free, "Press Enter to exit" is as good as having ended."""
    if not (leniency.free_prompts and (status_of(run), status_of(model)) == ("waiting", "success")):
        return run
    pause = run.prompts[-1]
    if not (pause.is_bare_wait or _PAUSE.search(pause.line)):
        return run
    *earlier, last = turns_of(run.events)
    shown = last.printed + (last.prompt or "")
    shown = shown.rstrip().rpartition("\n")[0] if _PAUSE.search(pause.line) else shown
    start = run.prompts[-2].position + 1 if earlier else 0
    events = [*run.events[:start], Text(shown, None)]
    return replace(run, events=events, prompts=run.prompts[:-1], ending=model.ending)


def tally_screen(tally: Tally, run: Run, model: Run, leniency: Leniency, program: str) -> None:
    """Adds each turn's differences, and then the ending or the prompt at which the two part.

    `program` is the student's file's name, which a message on usage may show.
    """
    *earlier, last = screen_pairs(run.events, model.events, leniency, program)
    taken, keys = len(earlier), model.keys
    for number, pairs in enumerate(earlier):
        tally.add_lines(pairs, when(keys, number), shows_work=number > 0)
    has_other_prompts = len(run.prompts) != len(model.prompts)
    is_silent = _lacks_a_message(run, model, leniency)
    differs = has_other_prompts or is_silent or not all(it.is_same for it in last)
    # How it ended says more than the lines that were lost by that.
    is_ending = differs and _is_cut_short(run, model) and len(run.prompts) == taken
    kept = [it for it in last if it.is_same or not (has_other_prompts or is_ending)]
    tally.add_lines(kept, when(keys, taken), shows_work=taken > 0 or not keys)
    if is_ending:
        tally.add(BadEnding(run), is_particular=True)
    elif has_other_prompts:
        tally.add(_asks_or_ends(run, model, taken, last), is_particular=not run.prompts)
    elif is_silent:
        message = f"{when(keys, taken)} there is no message to say what is wrong."
        tally.add(Failure(message, cause="no message"), is_particular=False, is_harmless=True)


def shows_facts(run: Run, leniency: Leniency) -> bool:
    """Whether a pattern under `only` finds anything."""
    return any(lines_of(turn, leniency) for turn in turns_of(run.events))


def _lacks_a_message(run: Run, model: Run, leniency: Leniency) -> bool:
    """Whether it ends in silence, where the reference ends with a message and no answer."""
    if not leniency.frees_refusals or shows_facts(model, leniency):
        return False
    ours, theirs = (turns_of(_untraced(it.events), stderr=True)[-1] for it in (run, model))
    return not theirs.waits and bool(theirs.printed.strip()) and not ours.printed.strip()


def tally_ending(tally: Tally, run: Run, model: Run) -> None:
    status, wanted = status_of(run), status_of(model)
    if _is_cut_short(run, model):
        tally.add(BadEnding(run), is_particular=True)
    elif status != wanted:
        failure = Failure(
            f"The program {_DOES[status]}, where the model answer {_DOES[wanted]}.",
            cause=f"{status} for {wanted}",
        )
        tally.add(failure, is_particular=run.ending.kind == "exited", is_harmless=True)


def _is_cut_short(run: Run, model: Run) -> bool:
    status = status_of(run)
    return status == "runaway" or (status == "crash" and status_of(model) != "crash")


def screen_pairs(
    events: Sequence[Event], model: Sequence[Event], leniency: Leniency, program: str
) -> list[list[Pair]]:
    """What goes to stderr is never required, and counts only where that makes the screens agree."""
    best: list[list[Pair]] | None = None
    for models_stderr, own_stderr in ((False, False), (False, True), (True, False), (True, True)):
        if (models_stderr and not _has_errors(model)) or (own_stderr and not _has_errors(events)):
            continue
        expected = [
            _renamed(it, program) for it in turns_of(_untraced(model), stderr=models_stderr)
        ]
        actual = turns_of(_untraced(events), stderr=own_stderr)
        for pairs in _readings(expected, actual, leniency):
            wrong, stray = differences([pair for turn in pairs for pair in turn])
            if not (wrong or stray):
                return pairs
            best = pairs if best is None or not wrong else best
    assert best is not None
    return best


def _readings(
    expected: list[Turn], actual: list[Turn], leniency: Leniency
) -> list[list[list[Pair]]]:
    """A filter may print as it reads, or read everything first."""
    readings = [paired(expected, actual, leniency)]
    keys = [[it.key for it in turns if it.waits] for turns in (expected, actual)]
    is_filter = keys[0][-1:] == [END_OF_INPUT_KEY] and not any(it.prompt for it in expected)
    if is_filter and keys[0] == keys[1]:
        before = [Turn("", "", key) for key in keys[0]]
        wanted, shown = ([*before, _joined(it, leniency)] for it in (expected, actual))
        readings.append(paired(wanted, shown, leniency))
    return readings


def _joined(turns: list[Turn], leniency: Leniency) -> Turn:
    return Turn(
        "".join(it.printed + ("" if leniency.free_prompts else it.prompt or "") for it in turns)
    )


def _has_errors(events: Sequence[Event]) -> bool:
    return any(isinstance(it, Text) and it.is_stderr for it in _untraced(events))


def _untraced(events: Sequence[Event]) -> Sequence[Event]:
    """Up to the traceback of a crash."""
    texts = ((at, it) for at, it in enumerate(events) if isinstance(it, Text) and it.is_stderr)
    return events[: next((at for at, it in texts if it.text.startswith(_TRACEBACK)), None)]


def _renamed(turn: Turn, program: str) -> Turn:
    return replace(turn, printed=turn.printed.replace(REFERENCE_FILE, program))


def when(keys: Sequence[str], taken: int) -> str:
    """The start of a message about the turn that follows this many keys."""
    if not keys:
        return "On the screen,"
    if not taken:
        return "Before anything is typed,"
    key = keys[taken - 1]
    if key == END_OF_INPUT_KEY:
        return "After the input ends,"
    return f'After "{key}" is typed,' if key else "After an empty line is typed,"


def _asks_or_ends(run: Run, model: Run, taken: int, pairs: list[Pair]) -> Failure:
    """One program asks for more where the other has ended."""
    asks = len(run.prompts) > taken
    problem = "asks for more input, where it should end" if asks else "ends, where it should ask"
    lines = next((it for it in pairs if not it.is_same), Pair(None, None))
    failure = Failure(
        f"{when(model.keys, taken)} the program {problem}{'' if asks else ' for input'}.",
        cause=f"{problem} {re.sub(r'[0-9]+', '0', lines.expected or '')}",
    )
    if lines.expected is not None:
        failure.expected, failure.actual = lines.expected, lines.actual or ""
    return failure
