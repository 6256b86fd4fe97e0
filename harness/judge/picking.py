"""Picks a student's program by the rubric's `file` or its classes, where functions cannot tell."""

import ast
import re
from collections.abc import Callable
from functools import partial

from harness.intake.filenames import is_code, module_name
from harness.intake.program import Code, Finder
from harness.intake.source import source_text
from harness.judge.spec import Spec

_CLASS = re.compile(r"^[ \t]*class[ \t]+(\w+)", re.MULTILINE)


def looks_like_the_program(spec: Spec, name: str, data: bytes) -> bool:
    """Whether a file defines one of the assignment's classes, or has its name."""
    if not is_code(name):
        return False
    if spec.classes and set(_CLASS.findall(source_text(name, data)[0])) & {*spec.classes}:
        return True
    return not spec.functions and is_named_so(spec, name)


def is_named_so(spec: Spec, name: str) -> bool:
    return any(fits(name) for fits in _name_tests(spec))


def picked(spec: Spec, finder: Finder, found: list[Code]) -> list[Code]:
    """The candidates that best fit the rubric's `file`, or that define its classes.

    `found` has the programs that define required functions. It is narrowed, or added to.
    """
    if not found and spec.classes:
        found = finder.programs_where(lambda code: _defines_a_class(spec, code))
    for fits in _name_tests(spec):
        named = partial(_is_named, fits)
        if codes := list(filter(named, found)) if found else finder.programs_where(named):
            return codes
    return found


def _name_tests(spec: Spec) -> list[Callable[[str], bool]]:
    """Tests of a file's name, the strictest first.

    The very name, and then one with more round it, as in "Tally (1).py" or "ann_tally.py".
    """
    if not spec.rubric.file:
        return []
    wanted = module_name(spec.rubric.file).casefold()
    within = re.compile(rf"(?<![a-z])(?<!test_){re.escape(wanted)}(?![a-z]|_test)")
    return [
        lambda name: module_name(name).casefold() == wanted,
        lambda name: bool(within.search(module_name(name).casefold())),
    ]


def _is_named(fits: Callable[[str], bool], code: Code) -> bool:
    return fits(code.main.name)


def _defines_a_class(spec: Spec, code: Code) -> bool:
    return any(isinstance(it, ast.ClassDef) and it.name in spec.classes for it in code.main.nodes)
