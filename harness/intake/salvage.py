"""Parses a source file, setting aside each function or top-level block that does not compile.

It also runs as a script under the students' interpreter, so it needs only the standard library.
"""

from __future__ import annotations

import ast
import json
import keyword
import re
import sys
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

MAX_DEPTH = 150
MAX_FUNCTIONS = 2000  # Python takes minutes to compile many thousands that are alike
TOO_DEEP = f"nests its code more than {MAX_DEPTH} levels deep"
_TOO_MANY = f"has more than {MAX_FUNCTIONS} functions, classes and comprehensions"
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.comprehension)
_EFFORT = 2_000_000  # characters compiled in the search; a count, so that every run agrees
_LEAST_EFFORT = 500  # what even the shortest compilation counts as
_HEADER = re.compile(
    r"(?:def|Def|DEF|define|function)\s+(\w+)|(\w+) ?\(.*\)(?: ?->[^:]+)?:\s*(?:#.*)?$"
)
# The parser's memory grows with the square of the number of dots in an imported name.
_DOTTED = re.compile(rf"(?:\.[\s\\]*[^\s\\.!-/:-@]+[\s\\]*){{{MAX_DEPTH}}}")
_FRESH_START = re.compile(r"@|(?:async|class)\s|if\s+__name__")
_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")


class LimitError(Exception):
    """The message says which, as words that follow the file's name."""


class _OutOfEffortError(Exception):
    pass


class Broken(NamedTuple):
    """A syntax error, and the function that was set aside for it, if it was in one."""

    line: int
    message: str
    function: str | None  # a method is Class.method


class _Block(NamedTuple):
    """A range of lines to set aside, and the function that they define, if any."""

    start: int
    end: int
    function: str | None
    indent: str = ""


def salvage(text: str) -> tuple[str, ast.Module, list[Broken]]:
    """Return text that compiles, with every line where it was, its tree, and what was cut."""
    if _DOTTED.search(text):
        raise LimitError(TOO_DEEP)
    source = _Source(text.split("\n"))
    tree = _compile(source.lines)
    with suppress(_OutOfEffortError):
        while isinstance(tree, SyntaxError):
            source.cut_out(tree)
            tree = source.attempt(source.lines)
    if isinstance(tree, SyntaxError):
        source.cut_roughly()
        tree = _compile(source.lines)
    if isinstance(tree, SyntaxError):
        return "", ast.parse(""), source.broken[:1] or [Broken(tree.lineno or 1, tree.msg, None)]
    return "\n".join(source.lines), tree, sorted(source.broken, key=lambda each: each.line)


def compiles(text: str) -> bool:
    """Whether it compiles as it stands, within the limits."""
    with suppress(LimitError):
        return not (_DOTTED.search(text) or isinstance(_compile([text]), SyntaxError))
    return False


