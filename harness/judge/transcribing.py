"""Turns a run into the transcript that a report shows, marking what is not the student's doing.

That is whatever a stand-in printed or asked, a line in which the program prints a stand-in's
result, and each statement that crashed and was skipped.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from harness.results import Chunk, ChunkKind
from harness.runner.observation import Call, Ending, Prompt, Run, Text
from harness.runner.screen import on_screen

_MOST_LINES = 45
_LINES_BEFORE_A_CALL = 10
_LONGEST = 600  # characters in a line or a message
_MOST_IN_A_CHUNK = 1000  # lines


def transcript(seen: Run | Call, whole: bool, until: Ending | None = None) -> list[Chunk]:
    """What stood on the screen in a run, or in one call and just before it.

    With `whole`, nothing is left out. `until` is a skipped statement at which to end.
    """
    if isinstance(seen, Run):
        stop = until.position if until in seen.skipped and until else None
        chunks = _chunks(seen, 0, stop)
    else:
        before = _chunks(seen.run, 0, seen.position)
        inside = _chunks(seen.run, seen.position, seen.end)
        chunks = [*(before if whole else _last(before, _LINES_BEFORE_A_CALL)), *inside]
    return chunks if whole else _last(chunks, _MOST_LINES)


def key_shown(prompt: Prompt) -> str:
    return "Ctrl-D" if prompt.ended_input else prompt.key or ""


def skipped(crash: Ending) -> str:
    """The remark on a top-level statement that crashed and was skipped."""
    where = f"line {crash.place.line}" if crash.place else "a statement"
    went_on = "Python stops here; the marking skipped it and went on"
    return f"{where} crashed with {crash.detail}. {went_on}"


def shortened(text: str, lines: int = _MOST_LINES) -> str:
    """The first lines of a text, each cut short if it is long."""
    kept = text.split("\n", lines)
    kept[lines:] = ["..."] * len(kept[lines:])
    return "\n".join(line if len(line) <= _LONGEST else f"{line[:_LONGEST]}..." for line in kept)


def _chunks(run: Run, start: int, stop: int | None) -> list[Chunk]:
    chunks = []
    for kind, group in groupby(_pieces(run, start, stop), key=lambda piece: piece[0]):
        texts = [text for _, text in group]
        if kind in ("typed", "remark"):
            chunks += [Chunk(kind, shortened(it) if kind == "remark" else it) for it in texts]
        elif text := shortened(on_screen("".join(texts)), _MOST_IN_A_CHUNK):
            chunks.append(Chunk(kind, text))
    return chunks


def _pieces(run: Run, start: int, stop: int | None) -> Iterator[tuple[ChunkKind, str]]:
    """The text of each event, with the kind of chunk that it goes in."""
    returns = {it.end: it for it in run.calls if it.stood_in and it.finished}
    result: Call | None = None  # the stand-in that returned last, if nothing was printed since
    for position in range(start, len(run.events) + 1 if stop is None else stop):
        yield from (("remark", skipped(it)) for it in run.skipped if it.position == position)
        result = returns.get(position, result)
        event = run.events[position] if position < len(run.events) else None
        if isinstance(event, Prompt):
            yield "stand-in" if event.by_stand_in else "prompt", event.text
            if event.key is not None:
                yield "typed", key_shown(event)
        elif isinstance(event, Text) and (event.by_stand_in or event.is_stderr):
            yield "stand-in" if event.by_stand_in else "stderr", event.text
        elif isinstance(event, Text):
            line, end, rest = event.text.partition("\n")
            yield "stand-in" if result and _shows(line, result.returned) else "output", line + end
            yield "output", rest
        result = result if isinstance(event, Call) else None


def _shows(line: str, value: object) -> bool:
    """Whether a printed line has this value in it."""
    text = str(value).partition("\n")[0][:_LONGEST]
    return bool(text and re.search(rf"(?<!\w){re.escape(text)}(?!\w)", line))


def _last(chunks: list[Chunk], lines: int) -> list[Chunk]:
    """The end of a transcript, where the fault is. Remarks are never left out."""
    for position in reversed(range(len(chunks))):
        chunk = chunks[position]
        ends = 1 if chunk.kind == "typed" else chunk.text.count("\n")
        if ends > lines:
            rest = "" if chunk.kind == "typed" else "\n".join(chunk.text.split("\n")[-lines - 1 :])
            kept = [Chunk(chunk.kind, rest)] if rest else []
            remarks = [it for it in chunks[:position] if it.kind == "remark"]
            remarks = list(dict.fromkeys([*remarks, Chunk("remark", "earlier lines left out")]))
            return [*remarks, *kept, *chunks[position + 1 :]]
        lines -= ends
    return chunks
