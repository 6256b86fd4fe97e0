"""Finding the program among a submission's files, by what it defines."""

import ast
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Self

from harness.intake.filenames import base_name, could_be_source, is_code, module_name
from harness.intake.source import SourceFile, parse, source_text
from harness.intake.trees import (
    bound_names,
    called_name,
    imported_modules,
    taken_from,
)

REFERENCE_FILE = "reference.py"  # what the reference is called while it runs
_DEFINES = re.compile(r"^[ \t\xa0]*def[ \t\xa0]+(\w+)", re.MULTILINE)
_TESTS = re.compile(r"^[Tt]est|^TEST|(?<![A-Za-z])(?i:(?:unit|conf)?test(?:s|er|ing)?)$|Tests?$")
_READS_A_KEY = ("input", "getch", "getche", "getwch", "getwche")
# No file may hide one of these. One beside the program may hide another, if it is used for itself.
_STANDARD = frozenset({"random", "os", "sys", "time", "builtins", "io", "math"})


@dataclass(frozen=True)
class Code:
    """A program and the modules of the student's that it imports."""

    main: SourceFile
    modules: Mapping[str, SourceFile]

    @classmethod
    def of_reference(cls, source: str) -> Self:
        """The reference, or a changed copy of it, as a program of one file."""
        return cls(parse(REFERENCE_FILE, source.encode()), {})

    @cached_property
    def files(self) -> list[SourceFile]:
        helpers = {file.name: file for file in self.modules.values() if file is not self.main}
        return [self.main, *helpers.values()]

    @cached_property
    def functions(self) -> dict[str, tuple[SourceFile, ast.FunctionDef]]:
        """Each function that is not a method. Of two by one name, the one that Python keeps."""
        return {
            node.name: (file, node) for file in reversed(self.files) for node in _defs(file.tree)
        }

    @cached_property
    def bare_waits(self) -> set[tuple[str, int]]:
        """The file and line of each statement that only waits for a key, as `input()` does."""
        return {
            (file.name, node.lineno)
            for file in self.files
            for node in file.nodes
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
            if called_name(node.value) in _READS_A_KEY and not node.value.args
        }


def defined_names(name: str, data: bytes) -> set[str]:
    """The functions that a file seems to define; quick, and unharmed by syntax errors."""
    return set(_DEFINES.findall(source_text(name, data)[0]))


class Finder:
    """Looks for programs among one submission's files. `provided` are the course's modules."""

    def __init__(
        self, files: Mapping[str, bytes], provided: Collection[str], python: str | None = None
    ) -> None:
        self._python = python
        self._provided = {name.lower() for name in provided}
        self._parsed: dict[str, SourceFile] = {}
        self._files = {
            name: data
            for name, data in files.items()
            if module_name(name).lower() not in self._provided
            and (is_code(name) or (could_be_source(name) and defined_names(name, data)))
        }

    def candidates(self, wanted: Collection[str], least: int) -> list[Code]:
        """The different programs that define at least `least` of the wanted functions."""
        names = [name for name in self._files if is_code(name)]
        programs = self._defining(names, wanted, least) or self._defining(
            self._files, wanted, least
        )
        programs = [code for code in programs if not _is_test(code)] or programs
        programs = [code for code in programs if not _gives_way(code, programs, wanted)] or programs
        most = max((_count(code, wanted) for code in programs), default=0)
        # An earlier stage of the work, with half the functions or fewer, is no rival.
        return _distinct([code for code in programs if _count(code, wanted) * 2 > most])

    def any_programs(self) -> list[Code]:
        """Whatever could be run, for when nothing defines what is wanted."""
        names = [name for name in self._files if is_code(name)] or self._files
        programs = [self.code(name) for name in names]
        imported = {file.name for code in programs for file in code.files[1:]}
        programs = [code for code in programs if code.main.name not in imported] or programs
        programs = [code for code in programs if code.main.text.strip()] or programs
        return _distinct([code for code in programs if _asks_for_input(code.files)] or programs)

    def programs_where(self, test: Callable[[Code], bool]) -> list[Code]:
        """The different programs that pass a test."""
        return _distinct(list(filter(test, map(self.code, filter(is_code, self._files)))))

    def code(self, name: str) -> Code:
        """The program whose main file is `name`, with the student's modules that it imports."""
        main = self._parse(name)
        modules: dict[str, SourceFile] = {}
        waiting = [main]
        while waiting:
            importer = waiting.pop()
            for module in imported_modules(importer):
                if module not in modules and (file := self._locate(module, name)):
                    found = self._parse(file)
                    if not _hides_by_chance(module, found, importer):
                        modules[module] = found
                        waiting.append(found)
        return Code(main, modules)

    def _defining(self, names: Collection[str], wanted: Collection[str], least: int) -> list[Code]:
        programs = (self.code(name) for name in names)
        return [code for code in programs if _count(code, wanted) >= max(least, 1)]

    def _parse(self, name: str) -> SourceFile:
        if name not in self._parsed:
            self._parsed[name] = parse(name, self._files[name], self._python)
        return self._parsed[name]

    @cached_property
    def _importable(self) -> dict[str, list[tuple[str, str]]]:
        """Each module's path and file, under the last part of its name in lower case."""
        modules: dict[str, list[tuple[str, str]]] = {}
        for name in filter(is_code, self._files):
            place = str(PurePosixPath(name).parent / module_name(name)).removesuffix("/__init__")
            modules.setdefault(base_name(place).lower(), []).append((place, name))
        return modules

    def _locate(self, module: str, main: str) -> str | None:
        """The file that an import means: one beside `main`, or else one elsewhere by that name."""
        if module in _STANDARD or module.rpartition(".")[2].lower() in self._provided:
            return None
        path = module.replace(".", "/")
        own = str(PurePosixPath(main).parent / path)
        standard = module.partition(".")[0] in sys.stdlib_module_names
        found = [
            (place != own, name)
            for place, name in self._importable.get(base_name(path).lower(), [])
            if place == own
            or (name != main and not standard and f"/{place}".lower().endswith(f"/{path}".lower()))
        ]
        return min(found)[1] if found else None