class _Source:
    """A file's lines, from which broken blocks are cut one at a time.

    Lines are counted from 0 here, and from 1 in a SyntaxError.
    """

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.broken: list[Broken] = []
        self._effort = _EFFORT

    def attempt(self, lines: list[str]) -> ast.Module | SyntaxError:
        """Compiles some lines. Raises _OutOfEffortError once the search has gone on too long."""
        self._effort -= _LEAST_EFFORT + len(lines) + sum(map(len, lines))
        if self._effort < 0:
            raise _OutOfEffortError
        return _compile(lines)

    def cut_out(self, error: SyntaxError) -> None:
        """Put a stub in place of the block that causes the error."""
        blamed = min(max(error.lineno or 1, 1), len(self.lines)) - 1
        block = self._misindented(blamed, error)
        if block is None:
            block = self._top_block(blamed)
            error = self._own_error(block) or error
        if inner := self._inner_function(block, (error.lineno or 1) - 1):
            block, error = inner, self._own_error(inner) or error
        self._stub(block, error.lineno or 1, error.msg)

    def cut_roughly(self) -> None:
        """For a huge or hopeless file: keep each top-level statement that compiles by itself."""
        starts = sorted({0, *_starts(self.lines)})
        for start, end in zip(starts, [*starts[1:], len(self.lines)]):
            error = _compile(self.lines[start:end])
            if isinstance(error, SyntaxError):
                block = self._block(start, end)
                if block.function or not self.broken:
                    self._stub(block, start + (error.lineno or 1), error.msg)
                else:
                    self.lines[start:end] = [""] * (end - start)

    def _stub(self, block: _Block, line: int, message: str) -> None:
        """Replaces a block with one line that raises its SyntaxError when it is used."""
        line = min(max(line, block.start + 1), block.end)
        stub = f"raise SyntaxError({message!r})"
        if block.function:
            stub = f"def {block.function.rpartition('.')[2]}(*args, **kwargs): {stub}"
        self.lines[block.start : block.end] = [""] * (block.end - block.start)
        self.lines[line - 1] = block.indent + stub
        self.broken.append(Broken(line, message, block.function))

    def _compiles(self, lines: list[str]) -> bool:
        return not isinstance(self.attempt(lines), SyntaxError)

    def _own_error(self, block: _Block) -> SyntaxError | None:
        """The error of a block compiled alone, which is its own and not a later line's."""
        above = [""] * block.start
        if block.indent:
            above[-1] = "if True:"
        alone = self.attempt(above + self.lines[block.start : block.end])
        return alone if isinstance(alone, SyntaxError) else None

    def _block(self, start: int, end: int) -> _Block:
        code = (n for n in range(start, end) if _is_code(self.lines[n]))
        header = next((n for n in code if not self.lines[n].startswith("@")), start)
        return _Block(start, end, _function(self.lines, header))

    def _next_fresh_start(self, starts: list[int], after: int) -> int:
        fresh = (n for n in starts if n > after and _starts_afresh(self.lines, n))
        return next(fresh, len(self.lines))

    def _top_block(self, blamed: int) -> _Block:
        """The top-level statement or function that holds the line that Python blamed."""
        lines, starts = self.lines, _starts(self.lines)
        # The block begins at the last statement before which everything compiles.
        start = next((n for n in reversed(starts) if n <= blamed and self._compiles(lines[:n])), 0)
        limit = self._next_fresh_start(starts, start)
        # A body line that lost its indentation is still part of the function.
        stray = [n for n in starts if start < n < limit]
        for end in stray:
            if self._compiles(lines[end:limit]):
                return self._block(start, end)
            following = next((n for n in stray if n > end), limit)
            # A second mistake further on must not take the sound statements between with it.
            if end > blamed and self._compiles(lines[end:following]):
                return self._block(start, end)
        return self._block(start, limit)

    def _misindented(self, blamed: int, error: SyntaxError) -> _Block | None:
        """Where one line's indentation is the mistake, the block that it was meant to be in."""
        if not isinstance(error, IndentationError) and "outside" not in error.msg:
            return None
        lines, starts = self.lines, _starts(self.lines)
        first = max((n for n in starts if n < blamed and _starts_afresh(lines, n)), default=0)
        last = self._next_fresh_start(starts, blamed)
        code = [n for n in range(first, last) if _is_code(lines[n])]
        above = [n for n in code if n < blamed][-1:]
        at_margin = [n for n in starts if first < n < blamed][-1:]
        suspects = {n for n in (blamed, *above, *at_margin) if not _starts_afresh(lines, n)}
        indents = {"", *(_indent(lines[n]) for n in code)}
        indents.update(_indent(lines[n]) + "    " for n in above)

        def unlikeliness(move: tuple[int, str]) -> tuple[int, bool, str, str, int]:
            n, indent = move
            now = _indent(lines[n])
            distance = abs(len(indent.expandtabs(4)) - len(now.expandtabs(4)))
            # Main code follows a gap, and most of it follows the last function.
            header = _function(lines, n) or lines[n].lstrip().startswith("class ")
            inside = not header and (
                bool(lines[n - 1].strip() and not lines[n - 1].startswith("#"))
                or bool(now and last < len(lines) and not lines[last].startswith("if"))
                or len(_indent_below(lines, n)) > len(indent) > 0
            )
            return distance, bool(indent) != inside, indent, now, -n

        for n, indent in sorted(((n, i) for n in suspects for i in indents), key=unlikeliness):
            moved = [*lines[first:n], indent + lines[n].lstrip(), *lines[n + 1 : last]]
            tree = self.attempt([""] * first + moved)
            for node in [] if isinstance(tree, SyntaxError) else tree.body:
                start = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
                if start <= n + 1 <= (node.end_lineno or 0):
                    return self._block(start - 1, node.end_lineno or start)
        return None

    def _inner_function(self, block: _Block, blamed: int) -> _Block | None:
        """The method or inner function that holds the mistake, if the rest can do without it."""
        lines = self.lines
        code = [n for n in range(block.start, block.end) if _is_code(lines[n])]
        owner = next(filter(None, (re.match(r"class\s+(\w+)", lines[n]) for n in code)), None)
        one_of_several = None
        for start in reversed([n for n in code[1:] if n <= blamed]):
            indent, name = _indent(lines[start]), _function(lines, start)
            if not (indent and name and (owner or lines[start].lstrip().startswith("def"))):
                continue
            end = next((n for n in code if n > start and _indent(lines[n]) <= indent), block.end)
            inner = _Block(start, end, f"{owner[1]}.{name}" if owner else name, indent)
            stubbed = [f"{indent}def {name}(): pass", *[""] * (end - start - 1)]
            rest = self.attempt([*lines[block.start : start], *stubbed, *lines[end : block.end]])
            if not isinstance(rest, SyntaxError):
                return inner
            if blamed < end and self._own_error(inner):
                one_of_several = inner
        return one_of_several


