"""All that two programs are given, so that what they do can be compared."""

import ast
import random
import shlex
from dataclasses import dataclass

from harness.judge.failure import SpecError
from harness.judge.spec import Spec
from harness.judge.transcribing import shortened
from harness.runner.scenario import Keys, Scenario, Script, Statement

_SPARE_DRAWS = 1000
_LINES_OF_A_FILE = 12


@dataclass(frozen=True)
class Setup:
    code: str | None = None  # None for the whole program
    keys: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()
    draws: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if self.code is not None and self.args:
            raise SpecError("args= is for a whole run, and not for statements.")

    def scenario(self, keys: Keys, draws: tuple[float, ...]) -> Scenario:
        """A whole program stops at a crash, as it would in plain Python."""
        code = self.code
        return Scenario(
            steps=[Script()] if code is None else list(map(Statement, statements_in(code))),
            label="" if code is None else "The example",
            arguments=self.args,
            files=dict(self.files),
            keys=keys,
            draws=draws,
        )

    def labelled(self, program: str) -> dict[str, str]:
        """For a report. It shows the keys itself."""
        given = {"Command": shlex.join(["python", program, *self.args])} if self.args else {}
        for name, data in self.files:
            text = data.decode("utf-8", "replace").rstrip("\r\n")
            given[f"File {name}"] = shortened(text, _LINES_OF_A_FILE) or "(empty)"
        if self.draws:
            given["Random draws, from 0 to 1"] = ", ".join(f"{it:g}" for it in self.draws)
        return given


def padded(draws: tuple[float, ...], spec: Spec) -> tuple[float, ...]:
    """With more to follow, since a seed alone gives each spelling of a draw a different result.

    A reference that seeds itself means its own numbers to come out.
    """
    if spec.reference_words.isdisjoint(("random", "secrets")) or "seed" in spec.reference_calls:
        return draws
    spare = random.Random(0)
    return (*draws, *(spare.random() for _ in range(_SPARE_DRAWS)))


def statements_in(code: str) -> list[str]:
    """Each top-level statement, as it was written. Raises SyntaxError."""
    return [
        ast.unparse(it) if getattr(it, "decorator_list", None) else _written(code, it)
        for it in ast.parse(code).body
    ]


def _written(code: str, statement: ast.stmt) -> str:
    return ast.get_source_segment(code, statement) or ast.unparse(statement)
