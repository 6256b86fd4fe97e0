"""A transcript as the lines that stood on the screen."""

from collections.abc import Iterable

from harness.results import Chunk

Line = list[Chunk]
_EXTRACT_LINES = 8


def screen_lines(chunks: Iterable[Chunk]) -> list[Line]:
    lines: list[Line] = [[]]
    for chunk in chunks:
        if chunk.kind == "typed":
            lines[-1].append(chunk)
            lines.append([])
        elif chunk.kind == "remark":
            if not lines[-1]:
                lines.pop()
            lines += [[Chunk("remark", chunk.text.strip("\n"))], []]
        else:
            for position, text in enumerate(chunk.text.replace("\r\n", "\n").split("\n")):
                if position:
                    lines.append([])
                if text:
                    lines[-1].append(Chunk(chunk.kind, text))
    return lines if lines[-1] else lines[:-1]


def extract(lines: list[Line], telling: str | None) -> range:
    """The few lines that are printed on paper: round the last that has `telling`, or the end."""
    wanted = (telling or "").strip().partition("\n")[0]
    texts = ["".join(chunk.text for chunk in line) for line in lines]
    found = [at for at, text in enumerate(texts) if wanted in text]
    end = min(len(lines), max(found[-1] + 3, _EXTRACT_LINES)) if found else len(lines)
    return range(max(0, end - _EXTRACT_LINES), end)


def is_stand_ins(line: Line) -> bool:
    return any(chunk.kind == "stand-in" for chunk in line)


def as_text(chunk: Chunk) -> str:
    """Typing and the grader's remarks stay apart from output where there is no styling."""
    if chunk.kind == "typed":
        return f"<{chunk.text or 'Enter'}>"
    return f"[{chunk.text}]" if chunk.kind == "remark" else chunk.text