def _defs(node: ast.AST) -> Iterator[ast.FunctionDef]:
    """The functions defined under a node, at any depth, apart from methods."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.ClassDef | ast.expr):
            yield from _defs(child)
        if isinstance(child, ast.FunctionDef):
            yield child


def _hides_by_chance(module: str, file: SourceFile, importer: SourceFile) -> bool:
    """Whether it has a standard module's name, and the standard module is what was meant."""
    if module not in sys.stdlib_module_names:
        return False
    taken, defined = taken_from(module, [importer]), {*bound_names(file.nodes)}
    is_unrelated = taken.isdisjoint(defined) if taken else not defined
    return file is importer or module in imported_modules(file) or is_unrelated


def _count(code: Code, wanted: Collection[str]) -> int:
    """How many of the wanted functions it defines."""
    names = {n.name for file in code.files for n in file.nodes if isinstance(n, ast.FunctionDef)}
    return len(names.intersection(wanted))


def _is_test(code: Code) -> bool:
    """Whether it is named as a test, and imports another of the student's files."""
    return len(code.files) > 1 and bool(_TESTS.search(code.main.module))


def _gives_way(code: Code, programs: list[Code], wanted: Collection[str]) -> bool:
    """Whether another of the programs should be graded in place of this one.

    Of an importer and its module, the importer runs unless it only tries the module out.
    """

    def only_tries(importer: Code, module: Code) -> bool:
        adds_nothing = _count(importer, wanted) == _count(module, wanted)
        return adds_nothing and _starts_itself(module) and not _starts_itself(importer)

    for other in programs:
        if other is code:
            continue
        if code.main in other.files and not only_tries(other, code):
            if other.main not in code.files or _starts_itself(other):
                return True
        elif other.main in code.files and only_tries(code, other):
            return True
    return False


def _starts_itself(code: Code) -> bool:
    """Whether the top level of the main file leads, by name, to a prompt."""
    bodies = {
        node.name: node
        for file in code.files
        for node in file.nodes
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }
    body = code.main.tree.body
    waiting: list[ast.AST] = [n for n in body if not isinstance(n, ast.FunctionDef | ast.ClassDef)]
    while waiting:
        for name in filter(None, map(called_name, ast.walk(waiting.pop()))):
            if name in ("input", "readline"):
                return True
            if name in bodies:
                waiting.append(bodies.pop(name))
    return False


def _asks_for_input(files: list[SourceFile]) -> bool:
    return any(called_name(node) == "input" for file in files for node in file.nodes)


def _distinct(programs: list[Code]) -> list[Code]:
    """The programs, without copies.

    Copies that differ only in comments and layout are one program.
    """
    if len(programs) < 2:
        return programs
    shapes: dict[tuple[str, ...], Code] = {}
    for code in sorted(programs, key=lambda code: (len(code.main.name), code.main.name)):
        shapes.setdefault(tuple(ast.dump(file.tree) for file in code.files), code)
    return list(shapes.values())
