"""Tells a stray line, such as a print left from debugging, from an answer that is not due.

A line is stray if it cannot be taken for one of the reference's. One that can is a wrong answer,
as "You lose" is after "You win", and so is one that might be: a bare number, where the reference
prints bare values.
"""

import ast
import re
from collections.abc import Iterable
from functools import cache, cached_property

from harness.intake.trees import called_name
from harness.judge.comparing.setup import Setup
from harness.judge.spec import Spec
from harness.runner.observation import Run
from harness.runner.screen import on_screen

_WORD = re.compile(r"[^\W\d_]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|-?\d[\d.,]*|\S")
_LONGEST = 300  # characters of a line that are looked at
_MOST_READ = 2**16  # bytes of a file


class Strays:
    """Judges the extra lines of one comparison."""

    def __init__(self, spec: Spec, setup: Setup, model: Run, program: str) -> None:
        """`program` is the name of the student's file."""
        self._spec, self._setup, self._model, self._program = spec, setup, model, program

    def is_stray(self, line: str) -> bool:
        if self._shape(line) in self._shapes:
            return False
        own = _words(line[:_LONGEST]) - self._given
        if not own <= self._known:
            return True
        return not (_prints_bare_values(self._spec) or any(it <= own for it in self._messages))

    @property
    def _messages(self) -> frozenset[frozenset[str]]:
        return _messages_of(self._spec)

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset[str]().union(*self._messages)

    @cached_property
    def _known(self) -> frozenset[str]:
        return self._vocabulary | _words(self._model.output)

    @cached_property
    def _given(self) -> frozenset[str]:
        """The words that the program was given."""
        setup = self._setup
        files = self._spec.data | dict(setup.files)
        texts = (it[:_MOST_READ].decode("utf-8", "replace") for it in files.values())
        code = _strings(ast.parse(setup.code or ""))
        return _words(" ".join([self._program, *setup.keys, *setup.args, *files, *texts, *code]))

    @cached_property
    def _shapes(self) -> set[str]:
        """Those of the lines that the reference showed here."""
        shown = f"{self._model.screen}\n{self._model.output}"
        return set(map(self._shape, on_screen(shown).split("\n")))

    def _shape(self, line: str) -> str:
        """The line with 0 for each number, and * for one or * * for several words of no message."""
        tokens = (
            "0" if re.search(r"\d", it) else "*" if _words(it) - self._vocabulary else it
            for it in _TOKEN.findall(line[:_LONGEST].casefold())
        )
        return re.sub(r"\*( \*)+", "* *", " ".join(tokens))


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.casefold()))


def _strings(tree: ast.AST) -> Iterable[str]:
    """Those that are written in it, leaving out docstrings."""
    nodes = list(ast.walk(tree))
    unused = {it.value for it in nodes if isinstance(it, ast.Expr)}
    values = (it.value for it in nodes if isinstance(it, ast.Constant) and it not in unused)
    return (it for it in values if isinstance(it, str))


def _trees(spec: Spec) -> list[ast.Module]:
    return [ast.parse(it) for it in (spec.reference, *spec.provided.values())]


@cache
def _messages_of(spec: Spec) -> frozenset[frozenset[str]]:
    """The words of each string that the reference has."""
    return frozenset(filter(None, (_words(it) for tree in _trees(spec) for it in _strings(tree))))


@cache
def _prints_bare_values(spec: Spec) -> bool:
    """Whether the reference prints something that it works out, with no word beside it."""
    for node in (it for tree in _trees(spec) for it in ast.walk(tree)):
        if isinstance(node, ast.Call) and _is_shown(node):
            values = [it for it in node.args if not isinstance(it, ast.Constant)]
            if values and not any(map(_has_a_label, node.args)):
                return True
    return False


def _is_shown(call: ast.Call) -> bool:
    return called_name(call) in ("print", "pprint") or "stdout" in ast.unparse(call.func)


def _has_a_label(shown: ast.expr) -> bool:
    """Whether a word is sure to be printed. That of a key or a format is not."""
    match shown:
        case ast.Constant(str(text)):
            return bool(_words(re.sub(r"%[-\d.]*\w|\{[^}]*\}", "", text)))
        case ast.JoinedStr(parts):
            return any(map(_has_a_label, parts))
        case ast.BinOp(left, ast.Add() | ast.Mod(), right):
            return _has_a_label(left) or _has_a_label(right)
        case ast.IfExp(_, one, other):
            return _has_a_label(one) and _has_a_label(other)
        case ast.Call(ast.Attribute(template, "format")):
            return _has_a_label(template)
    return False
