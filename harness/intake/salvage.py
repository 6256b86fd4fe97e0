"""Parse a source file, setting aside each top-level block that does not compile.

Also runs as a script under the students' interpreter, so it needs only the standard library.
"""

from __future__ import annotations

import ast
import json
import re
import sys
import warnings
from typing import Any, NamedTuple

MAX_DEPTH = 150
MAX_BROKEN_BLOCKS = 50
_DEFINITION = re.compile(r"(?:def|Def|DEF)\s+(\w+)")
_FRESH_START = re.compile(r"(?:def|Def|DEF|class)\s+\w|if\s+__name__")
_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")


class TooDeepError(Exception):
    pass


class Broken(NamedTuple):
    line: int
    message: str
    function: str | None


def salvage(text: str) -> tuple[str, ast.Module, list[Broken]]:
    """Return text that compiles, with every line where it was, its tree, and what was cut."""
    lines = text.split("\n")
    broken: list[Broken] = []
    start = 0
    while len(broken) < MAX_BROKEN_BLOCKS:
        tree = _compile(lines)
        if not isinstance(tree, SyntaxError):
            return "\n".join(lines), tree, broken
        start, end = _broken_block(lines, start, (tree.lineno or 1) - 1)
        # Alone, the block reports its own mistake and not what that does to later lines.
        alone = _compile([""] * start + lines[start:end])
        error = alone if isinstance(alone, SyntaxError) else tree
        name = _DEFINITION.match(lines[start])
        line = min(max(error.lineno or 1, start + 1), end)
        broken.append(Broken(line, error.msg, name[1] if name else None))
        stub = f"raise SyntaxError({error.msg!r})"
        if name and not isinstance(_compile([f"def {name[1]}(): pass"]), SyntaxError):
            stub = f"def {name[1]}(*args, **kwargs): {stub}"
        lines[start:end] = [""] * (end - start)
        lines[line - 1] = stub
        start = line - 1
    return "", ast.parse(""), broken[:1]


def _broken_block(lines: list[str], earliest: int, blamed: int) -> tuple[int, int]:
    starts = sorted({earliest, *(n for n, line in enumerate(lines) if _STATEMENT.match(line))})
    # The block begins at the last statement before which everything compiles.
    before = [n for n in starts if earliest <= n <= blamed]
    start = next((n for n in before[:-60:-1] if _compiles(lines[:n])), earliest)
    while not lines[start].strip() and start + 1 < len(lines):
        start += 1
    later = [n for n in starts if n > start]
    limit = next((n for n in later if _FRESH_START.match(lines[n])), len(lines))
    # A body line that lost its indentation is still part of the function.
    stray = [n for n in later if n < limit][:60]
    for end in stray:
        if _compiles(lines[end:limit]):
            return _owner(lines, start, starts), end
    return _owner(lines, start, starts), next(iter(_past_the_fault(lines, stray, blamed)), limit)


def _past_the_fault(lines: list[str], starts: list[int], blamed: int) -> list[int]:
    """Starts of statements that are sound in themselves, though a later one is not."""
    pairs = zip(starts, starts[1:])
    return [start for start, end in pairs if start > blamed and _compiles(lines[start:end])]


def _owner(lines: list[str], start: int, starts: list[int]) -> int:
    """A `return` at the margin belongs to the function above it."""
    earlier = [n for n in starts if n < start]
    if re.match(r"return\b", lines[start]) and earlier and _DEFINITION.match(lines[earlier[-1]]):
        return earlier[-1]
    return start


def _compiles(lines: list[str]) -> bool:
    return not isinstance(_compile(lines), SyntaxError)


def _compile(lines: list[str]) -> ast.Module | SyntaxError:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            tree = ast.parse("\n".join(lines) + "\n")
            _refuse_deep(tree)
            compile(tree, "<source>", "exec", dont_inherit=True)
        except SyntaxError as error:
            return error
        except ValueError as error:
            return SyntaxError(str(error))
        except (RecursionError, MemoryError):
            raise TooDeepError from None
    return tree


def _refuse_deep(tree: ast.AST) -> None:
    level = [tree]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return
    raise TooDeepError


def _as_data(node: Any) -> Any:
    if isinstance(node, ast.AST):
        names = (*node._fields, *node._attributes)
        return {"": type(node).__name__, **{n: _as_data(getattr(node, n, None)) for n in names}}
    if isinstance(node, list):
        return [_as_data(each) for each in node]
    return node if isinstance(node, (str, float, bool)) or _is_small_int(node) else None


def _is_small_int(value: object) -> bool:
    return isinstance(value, int) and value.bit_length() < 64


if __name__ == "__main__":
    try:
        runnable, module, faults = salvage(json.load(sys.stdin))
        json.dump([runnable, _as_data(module), faults], sys.stdout)
    except TooDeepError:
        json.dump(None, sys.stdout)
