"""Turning the attempt that decided a check into what the student reads."""

from collections.abc import Iterator

from harness.judge.carry import Attempt, attempt
from harness.judge.checks import Check, Failure
from harness.judge.endings import BadEnding
from harness.judge.source import place_of
from harness.judge.subject import Subject, reference_of
from harness.results import Chunk, Explanation, Place
from harness.runner.observation import Call, Event, Prompt, Run, Text
from harness.runner.screen import on_screen

_MOST_LINES = 45
_LINES_BEFORE_A_CALL = 10
_LONGEST = 600  # characters in a line or a message
_MOST_IN_A_CHUNK = 1000  # lines
_MOST_KEYS = 20


def explain(
    subject: Subject, check: Check, decided: Attempt, *, whole: bool = False
) -> Explanation:
    """With `whole`, as for a replay, nothing is left out of the transcripts."""
    failure = decided.failure or Failure(str(decided.trouble or "It behaves as it should."))
    seen = failure.seen or (decided.runs[-1] if decided.runs else None)
    shown = transcript(seen, whole) if seen else []
    beside = _reference_run(subject, check, decided, seen) if seen and (shown or whole) else None
    compared = failure.expected is not None and failure.actual is not None
    keys = [it.key for it in seen.events if isinstance(it, Prompt)] if seen else []
    return Explanation(
        message=_shortened(failure.message),
        place=place_for(subject, failure, check.of) if decided.trouble else None,
        given={label: _shortened(value) for label, value in failure.given.items()},
        keys=[key for key in keys if key is not None] if len(keys) <= _MOST_KEYS else [],
        expected=_shortened(failure.expected or "") if compared else None,
        actual=_shortened(failure.actual or "") if compared else None,
        transcript=shown,
        reference=transcript(beside, whole) if beside else [],
    )


def place_for(subject: Subject, failure: Failure, function: str) -> Place | None:
    if isinstance(failure, BadEnding) and failure.place:
        return failure.place
    return place_of(failure.at or subject.source.function(function), subject.code)


def transcript(seen: Run | Call, whole: bool) -> list[Chunk]:
    if isinstance(seen, Run):
        chunks = list(_chunks(seen.events))
    else:
        before = list(_chunks(seen.run.events[: seen.position]))
        chunks = [
            *(before if whole else _last(before, _LINES_BEFORE_A_CALL)),
            *_chunks(seen.events),
        ]
    return chunks if whole else _last(chunks, _MOST_LINES)


def _reference_run(
    subject: Subject, check: Check, decided: Attempt, seen: Run | Call
) -> Run | None:
    reference = reference_of(subject.spec, subject.conditions)
    if decided.failure and (find := decided.failure.reference):
        found: list[Run] = []
        attempt(subject, lambda *_: found.append(find()), None)
        return found[0] if found else None
    run = seen if isinstance(seen, Run) else seen.run
    alike = [each for each in decided.runs if each.label == run.label]
    theirs = attempt(reference, check, decided.case).runs
    theirs = [each for each in theirs if each.label == run.label] or theirs
    if not theirs or (isinstance(seen, Call) and seen.inside):
        return None
    position = alike.index(run) if run in alike[:-1] or len(alike) < len(theirs) else -1
    return theirs[position if run in alike and position < len(theirs) else -1]


def _chunks(events: list[Event]) -> Iterator[Chunk]:
    waiting: list[str] = []
    for event in [*events, None]:
        if isinstance(event, Text) and not event.is_stderr:
            waiting.append(event.text)
        elif not isinstance(event, Call):
            if text := _shortened(on_screen("".join(waiting)), _MOST_IN_A_CHUNK):
                yield Chunk("output", text)
            waiting.clear()
            if event and (text := _shortened(on_screen(event.text))):
                yield Chunk("prompt" if isinstance(event, Prompt) else "stderr", text)
            if isinstance(event, Prompt) and event.key is not None:
                yield Chunk("typed", event.key)


def _last(chunks: list[Chunk], lines: int) -> list[Chunk]:
    """The end of a transcript, where the fault is."""
    for position in reversed(range(len(chunks))):
        chunk = chunks[position]
        ends = 1 if chunk.kind == "typed" else chunk.text.count("\n")
        if ends > lines:
            rest = "" if chunk.kind == "typed" else "\n".join(chunk.text.split("\n")[-lines - 1 :])
            kept = [Chunk(chunk.kind, rest)] if rest else []
            return [Chunk("remark", "earlier lines left out"), *kept, *chunks[position + 1 :]]
        lines -= ends
    return chunks


def _shortened(text: str, lines: int = _MOST_LINES) -> str:
    kept = text.split("\n", lines)
    kept[lines:] = ["..."] * len(kept[lines:])
    return "\n".join(line if len(line) <= _LONGEST else f"{line[:_LONGEST]}..." for line in kept)