def _starts(lines: list[str]) -> list[int]:
    """The lines where a top-level statement may begin."""
    return [
        n
        for n, line in enumerate(lines)
        if _STATEMENT.match(line) and not (n and lines[n - 1].startswith("@"))
    ]


def _starts_afresh(lines: list[str], n: int) -> bool:
    """Whether this line cannot be a stray part of the block above it."""
    return not _indent(lines[n]) and bool(_FRESH_START.match(lines[n]) or _function(lines, n))


def _function(lines: list[str], n: int) -> str | None:
    """The function that this line was meant to define, even without its `def`."""
    found = _HEADER.match(lines[n].lstrip()[:500])
    if not found or keyword.iskeyword(found[1] or found[2].lower()):
        return None
    # With no body, it is a call with a stray colon.
    if found[2] and (found[2] == "match" or _indent_below(lines, n) <= _indent(lines[n])):
        return None
    name = found[1] or found[2]
    return name if name.isidentifier() and name != "__debug__" else None


def _indent_below(lines: list[str], n: int) -> str:
    return _indent(next(filter(_is_code, lines[n + 1 : n + 20]), ""))


def _is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _compile(lines: list[str]) -> ast.Module | SyntaxError:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            tree = ast.parse("\n".join(lines) + "\n", "<source>")
            _check_limits(tree)
            compile(tree, "<source>", "exec", dont_inherit=True)
        except SyntaxError as error:
            return error
        except ValueError as error:
            return SyntaxError(str(error))
        except (RecursionError, MemoryError):
            raise LimitError(TOO_DEEP) from None
    return tree


def _check_limits(tree: ast.AST) -> None:
    level, functions = [tree], 0
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return
        functions += sum(isinstance(node, _FUNCTIONS) for node in level)
        if functions > MAX_FUNCTIONS:
            raise LimitError(_TOO_MANY)
    raise LimitError(TOO_DEEP)


def _as_data(node: Any) -> Any:
    """A syntax tree as JSON, for the grader's Python to rebuild."""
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
    except LimitError as limit:
        json.dump(str(limit), sys.stdout)
