"""A transcript as the lines that stood on the screen."""

from collections.abc import Iterable

from harness.results import Chunk

Line = list[Chunk]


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


def is_stand_ins(line: Line) -> bool:
    return any(chunk.kind == "stand-in" for chunk in line)


def as_text(chunk: Chunk) -> str:
    """Typing and the grader's remarks stay apart from output where there is no styling."""
    if chunk.kind == "typed":
        return f"<{chunk.text or 'Enter'}>"
    return f"[{chunk.text}]" if chunk.kind == "remark" else chunk.text
