"""Changes stretches of a program's text without moving any line, and shows the change as a diff."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from harness.intake.program import Code
from harness.intake.source import SourceFile, parse
from harness.results import Place

Texts = Mapping[str, str]  # by file
Position = tuple[int, int]  # a line from 1, and a byte in it, as the syntax tree counts them
_MOST_HUNKS = 12


class Edit(NamedTuple):
    """New text for the stretch of a file from `start` up to `end`."""

    file: str
    start: Position
    end: Position
    text: str


def start_of(node: ast.AST) -> Position:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def end_of(node: ast.AST) -> Position:
    return getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0)


def replacing(file: SourceFile, node: ast.AST, text: str) -> Edit:
    return Edit(file.name, start_of(node), end_of(node), text)


def text_of(file: SourceFile, node: ast.AST) -> str:
    return ast.get_source_segment(file.text, node) or ""


def edited(code: Code, edits: Iterable[Edit]) -> dict[str, str]:
    """The new text of each file that changes. Of edits that overlap, the later one is made."""
    by_file: defaultdict[str, list[Edit]] = defaultdict(list)
    for edit in edits:
        by_file[edit.file].append(edit)
    texts = {}
    for file in (it for it in code.files if it.name in by_file):
        data = file.text.encode()
        starts = [0, *(at + 1 for at, byte in enumerate(data) if byte == ord("\n"))]
        limit = len(data)
        for edit in sorted(set(by_file[file.name]), reverse=True):
            start, end = (starts[line - 1] + column for line, column in (edit.start, edit.end))
            if end <= limit:
                padding = "\n" * (data.count(b"\n", start, end) - edit.text.count("\n"))
                data, limit = data[:start] + (edit.text + padding).encode() + data[end:], start
        texts[file.name] = data.decode(errors="replace")
    return texts


def with_texts(code: Code, texts: Texts, python: str | None) -> Code:
    """The program with these files changed, and parsed again by `python`."""

    def parsed(file: SourceFile) -> SourceFile:
        if file.name not in texts:
            return file
        return replace(parse(file.name, texts[file.name].encode(), python), repairs=file.repairs)

    files = {file.name: parsed(file) for file in code.files}
    return Code(files[code.main.name], {name: files[it.name] for name, it in code.modules.items()})


def count_broken(code: Code) -> int:
    """How many statements do not parse."""
    return sum(len(file.broken) for file in code.files)


def changed_lines(code: Code, texts: Texts) -> Iterator[tuple[Place, str, str]]:
    """Each line that the texts change: its place, and its text before and after."""
    for file in (it for it in code.files if it.name in texts):
        pairs = zip(file.text.split("\n"), texts[file.name].split("\n"), strict=False)
        for line, (before, after) in enumerate(pairs, 1):
            if before != after:
                yield Place(file.name, line), before, after


def diff(code: Code, texts: Texts) -> str:
    """The changes as the hunks that a report shows."""
    changes, hunks = list(changed_lines(code, texts)), []
    for place, before, after in changes[:_MOST_HUNKS]:
        where = f"line {place.line}" + f" of {place.file}" * (len(code.files) > 1)
        added = [f"+{after[:200]}"] * (after.strip() not in ("", "pass"))
        hunks += [f"@@ {where} @@", f"-{before[:200]}", *added]
    if more := changes[_MOST_HUNKS:]:
        hunks.append(f"@@ and {len(more)} more lines @@")
    return "\n".join(hunks)
