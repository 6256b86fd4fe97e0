"""Decodes and parses one Python file, however it was saved and whether or not it compiles."""

import ast
import json
import re
import signal
import subprocess
import textwrap
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from harness.errors import RefusedError
from harness.intake import limits, salvage
from harness.intake.filenames import module_name
from harness.intake.salvage import Broken
from harness.text import decode, with_plain_newlines

_DECLARED = re.compile(rb"\A(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")


@dataclass(frozen=True)
class SourceFile:
    """One of a student's Python files, decoded, and parsed as far as it will go."""

    name: str
    text: str
    runnable: str  # the text, with a stub for each block that does not compile
    tree: ast.Module
    broken: tuple[Broken, ...]
    repairs: tuple[str, ...]

    @property
    def module(self) -> str:
        return module_name(self.name)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))


def source_text(name: str, data: bytes) -> tuple[str, list[str]]:
    """Decode a program however it was saved. Returns the text and the repairs made."""
    declared = _DECLARED.match(data)
    text, encoding = decode(data, declared[1].decode() if declared else None)
    repairs = [] if encoding == "utf-8" else [f"{name} was read as {encoding}."]
    text = text.encode("utf-8", "replace").decode().lstrip("\ufeff").rstrip("\x1a\x00")
    return with_plain_newlines(text).replace("\x00", "\ufffd"), repairs


@lru_cache(maxsize=2)  # a lone submission is read once to accept it, and again to grade it
def parse(name: str, data: bytes, python: str | None = None) -> SourceFile:
    """Parse with `python` if given, so that its grammar decides what is a syntax error."""
    text, repairs = source_text(name, data)
    if text.count("\n") > limits.SOURCE_LINES:
        raise RefusedError(
            f"{name} has more than {limits.SOURCE_LINES} lines, the limit.", "too large"
        )
    runnable, tree, broken = _salvage(name, text, python)
    if broken:
        # Pasting through a word processor or a web form does this, not the student.
        tidy = textwrap.dedent(text.replace("\xa0", " "))
        again = _salvage(name, tidy, python) if tidy != text else (runnable, tree, broken)
        if not again[2] or _lines_kept(tidy, again[0]) > _lines_kept(text, runnable):
            text, (runnable, tree, broken) = tidy, again
            repairs.append(f"The spacing of {name} was tidied.")
    return SourceFile(name, text, runnable, tree, tuple(broken), tuple(repairs))


def _lines_kept(text: str, runnable: str) -> int:
    pairs = zip(text.split("\n"), runnable.split("\n"), strict=False)
    return sum(line == kept for line, kept in pairs if line.strip())


def _salvage(name: str, text: str, python: str | None) -> tuple[str, ast.Module, list[Broken]]:
    try:
        return _salvage_with(python, text) if python else salvage.salvage(text)
    except salvage.LimitError as limit:
        raise RefusedError(f"{name} {limit}, the limit.", "too large") from None


def _salvage_with(python: str, text: str) -> tuple[str, ast.Module, list[Broken]]:
    """Runs `salvage` under another Python."""
    command = [python, "-I", "-S", salvage.__file__]
    done = subprocess.run(command, input=json.dumps(text).encode(), capture_output=True)
    # Before 3.11, Python overflows its stack on very deep code instead of raising an error.
    if done.returncode == -signal.SIGSEGV:
        raise salvage.LimitError(salvage.TOO_DEEP)
    done.check_returncode()
    answer = json.loads(done.stdout)
    if isinstance(answer, str):
        raise salvage.LimitError(answer)
    runnable, tree, broken = answer
    return runnable, _as_tree(tree), [Broken(*each) for each in broken]


def _as_tree(data: Any) -> Any:
    """Rebuilds a syntax tree from the JSON that another Python wrote."""
    if isinstance(data, list):
        return [_as_tree(each) for each in data]
    if not isinstance(data, dict):
        return data
    kind = data.pop("")
    known = getattr(ast, kind, None) or _newer_node(kind, tuple(data))
    node = ast.AST.__new__(known)
    vars(node).update({field: _as_tree(value) for field, value in data.items()})
    return node


@cache
def _newer_node(kind: str, fields: tuple[str, ...]) -> type:
    """A class for a kind of node that this Python does not have."""
    return type(kind, (ast.AST,), {"_fields": fields})
