"""Reads a teacher's solution, with the modules and data files beside it that it uses."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UsageError
from harness.intake.program import REFERENCE_FILE
from harness.intake.source import source_text
from harness.intake.trees import opens_a_file
from harness.judge.spec import describe_fault
from harness.runner.child.confine import FILE_BYTES

DATA = "data"
_LARGEST_DATA = 8 * FILE_BYTES
_LARGEST_OFFERED, _MOST_OFFERED = 20_000, 4
_DATA_SUFFIXES = (".txt", ".csv", ".json", ".tsv", ".dat", ".log")
_SAMPLE = b"The cat sat on the mat\nand 3 dogs ran by.\n\nThe end\n"


@dataclass(frozen=True)
class Solution:
    name: str
    source: str
    modules: dict[str, str]  # source by module name
    named: dict[str, bytes]  # files that its source names, by their paths in the spec's folder
    offered: dict[str, bytes]  # files to try, if it opens one that the user names

    @property
    def data(self) -> dict[str, bytes]:
        return self.named | self.offered


def read_solution(file: Path) -> Solution:
    source, modules = _read_program(file), dict[str, str]()
    if not ast.parse(source).body:
        raise UsageError(f"{file} has no code.")
    waiting, nodes = [source], list[ast.AST]()
    while waiting:
        nodes += (own := list(ast.walk(ast.parse(waiting.pop()))))
        for module in _imports(own):
            if (helper := file.with_name(f"{module}.py")).is_file() and helper != file:
                if module not in modules:
                    modules[module] = _read_program(helper)
                    waiting.append(modules[module])
            elif any(file.with_name(module).glob("*.py")):
                raise UsageError(
                    f"{file} imports the folder {module}. An assignment can hand out only single "
                    f"modules: move those that it needs beside {file.name}."
                )
    if Path(REFERENCE_FILE).stem in modules:
        raise UsageError(
            f"{file} imports {REFERENCE_FILE}, which is to be its own name. Rename that one."
        )
    texts = {it.value for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str)}
    named = {f"{DATA}/{it.name}": _read(it, _LARGEST_DATA) for it in _named_files(file, texts)}
    offered = _files_to_offer(file.parent) if any(map(_opens_any_file, nodes)) else {}
    return Solution(file.name, source, modules, named, offered)


def _read(file: Path, largest: int) -> bytes:
    try:
        if file.stat().st_size > largest:
            raise UsageError(f"{file} is over {largest // 2**20} MB, the limit for such a file.")
        return file.read_bytes()
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None


def _read_program(file: Path) -> str:
    source = source_text(file.name, _read(file, FILE_BYTES))[0]
    try:
        compile(source, str(file), "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise UsageError(describe_fault(error, file.parent)) from None
    return source


def _imports(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def _named_files(solution: Path, texts: set[str]) -> Iterator[Path]:
    names = {text.removeprefix("./") for text in texts}
    beside = (it for it in sorted(solution.parent.iterdir()) if it.name in names)
    return (it for it in beside if it.is_file() and it.suffix != ".py")


def _opens_any_file(node: ast.AST) -> bool:
    """Whether it opens a file whose name is not written out."""
    if not (isinstance(node, ast.Call) and opens_a_file(node)):
        return False
    return not (node.args and isinstance(node.args[0], ast.Constant))


def _files_to_offer(folder: Path) -> dict[str, bytes]:
    """A few small data files from beside the solution, or else a made-up one."""
    beside = [it for it in sorted(folder.iterdir()) if it.suffix in _DATA_SUFFIXES and it.is_file()]
    small = [it for it in beside if 0 < it.stat().st_size <= _LARGEST_OFFERED][:_MOST_OFFERED]
    return {f"{DATA}/{it.name}": _read(it, _LARGEST_DATA) for it in small} or {
        f"{DATA}/sample.txt": _SAMPLE
    }
